"""The check of the voice that the box would speak in."""

from pathlib import Path

from companion.app.menu_choices import MenuChoices
from companion.audio.clips import RenderedClips, ShippedClips
from companion.audio.playback import RATE
from companion.audio.speech_text import number_text
from companion.audio.synthesizer import SpeechError, try_out, voice_spec
from companion.audio.voices import SYSTEM_VOICE, is_piper, is_shipped, shipped_path
from companion.core.errors import UserError
from companion.settings.load import default_cache_dir
from companion.settings.model import Settings


def check_speech(settings: Settings, data_dir: Path) -> str:
    """Render a word afresh in the chosen voice or, for the shipped one, in its stand-in."""
    chosen, language = _voice_in_use(settings, data_dir)
    name = SYSTEM_VOICE if is_shipped(chosen) else chosen
    shipped = is_shipped(chosen) and ShippedClips(shipped_path(language))
    spec = voice_spec(name, settings.voice.rate, data_dir, language)
    try:
        found = f'{name} says "ready" in {len(try_out(spec)) / RATE:.1f} s.'
    except SpeechError as error:
        if not shipped:
            raise
        raise UserError(f"The box speaks, but calls a rare name by its colour. {error}") from error
    if is_piper(name) and not RenderedClips(spec.folder(default_cache_dir())).has(number_text(1)):
        raise UserError(f"{spec.title} has no clips. Run: companion voice render")
    return f"The {chosen} voice is in place. For rare names, {found}" if shipped else found


def _voice_in_use(settings: Settings, data_dir: Path) -> tuple[str, str]:
    """Its name and language, as the menu remembers them."""
    try:
        menu = MenuChoices(settings, data_dir)
    except UserError:  # the check of the settings tells of it
        return settings.voice.name, settings.voice.language
    return menu.voice(menu.wording.language).value, menu.wording.language.code
