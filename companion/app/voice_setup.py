"""Choosing and rendering voices for the box that some settings and a data folder make."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from companion.audio.render_ahead import Progress, render_ahead
from companion.audio.synthesizer import voice_spec
from companion.audio.timed import TimedSpeaker
from companion.audio.voices import installed, is_default
from companion.base.language import Language, language_codes, load_language
from companion.base.loop import Loop
from companion.base.words import Player
from companion.games import BOOK, PHRASE_FOLDERS
from companion.live.menu_settings import MenuSettings, SavedChoice, voice_choice
from companion.phrases import SHIPPED_PACKS, Wording, load_pack
from companion.settings.load import default_cache_dir, load_settings
from companion.storage import Preferences
from companion.storage.data_folder import FolderLock


class VoiceSetup:
    """The wording and the menu's choices, as `companion run` would start with them."""

    def __init__(self, config: Path | None, data_dir: Path) -> None:
        self._data_dir = data_dir
        settings = load_settings(config, BOOK.house_rules)
        self._voice = voice = settings.voice
        pack = load_pack(voice.pack, PHRASE_FOLDERS, voice.language)
        self._wording = Wording(pack, voice.spoken_names)
        with self._preferences() as preferences:
            menu = MenuSettings(settings, preferences, TimedSpeaker(Loop()), self._wording)
            self._names = menu.names()

    @property
    def language(self) -> Language:
        return self._wording.language

    def language_of(self, name: str) -> Language | None:
        """The box's own if that voice can be chosen in it, or else the one that it speaks."""
        languages = (self.language, *map(load_language, language_codes()))
        with self._preferences() as preferences:
            offering = (
                each for each in languages if name in self._choice(preferences, each).options()
            )
            return next(offering, None)

    def natural_voices(self) -> list[tuple[str, Language]]:
        """The Piper voice of each language that has one chosen."""
        with self._preferences() as preferences:
            languages = map(load_language, language_codes())
            chosen = [(self._choice(preferences, each).value, each) for each in languages]
        return [(name, language) for name, language in chosen if not is_default(name)]

    def choose(self, name: str, language: Language) -> None:
        """Raises `FolderInUse` while the box runs, since it would write over the choice."""
        lock = FolderLock(self._data_dir)
        lock.take()
        try:
            with self._preferences() as preferences:
                self._choice(preferences, language).choose(name)
        finally:
            lock.release()

    def render(self, name: str, language: Language, progress: Progress) -> list[str]:
        """Every wording in the menu, and the names it knows. Gives what cannot be said."""
        wording = self._wording.in_language(language.code)
        parts = [wording.spoken_name(Player(0, each, 1)) for each in self._names]
        for pack in (*SHIPPED_PACKS, wording.configured.name):
            wording.choose(pack, language.code)
            parts += wording.clips()
        spec = voice_spec(name, self._voice.rate, self._data_dir, language.code)
        return render_ahead(spec, parts, default_cache_dir(), progress)

    def _choice(self, preferences: Preferences, language: Language) -> SavedChoice[str]:
        wording = self._wording.in_language(language.code)
        return voice_choice(preferences, self._voice, wording, partial(installed, self._data_dir))

    @contextmanager
    def _preferences(self) -> Iterator[Preferences]:
        with closing(Preferences(self._data_dir, Loop())) as preferences:
            yield preferences
