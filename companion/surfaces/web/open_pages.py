"""Where the open pages meet the live table."""

from __future__ import annotations

import logging
import secrets
from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.core.action import Action, Refusal
from companion.core.loop import Job
from companion.core.ports import Effect
from companion.core.words import Text
from companion.live.board import Board
from companion.live.phone_access import Invitation
from companion.live.table import LiveTable
from companion.surfaces.web import controls, pages, tv
from companion.surfaces.web.controls import Json

TV = "tv"
"""The topic of the TV. Any other topic is the name of a phone."""
_TAPS_REMEMBERED = 64

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Tap:
    """A control, and what the page showed when it was tapped."""

    group: str
    control: str
    moment: list[object]
    ticket: str
    taps: int
    value: object = None
    news: tuple[object, ...] = ()
    """The moment of the news that was in view."""

    @staticmethod
    def read(message: Mapping[str, object]) -> Tap | None:
        match message:
            case {
                "tap": [str(group), str(control)],
                "moment": list(moment),
                "ticket": str(ticket),
                "taps": int(taps),
            }:
                value, news = message.get("value"), message.get("news")
                in_view = tuple(news) if isinstance(news, list) else ()
                return Tap(group, control, moment, ticket, taps, value, in_view)
        return None


@dataclass(slots=True)
class _Phone:
    """What the box remembers of an open page, so that no tap counts twice."""

    ticket: str = field(default_factory=lambda: secrets.token_hex(4))
    taps: int = 0
    finished: int = 0
    """How many of them ended a dialogue, at which the page closes its sheet."""
    notice: Text | str = ""
    notices: int = 0
    done: deque[tuple[str, int, str, str]] = field(
        default_factory=lambda: deque(maxlen=_TAPS_REMEMBERED)
    )


class OpenPages:
    """It keeps their views current, and brings their taps to the table as answers.

    Every method is for the main loop. Any thread may read the public attributes.
    """

    def __init__(self, table: LiveTable) -> None:
        self.access = table.phones
        self.views: Mapping[str, Json] = {}
        """By topic, for those that are being watched."""
        self.on_change: Job = lambda: None
        """Called when `views` has changed."""
        self.opening: Action | None = None
        """The first line of the night, while one is being played."""
        self._table = table
        self._watched: Counter[str] = Counter()
        self._phones: dict[str, _Phone] = {}
        self._due = False
        table.watchers.append(self._changed)

    def reachable(self, news: Invitation | Text) -> None:
        """From the server: where the network can reach the box, or why it cannot."""
        self.access.reachable(news)
        self._table.refresh()

    def watch(self, topic: str) -> None:
        self._watched[topic] += 1
        if topic != TV and topic not in self._phones:
            self._phones[topic] = _Phone()
            self._table.page_opened(topic)
        self._changed()

    def unwatch(self, topic: str) -> None:
        self._watched -= Counter([topic])
        if topic not in self._watched:
            self.views = {other: view for other, view in self.views.items() if other != topic}
            if self._phones.pop(topic, None):
                self._table.page_closed(topic)

    def tap(self, topic: str, tap: Tap) -> None:
        """From a phone that is watching. A refusal goes to that phone, and the table hears none."""
        table, phone = self._table, self._phones[topic]
        if (same := (tap.ticket, tap.taps, tap.group, tap.control)) in phone.done:
            return
        me = table.player(topic)
        try:
            phone.finished += self._answer(topic, phone, tap)
        except Refusal as refusal:
            phone.notice, phone.notices = refusal.reason, phone.notices + 1
        else:
            phone.done.append(same)
            phone.taps, phone.notice = phone.taps + 1, ""
            if me:
                table.news.played_on(me, tap.news)
            table.announcer.wake()
            table.announcer.speaker.effect(Effect.CLICK)
        table.refresh()

    def _answer(self, topic: str, phone: _Phone, tap: Tap) -> bool:
        """True if it ended its dialogue."""
        table = self._table
        found = (each for each in table.dialogues(topic).values() if each.root.name == tap.group)
        dialogue = next(found, None)
        # One from before those that are remembered could be a repeat.
        recent = tap.ticket == self._ticket(topic) and 0 <= phone.taps - tap.taps < _TAPS_REMEMBERED
        if not (dialogue and recent and controls.moment(dialogue) == tap.moment):
            raise Refusal("moved-on")
        if tap.control == controls.CLOSE:
            table.close(topic, dialogue.slot)
            return False
        if tap.control == controls.BACK:
            controls.go_back(table, topic, dialogue)
            return False
        answer = controls.answer(dialogue.ask, tap.control, tap.value)
        return table.answer(topic, dialogue.slot, dialogue.question, answer).finished

    def _ticket(self, topic: str) -> str:
        """No tap outlasts its page, its night or its phone's seat."""
        me = self._table.player(topic)
        return f"{self._phones[topic].ticket}-{self._table.nights.serial}-{me and me.id}"

    def _changed(self) -> None:
        """The views follow in a job of their own: a key's frame goes first, and a run costs one."""
        table = self._table
        playing = table.editor.lines and not table.nights.on_offer
        self.opening = table.editor.lines[0].action if playing else None
        if self._watched and not self._due:
            self._due = True
            table.loop.post(self._publish)

    def _publish(self) -> None:
        self._due = False
        table = self._table
        try:
            board = pages.board_of(table)
            views = {
                topic: self._view(topic, phone, board) for topic, phone in self._phones.items()
            }
            self.views = views | ({TV: tv.view(table, board)} if TV in self._watched else {})
        except Exception:  # the box's own recovery would drop what is being typed, at every key
            _log.exception("The pages could not be brought up to date; the box carries on.")
        self.on_change()

    def _view(self, topic: str, phone: _Phone, board: Board) -> Json:
        return {
            "me": self._table.player(topic),
            "view": pages.phone(self._table, board, topic),
            "status": pages.status(self._table),
            "ticket": self._ticket(topic),
            "taps": phone.taps,
            "finished": phone.finished,
            "notice": phone.notice,
            "notices": phone.notices,
        }
