"""What the box says for company: how much of it, and that none of it wears out."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.core.awards import Award
from companion.core.night import Night
from companion.core.words import Phrased, Value
from companion.live.announcer import Announcer
from companion.live.line import Line
from companion.live.menu_settings import SavedChoice
from companion.live.steps import Priority

_FRESH_AFTER_GAMES = 3
_LINES_BETWEEN = {"normal": (6, 16), "rowdy": (0, 4)}
"""Of the record: between any two remarks, and two of one kind. A turn is about two lines."""
_MOST_AWARDS_SAID = 3


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that could be said of a line: any of `remark.NAME`, or of `rowdy.NAME`."""

    name: str
    values: dict[str, Value]
    rare: bool = False
    """It is worth making however lately there was another."""
    with_the_verdict: bool = False
    """It is said even though people are waiting, so before a count it is a word or two."""


def remark(
    key: str, /, *, rare: bool = False, with_the_verdict: bool = False, **values: Value
) -> Remark:
    return Remark(key, values, rare, with_the_verdict)


class Remarks:
    """Which of the games' remarks and awards are said, in which words.

    No words come twice in three games. A remark whose words are all used up goes unsaid.
    """

    def __init__(self, announcer: Announcer, chatter: SavedChoice[str]) -> None:
        self._announcer = announcer
        self._chatter = chatter
        self.start()

    def start(self) -> None:
        """It is another night."""
        self._game_of_words: dict[str, int] = {}
        self._line_of_remark: dict[str, int] = {}
        self._held: tuple[Line, Sequence[Remark]] | None = None
        self._awarded: tuple[int, Sequence[Award]] | None = None

    def offer(self, line: Line, remarks: Sequence[Remark]) -> None:
        """Make the first that may be made. Those on a count wait for it to end."""
        self._held = (line, remarks) if line.counts else None
        self._make(line, (each for each in remarks if each.with_the_verdict or not line.counts))

    def no_count_is_due(self) -> None:
        if self._held:
            (line, remarks), self._held = self._held, None
            self._make(line, (each for each in remarks if not each.with_the_verdict))

    def hand_out(self, awards: Sequence[Award], night: Night) -> None:
        """Once, however often the box comes back to the end of this game."""
        if self._awarded != (awarded := (night.games_started, awards)):
            self._awarded = awarded
            for award in awards[:_MOST_AWARDS_SAID]:
                said = remark(f"award-{award.name}", with_the_verdict=True, names=award.players)
                self._say(said, night, None)

    def _make(self, line: Line, remarks: Iterable[Remark]) -> None:
        def since(earlier: Iterable[int]) -> float:
            return line.entry.line - max(earlier, default=float("-inf"))

        made = self._line_of_remark
        between_any, between_alike = _LINES_BETWEEN.get(self._chatter.value, (0, 0))
        for each in remarks:
            alike = (n for name, n in made.items() if name == each.name)
            has_room = since(made.values()) >= between_any and since(alike) >= between_alike
            if (each.rare or has_room) and self._say(each, line.entry.night, line):
                return

    def _say(self, remark: Remark, night: Night, about: Line | None) -> bool:
        def started() -> None:
            self._game_of_words[text.line] = night.games_started
            if about:
                self._line_of_remark[remark.name] = about.entry.line

        if not (fresh := self._fresh(remark, night.games_started)):
            return False
        text = random.choice(fresh)
        priority = Priority.NOW if remark.with_the_verdict else Priority.REMARK
        self._announcer.speech.add(text, priority, about, started)
        return True

    def _fresh(self, remark: Remark, game: int) -> list[Phrased]:
        """A rowdy table gets the ruder words while they last."""
        sections = {"quiet": (), "normal": ("remark",), "rowdy": ("rowdy", "remark")}
        pack, said_in = self._announcer.wording.pack, self._game_of_words
        for key in (f"{section}.{remark.name}" for section in sections[self._chatter.value]):
            if fresh := [
                Phrased(key, remark.values, line)
                for line in pack.lines.get(key, ())
                if line not in said_in or game >= said_in[line] + _FRESH_AFTER_GAMES
            ]:
                return fresh
        return []
