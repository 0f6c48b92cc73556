"""The feed of /play and /table: all that stands between a socket and the phone registry."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import msgspec

from companion.base.loop import Loop
from companion.phones.phone import Tap
from companion.phones.registry import TABLE
from companion.phones.to_json import updated_json
from companion.web import limits
from companion.web.feed import Feed, Message, ProtocolViolation, Subscriber
from companion.web.shared_state import BoxStatus, GameAccess


class _Made(NamedTuple):
    """What was last made for a topic, and the pack and the names that it was worded with."""

    words: object = None
    view: object = None
    values: object = None
    text: str = ""


class PhoneFeed(Feed):
    """The feed for phones and the TV. Views are made on the main loop, and become JSON here."""

    def __init__(self, game: GameAccess, loop: Loop, status: Callable[[], BoxStatus]) -> None:
        super().__init__()
        self._game = game
        self._registry = game.registry
        self._loop = loop
        self._status = status
        self._json: dict[str, _Made] = {}

    def state(self, topic: str, language: str | None) -> str | None:
        view, wording = self._registry.views.get(topic), self._game.wording.in_language(language)
        if view is None:
            return None
        words, made = (wording.pack, wording.roster), self._json.get(topic)
        if made is None or made.words != words:
            made = _Made()
        values = updated_json(view, wording, made.view, made.values)
        if values is not made.values:
            made = _Made(words, view, values, msgspec.json.encode(values).decode())
        self._json[topic] = made._replace(view=view)
        lang = f'"lang": "{wording.language.tag}"'
        if topic != TABLE:
            return f"{{{lang}, {made.text[1:]}"  # as one more key of the same object
        caption = json.dumps("".join(self._status().captions[-1:]))
        cues = [cue.to_json() for cue in self._game.speaker.cues]
        return f'{{{lang}, "board": {made.text}, "caption": {caption}, "cues": {json.dumps(cues)}}}'

    def received(self, subscriber: Subscriber, message: Message) -> None:
        if subscriber.topic == TABLE:
            raise ProtocolViolation("The scoreboard only watches.")
        if (tap := Tap.read(message)) is None:
            raise ProtocolViolation("That is not a tap.")
        self._loop.post(partial(self._registry.tap, subscriber.topic, tap))

    def arrived(self, subscriber: Subscriber) -> None:
        subscriber.rate_limit = limits.RateLimit(limits.TAPS_AT_ONCE, limits.TAPS_A_SECOND)
        self._loop.post(partial(self._registry.watch, subscriber.topic))

    def left(self, subscriber: Subscriber) -> None:
        self._json.pop(subscriber.topic, None)
        self._loop.post(partial(self._registry.unwatch, subscriber.topic))
