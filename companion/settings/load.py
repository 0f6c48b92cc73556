"""The reader of a settings file, which gives `Settings` or says what to mend and where."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import platformdirs
from msgspec.structs import replace

from companion.core import lenient_toml
from companion.core.errors import UserError, did_you_mean
from companion.core.house import HouseRule
from companion.core.language import SHIPPED_PACKS
from companion.core.text import FileError, escape, excerpt, keyword, read_text
from companion.settings import values
from companion.settings.model import Settings
from companion.settings.pins import check_pins

_APP = "table-companion"
_MOST_BYTES = 256 * 1024


def default_config_path() -> Path:
    return platformdirs.user_config_path(_APP) / "settings.toml"


def default_data_dir() -> Path:
    return platformdirs.user_data_path(_APP)


def default_cache_dir() -> Path:
    return platformdirs.user_cache_path(_APP)


def load_settings(path: Path | None, house_rules: Mapping[str, HouseRule]) -> Settings:
    """Read this file, or with None the user's own, which need not exist."""
    if path is None:
        path = default_config_path()
        if _is_absent(path):
            return Settings()
    try:
        parser = _SettingsParser(read_text(path, _MOST_BYTES, "256 KB"), house_rules)
        settings = parser.resolve_pack(parser.settings(), path.absolute().parent)
        check_pins(settings)
    except UserError as error:
        line = f", line {error.line}" if isinstance(error, FileError) and error.line else ""
        raise UserError(escape(f"{path}{line}: {error}")) from error
    return settings


def _is_absent(path: Path) -> bool:
    """Whether nothing is there. A broken link or a locked folder was meant to be settings."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


class _SettingsParser:
    """A parser for one file's text, which names the line of anything that it refuses."""

    def __init__(self, text: str, house_rules: Mapping[str, HouseRule]) -> None:
        self._text = text
        self._house_rules = house_rules
        self._known = values.known_keys() | {"rules": tuple(house_rules)}
        self._spellings: dict[lenient_toml.KeyPath, lenient_toml.KeyPath] = {}
        """How the file spells each section and key."""

    def settings(self) -> Settings:
        sections = self._with_standard_keys(lenient_toml.parse(self._text), ())
        for section, keys in sections.items():
            if not isinstance(keys, dict):
                problem = f"{section} is a section. Write [{section}], with its settings below."
                raise self._refusal(problem, section)
            read = self._read_rule if section == "rules" else partial(self._read_setting, section)
            standard = self._with_standard_keys(keys, (section,))
            sections[section] = {key: read(key, value) for key, value in standard.items()}
        return msgspec.convert(sections, Settings)

    def resolve_pack(self, settings: Settings, folder: Path) -> Settings:
        """`voice.pack` as a shipped pack's name or a full path. The file need not exist yet."""
        written = settings.voice.pack
        pack = keyword(written)
        if pack not in SHIPPED_PACKS:
            if "\0" in written or not ({"/", "."} & set(written.rstrip("."))):
                problem = (
                    f"voice.pack must be {', '.join(SHIPPED_PACKS)} or a path such as "
                    f"ours.toml, not {excerpt(written)}.{did_you_mean(pack, SHIPPED_PACKS)}"
                )
                raise self._refusal(problem, "voice", "pack")
            pack = str(Path.home() / written[2:] if written.startswith("~/") else folder / written)
        return replace(settings, voice=replace(settings.voice, pack=pack))

    def _with_standard_keys(
        self, table: dict[str, Any], within: lenient_toml.KeyPath
    ) -> dict[str, Any]:
        """The table with its keys as the manual spells them, all of them known."""
        result: dict[str, Any] = {}
        for written, value in table.items():
            name = keyword(written)
            path = (*within, name)
            self._spellings[path] = (*self._spellings.get(within, ()), written)
            if name in result:
                problem = f"{'.'.join(path)} is given twice, in two spellings. Keep one."
                raise self._refusal(problem, *path)
            if name not in (self._known[within[0]] if within else self._known):
                raise self._refusal(self._describe_unknown(path, isinstance(value, dict)), *path)
            result[name] = value
        return result

    def _describe_unknown(self, path: lenient_toml.KeyPath, is_table: bool) -> str:
        *within, name = path
        what = "section" if is_table and not within else "setting"
        problem = f"{'.'.join((*within, name[:40]))} is not a {what}."
        sections = [f"[{section}]" for section, keys in self._known.items() if name in keys]
        if sections:
            return f"{problem} Put {name} under {' or '.join(sections)}."
        beside = self._known[within[0]] if within else tuple(self._known)
        if hint := did_you_mean(name, beside):
            return problem + hint
        section_of = {key: section for section, keys in self._known.items() for key in keys}
        if nearest := get_close_matches(name[:80], section_of, n=1, cutoff=0.8):
            return f"{problem} Did you mean {nearest[0]}, under [{section_of[nearest[0]]}]?"
        listed = f"[{within[0]}] takes" if within else "The sections are"
        return f"{problem} {listed} {', '.join(beside)}."

    def _read_setting(self, section: str, key: str, written: object) -> object:
        value = values.as_meant(section, key, written)
        if (fault := values.fault(section, key, value)) is not None:
            expected = f"{section}.{key} must be {values.allowed(section, key)}"
            raise self._refusal(f"{expected}, not {values.shown(fault)}.", section, key)
        return value

    def _read_rule(self, name: str, value: object) -> str:
        rule = self._house_rules[name]
        # No rule takes the words that stand for a float, a list or a date, so read() refuses them.
        word = value if isinstance(value, str) else values.shown(value)
        try:
            return rule.read(word.strip())
        except UserError as error:
            expected = str(error).partition(", not ")[0]
            problem = f"rules.{expected}, not {values.shown(value)}."
            raise self._refusal(problem, "rules", name) from error

    def _refusal(self, problem: str, *path: str) -> FileError:
        return FileError(problem, lenient_toml.line_of(self._text, self._spellings[path]))
