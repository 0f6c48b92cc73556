"""A night in a few words, for a list. Replaying every night would keep a Pi busy for seconds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import groupby

from companion.base.keys import SEATS
from companion.base.text import fold
from companion.base.words import Player, Text, Value, term
from companion.engine.action import Action
from companion.engine.grammar import Malformed
from companion.engine.history import UNDO
from companion.engine.night import Rulebook
from companion.engine.record_line import parse
from companion.recap.chapter import recap
from companion.storage import UNSURE, NightInfo

_TELLING = ("players ", "join ", "rename ", "game ")
SUMMARY_LINES = (*_TELLING, UNDO.verb)
"""How the lines that a summary needs begin."""


@dataclass(frozen=True, slots=True)
class NightSummary:
    """When a night was, who came and what they played."""

    number: int
    date: Text
    players: tuple[Player, ...]
    """Everyone who sat down, by their last name of the night. Seats are a guess."""
    games: tuple[Text, ...]


def summarize(night: NightInfo, book: Rulebook) -> NightSummary:
    names: list[str] = []
    modes: dict[str, None] = {}
    for action in _in_force(night.lines, book):
        if action.verb == "game":
            modes[action.words[0]] = None
            continue
        known = [fold(name) for name in names]
        if action.verb != "rename":
            names += [name for name in action.words if fold(name) not in known]
        elif (old := fold(action.words[0])) in known:
            names[known.index(old)] = action.words[1]
    games = dict.fromkeys(book.game_of(mode).modes[0].name for mode in modes)
    players = tuple(Player(n, name, SEATS[n % len(SEATS)]) for n, name in enumerate(names))
    return NightSummary(night.number, date(night.started), players, tuple(map(term, games)))


def date(started: str) -> Text:
    """On the clock of the place where it was played."""
    if not (moment := _moment(started)):
        return recap("undated")
    weekday = recap(f"weekday-{moment.isoweekday()}")
    told = recap(
        "date", weekday=weekday, day=_day(moment), year=moment.year, time=f"{moment:%H:%M}"
    )
    return recap("date-unsure", date=told) if started.endswith(UNSURE) else told


def day(started: str) -> Value:
    if not (moment := _moment(started)):
        return ""
    return recap("day-unsure", day=_day(moment)) if started.endswith(UNSURE) else _day(moment)


def _day(moment: datetime) -> Text:
    return recap("day", n=moment.day, month=recap(f"month-{moment.month}"))


def _moment(started: str) -> datetime | None:
    """A night that was recovered from a damaged journal may have lost its date."""
    try:
        return datetime.fromisoformat(started.removesuffix(UNSURE))
    except ValueError:
        return None


def _in_force(lines: Iterable[str], book: Rulebook) -> Iterator[Action]:
    kept: list[str] = []
    for are_undos, run in groupby(lines, UNDO.verb.__eq__):
        if are_undos:
            del kept[max(1, len(kept) - len(list(run))) :]
        else:
            kept += run
    for line in filter(None, kept):
        if line.startswith(_TELLING) and (action := _parsed(line, book)):
            yield action


@lru_cache(maxsize=64)  # every night deals the same few games again and again
def _parsed(line: str, book: Rulebook) -> Action | None:
    try:
        return parse(line, book)
    except Malformed:
        return None
