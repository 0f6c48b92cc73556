"""What the menu remembers, for the commands that run no box."""

from functools import partial
from pathlib import Path

from companion.audio.pipeline import SpeechPipeline
from companion.audio.timed import TimedSpeaker
from companion.audio.voices import installed
from companion.core.language import Language
from companion.core.loop import VirtualLoop
from companion.games import PHRASE_FOLDERS
from companion.live.menu_settings import MenuSettings, SavedChoice, voice_choice
from companion.phrases import Wording, load_pack
from companion.settings.load import default_cache_dir
from companion.settings.model import Settings
from companion.storage import Preferences


class MenuChoices:
    """The wording, names and voices that `companion run` would start with."""

    def __init__(self, settings: Settings, data_dir: Path) -> None:
        loop, voice = VirtualLoop(), settings.voice
        pack = load_pack(voice.pack, PHRASE_FOLDERS, voice.language)
        self._configured, self._installed = voice, partial(installed, data_dir)
        self._preferences = preferences = Preferences(data_dir, loop)
        self.wording = Wording(pack, voice.spoken_names, preferences=preferences)
        pipeline = SpeechPipeline(voice, loop, data_dir=data_dir, cache_dir=default_cache_dir())
        menu = MenuSettings(settings, preferences, TimedSpeaker(loop, pipeline), self.wording)
        self.names = menu.names()

    def voice(self, language: Language) -> SavedChoice[str]:
        wording = self.wording.in_language(language.code)
        return voice_choice(self._preferences, self._configured, wording, self._installed)

    def save(self) -> None:
        """Until then, a new choice is only in memory."""
        self._preferences.close()
