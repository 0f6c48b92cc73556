"""The check of the sound output, in a child process because PortAudio may abort or hang."""

import subprocess
import sys
from pathlib import Path

from companion.app.doctor.system_info import SystemInfo
from companion.audio import output_check
from companion.core.errors import UserError
from companion.core.text import excerpt, printable
from companion.settings.model import SoundSettings

_TIME_LIMIT = 20.0
_IMPORT_ROOT = Path(__file__).parents[3]
_SETTINGS = "ALSA's settings in /etc/asound.conf and ~/.asoundrc"
_REMEDY = f"Check the sound card, and {_SETTINGS if sys.platform == 'linux' else 'its settings'}."


def check_sound(sound: SoundSettings, system: SystemInfo, time_limit: float = _TIME_LIMIT) -> str:
    # A card that is open is missing from the list of outputs, as if it were unplugged.
    if card := system.card_held_by_box():
        return f"The running box is playing through the card {excerpt(card)}."
    command = [sys.executable, "-X", "utf8", "-m", output_check.__name__, printable(sound.device)]
    try:
        child = subprocess.run(command, capture_output=True, timeout=time_limit, cwd=_IMPORT_ROOT)
    except subprocess.TimeoutExpired:
        raise UserError(f"The sound output does not answer. {_REMEDY}") from None
    answer = child.stdout.decode("utf-8", "replace").strip()
    if child.returncode == output_check.REFUSED:
        raise UserError(answer)
    if child.returncode:
        raise UserError(f"The sound library crashed as it looked for an output. {_REMEDY}")
    return f"The output {excerpt(answer)} opens."
