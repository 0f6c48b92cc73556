"""Everything that a shipped voice must be able to say."""

from companion.audio.speech_text import NUMBERS, clip_name, readings
from companion.core.language import load_language
from companion.games import PHRASE_FOLDERS
from companion.phrases import SHIPPED_PACKS, Wording, load_pack

COUNTED = 30
_SHORT = 10


def shipped_texts(language: str) -> dict[str, list[str]]:
    """The readings to ship, by their kind. No two have one clip's name.

    A reading that is left out is played in the other tune. So that the voices stay small, that is
    a name at the end of a sentence, and a large number or a long term in the middle of one.
    """
    names = (*load_language(language).seat_colours, *load_language(language).first_names)
    packs = (load_pack(name, PHRASE_FOLDERS, language) for name in SHIPPED_PACKS)
    parts = [part for pack in packs for part in Wording(pack).clips(tuned=True)]
    kinds = {
        "names": [text for name in names for text in readings(name)[1:]],
        "numbers": [text for n in NUMBERS for text in readings(n)[: 1 + (int(n) <= COUNTED)]],
        "phrases": [text for part in parts for text in readings(part)[: 1 + (len(part) <= _SHORT)]],
    }
    first: dict[str, tuple[str, str]] = {}
    for kind, texts in kinds.items():
        for text in texts:
            first.setdefault(clip_name(text), (kind, text))
    return {kind: [text for of, text in first.values() if of == kind] for kind in kinds}
