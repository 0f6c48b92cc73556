"""Labels: what each player is called, so that no two read or sound alike at any length."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, dropwhile, zip_longest

from anyascii import anyascii

from companion.core.grammar import LONGEST_NAME
from companion.core.keys import SEATS
from companion.core.language import ENGLISH, Language, load_language
from companion.core.text import fold, printable, visible
from companion.core.words import Player

Spelling = Callable[[str], str]
"""As much of a name as a page, the OLED or the voice can give, which may be nothing."""

_LONGEST = LONGEST_NAME + 4
"""Room for a number after the longest name."""
_SHORTEST = 2
# Cyrillic and Greek letters that are drawn as Latin ones are.
_TWINS = str.maketrans(
    "АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXo"
)


class Labels:
    """A label for each of `players`, in one spelling. No text is ever given to two of them.

    The earlier players have first call on a colour or a number.
    """

    def __init__(self, players: Iterable[Player], spelling: Spelling, language: Language) -> None:
        self._spelling, self._language = spelling, language
        self._players = {player.name: player for player in players}
        self._owners: dict[str, str] = {}
        """Whose name each label stands for, by its likeness."""
        self._spelt = self._spell()
        self._starts = Counter(start for text in self._spelt.values() for start in _starts(text))
        self._by_length = {_LONGEST: self._whole()}

    def of(self, player: Player, length: int = _LONGEST) -> str:
        """The label in at most `length` characters, or in two if that is fewer."""
        labels = self._within(max(_SHORTEST, min(length, _LONGEST)))
        if player.name in labels:
            return labels[player.name]
        return Labels([player], self._spelling, self._language).of(player, length)

    def _spell(self) -> dict[str, str]:
        """A name that cannot be spelt goes by its seat's colour, unless somebody is called that."""
        spelt = {name: self._spelling(self._translated(name)) for name in self._players}
        taken = {likeness(text) for text in (*spelt, *spelt.values())}
        for name, player in self._players.items():
            if not spelt[name]:
                colours = self._language.seat_colours
                colour = colours[player.seat - 1] if player.seat in SEATS else ""
                options = (colour, _romanised(name))
                free = (text for text in options if text and likeness(text) not in taken)
                spelt[name] = next(free, f"#{player.seat}")
                taken.add(likeness(spelt[name]))
        return spelt

    def _translated(self, name: str) -> str:
        """A guest who is called Rosa keeps her name, and the pink seat gets its number."""
        local = self._language.local_name(self._players[name])
        taken = local != name and likeness(local) in map(likeness, self._players)
        return f"{local} {self._players[name].seat}" if taken else local

    def _whole(self) -> dict[str, str]:
        labels = self._claim({name: text[:_LONGEST] for name, text in self._spelt.items()})
        return labels | {n: self._numbered(n, _LONGEST) for n in self._spelt if n not in labels}

    def _within(self, length: int) -> dict[str, str]:
        """Each length follows from the one above, so the order of asking makes no difference."""
        if length not in self._by_length:
            longer = self._within(length + 1)
            labels = {name: label for name, label in longer.items() if len(label) <= length}
            if len(labels) < len(longer):
                labels |= self._shorten([name for name in longer if name not in labels], length)
            self._by_length[length] = labels
        return self._by_length[length]

    def _shorten(self, names: Sequence[str], length: int) -> dict[str, str]:
        """For each name, the first form that could not as well be somebody else's."""
        usual = {name: _usual_forms(text, length) for name, text in self._spelt.items()}
        likes = {name: set(map(likeness, forms)) for name, forms in usual.items()}
        readings = Counter(like for each in likes.values() for like in each)

        def is_clear(name: str, like: str) -> bool:
            starts_own = likeness(self._spelt[name]).startswith(like)
            others = self._starts[like] - starts_own + readings[like] - (like in likes[name])
            return bool(like) and not others

        labels: dict[str, str] = {}
        choices = (chain(usual[name], _contractions(self._spelt[name], length)) for name in names)
        for forms in zip_longest(*choices, fillvalue=""):
            wanted = {n: f for n, f in zip(names, forms, strict=True) if f and n not in labels}
            labels |= self._claim({n: f for n, f in wanted.items() if is_clear(n, likeness(f))})
            if len(labels) == len(names):
                break
        return labels | {name: self._numbered(name, length) for name in names if name not in labels}

    def _claim(self, wanted: dict[str, str]) -> dict[str, str]:
        """Give out the labels that one player alone wants, and that nobody else has."""
        wants = Counter(map(likeness, wanted.values()))
        return {
            name: label
            for name, label in wanted.items()
            if wants[likeness(label)] == 1 and self._take(name, label)
        }

    def _take(self, name: str, label: str) -> bool:
        return self._owners.setdefault(likeness(label), name) == name

    def _numbered(self, name: str, length: int) -> str:
        """The last resort: the seat's number after the name, or the next number that is free."""
        endings = (f" {n}" if length > 5 else str(n) for n in count(self._players[name].seat or 1))
        labels = (self._spelt[name][: max(0, length - len(end))].strip() + end for end in endings)
        return next(label for label in labels if self._take(name, label))


