"""The count's track, the effects, and their sum."""

from types import SimpleNamespace

import numpy as np
import pytest

from companion.audio.device import Device, choose
from companion.audio.effects import effect_clip, tick_clip
from companion.audio.playback import RATE, Playback
from companion.audio.samples import LOUDNESS, limit, loudness, stream_resampler, to_wave
from companion.audio.stream import BLOCK, mix
from companion.audio.voice import splice_count, spoken_numbers
from companion.core.ports import EFFECT_SECONDS, CountPlan, CountStyle, Effect
from tests.rigs.sink import find_all


def track(seconds, style=CountStyle.NUMBERS, chimes=()):
    """Each number is a short run of its own value."""
    plan = CountPlan(seconds, frozenset(chimes), style)
    clips = {text: np.full(100, int(text[:-1]), np.int16) for text in spoken_numbers(plan)}
    return splice_count(plan, clips)


def starts(samples, clip):
    return [match.seconds for match in find_all(to_wave(samples), clip)]


def test_number_n_starts_exactly_n_less_one_seconds_in():
    samples = track(30)
    assert [np.argmax(samples == n) for n in range(1, 31)] == list(range(0, 30 * RATE, RATE))
    assert np.array_equal(samples[30 * RATE :], effect_clip(Effect.END))


@pytest.mark.parametrize(
    ("style", "ticks"),
    [(CountStyle.NUMBERS, []), (CountStyle.ONE_TWO, [2, 3]), (CountStyle.TICKS, [0, 1, 2, 3])],
)
def test_a_second_that_is_not_spoken_ticks(style, ticks):
    assert starts(track(4, style), tick_clip()) == ticks


def test_a_chime_sounds_as_a_drinker_is_done_but_not_over_the_end_tone():
    assert starts(track(5, chimes=(2, 3, 5)), effect_clip(Effect.CHIME)) == [2, 3]


@pytest.mark.parametrize("effect", Effect)
def test_an_effect_is_level_with_the_voice_and_suits_a_small_speaker(effect):
    wave = to_wave(effect_clip(effect))
    assert abs(20 * np.log10(loudness(wave) / LOUDNESS)) < 3.5
    assert wave[0] == wave[-1] == 0
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert power[np.fft.rfftfreq(len(wave), 1 / RATE) < 250].sum() < 0.01 * power.sum()
    if effect in EFFECT_SECONDS:
        assert len(wave) / RATE == pytest.approx(EFFECT_SECONDS[effect], abs=0.001)


def test_everything_at_once_at_full_volume_does_not_clip():
    playbacks = [Playback(effect_clip(effect), 0.0) for effect in [*Effect, *Effect]]
    total = np.concatenate([mix(playbacks, n * BLOCK / RATE) for n in range(100)])
    assert np.abs(total).max() > 1.5
    assert np.abs(limit(total)).max() < 0.96


def test_a_cut_fades_within_one_block():
    playback = Playback(np.full(RATE, 16000, np.int16), 0.0)
    assert mix([playback], 0.0).min() > 0.48
    playback.cut_at = 0.0
    last = mix([playback], BLOCK / RATE)
    assert last[0] > 0.48
    assert last[-1] == 0
    assert np.abs(np.diff(last)).max() < 0.01
    assert mix([playback], 2 * BLOCK / RATE) is None


def test_after_a_hitch_the_screen_waits_and_after_a_gap_the_sound_catches_up():
    playback = Playback(track(30), 0.0)
    mix([playback], 0.1)
    assert playback.origin == pytest.approx(0.1)
    mix([playback], 7.1)
    assert playback.origin == pytest.approx(0.1)
    assert playback.position == 7 * RATE + BLOCK


@pytest.mark.parametrize("rate", [44100, 48000])
@pytest.mark.parametrize("pitch", [1000, 8000])
def test_a_card_gets_the_same_pitch_with_no_seams_and_no_harshness(rate, pitch):
    tone = np.sin(2 * np.pi * pitch * np.arange(RATE) / RATE).astype(np.float32)
    stretch = stream_resampler(rate, BLOCK)
    played = np.concatenate([stretch(block) for block in tone.reshape(-1, BLOCK)])
    power = np.abs(np.fft.rfft(played)) ** 2
    assert len(played) == rate
    assert len(stretch(tone[:BLOCK])) == BLOCK * rate // RATE
    assert power[pitch] > 0.999 * power.sum()
    assert played.std() == pytest.approx(tone.std(), rel=0.02)


@pytest.mark.parametrize(("suggested", "asked"), [(0.09, 0.09), (0.0087, 0.04)])
def test_a_card_is_opened_at_a_rate_that_it_has_and_with_the_buffer_it_needs(suggested, asked):
    """Windows' default back end suggests 90 ms. ALSA accepts any rate, even for a MAX98357A."""
    card = {"index": 0, "name": "x", "max_output_channels": 2}
    portaudio = SimpleNamespace(
        query_devices=lambda: [card | {"default_low_output_latency": suggested}],
        check_output_settings=lambda *_, samplerate: None,
        PortAudioError=OSError,
    )
    assert choose(portaudio, "x") == Device(0, "x", 48000, asked)
