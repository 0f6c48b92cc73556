"""The voices that come with the box. `scripts/render-voices` mends what these find."""

import zipfile
from contextlib import closing

import pytest

from companion.audio.clips import ShippedClips
from companion.audio.playback import RATE
from companion.audio.speech_text import clip_name, speech_steps
from companion.audio.voices import shipped_path
from companion.core.language import load_language
from companion.phrases import SHIPPED_PACKS
from tests.languages.speaking import speaking
from tests.rigs.sitting import Sitting
from tools.pictures.gallery import TOURS
from tools.voices.texts import COUNTED, shipped_texts

FIRST_NAMES = {"en": 1000, "es": 300, "de": 300}

pytestmark = pytest.mark.parametrize("language", FIRST_NAMES)


def test_every_phrase_number_and_name_has_a_clip_and_no_clip_is_spare(language):
    wanted = {f"{clip_name(t)}.opus" for texts in shipped_texts(language).values() for t in texts}
    with zipfile.ZipFile(shipped_path(language)) as voice:
        assert set(voice.namelist()) == wanted
    assert len(load_language(language).first_names) >= FIRST_NAMES[language]
    assert shipped_path(language).stat().st_size < 9_000_000


def test_each_number_of_a_count_fits_its_second(language):
    voice = ShippedClips(shipped_path(language))
    assert all(0.15 < len(voice.clip(f"{n}.")) / RATE < 0.95 for n in range(1, COUNTED + 1))


@pytest.mark.parametrize("pack", SHIPPED_PACKS)
def test_all_that_is_said_in_the_gallerys_tours_needs_no_engine(tmp_path, language, pack):
    """So a sentence that is put together in the source is found too."""
    said, names = set(), set()
    for number, tour in enumerate(TOURS):
        settings = speaking(language, pack)
        with closing(
            Sitting(tmp_path / str(number), tour.players, tour.game, settings=settings)
        ) as box:
            for keys, _ in tour.stops:
                box.press(keys)
        for sentence in box.speaker.sentences:
            said.update(step for step in speech_steps(sentence.parts) if isinstance(step, str))
            names.update(name for name, _ in sentence.colours)
    voice = ShippedClips(shipped_path(language))
    assert len(said) > 100
    assert {text for text in said if not voice.has(text) and text[:-1] not in names} == set()
