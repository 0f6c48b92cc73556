"""The feeds of /play and /table. The views are made on the main loop, and put into words here."""

import json
from collections.abc import Callable
from functools import partial

from companion.base.loop import Loop
from companion.phones.hub import TABLE
from companion.phones.phone import Tap
from companion.phones.worded import worded
from companion.web import limits
from companion.web.bulletin import Bulletin
from companion.web.feed import Feed, Message, Unwelcome, Visitor
from companion.web.party import Party


class Feeds:
    def __init__(self, party: Party, loop: Loop, bulletin: Callable[[], Bulletin]) -> None:
        self._party = party
        self._hub = party.hub
        self._loop = loop
        self._bulletin = bulletin
        self._worded: dict[str, tuple[object, str]] = {}
        self.feed = Feed(self._state, self._received, self._left, self._arrived)

    def _state(self, topic: str) -> str | None:
        view, wording = self._hub.views.get(topic), self._party.wording
        if view is None:
            return None
        wanted = (view, wording.pack.name)
        made = self._worded.get(topic)
        if made is None or made[0] != wanted:
            made = self._worded[topic] = (wanted, json.dumps(worded(view, wording)))
        if topic != TABLE:
            return made[1]
        caption = json.dumps("".join(self._bulletin().captions[-1:]))
        cues = {kind: [cue.number, cue.at] for kind, cue in self._party.relay.cues.items()}
        return f'{{"board": {made[1]}, "caption": {caption}, "cues": {json.dumps(cues)}}}'

    def _received(self, visitor: Visitor, message: Message) -> None:
        if visitor.topic == TABLE:
            raise Unwelcome("The scoreboard only watches.")
        if (tap := Tap.read(message)) is None:
            raise Unwelcome("That is not a tap.")
        self._loop.post(partial(self._hub.tap, visitor.topic, tap))

    def _arrived(self, visitor: Visitor) -> None:
        visitor.allowance = limits.Allowance(limits.TAPS_AT_ONCE, limits.TAPS_A_SECOND)
        self._loop.post(partial(self._hub.watch, visitor.topic))

    def _left(self, visitor: Visitor) -> None:
        self._worded.pop(visitor.topic, None)
        self._loop.post(partial(self._hub.unwatch, visitor.topic))
