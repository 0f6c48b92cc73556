"""Settings for a box that speaks a language."""

from msgspec import convert

from companion.app.simulation import with_seat_ring
from companion.core.language import ENGLISH, language_codes
from companion.settings.model import Settings

OTHERS = [code for code in language_codes() if code != ENGLISH]


def speaking(language, pack="traditional"):
    return with_seat_ring(convert({"voice": {"language": language, "pack": pack}}, Settings))
