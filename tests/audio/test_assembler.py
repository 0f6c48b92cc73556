"""Choosing a voice, falling back, and keeping clips."""

import os

import numpy as np
import pytest

from companion.audio import memory
from companion.audio.clip_cache import MOST_IN_MEMORY, MOST_ON_DISK, ClipCache
from companion.audio.effects import tick_clip
from companion.audio.playback import RATE
from tests.audio.rig import ESPEAK, AssemblerRig, Uninstalled, is_hum, put_voice
from tests.rigs.sink import cached_clip
from tests.rigs.waiting import until

A_SECOND = np.ones(RATE, np.int16)


def without_espeak(folder, monkeypatch):
    missing = Uninstalled(folder, *ESPEAK)
    monkeypatch.setenv("LD_LIBRARY_PATH", missing.env["LD_LIBRARY_PATH"])
    return missing


def test_the_count_ticks_until_espeak_is_installed(tmp_path, monkeypatch):
    missing = without_espeak(tmp_path, monkeypatch)
    with AssemblerRig(tmp_path) as rig:
        assert rig.sentence("Ana") is None
        assert np.array_equal(rig.count(3)[2 * RATE :][: len(tick_clip())], tick_clip())
        until(lambda: rig.reports)
        missing.install()
        until(lambda: None in rig.reports)
        assert len(rig.spoken("Ana")) > 0.2 * RATE
    assert len(rig.reports) == 2


def test_what_was_rendered_last_night_needs_no_engine(tmp_path, monkeypatch):
    with AssemblerRig(tmp_path) as rig:
        rig.prepare("Ana", "drinks")
        until(lambda: cached_clip(tmp_path / "cache", "drinks,") is not None)
    without_espeak(tmp_path, monkeypatch)
    with AssemblerRig(tmp_path) as rig:
        assert len(rig.sentence("Ana", "drinks", ".")) > 0.5 * RATE
    assert rig.reports == []


def test_the_default_stands_in_until_the_chosen_voice_is_added(piper, tmp_path):
    with AssemblerRig(tmp_path, "HUM") as rig:
        assert not is_hum(rig.spoken("Ana"))
        until(lambda: rig.reports)
        put_voice(tmp_path / "voices")
        until(lambda: is_hum(rig.spoken("Ana")) and None in rig.reports)
        rig.set_voice("espeak")
        assert not is_hum(rig.spoken("Ana"))
    missing = 'The voice "HUM" is not installed. Add it with: companion voice add HUM'
    assert rig.reports == [missing, None]


def test_a_damaged_voice_is_reported_once_and_the_default_speaks(piper, tmp_path):
    put_voice(tmp_path / "voices").write_text("half a model")
    with AssemblerRig(tmp_path, "hum") as rig:
        for name in ("Ana", "Ben", "Cy"):
            assert not is_hum(rig.spoken(name))
        until(lambda: rig.reports)
    (problem,) = rig.reports
    assert problem.startswith('The voice "hum" failed')


def test_no_turn_waits_for_a_slow_voice_or_loses_a_name_to_it(piper, tmp_path, caplog):
    put_voice(tmp_path / "voices", mute=["Ben,"], hangs=["Cy."])
    with AssemblerRig(tmp_path, "hum") as rig:
        until(lambda: is_hum(rig.spoken("Ana", "drinks")))
        rig.spoken("Ben", "drinks")
        until(lambda: 'cannot say "Ben,"' in caplog.text)
        assert not is_hum(rig.spoken("Ben", "drinks"))
        assert not is_hum(rig.spoken("Cy"))
    assert rig.reports == []


def test_a_sentence_is_never_made_of_two_voices(piper, tmp_path, monkeypatch):
    put_voice(tmp_path / "voices", hangs=["drinks."])
    with AssemblerRig(tmp_path) as rig:
        rig.spoken("drinks")
    without_espeak(tmp_path, monkeypatch)
    with AssemblerRig(tmp_path, "hum") as rig:
        assert is_hum(rig.spoken("Ana", "waits"))
        assert rig.sentence("Ana", "drinks") is None


def test_a_change_of_language_changes_the_count_and_drops_the_old_phrases(tmp_path):
    cache = tmp_path / "cache"
    with AssemblerRig(tmp_path) as rig:
        rig.prepare("7", "drinks")
        english = until(lambda: [c] if (c := cached_clip(cache, "7.")) is not None else None)[0]
        rig.set_voice("espeak", "de")
        rig.prepare("trinkt")
        until(lambda: cached_clip(cache, "trinkt,", language="de") is not None)
        german = cached_clip(cache, "7.", language="de")
        assert np.array_equal(rig.count(7)[6 * RATE :][: len(german)], german)
    assert len(german) != len(english)
    assert cached_clip(cache, "drinks.", language="de") is None


