"""The words for a `Text`: written out, or in parts for the voice to splice."""

import copy
import itertools
import random
import re
from collections.abc import Callable, Iterator, Mapping

from companion.base.language import Language
from companion.base.ports import Sentence
from companion.base.text import fold, printable
from companion.base.words import Player, Stock, Text, Value, term
from companion.phrases.labels import Roster, as_spoken
from companion.phrases.pack import Pack
from companion.phrases.template import Slot, most_forms, pieces, placeholders

_SPOKEN_SECTIONS = ("say.", "term.", "why.", "teach.")
_OPENING_PAUSE = re.compile(r"\s*([,.!?:;]?)[,.!?:;\s]*(.*)", re.DOTALL)


class Wording:
    """The writer of captions and spoken sentences, in the lines of one pack.

    It starts in the configured pack and language, and the menu may `choose` others.
    """

    def __init__(
        self,
        pack: Pack,
        spoken_names: Mapping[str, str] | None = None,
        chance: random.Random | None = None,
    ) -> None:
        self.pack = self.configured = pack
        self._chosen = pack.name
        self._roster = Roster()
        self._spoken_names = {fold(name): said for name, said in (spoken_names or {}).items()}
        self._respelt_names: Mapping[str, str] = {}
        self._chance = chance or random.Random()
        self._last_said: dict[str, str] = {}

    @property
    def language(self) -> Language:
        return self.pack.language

    @property
    def roster(self) -> Roster:
        """Tonight's players, whose labels must differ. The live table keeps it current."""
        return self._roster.in_language(self.language)

    @roster.setter
    def roster(self, roster: Roster) -> None:
        self._roster = roster

    def choose(self, pack: str, language: str) -> None:
        self._chosen, self.pack = pack, self.configured.variant(pack, language)

    def in_language(self, language: str | None) -> "Wording":
        """The same wording and players as they are now, for a reader of another language."""
        other = copy.copy(self)
        other.choose(self._chosen, language or self.language.code)
        return other

    def written(
        self,
        value: Value,
        name: Callable[[Player], str] | None = None,
        separator: str | None = None,
    ) -> str:
        """The value in the pack's first line for it. A `separator` replaces a list's "and"."""
        if type(value) is Text and "{" not in (line := self._lines(value.key)[0]):
            return line  # as most are, and each tap has hundreds written for the phones
        runs = self._runs(value, lambda key: self._lines(key)[0], separator)
        name = name or (lambda player: self.language.local_name(player.name))
        return "".join(name(run) if isinstance(run, Player) else run for run in runs)

    def runs(self, value: Value, separator: str) -> tuple[str | Player, ...]:
        """The pieces of what `written` gives, with the players not yet named."""
        return tuple(self._runs(value, lambda key: self._lines(key)[0], separator))

    def sentence(self, text: Text) -> Sentence:
        """A sentence to say, in any of the pack's lines but the one that was used last."""
        runs = list(self._runs(text, self._fresh_line, None))
        caption = "".join(
            self.roster.written(run) if isinstance(run, Player) else run for run in runs
        )
        parts: list[str] = []
        for run, following in itertools.pairwise([*runs, ""]):
            parts += _parts(self._spoken(run, following))
            if isinstance(run, Player) and isinstance(following, str) and following[:1] == " ":
                parts.append(",")  # or a name runs into the next word, and is lost
        return Sentence(printable(caption), tuple(parts))

    def spoken_name(self, player: Player) -> str:
        """The label to say."""
        return self.roster.labels(self._as_spoken).of(player)

    def respell_names(self, sounds: Mapping[str, str]) -> None:
        """How to say some names, by their folded spelling, whatever the settings say."""
        self._respelt_names, self._roster = sounds, Roster(self._roster.players)

    def clips(self) -> list[str]:
        """Every part of the pack's own that a sentence can hold, those of `say` first."""
        found: dict[str, None] = {}
        for section, (key, lines) in itertools.product(_SPOKEN_SECTIONS, self.pack.lines.items()):
            if key.startswith(section):
                found |= dict.fromkeys(part for line in lines for part in _every_part(line))
        words = (*self.language.seat_colours, *self.language.numbers_before_a_word.values())
        return [*words, *map(self.pack.respelt, found)]

    def _spoken(self, run: str | Player, following: str | Player) -> str:
        if isinstance(run, Player):
            return self.spoken_name(run)
        if run.isdecimal() and isinstance(following, str) and following.startswith(" "):
            run = self.language.numbers_before_a_word.get(int(run), run)
        return self.pack.respelt(run)

    def _as_spoken(self, name: str) -> str:
        key = fold(name)
        return self._respelt_names.get(key) or self._spoken_names.get(key) or as_spoken(name)

    def _lines(self, key: str) -> tuple[str, ...]:
        return self.pack.lines[key]

    def _fresh_line(self, key: str) -> str:
        lines = self._lines(key)
        others = [line for line in lines if line != self._last_said.get(key)]
        line = self._last_said[key] = self._chance.choice(others or lines)
        return line

    def _runs(
        self, value: Value, line_for: Callable[[str], str], separator: str | None
    ) -> Iterator[str | Player]:
        if isinstance(value, Stock):
            yield self.pack.stock(value.key).get(value.words, value.words)
        elif isinstance(value, Text):
            values = value.values
            for piece in pieces(line_for(value.key), lambda name: self._form(values[name])):
                if isinstance(piece, Slot):
                    yield from self._runs(values[piece.name], line_for, separator)
                else:
                    yield piece
        elif isinstance(value, tuple):
            for place, item in enumerate(value):
                if place and separator is None and place == len(value) - 1:
                    yield f" {self._and_before(item)} "
                elif place:
                    yield separator or self.language.list_separator
                yield from self._runs(item, line_for, separator)
        else:
            yield str(value) if isinstance(value, int) else value

    def _form(self, value: Value) -> int:
        number = len(value) if isinstance(value, tuple) else value if isinstance(value, int) else 1
        return self.language.plural_form(number)

    def _and_before(self, item: Value) -> str:
        others = self.language.and_before.items()
        fitting = (word for word, start in others if re.match(start, self.written(item), re.I))
        return next(fitting, None) or self.written(term("and"))


def _parts(run: str) -> list[str]:
    """The pause and the words of a run. An opening mark belongs to the name or number before it."""
    found = _OPENING_PAUSE.fullmatch(run)
    assert found
    pause = {"": "", ",": ",", ":": ",", ";": ","}.get(found[1], ".")
    return [part for part in (pause, found[2].rstrip("¡¿ ").strip()) if part]


def _every_part(line: str) -> Iterator[str]:
    names = sorted(placeholders(line))
    for forms in itertools.product(range(most_forms(line)), repeat=len(names)):
        for piece in pieces(line, dict(zip(names, forms, strict=True)).__getitem__):
            if isinstance(piece, str):
                yield from _parts(piece)
