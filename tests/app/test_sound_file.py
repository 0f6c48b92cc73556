"""`--sound`."""

import json

import pytest
import soundfile

from companion.audio.effects import effect_clip
from companion.audio.playback import RATE
from companion.core.ports import Effect
from tests.rigs.sink import cached_clip, find, shipped_clip


def play(companion, keys, *options):
    """The sound, and the trace with its times counted from `ready`."""
    (companion.folder / "keys").write_text(keys)
    night = ("--players", "Ana,Xiomara", "--game", "ocho-rojo", "--keys", "keys", "--no-web")
    files = ("--trace", "trace", "--sound", "sound.wav")
    cache = str(companion.folder)
    assert companion("run", *night, *files, *options, XDG_CACHE_HOME=cache) == 0, companion.err
    events = list(map(json.loads, (companion.folder / "trace").read_text().splitlines()))
    ready = next(event["t"] for event in events if event["event"] == "ready")
    info = soundfile.info(companion.folder / "sound.wav")
    assert (info.channels, info.subtype, info.samplerate) == (1, "PCM_16", RATE)
    sound = soundfile.read(companion.folder / "sound.wav")[0]
    return sound, [event | {"t": event["t"] - ready} for event in events]


@pytest.mark.parametrize(("options", "slack"), [(["--fast"], 0.04), ([], 0.4)])
def test_each_number_is_in_the_file_where_the_trace_has_it(companion, options, slack):
    sound, events = play(companion, "1 2 go wait", *options)
    numbers = {event["n"]: event["t"] for event in events if event["event"] == "number"}
    assert list(numbers) == [1, 2, 3]
    for n, time in numbers.items():
        heard = find(sound, shipped_clip(f"{n}."), start=numbers[1] - slack)
        assert heard.score > 0.9
        assert heard.seconds == pytest.approx(time, abs=slack)
    assert find(sound, effect_clip(Effect.CLICK)).score > 0.9
    assert len(sound) / RATE >= events[-1]["t"] - slack


def test_a_fast_run_waits_for_a_rare_name_and_a_stopped_count_is_cut(companion):
    sound, events = play(companion, "wait 4 5 go wait:9 go wait:5", "--fast")
    name = cached_clip(companion.folder / "table-companion", "Xiomara,")
    assert find(sound, name).score > 0.9
    last = [event for event in events if event["event"] == "number"][-1]
    assert last["n"] < 9
    assert find(sound, shipped_clip(f"{last['n'] + 1}."), start=last["t"]).score < 0.8


def test_a_file_that_cannot_be_written_is_named(companion):
    assert companion("run", "--no-web", "--sound", "nowhere/sound.wav") == 1
    assert "Cannot write the sound to nowhere/sound.wav" in companion.err
