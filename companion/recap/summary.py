"""A night in a few words, for a list. Replaying every night would keep a Pi busy for seconds."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from companion.core.action import Action
from companion.core.grammar import Malformed
from companion.core.history import UNDO
from companion.core.keys import SEATS
from companion.core.night import Rulebook
from companion.core.record_line import parse
from companion.core.seats import colour_button
from companion.core.text import fold
from companion.core.words import Date, Player, Text, Value, say, term
from companion.phrases import Wording
from companion.phrases.labels import as_spoken
from companion.recap.chapter import recap
from companion.storage import UNSURE, NightInfo

_NAMING = ("players ", "join ", "rename ")
_TELLING = (*_NAMING, "game ")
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
    players: list[Player] = []
    modes: dict[str, None] = {}
    for action in _in_force(night.lines, book):
        known = [fold(player.name) for player in players]
        if action.verb == "game":
            modes[action.words[0]] = None
        elif action.verb != "rename":
            new = (name for name in action.words if fold(name) not in known)
            players += (
                Player(n, name, SEATS[n % len(SEATS)], named=not colour_button(name))
                for n, name in enumerate(new, len(players))
            )
        elif (old := fold(action.words[0])) in known:
            who = known.index(old)
            players[who] = replace(players[who], name=action.words[1], named=True)
    games = dict.fromkeys(book.game_of(mode).modes[0].name for mode in modes)
    return NightSummary(night.number, date(night.started), tuple(players), tuple(map(term, games)))


def spoken_parts(night: NightInfo, book: Rulebook, wording: Wording) -> set[str]:
    """What the voice may have rendered for this night alone: names and decrees, even undone."""
    parts: set[str] = set()
    for action in _actions(night.lines, (*_NAMING, "decree "), book):
        for word in action.words:
            if action.verb == "decree":
                parts.update(wording.sentence(say("read", words=word)).parts)
            else:
                parts |= {word, as_spoken(word), wording.spoken_name(Player(0, word, 1))}
    return parts - {"", ",", ".", *wording.clips()}


def date(started: str) -> Text:
    """On the clock of the place where it was played."""
    if not (moment := _moment(started)):
        return recap("undated")
    told = recap("date", day=Date(moment.isoformat(), "yMMMEd"), time=f"{moment:%H:%M}")
    return recap("date-unsure", date=told) if started.endswith(UNSURE) else told


def day(started: str) -> Value:
    if not (moment := _moment(started)):
        return ""
    return recap(
        "day-unsure" if started.endswith(UNSURE) else "day", day=Date(moment.isoformat(), "MMMd")
    )


def _moment(started: str) -> datetime | None:
    """A night that was recovered from a damaged journal may have lost its date."""
    try:
        return datetime.fromisoformat(started.removesuffix(UNSURE))
    except ValueError:
        return None


def _in_force(lines: Iterable[str], book: Rulebook) -> Iterator[Action]:
    kept: list[str] = []
    for line in lines:
        if line != UNDO.verb:
            kept.append(line)
        elif len(kept) > 1:
            kept.pop()
    return _actions(kept, _TELLING, book)


def _actions(lines: Iterable[str], beginnings: tuple[str, ...], book: Rulebook) -> Iterator[Action]:
    for line in lines:
        with suppress(Malformed):
            if line.startswith(beginnings) and (action := parse(line, book)):
                yield action
