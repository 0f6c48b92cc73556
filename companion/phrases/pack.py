"""Phrase packs: their files, and their lines, such as "{names} {names:drinks|drink} for {n}".

Every pack but the default one holds only what it changes.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from companion.base import lenient_toml
from companion.base.errors import UserError, did_you_mean
from companion.base.text import FileError, excerpt, keyword, printable, read_text

DEFAULT_PACK = "traditional"
SHIPPED_PACKS = (DEFAULT_PACK, "clean")

_LANGUAGES = Path(__file__).parents[1] / "languages"
_MOST_BYTES = 256 * 1024
_LONGEST_LINE = 300
_SOUNDS_LIKE = "sounds-like."

Lines = Mapping[str, tuple[str, ...]]
_T = TypeVar("_T")

_FIELD = re.compile(r"\{([a-z]+)(?::([^{}|]*)\|([^{}|]*))?\}")


@dataclass(frozen=True)
class Pack:
    """A set of phrases, each with one or more lines to choose from."""

    name: str
    lines: Lines
    """The lines of each phrase, by `section.key`."""

    @cached_property
    def _respellings(self) -> list[tuple[re.Pattern[str], str]]:
        words = {key.removeprefix(_SOUNDS_LIKE): key for key in self.lines if _is_respelling(key)}
        return [
            (re.compile(rf"\b{re.escape(written.replace('-', ' '))}\b", re.I), self.lines[key][0])
            for written, key in words.items()
        ]

    def respelt(self, text: str) -> str:
        """The text as it must be spelt for the voice to say it right."""
        for written, said in self._respellings:
            text = said.join(written.split(text))
        return text


def _is_respelling(key: str) -> bool:
    return key.startswith(_SOUNDS_LIKE)


def load_pack(name: str, game_folders: Iterable[Path]) -> Pack:
    """A shipped pack by its name, or somebody's own by its path. Raises `UserError`."""
    folders = tuple(folder / "en" for folder in (_LANGUAGES, *game_folders))
    if keyword(name) in SHIPPED_PACKS:
        return Pack(keyword(name), _shipped(keyword(name), folders))
    path = Path(name)
    try:
        document = _read_own(path)
        parent = keyword(str(document.pop("inherits", DEFAULT_PACK)))
        if parent not in SHIPPED_PACKS:
            raise UserError(f"inherits must be {' or '.join(SHIPPED_PACKS)}.")
        inherited, own = _shipped(parent, folders), dict(_once_each(_flatten(document)))
        check_lines(own, inherited if parent == DEFAULT_PACK else _shipped(DEFAULT_PACK, folders))
    except UserError as error:
        line = error.line if isinstance(error, FileError) else None
        place = f"{path}, line {line}" if line else path
        advice = did_you_mean(name, SHIPPED_PACKS) if line == 0 else ""
        raise UserError(f"Phrase pack {place}: {error}{advice}") from error
    return Pack(path.stem, {**inherited, **own})


def check_lines(own: Lines, default: Lines) -> None:
    """Refuse a key that the box never uses, or a placeholder that it would not fill."""
    for key, lines in own.items():
        if key not in default and not _is_respelling(key):
            raise UserError(f"{excerpt(key)} is not a phrase.{did_you_mean(key, default)}")
        offered = set().union(*map(placeholders, default.get(key, ())))
        can_use = ", ".join(f"{{{name}}}" for name in sorted(offered)) or "none"
        for line in lines:
            if unknown := placeholders(line) - offered:
                raise UserError(f"{key} has no placeholder {{{min(unknown)}}}. It has {can_use}.")
            if has_stray_braces(line):
                raise UserError(
                    f"{key} has a brace that is no placeholder: {excerpt(line)}. It has {can_use}."
                )
            if len(line) > _LONGEST_LINE or not printable(line).strip():
                raise UserError(f"A line of {key} must have 1 to {_LONGEST_LINE} characters.")


def _shipped(name: str, folders: tuple[Path, ...]) -> Lines:
    own: dict[str, tuple[str, ...]] = {}
    for folder in folders:
        for path in sorted((folder / name).rglob("*.toml")):
            # These are known to be UTF-8, so a start need not load the detector of encodings.
            for key, lines in _flatten(tomllib.loads(path.read_text("utf-8"))):
                assert key not in own, f"{key} is in {path} and in another file of its pack"
                own[key] = lines
    return own if name == DEFAULT_PACK else {**_shipped(DEFAULT_PACK, folders), **own}


def _read_own(path: Path) -> dict[str, object]:
    document = lenient_toml.parse(read_text(path, _MOST_BYTES, "256 KB for a pack"))
    return dict(_once_each((keyword(name), value) for name, value in document.items()))


def _once_each(entries: Iterable[tuple[str, _T]]) -> Iterator[tuple[str, _T]]:
    seen = set()
    for key, value in entries:
        if key in seen:
            raise UserError(f"{excerpt(key)} is given twice, in two spellings. Keep one.")
        seen.add(key)
        yield key, value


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


@dataclass(frozen=True, slots=True)
class Slot:
    """The place in a line where a value goes."""

    name: str


def placeholders(line: str) -> set[str]:
    return {found[1] for found in _FIELD.finditer(line)}


def has_stray_braces(line: str) -> bool:
    return bool(re.search("[{}]", _FIELD.sub("", line)))


def pieces(line: str, is_one: Callable[[str], bool]) -> Iterator[str | Slot]:
    """Runs of words, and the slots between them. `is_one` settles each singular or plural."""
    words, place = "", 0
    for found in _FIELD.finditer(line):
        words += line[place : found.start()]
        place = found.end()
        if found[2] is not None:
            words += found[2] if is_one(found[1]) else found[3]
            continue
        if words:
            yield words
        yield Slot(found[1])
        words = ""
    if words := words + line[place:]:
        yield words
