"""The stored nights in the menu: the list, and carrying one on or deleting it."""

from dataclasses import replace
from functools import partial

from companion.base.keys import SEATS, Key
from companion.base.words import Player, Value, say, show, why
from companion.keypad.screen import STAY, Choice, Close, Open, Response, Say, Screen, SetUp, Then
from companion.keypad.screens.lists import Confirm, Menu
from companion.keypad.screens.setup import HowManyScreen
from companion.keypad.view import View
from companion.live.commands import CarryOn, StartNight
from companion.live.table import LiveTable
from companion.recap.summary import day, summarize
from companion.storage import Listing, StoredNight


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
            self._nights = [self._choice(number, listing) for number in reversed(listing.nights)]
            self._instead = ""
        else:
            self._instead = why("nights-unreadable")
            self.table.announcer.refuse(self._instead)

    def _choice(self, number: int, listing: Listing) -> Choice:
        when = show("night-in-play") if number == listing.open else day(listing.nights[number])
        screen = partial(NightScreen, self.table, number, when, listing.open)
        return Choice(show("night", n=number), lambda: Open(screen()), when)


class NightScreen(Screen):
    """One night, which GO deletes and 0 carries on. `in_play` is the one on the table."""

    help = say("help-night")

    def __init__(self, table: LiveTable, number: int, when: Value, in_play: int | None) -> None:
        super().__init__(table)
        self._number = number
        self._when = when
        self._in_play = in_play
        self._on_the_table = number == in_play
        self._night: StoredNight | None = None
        self._players: tuple[Player, ...] = ()
        self._detail: Value = show("reading-nights")
        table.recorder.journal.read_night(
            number, lambda night, damaged: table.act(partial(self._fill, night, damaged))
        )

    def _fill(self, night: StoredNight | None, damaged: bool) -> None:
        self._night, self._detail = night, why("nights-unreadable")
        if night:
            # No more than a table's worth fit, however many came and went.
            self._players = summarize(night.outline, self.table.night.book).players[: len(SEATS)]
            self._detail = show("night-players", names=self._players)
        if damaged:
            self.table.announcer.notice(show("warning"), why("journal-damaged"), seconds=6.0)
            self.table.announcer.say(why("journal-damaged"))

    def view(self) -> View:
        return View(
            show("hint-night"),
            show("night", n=self._number),
            corner=self._when,
            big=show("delete-night"),
            lines=(self._detail,),
            strangers=self._players,
        )

    def press(self, key: Key) -> Response | None:
        if key is Key.GO:
            return Then(self._delete)
        if key is not Key.ZERO or self._night is None:
            return None
        if not self._on_the_table:
            return Open(CarryOnNightScreen(self.table, self._night, self._in_play))
        return (Close(), SetUp(None), CarryOn()) if self.table.distraction.setup else Close()

    def shown(self) -> Response:
        tonight = self._on_the_table
        question = say("delete-tonight") if tonight else say("delete-night", n=self._number)
        return Say(question), Say(say("or-carry-on"))

    def _delete(self) -> Response:
        table = self.table
        table.recorder.journal.delete_night(self._number, lambda: table.act(self._announce))
        return Close(), (SetUp(HowManyScreen(table)), StartNight()) if self._on_the_table else STAY

    def _announce(self) -> None:
        """Only once it is true: a disk that refuses is reported as any failed save is."""
        self.table.announcer.note(show("night-deleted", n=self._number))
        self.table.announcer.say(say("night-deleted", n=self._number))


class CarryOnNightScreen(Confirm):
    """The question before the table takes up a stored night, and leaves the one `in_play`."""

    def __init__(self, table: LiveTable, night: StoredNight, in_play: int | None) -> None:
        left = table.night.table.players
        if in_play and left:
            detail = show("leaves-night", n=in_play)
            self._question_aloud = say("swap-nights", n=night.number, left=in_play, names=left)
        else:
            detail = show("leaving-night", name=left[0]) if left else show("where-it-stopped")
            self._question_aloud = say("carry-on-night", n=night.number)
        super().__init__(table, show("resume"), detail, (Close(), SetUp(None), CarryOn(night)))
        self._number = night.number

    def view(self) -> View:
        return replace(super().view(), title=show("night", n=self._number))

    def shown(self) -> Response:
        return Say(self._question_aloud)