class Roster:
    """The people who may be named together, and their labels in each spelling."""

    def __init__(self, players: Iterable[Player] = (), language: Language | None = None) -> None:
        self.players = tuple(players)
        self.language = language or load_language(ENGLISH)
        self._labels: dict[Spelling, Labels] = {}
        self._translations: dict[Language, Roster] = {}

    def in_language(self, language: Language) -> "Roster":
        """The same people, with the default seats called by their colours in that language."""
        if language is not self.language and language not in self._translations:
            self._translations[language] = Roster(self.players, language)
        return self._translations.get(language, self)

    def labels(self, spelling: Spelling) -> Labels:
        if spelling not in self._labels:
            self._labels[spelling] = Labels(self.players, spelling, self.language)
        return self._labels[spelling]

    def written(self, player: Player, length: int = _LONGEST) -> str:
        """The label for a page or a caption."""
        return self.labels(as_written).of(player, length)


def as_written(name: str) -> str:
    """The spelling of a page, which has every script."""
    return printable(name) if visible(name) else ""


def as_spoken(name: str) -> str:
    """The spelling of the voice, which knows the letters and accents of western Europe."""
    text = "".join(c if c <= "ÿ" else base_letter(c) for c in visible(name))
    letters = [letter for letter in text if letter.isalnum()]
    if not letters or max(letters) > "ÿ":
        return ""
    return " ".join("".join(c if c.isalnum() or c in "'’-.&" else " " for c in text).split())


def base_letter(letter: str) -> str:
    """A Latin letter without its accents. Any other character stays as it is."""
    latin = unicodedata.name(letter, "").startswith(("LATIN", "FULLWIDTH", "COMBINING", "MATHEM"))
    return anyascii(letter) if latin else letter


@lru_cache(maxsize=4096)
def likeness(label: str) -> str:
    """What is left of a label at a glance: no case, accents, spaces or punctuation."""
    return "".join(map(_likeness_of_letter, label))


def _likeness_of_letter(letter: str) -> str:
    base = "".join(map(base_letter, visible(letter).translate(_TWINS)))
    return "".join(c for c in fold(base) if unicodedata.category(c)[0] not in "PZ")


def _romanised(name: str) -> str:
    return " ".join("".join(c if c.isalnum() else " " for c in anyascii(name)).split())


def _starts(text: str) -> Iterator[str]:
    like = likeness(text)
    return (like[:end] for end in range(1, len(like) + 1))


def _usual_forms(name: str, length: int) -> list[str]:
    """The ways that people shorten a name, the most usual first."""
    first, _, rest = name.partition(" ")
    if not rest:
        return [first[:length]]
    rest = " ".join(dropwhile(str.islower, rest.split())) or rest  # "de", "van der"
    last, gap = rest.rpartition(" ")[2], " " * (length > 4)
    longer = [f"{first} {rest[:end]}".strip() for end in range(1, min(6, length - len(first)))]
    return [*longer, first[:length], first[: length - 1 - len(gap)] + gap + last[0], last[:length]]


def _contractions(name: str, length: int) -> Iterator[str]:
    """The start of a name, with each of its later letters in turn."""
    return (name[: length - 1] + letter for letter in name[length:] if letter.isalnum())
