"""The choices in the menu that last from one night to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from companion.core.grammar import LONGEST_NAME
from companion.core.language import ENGLISH, language_codes
from companion.core.ports import CountStyle, Speaker
from companion.core.text import fold
from companion.live.spoken_names import SpokenNames
from companion.phrases import SHIPPED_PACKS, Wording
from companion.storage import Preferences

if TYPE_CHECKING:  # `referee` reads no settings
    from companion.settings.model import Settings, VoiceSettings

T = TypeVar("T", int, str)

_MOST_NAMES = 32
_CHATTER = ("quiet", "normal", "rowdy")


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
        self.options: Callable[[], Sequence[T]] = options
        self.apply: Callable[[T], None] = apply
        self.value: T = configured
        for option in options():
            if preferences.get(key) == self._stored(option):
                self.value = option
        apply(self.value)

    @property
    def coming(self) -> list[T]:
        """The other values, in the order that steps would bring them."""
        options = list(dict.fromkeys(self.options()))
        place = options.index(self.value)
        return options[place + 1 :] + options[:place]

    def step(self, steps: int = 1, *, round_again: bool = True) -> None:
        options = list(dict.fromkeys(self.options()))
        place = options.index(self.value) + steps if self.value in options else 0
        place = place % len(options) if round_again else max(0, min(place, len(options) - 1))
        self.choose(options[place])

    def choose(self, value: T) -> None:
        self.value = value
        self.apply(self.value)
        self._preferences.set(self._key, self._stored(self.value))

    def _stored(self, value: T) -> dict[str, T]:
        return {"value": value, "configured": self._configured}


class WordingChoices:
    """The pack and the language, which `wording` is kept in. `changed` is told of each step."""

    def __init__(
        self, preferences: Preferences, wording: Wording, changed: Callable[[], None] = lambda: None
    ) -> None:
        own = wording.configured

        def use() -> None:
            wording.choose(self.pack.value, self.language.value)
            changed()

        self.pack = SavedChoice(preferences, "pack", own.name, lambda: (*SHIPPED_PACKS, own.name))
        self.language = SavedChoice(preferences, "language", own.language.code, language_codes)
        self.pack.apply = self.language.apply = lambda value: use()
        use()


def voice_choice(
    preferences: Preferences,
    configured: VoiceSettings,
    wording: Wording,
    installed: Callable[[], Sequence[str]],
    apply: Callable[[str], None] = lambda name: None,
) -> SavedChoice[str]:
    """The voice for the wording's language. Each language remembers its own."""
    language = wording.language
    english = language.code == ENGLISH
    # A pack of one's own passes for English, whatever it is written in.
    unknown = english and wording.configured.name not in SHIPPED_PACKS

    def suits(name: str) -> bool:
        return unknown or language.suits(name)

    key = "voice" if english else f"voice-{language.code}"
    usual = configured.name if suits(configured.name) else installed()[0]
    choice = SavedChoice(preferences, key, usual, lambda: list(filter(suits, installed())), apply)
    for name in choice.options() if usual == installed()[0] else ():
        if preferences.get(key) == {"value": name, "configured": "espeak"}:  # the default in 1.0
            apply(name)
            choice.value = name
    return choice


class MenuSettings:
    """How the box sounds and what it says, its breaks, and the names in use."""

    voice: SavedChoice[str]

    def __init__(
        self,
        settings: Settings,
        preferences: Preferences,
        speaker: Speaker,
        wording: Wording,
    ) -> None:
        self._preferences = preferences
        self._speaker, self._wording = speaker, wording
        self._configured_names = settings.night.names
        sound, breaks = settings.sound, settings.night.break_minutes
        styles = [style.value for style in CountStyle]
        self.volume = SavedChoice(
            preferences, "volume", sound.volume, lambda: range(11), speaker.set_volume
        )
        self.count_style = SavedChoice(
            preferences, "count-style", sound.count_style.value, lambda: styles
        )

        def follow_wording() -> None:
            def use(name: str) -> None:
                speaker.set_voice(name, wording.language.code)

            self.voice = voice_choice(preferences, settings.voice, wording, speaker.voices, use)
            speaker.prepare(wording.clips())

        words = WordingChoices(preferences, wording, follow_wording)
        self.pack, self.language = words.pack, words.language
        self.chatter: SavedChoice[str] = SavedChoice(
            preferences, "chatter", settings.voice.chatter, lambda: _CHATTER
        )
        self.tips = SavedChoice(
            preferences, "tips", "on" if settings.night.tips else "off", lambda: ("on", "off")
        )
        self.spoken_names = SpokenNames(preferences, wording)
        self.break_minutes = SavedChoice(
            preferences, "break-minutes", breaks, lambda: sorted({0, 30, 45, 60, breaks})
        )

    def names(self) -> list[str]:
        """Those typed on the box, the latest first, and then those in the settings."""
        known = (*self.typed_names(), *self._configured_names)
        return list({fold(name): name for name in known}.values())

    def remember_name(self, name: str) -> None:
        others = [other for other in self.typed_names() if fold(other) != fold(name)]
        self._preferences.set("names", [name, *others][:_MOST_NAMES])

    def forget_name(self, name: str) -> None:
        """With its spelling for the voice, and the clips of both."""
        self._preferences.set("names", [n for n in self.typed_names() if fold(n) != fold(name)])
        self._wording.choose_title_form(name, feminine=False)
        self._speaker.forget(self.spoken_names.forget(name))

    def typed_names(self) -> list[str]:
        stored = self._preferences.get("names")
        names = stored if isinstance(stored, list) else []
        return [name for name in names if isinstance(name, str) and 0 < len(name) <= LONGEST_NAME]
