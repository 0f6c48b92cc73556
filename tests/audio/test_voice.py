"""Which voice says each part, falling back, and keeping clips."""

import shutil
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from companion.audio import pipeline, voices
from companion.audio.clips import RenderedClips
from companion.audio.effects import tick_clip
from companion.audio.playback import RATE
from companion.audio.samples import LOUDNESS, loudness, to_wave
from companion.audio.synthesizer import Synthesizer, voice_spec
from companion.core.ports import Sentence
from companion.core.words import Player, say
from companion.games import PHRASE_FOLDERS
from companion.phrases import Wording, load_pack
from companion.phrases.labels import Roster
from tests.audio.rig import ESPEAK, Uninstalled, VoiceRig, holds, is_hum, put_voice
from tests.rigs.sink import cached_clip, shipped_clip
from tests.rigs.waiting import until


def without_espeak(folder, monkeypatch):
    missing = Uninstalled(folder, *ESPEAK)
    monkeypatch.setenv("LD_LIBRARY_PATH", missing.env["LD_LIBRARY_PATH"])
    return missing


def rendered(folder):
    return sorted(path.name for path in folder.glob("cache/voices/**/*.flac"))


def test_only_a_rare_name_changes_voice_and_it_is_as_loud(tmp_path):
    with VoiceRig(tmp_path) as rig:
        rig.spoken("Xiomara", "and")
        until(lambda: "xiomara.more.flac" in rendered(tmp_path))
        verdict = rig.spoken("Ana", ",", "Xiomara", ",", "12", ".")
    rare = cached_clip(tmp_path / "cache", "Xiomara,")
    for clip in (shipped_clip("Ana,"), rare, shipped_clip("12.")):
        assert holds(verdict, clip)
        assert loudness(to_wave(clip)) == pytest.approx(LOUDNESS, rel=0.2)
    assert not {"ana.more.flac", "12.flac"} & set(rendered(tmp_path))


@pytest.mark.parametrize(("typed", "clips"), [("JOSE", ["José,"]), ("Ana 2", ["Ana,", "2."])])
def test_a_name_is_found_without_its_accent_or_with_a_number(tmp_path, typed, clips):
    wanted = [shipped_clip(text, "es") for text in clips]
    with VoiceRig(tmp_path, language="es") as rig:
        assert all(holds(rig.sentence(typed), clip) for clip in wanted)
    assert rendered(tmp_path) == []


@pytest.mark.parametrize(("first", "called"), [("Ana", ["Orange,"]), ("Orange", ["Orange,", "2,"])])
def test_with_no_engine_a_rare_name_is_its_seat_s_colour(tmp_path, monkeypatch, first, called):
    without_espeak(tmp_path, monkeypatch)
    wording = Wording(load_pack("traditional", PHRASE_FOLDERS))
    wording.roster = Roster(players := (Player(0, first, 1), Player(1, "Xiomara", 2)))
    with VoiceRig(tmp_path) as rig:
        verdict = rig.make(wording.sentence(say("drinks", names=players[1:], n=12)))
        assert holds(rig.count(30)[29 * RATE :], shipped_clip("30."))
    assert all(holds(verdict, shipped_clip(text)) for text in called)
    assert rig.reports == []


def test_a_language_with_no_shipped_voice_ticks_until_espeak_is_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(voices, "LANGUAGES_FOLDER", tmp_path)
    missing = without_espeak(tmp_path, monkeypatch)
    with VoiceRig(tmp_path) as rig:
        assert rig.sentence("Ana") is None
        assert holds(rig.count(3)[2 * RATE :], tick_clip())
        until(lambda: rig.reports)
        missing.install()
        until(lambda: None in rig.reports)
        assert len(rig.spoken("Ana")) > 0.2 * RATE
    assert len(rig.reports) == 2


def test_what_was_rendered_last_night_needs_no_engine(tmp_path, monkeypatch):
    with VoiceRig(tmp_path) as rig:
        first = rig.spoken("Xiomara")
    without_espeak(tmp_path, monkeypatch)
    with VoiceRig(tmp_path) as rig:
        assert np.array_equal(rig.sentence("Xiomara"), first)


def add_voice(folder, *texts):
    """As `companion voice add` leaves it, with these texts rendered."""
    put_voice(folder / "voices")
    spec = voice_spec("hum", 175, folder)
    clips, engine = RenderedClips(spec.folder(folder / "cache")), Synthesizer(spec)
    for text in ("1.", *texts):
        clips.put(text, engine.render(text))
    engine.stop()


