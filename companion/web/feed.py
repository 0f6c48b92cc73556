"""A WebSocket that keeps pages up to date, and passes on what they send.

The box sends its whole state as JSON, and sends no other until the page has answered with an empty
message. So nothing queues for a slow page: it skips to the newest state when it is ready. An empty
message that answers nothing asks whether the box is still there, and is sent back. Any other
message from a page is a JSON object. The page's end is static/shared/link.js.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import suppress

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from companion.web import limits

Message = Mapping[str, object]


class Unwelcome(Exception):
    """Our own pages would never have sent that. The sender is cut off, with this as the reason."""


class Visitor:
    """One open page. Those with the same `topic` are sent the same state."""

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.stale = asyncio.Event()
        self.ready = asyncio.Event()
        self.allowance = limits.Allowance(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        self.stale.set()
        self.ready.set()


class Feed:
    """Everything here, callbacks included, runs on the server's thread.

    `state` gives a topic's state as JSON, or None while there is none yet.
    """

    def __init__(
        self,
        state: Callable[[str], str | None],
        received: Callable[[Visitor, Message], None],
        left: Callable[[Visitor], None],
        arrived: Callable[[Visitor], None] = lambda visitor: None,
    ) -> None:
        self._state = state
        self._received = received
        self._left = left
        self._arrived = arrived
        self._visitors: set[Visitor] = set()
        self._texts: dict[str, str | None] = {}

    def refresh(self) -> None:
        """The state may have changed. It is worked out once, and only if a page is waiting."""
        self._texts.clear()
        for visitor in self._visitors:
            visitor.stale.set()

    async def serve(self, request: web.Request, topic: str = "") -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT_SECONDS,
            max_msg_size=limits.MESSAGE_BYTES,
            compress=False,
            autoping=False,  # so that pings count against the allowance too
            timeout=1.0,
        )
        await socket.prepare(request)
        try:
            await self._attend(Visitor(topic), socket)
        except Unwelcome as reason:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=str(reason).encode())
        return socket

    async def _attend(self, visitor: Visitor, socket: web.WebSocketResponse) -> None:
        self._visitors.add(visitor)
        self._arrived(visitor)
        sending = asyncio.create_task(self._keep_up(visitor, socket))
        try:
            with suppress(ConnectionError):
                async for message in socket:
                    await self._take(visitor, socket, message)
        finally:
            sending.cancel()
            self._visitors.remove(visitor)
            self._texts.pop(visitor.topic, None)
            self._left(visitor)

    async def _keep_up(self, visitor: Visitor, socket: web.WebSocketResponse) -> None:
        sent = None
        with suppress(ConnectionError):
            while True:
                await visitor.ready.wait()
                await visitor.stale.wait()
                visitor.stale.clear()
                text = self._texts.get(visitor.topic) or self._state(visitor.topic)
                self._texts[visitor.topic] = text
                if text and text != sent:
                    sent = text
                    visitor.ready.clear()
                    await socket.send_str(text)

    async def _take(
        self, visitor: Visitor, socket: web.WebSocketResponse, message: WSMessage
    ) -> None:
        empty = message.type is WSMsgType.TEXT and not message.data
        if empty and not visitor.ready.is_set():
            visitor.ready.set()
        elif not visitor.allowance.take():
            raise Unwelcome("Too many messages.")
        elif empty:
            await socket.send_str("")
        elif message.type is WSMsgType.PING:
            await socket.pong(message.data)
        elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
            self._received(visitor, _parse(message.data))


def _parse(data: str | bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(data), dict):
            return message
    raise Unwelcome("A message is a JSON object.")
