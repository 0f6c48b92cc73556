"""Where the open pages meet the live table."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from companion.base.loop import Job
from companion.base.ports import Effect
from companion.base.words import Text
from companion.engine.action import Action, action
from companion.engine.history import History
from companion.live.commands import Command, Source
from companion.live.phone_access import Invitation
from companion.live.table import LiveTable
from companion.phones.game_ui import PhoneUI
from companion.phones.host_page import HostCommand
from companion.phones.news import Seen
from companion.phones.own_name import SayName, say_name
from companion.phones.own_seat import Answer, Join, SeatCommand, change_seat, seat_if_joined
from companion.phones.page_builder import PageBuilder
from companion.phones.phone import Phone, Tap
from companion.phones.teaching import TurnToSlide
from companion.phones.views import PhonePage, Scoreboard

TABLE = ""
"""The topic of the scoreboard. Any other topic is the name of a phone."""

_log = logging.getLogger(__name__)


class PhoneRegistry:
    """The pages that are open: it keeps their views current, and turns their taps into commands.

    Every method is for the main loop. Any thread may read the public attributes.
    """

    def __init__(self, table: LiveTable, games: Sequence[PhoneUI[Any]]) -> None:
        self.access = table.phones
        self.private = table.night.book.private
        self.views: Mapping[str, Scoreboard | PhonePage] = {}
        """By topic, for those that are being watched."""
        self.on_change: Job = lambda: None
        """Called when `views` has changed."""
        self.opening: Action | None = None
        """The first line of the night, while one is being played."""
        self._table = table
        self._pages = PageBuilder(table, games)
        self._watched: Counter[str] = Counter()
        self._phones: dict[str, Phone] = {}
        self._history: History | None = None
        self._line = 0
        self._due = False
        table.watchers.append(self._changed)

    def reachable(self, news: Invitation | Text) -> None:
        """From the server: where the network can reach the box, or why it cannot."""
        self._table.act(lambda: self.access.reachable(news))

    def watch(self, topic: str) -> None:
        self._watched[topic] += 1
        if topic != TABLE and topic not in self._phones:
            self._phones[topic] = Phone(topic)
        self._publish_soon()

    def unwatch(self, topic: str) -> None:
        self._watched -= Counter([topic])
        if topic not in self._watched:
            self.views = {other: view for other, view in self.views.items() if other != topic}
            phone = self._phones.pop(topic, None)
            if phone and phone.joining:  # it may sleep while it waits for the deal
                self._phones[topic] = phone

    def tap(self, topic: str, tap: Tap) -> None:
        """From a phone that is watching. A refusal goes to that phone, and the table hears none."""
        table, phone = self._table, self._phones[topic]

        def change() -> None:
            self._obey(phone, phone.command_for(tap, self._pages.phone_view(phone)))
            phone.taken(tap)
            if me := self.access.player(phone.name, table.night.table):
                self._pages.news.seen(me.id, tap.news, in_passing=True)
            table.announcer.wake()
            table.announcer.speaker.effect(Effect.CLICK)

        if not phone.repeats(tap):
            table.act(change, refuse=phone.tell)

    def _obey(self, phone: Phone, command: Command) -> None:
        """A command that would wipe something out is kept until the phone has been asked."""
        table, (question, phone.question) = self._table, (phone.question, None)
        line = action("join", command.name) if isinstance(command, Join) else command
        if isinstance(command, Answer):
            if not (command.yes and question):
                return
            command = question[1]
        elif isinstance(line, Action) and (loss := table.loss(line)):
            phone.question = (loss, command)
            return
        if isinstance(command, SeatCommand):
            change_seat(table, phone, command)
        elif isinstance(command, TurnToSlide):
            phone.slide = command.number
        elif isinstance(command, SayName):
            say_name(table, command)
        elif isinstance(command, HostCommand):
            self._pages.host.obey(phone, command)
        elif isinstance(command, Seen):
            self._pages.news.seen(command.who, command.numbers)
        else:
            table.submit(command, Source.PHONE, self.access.player(phone.name, table.night.table))

    def _changed(self) -> None:
        """After every key, so it does only what cannot wait."""
        history = self._table.history
        if history is not self._history or history.latest.line < self._line:
            for phone in self._phones.values():
                phone.renew()
        for phone in self._phones.values():
            seat_if_joined(self._table, phone)
        self._pages.news.follow()
        self._history, self._line = history, history.latest.line
        playing = history.entries and not self._table.distraction.setup
        self.opening = history.entries[0].action if playing else None
        self._publish_soon()

    def _publish_soon(self) -> None:
        """In a job of its own: a key's frame goes first, and a run of changes costs one."""
        if self._watched and not self._due:
            self._due = True
            self._table.loop.post(self._publish)

    def _publish(self) -> None:
        self._due = False
        try:
            self.views = {topic: self._view(topic) for topic in self._watched}
        except Exception:  # the box's own recovery would drop what is being typed, at every key
            _log.exception("The pages could not be brought up to date; the box carries on.")
        self.on_change()

    def _view(self, topic: str) -> Scoreboard | PhonePage:
        if topic == TABLE:
            return self._pages.scoreboard()
        return self._pages.phone_page(self._phones[topic])
