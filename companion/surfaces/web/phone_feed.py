"""The feed of /play and /table: all that stands between a socket and the open pages."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import msgspec

from companion.core.loop import Loop
from companion.surfaces.web import limits
from companion.surfaces.web.feed import Feed, Message, ProtocolViolation, Subscriber
from companion.surfaces.web.open_pages import TV, Tap
from companion.surfaces.web.shared_state import BoxStatus, GameAccess
from companion.surfaces.web.to_json import to_json


class _Worded(NamedTuple):
    """A topic's latest view in plain values, with the view, pack and names that they came from."""

    source: object
    plain: Any


class PhoneFeed(Feed):
    """The feed for phones and the TV. Views are made on the main loop, and become JSON here."""

    def __init__(self, game: GameAccess, loop: Loop, status: Callable[[], BoxStatus]) -> None:
        super().__init__()
        self._game = game
        self._open_pages = game.open_pages
        self._loop = loop
        self._status = status
        self._worded: dict[str, _Worded] = {}
        self._sounding: set[Subscriber] = set()

    def state(self, topic: str, language: str | None) -> str | None:
        view, wording = self._open_pages.views.get(topic), self._game.wording.in_language(language)
        if view is None:
            return None
        source, worded = (wording.pack, wording.roster, view), self._worded.get(topic)
        if worded is None or worded.source != source:
            worded = self._worded[topic] = _Worded(source, to_json(view, wording))
        state = worded.plain
        if topic == TV:
            caption = "".join(self._status().captions[-1:])
            cues = [cue.to_json() for cue in self._game.speaker.cues]
            state = {"board": state, "caption": caption, "cues": cues}
        return msgspec.json.encode({"lang": wording.language.tag, **state}).decode()

    def received(self, subscriber: Subscriber, message: Message) -> None:
        if subscriber.topic == TV:
            if not isinstance(sound := message.get("sound"), bool):
                raise ProtocolViolation("The scoreboard only watches.")
            # A guest who has a seat is listening for themselves, and must not quiet the table.
            seated = subscriber.guest in self._open_pages.access.people
            self._set_sounding(subscriber, sound and not seated)
        elif tap := Tap.read(message):
            self._loop.post(partial(self._open_pages.tap, subscriber.topic, tap))
        else:
            raise ProtocolViolation("That is not a tap.")

    def arrived(self, subscriber: Subscriber) -> None:
        subscriber.rate_limit = limits.RateLimit(limits.TAPS_AT_ONCE, limits.TAPS_A_SECOND)
        self._loop.post(partial(self._open_pages.watch, subscriber.topic))

    def left(self, subscriber: Subscriber) -> None:
        self._worded.pop(subscriber.topic, None)
        self._loop.post(partial(self._open_pages.unwatch, subscriber.topic))
        self._set_sounding(subscriber, False)

    def _set_sounding(self, tv: Subscriber, sounding: bool) -> None:
        """The box is quiet while any TV plays its sound, since the two would be out of step."""
        (self._sounding.add if sounding else self._sounding.discard)(tv)
        self._loop.post(partial(self._game.speaker.mute, bool(self._sounding)))
