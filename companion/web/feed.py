"""A WebSocket that keeps pages up to date, and passes on what they send.

The box sends its whole state as JSON, and sends no other until the page has answered with an empty
message. So nothing queues for a slow page: it skips to the newest state when it is ready. An empty
message that answers nothing asks whether the box is still there, and is sent back. Any other
message from a page is a JSON object. The page's end is static/shared/link.js.
"""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from companion.web import limits

Message = Mapping[str, object]


class ProtocolViolation(Exception):
    """A message that our own pages never send. The sender is cut off, with this as the reason."""


class Subscriber:
    """One open page. Those with the same `topic` are sent the same state."""

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.stale = asyncio.Event()
        self.ready = asyncio.Event()
        self.rate_limit = limits.RateLimit(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        self.stale.set()
        self.ready.set()


class Feed(ABC):
    """The WebSockets of one kind of page. Everything here runs on the server's thread."""

    def __init__(self) -> None:
        self._subscribers: set[Subscriber] = set()
        self._texts: dict[str, str | None] = {}

    @abstractmethod
    def state(self, topic: str) -> str | None:
        """A topic's state as JSON, or None while there is none yet."""

    @abstractmethod
    def received(self, subscriber: Subscriber, message: Message) -> None:
        """Act on a page's message, or raise `ProtocolViolation`."""

    def arrived(self, subscriber: Subscriber) -> None:  # noqa: B027
        """A page has connected."""

    @abstractmethod
    def left(self, subscriber: Subscriber) -> None:
        """A page has gone."""

    def refresh(self) -> None:
        """The state may have changed. It is worked out once, and only if a page is waiting."""
        self._texts.clear()
        for subscriber in self._subscribers:
            subscriber.stale.set()

    async def serve(self, request: web.Request, topic: str = "") -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT_SECONDS,
            max_msg_size=limits.MESSAGE_BYTES,
            compress=False,
            autoping=False,  # so that pings count against the rate limit too
            timeout=1.0,
        )
        await socket.prepare(request)
        try:
            await self._attend(Subscriber(topic), socket)
        except ProtocolViolation as reason:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=str(reason).encode())
        return socket

    async def _attend(self, subscriber: Subscriber, socket: web.WebSocketResponse) -> None:
        self._subscribers.add(subscriber)
        self.arrived(subscriber)
        sending = asyncio.create_task(self._keep_up(subscriber, socket))
        try:
            with suppress(ConnectionError):
                async for message in socket:
                    await self._take(subscriber, socket, message)
        finally:
            sending.cancel()
            self._subscribers.remove(subscriber)
            self._texts.pop(subscriber.topic, None)
            self.left(subscriber)

    async def _keep_up(self, subscriber: Subscriber, socket: web.WebSocketResponse) -> None:
        sent = None
        with suppress(ConnectionError):
            while True:
                await subscriber.ready.wait()
                await subscriber.stale.wait()
                subscriber.stale.clear()
                text = self._texts.get(subscriber.topic) or self.state(subscriber.topic)
                self._texts[subscriber.topic] = text
                if text and text != sent:
                    sent = text
                    subscriber.ready.clear()
                    await socket.send_str(text)

    async def _take(
        self, subscriber: Subscriber, socket: web.WebSocketResponse, message: WSMessage
    ) -> None:
        empty = message.type is WSMsgType.TEXT and not message.data
        if empty and not subscriber.ready.is_set():
            subscriber.ready.set()
        elif not subscriber.rate_limit.take():
            raise ProtocolViolation("Too many messages.")
        elif empty:
            await socket.send_str("")
        elif message.type is WSMsgType.PING:
            await socket.pong(message.data)
        elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
            self.received(subscriber, _parse(message.data))


def _parse(data: str | bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(data), dict):
            return message
    raise ProtocolViolation("A message is a JSON object.")
