"""Phrase packs and their files. Every pack but the default one holds only what it changes."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from companion.core import lenient_toml
from companion.core.errors import UserError, did_you_mean
from companion.core.language import (
    DEFAULT_PACK,
    ENGLISH,
    LANGUAGES_FOLDER,
    SHIPPED_PACKS,
    Language,
    language_codes,
    load_language,
)
from companion.core.text import FileError, excerpt, keyword, printable, read_text
from companion.phrases.template import has_stray_braces, most_forms, placeholders

_MOST_BYTES = 256 * 1024
_LONGEST_LINE = 300
_MOST_SUGGESTIONS = 50
_SOUNDS_LIKE = "sounds-like."
_ROWDY = "rowdy."
_GIVEN_TWICE = "is given twice, in two spellings. Keep one."

Lines = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Pack:
    """A set of phrases, each with one or more lines to choose from."""

    name: str
    lines: Lines
    """The lines of each phrase, by `section.key`."""
    language: Language = field(default_factory=lambda: load_language(ENGLISH))
    inherits: str = DEFAULT_PACK
    """The shipped pack that it is, or that it changes."""
    game_folders: tuple[Path, ...] = ()
    skipped: tuple[str, ...] = ()
    """A message for each line of somebody's own pack that the box cannot use."""

    def variant(self, name: str, language: str) -> "Pack":
        """This pack or a shipped one, by name. In another language it is the one it inherits."""
        if name == self.name and language == self.language.code:
            return self
        return _shipped(self.inherits if name == self.name else name, self.game_folders, language)

    def stock(self, key: str) -> dict[str, str]:
        """A list to choose from, by the words that a record keeps. A shipped one is English."""
        lines = recorded = self.lines[key]
        if lines == _shipped(self.inherits, self.game_folders, self.language.code).lines[key]:
            recorded = _shipped(self.inherits, self.game_folders, ENGLISH).lines[key]
        return dict(zip(recorded, lines, strict=False))

    @cached_property
    def _respellings(self) -> list[tuple[re.Pattern[str], str]]:
        words = {key.removeprefix(_SOUNDS_LIKE): key for key in self.lines if is_respelling(key)}
        return [
            (re.compile(rf"\b{re.escape(written.replace('-', ' '))}\b", re.I), self.lines[key][0])
            for written, key in words.items()
        ]

    def respelt(self, text: str) -> str:
        """The text as it must be spelt for the voice to say it right."""
        for written, said in self._respellings:
            text = said.join(written.split(text))
        return text


def is_respelling(key: str) -> bool:
    return key.startswith(_SOUNDS_LIKE)


def load_pack(name: str, game_folders: Iterable[Path], language: str = ENGLISH) -> Pack:
    """A shipped pack by its name, or somebody's own by its path.

    A pack of one's own is in `language` too, unless it inherits from another. Raises `UserError`
    only if its file cannot be read at all.
    """
    folders = tuple(game_folders)
    if keyword(name) in SHIPPED_PACKS:
        return _shipped(keyword(name), folders, language)
    path = Path(name)
    try:
        text = read_text(path, _MOST_BYTES, "256 KB for a pack")
    except FileError as error:
        place = f"{path}, line {error.line}" if error.line else path
        advice = "" if error.line else did_you_mean(name, SHIPPED_PACKS)
        raise UserError(f"Phrase pack {place}: {error}{advice}") from error
    return _OwnPack(path, folders, language).read(text)


class _OwnPack:
    """The reader of somebody's own pack, which names and skips whatever the box cannot use."""

    def __init__(self, path: Path, folders: tuple[Path, ...], language: str) -> None:
        self._path = path
        self._parent = _shipped(DEFAULT_PACK, folders, language)
        self._english = _shipped(DEFAULT_PACK, folders, ENGLISH).lines
        self._own: dict[str, tuple[str, ...]] = {}
        self._skipped: list[str] = []

    def read(self, text: str) -> Pack:
        heading = ""
        for number, statement in lenient_toml.statements(text):
            if statement.lstrip().startswith("["):
                heading, statement = statement[:_LONGEST_LINE], ""
            with self._skipping(number):
                parsed = lenient_toml.parse(heading + statement)
                document = {keyword(name): value for name, value in parsed.items()}
                if (inherits := document.pop("inherits", None)) is not None:
                    self._parent = _parent(str(inherits), self._parent)
                for key, lines in _flatten(document):
                    self._add(number, key, lines)
        phrases = {**self._parent.lines, **self._own}
        return replace(self._parent, name=self._path.stem, lines=phrases, skipped=(*self._skipped,))

    def _add(self, number: int, key: str, lines: tuple[str, ...]) -> None:
        if key in self._own:
            raise UserError(f"{excerpt(key)} is given twice.")
        # Looking for the nearest key is slow, and a file that is no pack at all has thousands.
        _check_key(key, self._english, suggest=len(self._skipped) < _MOST_SUGGESTIONS)
        for line in lines:
            with self._skipping(number):
                check_lines({key: (line,)}, self._english, self._parent.language)
                self._own[key] = (*self._own.get(key, ()), line)

    @contextmanager
    def _skipping(self, number: int) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._skipped.append(f"Phrase pack {self._path}, line {number}, is skipped: {error}")


