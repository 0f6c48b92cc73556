"""A night as the journal stores it: lines of text, whatever the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

UNSURE = "?"
"""Ends a night's start time if the clock had not been set."""


@dataclass(frozen=True, slots=True)
class StoredLine:
    """A line of the game record, and JSON of what it did, which the journal never looks into."""

    text: str
    outcome: str


@dataclass(frozen=True, slots=True)
class StoredNight:
    """One night, with all its lines and their outcomes."""

    number: int
    started: str
    """An ISO time, for show only, and then `UNSURE` if it may be days out."""
    lines: tuple[StoredLine, ...]
    heard: int
    """How many of the lines have had their counts played to the end."""

    @property
    def outline(self) -> "NightInfo":
        return self.outline_of([""])

    def outline_of(self, beginnings: Sequence[str]) -> "NightInfo":
        """With only the lines that begin in one of these ways."""
        wanted = tuple(beginnings)
        texts = (line.text if line.text.startswith(wanted) else "" for line in self.lines)
        return NightInfo(self.number, self.started, tuple(texts))


@dataclass(frozen=True, slots=True)
class NightInfo:
    """One night in a list of nights, without the outcomes of its lines."""

    number: int
    started: str
    lines: tuple[str, ...]
    """The text of each line, which is blank if the line was not asked for."""


@dataclass(frozen=True, slots=True)
class Listing:
    """The nights on disk, as a running box sees them."""

    nights: dict[int, str]
    """When each started, by number and oldest first."""
    open: int | None
    """The number of the night that the next line would go to."""


@dataclass(frozen=True, slots=True)
class JournalContents:
    """The nights that were asked of a journal or, if it is damaged, all that could be read."""

    nights: Mapping[int, StoredNight] = field(default_factory=dict)
    """The nights by number, in the order that they were last played. Each has at least one line."""
    erased: frozenset[int] = frozenset()
    """The numbers of nights that were deleted or lost, which are never given out again."""
    damaged: bool = False

    def night(self, number: int | None) -> StoredNight | None:
        """The night with this number, or else the latest."""
        if number is None and self.nights:
            number = [*self.nights][-1]
        return self.nights.get(number or 0)
