"""An entry in the list of games: a mode, or a game that a table has written as a file."""

from dataclasses import dataclass
from pathlib import Path

from companion.core.action import Action
from companion.core.text import escape, visible
from companion.core.words import Text, Value, why


@dataclass(frozen=True, slots=True)
class Mistake:
    """What is wrong with a game's file. Line 0 stands for the file as a whole."""

    path: Path
    line: int
    problem: str

    def __str__(self) -> str:
        return escape(f"{self.path}{f', line {self.line}' * bool(self.line)}: {self.problem}")

    @property
    def told(self) -> Text:
        """Where it is, in the table's language."""
        key = "game-line" if self.line else "game-file"
        return why(key, file=visible(self.path.name)[:40], n=self.line)


@dataclass(frozen=True, slots=True)
class Listed:
    """Its `lines` start it, and the last of them is `game`. One with a `mistake` has none."""

    name: str
    title: Value
    lines: tuple[Action, ...] = ()
    also: tuple[str, ...] = ()
    """Other names that `--game` takes for it."""
    mistake: Mistake | None = None

    @property
    def mode(self) -> str:
        return self.lines[-1].words[0]
