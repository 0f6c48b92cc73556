"""Deleting a night from the menu: the list, the question, and what becomes of the table."""

from dataclasses import replace
from functools import partial

from companion.base.keys import SEATS
from companion.base.words import Value, say, show, why
from companion.keypad.panel import Panel
from companion.keypad.screens.lists import Choice, Menu
from companion.keypad.screens.questions import Confirm
from companion.keypad.screens.setup import HowMany
from companion.keypad.view import View
from companion.recap.summary import day, summarize
from companion.storage import Journal, Listing, NightInfo


def nights_choice(panel: Panel, journal: Journal) -> Choice:
    return Choice(show("menu-nights"), lambda: panel.open(_Nights(panel, journal)))


class _Nights(Menu):
    """The latest first. It opens at once, and fills when the disk has answered."""

    def __init__(self, panel: Panel, journal: Journal) -> None:
        super().__init__(panel, show("which-night"), lambda: self._nights or ())
        self._journal = journal
        self._nights: list[Choice] | None = None
        journal.list_nights(lambda listing: panel.act(lambda: self._fill(listing)))

    def view(self) -> View:
        view = super().view()
        return replace(view, lines=(show("reading-nights"),)) if self._nights is None else view

    def _fill(self, listing: Listing | None) -> None:
        if listing:
            self._nights = [self._choice(n, n.number == listing.open) for n in listing.nights[::-1]]
        elif self in self.panel.overlays:
            self.panel.overlays.remove(self)
            self.panel.refuse(why("nights-unreadable"))

    def _choice(self, night: NightInfo, on_the_table: bool) -> Choice:
        when = show("night-in-play") if on_the_table else day(night.started)
        question = partial(_Delete, self.panel, self._journal, night, when, on_the_table)
        return Choice(show("night", n=night.number), lambda: self.panel.open(question()), when)


class _Delete(Confirm):
    """`on_the_table` is the night in play, or the one on offer."""

    def __init__(
        self, panel: Panel, journal: Journal, night: NightInfo, when: Value, on_the_table: bool
    ) -> None:
        # No more than a table's worth fit, however many came and went.
        names = show(
            "night-players", names=summarize(night, panel.scribe.book).players[: len(SEATS)]
        )
        super().__init__(panel, show("delete-night"), names, self._delete)
        self._journal = journal
        self._number = night.number
        self._when = when
        self._on_the_table = on_the_table

    def view(self) -> View:
        return replace(super().view(), title=show("night", n=self._number), corner=self._when)

    def shown(self) -> None:
        tonight = self._on_the_table
        self.panel.say(say("delete-tonight") if tonight else say("delete-night", n=self._number))

    def _delete(self) -> None:
        panel = self.panel
        self._journal.delete_night(self._number, lambda: panel.act(self._announce))
        panel.finish()
        if self._on_the_table:
            panel.scribe.new_night()
            panel.start_afresh()
            panel.setup = HowMany(panel)

    def _announce(self) -> None:
        """Only once it is true: a disk that refuses is reported as any failed save is."""
        self.panel.face.note(show("night-deleted", n=self._number))
        self.panel.say(say("night-deleted", n=self._number))