def test_the_shipped_voice_says_what_an_added_one_lacks(piper, tmp_path, caplog):
    add_voice(tmp_path, "Ana,")
    with VoiceRig(tmp_path, "HUM") as rig:
        verdict = rig.sentence("Ana", ",", "12", ".")
    assert is_hum(verdict[: RATE // 3])
    assert holds(verdict, shipped_clip("12."))
    assert caplog.messages == []


def test_an_added_voice_that_has_no_clips_is_named_with_the_remedy(tmp_path, caplog):
    put_voice(tmp_path / "voices")
    with VoiceRig(tmp_path, "hum") as rig:
        assert holds(rig.sentence("Ana"), shipped_clip("Ana."))
    assert caplog.messages == ['The voice "hum" has no clips. Run: companion voice render']


def test_a_chosen_voice_that_was_never_added_is_named_with_the_remedy(tmp_path, caplog):
    with VoiceRig(tmp_path, "hum") as rig:
        assert holds(rig.sentence("Ana"), shipped_clip("Ana."))
    assert caplog.messages[0].endswith("Add it with: companion voice add hum")


def test_espeak_says_everything_if_it_is_chosen(tmp_path):
    with VoiceRig(tmp_path, "espeak") as rig:
        until(lambda: not holds(rig.spoken("Ana"), shipped_clip("Ana.")))
        assert holds(rig.spoken("Ana"), cached_clip(tmp_path / "cache", "Ana."))


def test_an_engine_that_hangs_holds_up_no_later_sentence(tmp_path, monkeypatch):
    freed, made = threading.Event(), []
    monkeypatch.setattr(pipeline, "_PATIENCE", 1000)
    monkeypatch.setattr(Synthesizer, "render", lambda *_: freed.wait() and tick_clip())
    with VoiceRig(tmp_path) as rig:
        wanted = iter([True, True, False])
        rig.pipeline.make(Sentence("", ("Xiomara",)), made.append, lambda: next(wanted))
        assert holds(rig.sentence("Ana"), shipped_clip("Ana."))
    freed.set()
    assert made == [None]


def test_a_change_of_language_changes_the_count_and_drops_the_old_phrases(tmp_path):
    with VoiceRig(tmp_path) as rig:
        rig.pipeline.prepare(["bottoms skyward"])
        rig.pipeline.set_voice("natural", "de")
        rig.pipeline.prepare(["schlürft"])
        until(lambda: cached_clip(tmp_path / "cache", "schlürft,", language="de") is not None)
        assert holds(rig.count(7)[6 * RATE :], shipped_clip("7.", "de"))
    assert cached_clip(tmp_path / "cache", "bottoms skyward.", language="de") is None


def test_a_forgotten_name_is_gone_from_every_voice_and_does_not_come_back(piper, tmp_path):
    add_voice(tmp_path, "Xiomara,", "Ximena,")
    (old := tmp_path / "cache" / "clips").mkdir(parents=True)
    with VoiceRig(tmp_path, "hum") as rig:
        rig.pipeline.prepare(["Xiomara", "Xiomara 2", "Ximena"], soon=True)
        until(lambda: len(rendered(tmp_path)) == 9)
        rig.pipeline.forget(["XIOMARA"])
        rig.pipeline.set_voice("espeak", "de")
        rig.spoken("Ximena")
        until(lambda: len(rendered(tmp_path)) == 6)
    assert {name.partition(".")[0] for name in rendered(tmp_path)} == {"1", "ximena"}
    assert not old.exists()
    voices.forget_clips(["Ximena"], tmp_path / "cache")
    assert rendered(tmp_path) == ["1.flac"]


def test_clips_torn_by_a_power_cut_are_rendered_again(tmp_path):
    names = ("Xiomara", "Ximena", "Xanthe")
    with VoiceRig(tmp_path) as rig:
        until(lambda: rig.spoken(*names) is not None and len(rendered(tmp_path)) == 3)
        whole = rig.spoken(*names)
    emptied, cut, zeroed = tmp_path.glob("cache/**/*.flac")
    emptied.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size // 2])
    zeroed.write_bytes(bytes(zeroed.stat().st_size))
    with VoiceRig(tmp_path) as rig:
        until(lambda: abs(len(rig.spoken(*names)) - len(whole)) < 0.1 * RATE)


def test_a_cache_that_cannot_be_written_is_mentioned_once_and_speech_goes_on(tmp_path, caplog):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    with VoiceRig(tmp_path) as rig:
        until(lambda: len(rig.spoken("Xiomara", "Ximena")) > RATE)
    assert caplog.text.count("Speech cannot be kept") == 1


def test_the_last_of_the_disk_is_left_to_the_journal(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=31_000_000))
    with VoiceRig(tmp_path) as rig:
        assert len(rig.spoken("Xiomara")) > 0.4 * RATE
    assert rendered(tmp_path) == []
