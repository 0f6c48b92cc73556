"""The stored nights in the menu: the list, and deleting one."""

from dataclasses import replace
from functools import partial

from companion.base.keys import SEATS
from companion.base.words import Value, say, show, why
from companion.keypad.screen import STAY, Choice, Close, Open, Response, Say, SetUp, Then
from companion.keypad.screens.lists import Confirm, Menu
from companion.keypad.screens.setup import HowManyScreen
from companion.keypad.view import View
from companion.live.commands import StartNight
from companion.live.table import LiveTable
from companion.recap.summary import day, summarize
from companion.storage import Listing, NightInfo


class PastNightsScreen(Menu):
    """The nights, the latest first. It opens at once, and fills when the disk has answered."""

    def __init__(self, table: LiveTable) -> None:
        super().__init__(table, show("which-night"), lambda: self._nights)
        self._nights: list[Choice] = []
        self._instead: Value = show("reading-nights")
        table.recorder.journal.list_nights(lambda listing: table.act(partial(self._fill, listing)))

    def view(self) -> View:
        view = super().view()
        return replace(view, lines=(self._instead,)) if self._instead else view

    def _fill(self, listing: Listing | None) -> None:
        if listing:
            self._nights = [self._choice(n, n.number == listing.open) for n in listing.nights[::-1]]
            self._instead = ""
        else:
            self._instead = why("nights-unreadable")
            self.table.announcer.refuse(self._instead)

    def _choice(self, night: NightInfo, on_the_table: bool) -> Choice:
        when = show("night-in-play") if on_the_table else day(night.started)
        question = partial(DeleteNightScreen, self.table, night, when, on_the_table)
        return Choice(show("night", n=night.number), lambda: Open(question()), when)


class DeleteNightScreen(Confirm):
    """The question before a night is deleted. `on_the_table` is the one in play, or on offer."""

    def __init__(self, table: LiveTable, night: NightInfo, when: Value, on_the_table: bool) -> None:
        # No more than a table's worth fit, however many came and went.
        players = summarize(night, table.night.book).players[: len(SEATS)]
        names = show("night-players", names=players)
        super().__init__(table, show("delete-night"), names, Then(self._delete))
        self._number = night.number
        self._players = players
        self._when = when
        self._on_the_table = on_the_table

    def view(self) -> View:
        title = show("night", n=self._number)
        return replace(super().view(), title=title, corner=self._when, strangers=self._players)

    def shown(self) -> Response:
        tonight = self._on_the_table
        return Say(say("delete-tonight") if tonight else say("delete-night", n=self._number))

    def _delete(self) -> Response:
        table = self.table
        table.recorder.journal.delete_night(self._number, lambda: table.act(self._announce))
        return Close(), (SetUp(HowManyScreen(table)), StartNight()) if self._on_the_table else STAY

    def _announce(self) -> None:
        """Only once it is true: a disk that refuses is reported as any failed save is."""
        self.table.announcer.note(show("night-deleted", n=self._number))
        self.table.announcer.say(say("night-deleted", n=self._number))