def _parent(inherits: str, default: Pack) -> Pack:
    """From "clean", "es/clean" or "es"."""
    folders, language = default.game_folders, default.language.code
    first, _, second = map(keyword, inherits.partition("/"))
    code, name = (first, second or DEFAULT_PACK) if first in language_codes() else (language, first)
    if name not in SHIPPED_PACKS or (second and first != code):
        raise UserError(
            f"inherits must be {' or '.join(SHIPPED_PACKS)}. To choose its language too, write "
            f'"es/clean", with one of {", ".join(language_codes())}.'
        )
    return _shipped(name, folders, code)


def check_lines(own: Lines, default: Lines, language: Language) -> None:
    """Refuse a key that the box never uses, or a placeholder that it would not fill."""
    for key, lines in own.items():
        _check_key(key, default)
        offered = set().union(*map(placeholders, default.get(key, ())))
        can_use = ", ".join(f"{{{name}}}" for name in sorted(offered)) or "none"
        for line in lines:
            if unknown := placeholders(line) - offered:
                raise UserError(f"{key} has no placeholder {{{min(unknown)}}}. It has {can_use}.")
            if has_stray_braces(line):
                raise UserError(
                    f"{key} has a brace that is no placeholder: {excerpt(line)}. It has {can_use}."
                )
            if (forms := most_forms(line)) > 2 and forms > len(language.plural_forms):
                raise UserError(
                    f"{key} has too many forms: {excerpt(line)}. "
                    f"{language.name} has {'|'.join(language.plural_forms)}."
                )
            if len(line) > _LONGEST_LINE or not printable(line).strip():
                raise UserError(f"A line of {key} must have 1 to {_LONGEST_LINE} characters.")


def _check_key(key: str, default: Lines, *, suggest: bool = True) -> None:
    if key not in default and not is_respelling(key):
        advice = did_you_mean(key, default) if suggest else ""
        raise UserError(f"{excerpt(key)} is not a phrase.{advice}")


def translated_lines(name: str, game_folders: Iterable[Path], language: str) -> Lines:
    """What one language's own files hold of a shipped pack."""
    own: dict[str, tuple[str, ...]] = {}
    for folder in (LANGUAGES_FOLDER, *game_folders):
        for path in sorted((folder / language / name).rglob("*.toml")):
            try:
                for key, lines in _flatten(tomllib.loads(path.read_text("utf-8"))):
                    if key in own:
                        raise UserError(f"{excerpt(key)} {_GIVEN_TWICE}")
                    own[key] = lines
            except (UserError, ValueError) as error:
                raise UserError(f"{path}: {error}") from error
    return own


@cache
def _shipped(name: str, folders: tuple[Path, ...], code: str) -> Pack:
    """What a language lacks is in English, but for the respellings, which suit one voice only."""
    language, lines = load_language(code), dict[str, tuple[str, ...]]()
    if code != ENGLISH:
        english = _shipped(name, folders, ENGLISH).lines
        lines = {key: each for key, each in english.items() if not is_respelling(key)}
    for layer in dict.fromkeys((DEFAULT_PACK, name)):
        lines |= translated_lines(layer, folders, code)
    if name != DEFAULT_PACK:  # the ruder remarks have no clean form
        lines = {key: each for key, each in lines.items() if not key.startswith(_ROWDY)}
    return Pack(name, lines, language, name, folders)


def _flatten(document: Mapping[str, object]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for section, entries in document.items():
        if not isinstance(entries, dict):
            raise UserError(f"{excerpt(section)} must go under a section, such as [say].")
        for name, value in entries.items():
            key = f"{keyword(section)}.{keyword(name)}"
            lines = value if isinstance(value, list) else [value]
            if not lines or not all(isinstance(line, str) for line in lines):
                raise UserError(f"{excerpt(key)} must be a line in quotes, or a list of them.")
            yield key, tuple(lines)
