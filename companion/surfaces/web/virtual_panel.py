"""The feed of `/`: the start page, and beside it the simulated box, drawn in a browser."""

import json
from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from aiohttp import web

from companion.core.keys import Key
from companion.core.loop import Loop
from companion.devices.simulated import Wires
from companion.surfaces.web.feed import Feed, Message, ProtocolViolation, Subscriber
from companion.surfaces.web.key_presser import KeyPresser
from companion.surfaces.web.page_language import PageFile, script_words
from companion.surfaces.web.shared_state import BoxStatus, GameAccess
from companion.surfaces.web.to_json import to_json

_KEYS = frozenset(Key)


class VirtualPanel(Feed):
    """A page may send `{"down": KEY}`, `{"up": KEY}`, and a `click` on one of its controls."""

    def __init__(
        self,
        loop: Loop,
        wires: Wires | None,
        game: GameAccess,
        status: Callable[[], BoxStatus],
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        self._loop = loop
        self._start = game.start_page
        self._wording = game.wording
        self._page = PageFile("panel/index.html")
        self._words: tuple[object, Message] = (None, {})
        self._status = status
        self._outputs = _Outputs(wires, changed) if wires else None
        self._presser = KeyPresser(wires, loop) if wires else None

    def routes(self) -> list[web.RouteDef]:
        """For loopback only: whoever reaches these has the run of the box."""
        return [
            web.get("/", self._serve_page),
            web.get("/_/panel", self.serve),
            web.post("/_/panel", self.serve),
        ]

    def close(self) -> None:
        if self._presser:
            self._presser.close()

    async def _serve_page(self, request: web.Request) -> web.Response:
        return self._page.response(self._wording)

    def state(self, topic: str, language: str | None) -> str:
        box, pack = self._outputs and self._outputs.state(), self._wording.pack
        if self._words[0] is not pack:
            words = script_words(self._wording, "page.panel-")
            self._words = (pack, {**words, "colours": pack.language.seat_colours})
        start = to_json(self._start.view, self._wording)
        return json.dumps({**asdict(self._status()), "box": box, "start": start, **self._words[1]})

    def arrived(self, subscriber: Subscriber) -> None:
        self._loop.post(self._start.opened)

    def received(self, subscriber: Subscriber, message: Message) -> None:
        match message:
            case {"click": str(control), "moment": moment}:
                self._loop.post(partial(self._start.click, control, moment, message.get("value")))
            case _ if not self._presser:
                raise ProtocolViolation("The box's own keys are in use.")
            case {"down": str(name)} if name in _KEYS:
                self._presser.press(subscriber, Key(name))
            case {"up": str(name)} if name in _KEYS:
                self._presser.release(subscriber, Key(name))
            case _:
                raise ProtocolViolation("There is no such key.")

    def left(self, subscriber: Subscriber) -> None:
        if self._presser:
            self._presser.release(subscriber)
        self._loop.post(self._start.closed)


class _Outputs:
    """What can be seen and heard of the wires."""

    def __init__(self, wires: Wires, changed: Callable[[], None]) -> None:
        self._wires = wires
        self._changed = changed
        self._buzzing = False
        # Counted, because a short buzz may start and end between two states.
        self._buzzes = 0
        wires.watch(self._moved)

    def state(self) -> Message:
        return {
            "pixels": b64encode(self._wires.picture().tobytes()).decode(),
            "contrast": self._wires.contrast,
            "lights": sorted(self._wires.lights()),
            "buzzing": self._wires.buzzing,
            "buzzes": self._buzzes,
        }

    def _moved(self) -> None:
        was, self._buzzing = self._buzzing, self._wires.buzzing
        if self._buzzing and not was:
            self._buzzes += 1
        self._changed()