@pytest.fixture
def small_pi(tmp_path, monkeypatch):
    """Sets how many megabytes a 512 MB Pi has free."""
    monkeypatch.setattr(memory, "MEMINFO", tmp_path / "meminfo")

    def leave(free):
        (tmp_path / "new").write_text(f"MemTotal:  427000 kB\nMemAvailable:  {free * 1024} kB\n")
        (tmp_path / "new").replace(memory.MEMINFO)

    return leave


def test_a_small_pi_runs_piper_only_for_a_name_that_it_has_room_for(
    piper, small_pi, tmp_path, caplog
):
    put_voice(tmp_path / "voices")
    small_pi(120)
    with AssemblerRig(tmp_path, "hum") as rig:
        assert not is_hum(rig.spoken("Ana"))
        until(lambda: "companion voice render" in caplog.text)
        small_pi(230)
        rig.prepare("A phrase for later.")
        until(lambda: is_hum(rig.spoken("Ana")))
        until(lambda: is_hum(rig.spoken("Ben")))
    assert (
        cached_clip(tmp_path / "cache", "A phrase for later.", voice="hum", data_dir=tmp_path)
        is None
    )
    assert caplog.text.count("too little memory") == 1
    assert rig.reports == []


@pytest.mark.parametrize(
    ("free", "letters", "running", "room"),
    [
        (230, 8, False, True),
        (190, 8, False, False),
        (230, 60, False, False),
        (40, 8, True, True),
        (40, 60, True, False),
    ],
)
def test_a_sentence_needs_more_room_than_a_name(small_pi, free, letters, running, room):
    small_pi(free)
    assert memory.has_room("a" * letters, soon=True, running=running) == room


def test_clips_torn_by_a_power_cut_are_rendered_again(tmp_path):
    with AssemblerRig(tmp_path) as rig:
        whole = rig.spoken("Ana", "drinks", "12")
    emptied, cut, zeroed = (tmp_path / "cache" / "clips").iterdir()
    emptied.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:101])
    zeroed.write_bytes(bytes(zeroed.stat().st_size))
    with AssemblerRig(tmp_path) as rig:
        assert abs(len(rig.spoken("Ana", "drinks", "12")) - len(whole)) < 0.1 * RATE
    assert rig.reports == []
    assert all(
        ClipCache(tmp_path / "cache").get(file.name).any() for file in (emptied, cut, zeroed)
    )


def test_a_cache_that_cannot_be_written_is_mentioned_once_and_speech_goes_on(tmp_path, caplog):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    with AssemblerRig(tmp_path) as rig:
        assert len(rig.spoken("Ana", "drinks")) > 0.5 * RATE
    assert rig.reports == []
    assert caplog.text.count("Speech cannot be kept") == 1


def test_clips_are_saved_when_the_folder_is_mended(tmp_path):
    (tmp_path / "clips").touch()
    cache = ClipCache(tmp_path)
    cache.put("one", A_SECOND)
    (tmp_path / "clips").unlink()
    cache.catch_up()
    assert np.array_equal(ClipCache(tmp_path).get("one"), A_SECOND)


def test_the_last_of_the_disk_is_left_to_the_journal(tmp_path):
    cache = ClipCache(tmp_path, spare=2**62)
    cache.put("one", A_SECOND)
    assert np.array_equal(cache.get("one"), A_SECOND)
    assert list((tmp_path / "clips").iterdir()) == []


def test_a_full_cache_drops_its_oldest_clips(tmp_path):
    (clips := tmp_path / "clips").mkdir()
    for age in range(4):
        (clips / f"aged {age}").touch()
        os.truncate(clips / f"aged {age}", MOST_ON_DISK // 4)
        os.utime(clips / f"aged {age}", (0, 1000 - age))
    ClipCache(tmp_path).put("new", A_SECOND)
    assert sorted(os.listdir(clips)) == ["aged 0", "aged 1", "aged 2", "new"]  # noqa: PTH208


def test_memory_holds_only_the_latest_clips(tmp_path):
    cache = ClipCache(tmp_path)
    for n in range(300):
        cache.hold(str(n), A_SECOND)
    room = MOST_IN_MEMORY // A_SECOND.nbytes
    assert [n for n in range(300) if cache.has(str(n))] == list(range(300 - room, 300))
