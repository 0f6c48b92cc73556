"""Choosing and rendering voices for the box that some settings and a data folder make."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from companion.app.menu_choices import MenuChoices
from companion.audio.clips import RenderedClips
from companion.audio.speech_text import NUMBERS, clip_name, readings
from companion.audio.synthesizer import Synthesizer, voice_spec
from companion.audio.voices import is_piper
from companion.core.errors import UserError
from companion.core.language import Language, language_codes, load_language
from companion.core.words import Player
from companion.games import BOOK
from companion.phrases import SHIPPED_PACKS
from companion.settings.load import default_cache_dir, load_settings
from companion.storage.data_folder import FolderLock

_COMMON_NAMES = 200

Progress = Callable[[Sequence[str]], Iterable[str]]


class VoiceSetup:
    """The voices of each language, and all that they have to say."""

    def __init__(self, config: Path | None, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._settings = load_settings(config, BOOK.house_rules)
        self._menu = MenuChoices(self._settings, data_dir)
        self.language = self._menu.wording.language

    def language_of(self, name: str) -> Language | None:
        """The box's own if that voice can be chosen in it, or else the one that it speaks."""
        languages = (self.language, *map(load_language, language_codes()))
        return next((each for each in languages if name in self._menu.voice(each).options()), None)

    def added_voices(self) -> list[tuple[str, Language]]:
        """The Piper voice of each language that has one chosen."""
        languages = map(load_language, language_codes())
        chosen = [(self._menu.voice(each).value, each) for each in languages]
        return [(name, language) for name, language in chosen if is_piper(name)]

    def choose(self, name: str, language: Language) -> None:
        """Raises `FolderInUse` while the box runs, since it would write over the choice."""
        lock = FolderLock(self._data_dir)
        lock.take()
        try:
            menu = MenuChoices(self._settings, self._data_dir)  # a box may have run meanwhile
            menu.voice(language).choose(name)
            menu.save()
        finally:
            lock.release()

    def names(self, language: Language) -> list[str]:
        """Those that the menu knows, as they are said."""
        wording = self._menu.wording.in_language(language.code)
        return [wording.spoken_name(Player(0, each, 1)) for each in self._menu.names]

    def phrases(self, language: Language) -> list[str]:
        """The parts of every wording in the menu."""
        wording, parts = self._menu.wording.in_language(language.code), []
        for pack in (wording.configured.name, *SHIPPED_PACKS):
            wording.choose(pack, language.code)
            parts += wording.clips(tuned=True)
        return parts

    def render(self, name: str, language: Language, progress: Progress) -> list[str]:
        """Fill the voice's folder with what it lacks. Gives the texts that cannot be said."""
        spec = voice_spec(name, self._settings.voice.rate, self._data_dir, language.code)
        clips, engine = RenderedClips(spec.folder(default_cache_dir())), Synthesizer(spec)
        common = language.first_names[:_COMMON_NAMES]
        parts = (*NUMBERS, *self.names(language), *self.phrases(language), *common)
        texts = {clip_name(text): text for part in parts for text in readings(part)}
        lacking, unsaid = [text for text in texts.values() if clips.clip(text) is None], []
        try:
            for text in progress(lacking) if lacking else ():
                clips.put(text, clip := engine.render_or_blank(text))
                if clips.unsaved:
                    raise UserError("The clips cannot be saved. Mend that, and run this again.")
                if not len(clip):
                    unsaid.append(text)
        finally:
            engine.stop()
        return unsaid
