"""What the virtual panel shows, and what it may send: `{"down": KEY}` and `{"up": KEY}`."""

import json
from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict

from aiohttp import web

from companion.base.keys import Key
from companion.base.loop import Loop
from companion.devices.simulated import Wires
from companion.web.bulletin import Bulletin
from companion.web.feed import Feed, Message, Unwelcome, Visitor
from companion.web.files import page_route
from companion.web.panel.finger import Finger

_KEYS = frozenset(Key)


class VirtualPanel:
    def __init__(
        self,
        loop: Loop,
        wires: Wires | None,
        bulletin: Callable[[], Bulletin],
        changed: Callable[[], None],
    ) -> None:
        self._bulletin = bulletin
        self._outputs = _Outputs(wires, changed) if wires else None
        self._finger = Finger(wires, loop) if wires else None
        self.feed = Feed(self._state, self._received, self._left)

    def routes(self) -> list[web.RouteDef]:
        """For loopback only: whoever reaches these has the run of the box."""
        return [page_route("/", "panel/index.html"), web.get("/_/panel", self.feed.serve)]

    def close(self) -> None:
        if self._finger:
            self._finger.close()

    def _state(self, topic: str) -> str:
        box = self._outputs and self._outputs.state()
        return json.dumps({**asdict(self._bulletin()), "box": box})

    def _received(self, visitor: Visitor, message: Message) -> None:
        if not self._finger:
            raise Unwelcome("The box's own keys are in use.")
        match message:
            case {"down": str(name)} if name in _KEYS:
                self._finger.press(visitor, Key(name))
            case {"up": str(name)} if name in _KEYS:
                self._finger.release(visitor, Key(name))
            case _:
                raise Unwelcome("There is no such key.")

    def _left(self, visitor: Visitor) -> None:
        if self._finger:
            self._finger.release(visitor)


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
