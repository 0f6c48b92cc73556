"""What has happened to each player, kept for their phone until they have seen it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from companion.base.words import Text
from companion.engine.history import Entry, History
from companion.live.commands import LiveCommand
from companion.live.table import LiveTable
from companion.phones.views import Button, Group, page

_LINES_AT_ONCE = 2
_MOST_PASSING = 6


@dataclass(frozen=True, slots=True)
class News:
    """One thing that has happened to one player."""

    who: int
    text: Text
    owed: bool = False
    """It calls for a drink that nothing counts, so playing on does not put it away."""


@dataclass(frozen=True, slots=True)
class Seen(LiveCommand):
    who: int
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Unseen:
    number: int
    entry: Entry
    news: News


class UnseenNews:
    """The news for players who have a phone. It follows the record, so an undo withdraws it."""

    def __init__(
        self, table: LiveTable, sources: Sequence[Callable[[Entry], Iterable[News]]]
    ) -> None:
        self._table = table
        self._sources = (_of_the_table, *sources)
        self._history: History | None = None
        self._line = 0
        self._read: list[Entry] = []
        self._unseen: list[_Unseen] = []
        self._numbers = count(1)

    def follow(self) -> None:
        """Call after every change."""
        history, taken = self._table.history, self._table.phones.taken
        if history is not self._history or self._table.distraction.setup:
            self._history, self._line, self._read = history, history.latest.line, []
            self._unseen = []
            return
        undone: list[Entry] = []
        while self._read and not self._table.editor.since(self._read[-1]):
            undone.insert(0, self._read.pop())
        at = len(history.entries)
        while at and history.entries[at - 1].line > self._line:
            at -= 1
        for entry in history.entries[at:]:
            self._read.append(entry)
            self._line = entry.line
            # A line is taken out of the middle by saving the later ones again, which is no news.
            if before := next((each for each in undone if each.action == entry.action), None):
                undone.remove(before)
                self._unseen = [
                    replace(each, entry=entry) if each.entry is before else each
                    for each in self._unseen
                ]
            elif taken:
                self._add(entry)
        self._unseen = [
            each
            for each in self._unseen
            if each.news.who in taken and not any(each.entry is entry for entry in undone)
        ]

    def group(self, who: int) -> Iterator[Group]:
        """Drinks come first, and then the latest. A thing that is repeated takes one line."""
        alike: list[list[_Unseen]] = []
        for each in sorted(self._of(who), key=_urgency):
            if same := next((run for run in alike if run[0].news == each.news), None):
                same.append(each)
            else:
                alike.append([each])
        shown, more = alike[:_LINES_AT_ONCE], len(alike) - _LINES_AT_ONCE
        if shown:
            numbers = tuple(each.number for run in shown for each in run)
            lines = tuple(
                page("news-times", news=first.news.text, n=len(rest) + 1)
                if rest
                else first.news.text
                for first, *rest in shown
            )
            note = page("news-more", n=more) if more > 0 else ""
            button = Button("seen", page("news-seen"), Seen(who, numbers), note=note)
            yield Group("news", numbers, (button,), lines=lines, place="news")

    def seen(self, who: int, numbers: Sequence[object], *, in_passing: bool = False) -> None:
        """`in_passing` is for a tap on something else, which leaves a drink that is owed."""
        self._unseen = [
            each
            for each in self._unseen
            if each.news.who != who or each.number not in numbers or (in_passing and each.news.owed)
        ]

    def _of(self, who: int) -> list[_Unseen]:
        return [each for each in self._unseen if each.news.who == who]

    def _add(self, entry: Entry) -> None:
        for news in (each for source in self._sources for each in source(entry)):
            self._unseen.append(_Unseen(next(self._numbers), entry, news))
            passing = [each.number for each in self._of(news.who) if not each.news.owed]
            self.seen(news.who, passing[:-_MOST_PASSING])


def _urgency(unseen: _Unseen) -> tuple[bool, int]:
    return (False, unseen.number) if unseen.news.owed else (True, -unseen.number)


def _of_the_table(entry: Entry) -> Iterator[News]:
    """What is the same in every game."""
    for event in entry.events:
        for player in entry.night.table.each(event.who):
            if event.kind in ("joined", "renamed"):
                yield News(player.id, page("news-name"))
            elif event.kind == "seats":
                yield News(player.id, page("news-seat", n=player.seat))
            elif event.kind == "dealer":
                yield News(player.id, page("news-dealer"))
