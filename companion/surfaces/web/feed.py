"""A connection that keeps pages up to date, and passes on what they send.

The box sends its whole state as JSON, and sends no other until the page has answered with an empty
message. So nothing queues for a slow page: it skips to the newest state when it is ready. An empty
message that answers nothing asks whether the box is still there, and is sent back. Any other
message from a page is a JSON object. The page's end is static/shared/link.js.

The connection is a WebSocket or, for a page that cannot open one, an event stream and POSTs.
"""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, hdrs, web

from companion.surfaces.web import event_stream, limits

Message = Mapping[str, object]
Send = Callable[[str], Awaitable[None]]


class ProtocolViolation(Exception):
    """A message that our own pages never send. The sender is cut off, with this as the reason."""


class Subscriber:
    """One open page. Those with the same `topic` and `language` are sent the same state."""

    def __init__(self, topic: str, language: str | None, guest: str | None, send: Send) -> None:
        self.topic = topic
        self.language = language
        """None for the box's own."""
        self.guest = guest
        """Which browser it is, for a TV's page that came in by the network."""
        self.send = send
        self.stale = asyncio.Event()
        self.ready = asyncio.Event()
        self.rate_limit = limits.RateLimit(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        self.stale.set()
        self.ready.set()

    def count_message(self) -> None:
        if not self.rate_limit.take():
            raise ProtocolViolation("Too many messages.")


class Feed(ABC):
    """The connections of one kind of page. Everything here runs on the server's thread."""

    def __init__(self) -> None:
        self._subscribers: set[Subscriber] = set()
        self._streams: dict[str, tuple[event_stream.EventStream, Subscriber]] = {}
        self._texts: dict[tuple[str, str | None], str | None] = {}

    @abstractmethod
    def state(self, topic: str, language: str | None) -> str | None:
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

    async def serve(
        self,
        request: web.Request,
        topic: str = "",
        language: str | None = None,
        guest: str | None = None,
    ) -> web.StreamResponse:
        """The handler of both GET and POST at the feed's path."""
        if request.method == hdrs.METH_POST:
            return await self._take_post(request, topic)
        reader = partial(Subscriber, topic, language, guest)
        if request.headers.get(hdrs.ACCEPT) == event_stream.CONTENT_TYPE:
            return await self._serve_events(request, reader)
        return await self._serve_socket(request, reader)

    async def _serve_socket(
        self, request: web.Request, reader: Callable[[Send], Subscriber]
    ) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT_SECONDS,
            max_msg_size=limits.MESSAGE_BYTES,
            compress=False,
            autoping=False,  # so that pings count against the rate limit too
            timeout=1.0,
        )
        await socket.prepare(request)
        try:
            with self._subscribed(reader(socket.send_str)) as subscriber, suppress(ConnectionError):
                async for message in socket:
                    if message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                        await self._take(subscriber, message.data)
                    else:
                        subscriber.count_message()
                        if message.type is WSMsgType.PING:
                            await socket.pong(message.data)
        except ProtocolViolation as reason:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=str(reason).encode())
        return socket

    async def _serve_events(
        self, request: web.Request, reader: Callable[[Send], Subscriber]
    ) -> web.StreamResponse:
        stream = event_stream.EventStream(request)
        with suppress(ConnectionError):
            await stream.start()
            with self._subscribed(reader(stream.send)) as subscriber:
                self._streams[stream.name] = (stream, subscriber)
                try:
                    await stream.until_over()
                finally:
                    stream.open = False
                    del self._streams[stream.name]
        return stream.response

    async def _take_post(self, request: web.Request, topic: str) -> web.Response:
        """A message from the page of the event stream that is named in the query."""
        stream, subscriber = self._streams.get(request.query.get("stream", ""), (None, None))
        if not (stream and subscriber and subscriber.topic == topic):
            raise web.HTTPGone
        try:
            data = await _body(request)
            if not stream.open:
                raise web.HTTPGone
            stream.heard()
            await self._take(subscriber, data)
        except (ProtocolViolation, ConnectionError) as reason:
            stream.open = False
            raise web.HTTPBadRequest(text=str(reason)) from None
        return web.Response(status=web.HTTPNoContent.status_code)

    @contextmanager
    def _subscribed(self, subscriber: Subscriber) -> Iterator[Subscriber]:
        self._subscribers.add(subscriber)
        self.arrived(subscriber)
        sending = asyncio.create_task(self._keep_up(subscriber))
        try:
            yield subscriber
        finally:
            sending.cancel()
            self._subscribers.remove(subscriber)
            self._texts.pop((subscriber.topic, subscriber.language), None)
            self.left(subscriber)

    async def _keep_up(self, subscriber: Subscriber) -> None:
        sent, wanted = None, (subscriber.topic, subscriber.language)
        with suppress(ConnectionError):
            while True:
                await subscriber.ready.wait()
                await subscriber.stale.wait()
                subscriber.stale.clear()
                text = self._texts[wanted] = self._texts.get(wanted) or self.state(*wanted)
                if text and text != sent:
                    sent = text
                    subscriber.ready.clear()
                    await subscriber.send(text)

    async def _take(self, subscriber: Subscriber, data: str | bytes) -> None:
        if not data and not subscriber.ready.is_set():
            subscriber.ready.set()
            return
        subscriber.count_message()
        if data:
            self.received(subscriber, _parse(data))
        else:
            await subscriber.send("")


async def _body(request: web.Request) -> bytes:
    try:
        return await asyncio.wait_for(request.read(), limits.REQUEST_SECONDS)
    except web.HTTPRequestEntityTooLarge:
        raise ProtocolViolation("That message is too long.") from None
    except (TimeoutError, web.RequestPayloadError):
        raise ProtocolViolation("That message did not arrive whole.") from None


def _parse(data: str | bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(data), dict):
            return message
    raise ProtocolViolation("A message is a JSON object.")
