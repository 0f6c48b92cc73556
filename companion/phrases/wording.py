"""The words for a `Text`: written out, or in parts for the voice to splice."""

import copy
import itertools
import random
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache, partial

from babel.dates import format_skeleton

from companion.core.keys import SEATS
from companion.core.language import Language
from companion.core.ports import Sentence
from companion.core.text import fold, printable
from companion.core.words import Date, Phrased, Player, Stock, Text, Value, term
from companion.phrases.labels import Roster, as_spoken
from companion.phrases.pack import Pack
from companion.phrases.template import BY_TITLE, Slot, choices, most_forms, pieces
from companion.storage import Preferences

_SPOKEN_SECTIONS = ("say.", "term.", "why.", "teach.", "remark.", "rowdy.")
_FEMININE = "feminine-titles"
_MOST_FEMININE = 100
_OPENING_PAUSE = re.compile(r"\s*([,.!?:;]?)[,.!?:;\s]*(.*)", re.DOTALL)


@lru_cache(maxsize=8)  # every view of every phone asks
def _has_title_forms(pack: Pack) -> bool:
    titles = (lines[0] for key, lines in pack.lines.items() if key.startswith("term."))
    return any(mark == BY_TITLE for line in titles for _, mark in choices(line))


def _kept_feminine(preferences: Preferences) -> list[str]:
    kept = preferences.get(_FEMININE)
    return list(map(str, kept)) if isinstance(kept, list) else []


class Wording:
    """The writer of captions and spoken sentences, in the lines of one pack.

    It starts in the configured pack and language, and the menu may `choose` others. The forms of
    players' titles are kept in `preferences`.
    """

    def __init__(
        self,
        pack: Pack,
        spoken_names: Mapping[str, str] | None = None,
        chance: random.Random | None = None,
        preferences: Preferences | None = None,
    ) -> None:
        self.pack = self.configured = pack
        self._chosen = pack.name
        self._roster = Roster()
        self._spoken_names = {fold(name): said for name, said in (spoken_names or {}).items()}
        self._respelt_names: Mapping[str, str] = {}
        self._chance = chance or random.Random()
        self._last_said: dict[str, str] = {}
        self._preferences = preferences
        self._feminine = _kept_feminine(preferences) if preferences else []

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

    def written(self, value: Value, name: Callable[[Player], str] | None = None) -> str:
        """The value in the pack's first line for it."""
        name = name or self.language.local_name
        return "".join(name(run) if isinstance(run, Player) else run for run in self.runs(value))

    def runs(self, value: Value, separator: str | None = None) -> tuple[str | Player, ...]:
        """The pieces of `written`, with players not yet named. A `separator` replaces "and"."""
        return tuple(self._runs(value, lambda key: self.pack.lines[key][0], separator))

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
        players = [run for run in runs if isinstance(run, Player) and run.seat in SEATS]
        colours = tuple((self.spoken_name(player), self._colour(player)) for player in players)
        return Sentence(printable(caption), tuple(parts), colours)

    def spoken_name(self, player: Player) -> str:
        """The label to say."""
        return self.roster.labels(self._as_spoken).of(player)

    def respell_names(self, sounds: Mapping[str, str]) -> None:
        """How to say some names, by their folded spelling, whatever the settings say."""
        self._respelt_names, self._roster = sounds, Roster(self._roster.players)

    @property
    def has_title_forms(self) -> bool:
        """Whether some title has two forms, so that the choice is worth offering."""
        return _has_title_forms(self.pack)

    def has_feminine_title(self, name: str) -> bool:
        return fold(name) in self._feminine

    def choose_title_form(self, name: str, *, feminine: bool) -> None:
        """Remember it for whoever has this name, in every language. False leaves no trace of it."""
        # A restored backup may have added to those that are kept.
        kept = _kept_feminine(self._preferences) if self._preferences else self._feminine
        others = [each for each in kept if each != fold(name)]
        # In place, because the wordings for other readers share the list.
        self._feminine[:] = [*others, fold(name)][-_MOST_FEMININE:] if feminine else others
        if self._preferences:
            self._preferences.set(_FEMININE, self._feminine)
        self._roster = Roster(self._roster.players)  # a new one has every surface worded afresh

    def clips(self, *, tuned: bool = False) -> list[str]:
        """Every part of the pack's own that a sentence can hold, those of `say` first.

        If `tuned`, one that leads on to a name or a number ends in a comma, as it is read.
        """
        found: dict[str, None] = {}
        for section, (key, lines) in itertools.product(_SPOKEN_SECTIONS, self.pack.lines.items()):
            if key.startswith(section):
                found |= dict.fromkeys(part for line in lines for part in _every_part(line, tuned))
        language = self.language
        words = (
            *language.seat_colours,
            *language.numbers_before_a_word.values(),
            *language.and_before,
        )
        return [*words, *map(self.pack.respelt, found)]

    def _spoken(self, run: str | Player, following: str | Player) -> str:
        if isinstance(run, Player):
            return self.spoken_name(run)
        if run.isdecimal() and isinstance(following, str) and following.startswith(" "):
            run = self.language.numbers_before_a_word.get(int(run), run)
        return self.pack.respelt(run)

    def _colour(self, player: Player) -> str:
        """With the seat's number, if somebody else goes by that colour."""
        colour = self.language.seat_colours[player.seat - 1]
        others = (other for other in self.roster.players if other.name != player.name)
        return f"{colour} {player.seat}" if colour in map(self.spoken_name, others) else colour

    def _as_spoken(self, name: str) -> str:
        key = fold(name)
        return self._respelt_names.get(key) or self._spoken_names.get(key) or as_spoken(name)

    def _fresh_line(self, key: str) -> str:
        lines = self.pack.lines[key]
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
            line = value.line if isinstance(value, Phrased) else line_for(value.key)
            for piece in pieces(line, partial(self._form, values)):
                if isinstance(piece, Slot):
                    commas = self.language.list_separator if piece.without_and else None
                    yield from self._runs(values[piece.name], line_for, separator or commas)
                else:
                    yield piece
        elif isinstance(value, Date):
            moment = datetime.fromisoformat(value.iso)
            yield format_skeleton(value.fields, moment, locale=self.language.tag.replace("-", "_"))
        elif isinstance(value, tuple):
            for place, item in enumerate(value):
                if place and separator is None and place == len(value) - 1:
                    yield f" {self._and_before(item)} "
                elif place:
                    yield separator or self.language.list_separator
                yield from self._runs(item, line_for, separator)
        else:
            yield str(value) if isinstance(value, int) else value

    def _form(self, values: Mapping[str, Value], choice: tuple[str, str]) -> int:
        name, mark = choice
        if mark == BY_TITLE:
            holder = values.get(name, "")
            holders = holder if isinstance(holder, tuple) else (holder,)
            return all(isinstance(p, Player) and self.has_feminine_title(p.name) for p in holders)
        value = values[name]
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


def _every_part(line: str, tuned: bool) -> Iterator[str]:
    names = sorted(choices(line))
    for forms in itertools.product(range(most_forms(line)), repeat=len(names)):
        chosen = list(pieces(line, dict(zip(names, forms, strict=True)).__getitem__))
        for place, piece in enumerate(chosen, 1):
            for part in _parts(piece) if isinstance(piece, str) else ():
                leads_on = place < len(chosen) and part[-1] not in ",.!?:;"
                yield f"{part}," if tuned and leads_on else part
