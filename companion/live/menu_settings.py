"""The choices in the menu that last from one night to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from companion.base.ports import CountStyle, Speaker
from companion.base.text import fold
from companion.engine.grammar import LONGEST_NAME
from companion.phrases import SHIPPED_PACKS, Wording
from companion.phrases.pack import Pack
from companion.storage import Preferences

if TYPE_CHECKING:  # pydantic is slow to load, and `referee` needs none of it
    from companion.settings.model import Settings

T = TypeVar("T", int, str)

_MOST_NAMES = 32


class SavedChoice(Generic[T]):
    """One setting that the menu steps through, and that the box remembers.

    The menu's choice wins over the settings file, until the file's own value is changed.
    """

    def __init__(
        self,
        preferences: Preferences,
        key: str,
        configured: T,
        options: Callable[[], Sequence[T]],
        apply: Callable[[T], None] = lambda value: None,
    ) -> None:
        self._preferences = preferences
        self._key = key
        self._configured: T = configured
        self._options: Callable[[], Sequence[T]] = options
        self._apply: Callable[[T], None] = apply
        self.value: T = configured
        for option in options():
            if preferences.get(key) == self._stored(option):
                self.value = option
        apply(self.value)

    def step(self, steps: int = 1, *, round_again: bool = True) -> None:
        options = list(dict.fromkeys(self._options()))
        place = options.index(self.value) + steps if self.value in options else 0
        place = place % len(options) if round_again else max(0, min(place, len(options) - 1))
        self.value = options[place]
        self._apply(self.value)
        self._preferences.set(self._key, self._stored(self.value))

    def _stored(self, value: T) -> dict[str, T]:
        return {"value": value, "configured": self._configured}


def pack_choice(
    preferences: Preferences,
    wording: Wording,
    load_pack: Callable[[str], Pack],
    changed: Callable[[], None] = lambda: None,
) -> SavedChoice[str]:
    """Keeps `wording` in the chosen pack. It comes in the configured one, shipped or not."""
    own = wording.pack

    def use(name: str) -> None:
        wording.pack = own if name == own.name else load_pack(name)
        changed()

    return SavedChoice(preferences, "pack", own.name, lambda: (*SHIPPED_PACKS, own.name), use)


class MenuSettings:
    """Volume, count style, voice, wording, breaks, and the names that players have used."""

    def __init__(
        self,
        settings: Settings,
        preferences: Preferences,
        speaker: Speaker,
        wording: Wording,
        load_pack: Callable[[str], Pack],
    ) -> None:
        self._preferences = preferences
        self._configured_names = settings.night.names
        sound, breaks = settings.sound, settings.night.break_minutes
        styles = [style.value for style in CountStyle]
        self.volume = SavedChoice(
            preferences, "volume", sound.volume, lambda: range(11), speaker.set_volume
        )
        self.count_style = SavedChoice(
            preferences, "count-style", sound.count_style.value, lambda: styles
        )
        self.voice = SavedChoice(
            preferences, "voice", settings.voice.name, speaker.voices, speaker.set_voice
        )
        self.pack = pack_choice(
            preferences, wording, load_pack, lambda: speaker.prepare(wording.clips())
        )
        self.break_minutes = SavedChoice(
            preferences, "break-minutes", breaks, lambda: sorted({0, 30, 45, 60, breaks})
        )

    def names(self) -> list[str]:
        """Those typed on the box, the latest first, and then those in the settings."""
        known = (*self._typed_names(), *self._configured_names)
        return list({fold(name): name for name in known}.values())

    def remember_name(self, name: str) -> None:
        others = [other for other in self._typed_names() if fold(other) != fold(name)]
        self._preferences.set("names", [name, *others][:_MOST_NAMES])

    def _typed_names(self) -> list[str]:
        stored = self._preferences.get("names")
        names = stored if isinstance(stored, list) else []
        return [name for name in names if isinstance(name, str) and 0 < len(name) <= LONGEST_NAME]
