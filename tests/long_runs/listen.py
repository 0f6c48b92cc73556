"""Plays a count and a sample of verdicts through the real speaker, and has them transcribed."""

import os
import random
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import click
import numpy as np

from companion.audio.playback import RATE
from companion.audio.samples import Wave, trim
from companion.audio.speaker import DeviceSpeaker
from companion.audio.speech_text import number_text, readings
from companion.audio.voice_install import add_voices
from companion.audio.voices import DEFAULT_VOICE, installed
from companion.base.errors import UserError
from companion.base.keys import SEAT_COLOURS
from companion.base.loop import Loop
from companion.base.ports import CountPlan, CountStyle, Part, Sentence
from companion.base.words import Player, say
from companion.games import PHRASE_FOLDERS
from companion.phrases import Wording, load_pack
from companion.settings.model import SoundSettings, VoiceSettings
from tests.long_runs.recogniser import Recogniser, missed, words
from tests.rigs.sink import Sink, cached_clip, find, null_sink

NUMBERS = range(1, 31)
NAMES = (*SEAT_COLOURS, "Ben", "Maria", "Tom", "Lucy", "David", "Emma")
NOISE_DB = 15


def sample_verdicts(seed: int, how_many: int = 20) -> list[Sentence]:
    chance = random.Random(seed)
    wording = Wording(load_pack("traditional", PHRASE_FOLDERS), chance=chance)
    players = [Player(n, name, 1) for n, name in enumerate(NAMES)]
    return [
        wording.sentence(say("drinks", names=tuple(chance.sample(players, 1 + n % 2)), n=n))
        for n in chance.sample(NUMBERS, how_many)
    ]


class RecordedVoice:
    """One voice on the real speaker, recorded from the sink."""

    def __init__(self, voice: str, sink: Sink, data_dir: Path, cache_dir: Path) -> None:
        self._sink = sink
        self._clip = partial(cached_clip, cache_dir, voice=voice, data_dir=data_dir)
        self._loop = Loop()
        self._problem: str | None = None
        self.speaker = DeviceSpeaker(
            SoundSettings(),
            VoiceSettings(name=voice),
            self._loop,
            self._report,
            data_dir=data_dir,
            cache_dir=cache_dir,
        )

    def prepare(self, parts: Iterable[str]) -> None:
        """Wait for every clip, or the default voice would stand in and be marked instead."""
        parts = list(parts)
        self.speaker.prepare(parts, soon=True)
        for text in (text for part in parts for text in readings(part)):
            while self._clip(text) is None:
                self._play(partial(self._loop.call_later, 0.1))

    def numbers(self) -> list[Wave]:
        """A count of thirty, cut into its seconds."""
        plan = CountPlan(len(NUMBERS), frozenset(), CountStyle.NUMBERS)
        samples = self._record(partial(self.speaker.start_count, plan, lambda n: None))
        seconds, rest = [], np.pad(trim(samples), (RATE // 10, RATE))
        for n in NUMBERS:  # each is looked for, since a busy machine may put gaps in the track
            clip = self._clip(number_text(n))
            assert clip is not None
            start = round(find(rest, clip, end=0.9).seconds * RATE)
            seconds.append(rest[start : start + len(clip)])
            rest = rest[start + round(0.9 * RATE) :]
        return seconds

    def sentence(self, sentence: Sentence) -> Wave:
        return trim(self._record(partial(self.speaker.say, sentence)))

    def _record(self, start: Callable[[Callable[[], None]], object]) -> Wave:
        with self._sink.record() as recording:
            self._play(start)
        return recording.samples.astype(np.float32)

    def _play(self, start: Callable[[Callable[[], None]], object]) -> None:
        start(self._loop.stop)
        self._loop.run()
        if self._problem:
            raise UserError(self._problem)

    def _report(self, part: Part, problem: str | None) -> None:
        self._problem = problem


def record(
    voice: str, verdicts: Sequence[Sentence], sink: Sink, data_dir: Path
) -> tuple[list[Wave], list[Wave]]:
    if voice not in installed(data_dir):
        (voice,) = add_voices(voice, data_dir, click.echo)
    with tempfile.TemporaryDirectory() as cache_dir:
        show = RecordedVoice(voice, sink, data_dir, Path(cache_dir))
        try:
            show.prepare([*map(str, NUMBERS), *(part for one in verdicts for part in one.parts)])
            spoken = [show.sentence(verdict) for verdict in verdicts]
            return show.numbers(), spoken
        finally:
            show.speaker.close()
            time.sleep(0.2)  # for a clip that is still being saved


def mark_numbers(recogniser: Recogniser, waves: Sequence[Wave], noise_db: float | None) -> str:
    order = random.Random(0).sample(NUMBERS, len(NUMBERS))  # or it could simply count
    heard = recogniser.hear([waves[n - 1] for n in order], noise_db)
    wrong = [miss[0] for miss in missed([str(n) for n in order], heard) if miss]
    if wrong:
        click.echo(f"  missed {', '.join(wrong)} in:{heard}", err=True)
    return f"numbers {len(order) - len(wrong)}/{len(order)}"


def mark_verdicts(
    recogniser: Recogniser,
    verdicts: Sequence[Sentence],
    waves: Sequence[Wave],
    noise_db: float | None,
) -> str:
    """A verdict is made out if every name and number in it is."""
    said = [verdict.text for verdict in verdicts]
    heard = recogniser.hear(waves, noise_db)
    misses = missed(said, heard)
    vital = set(words(" ".join([*NAMES, *map(str, NUMBERS)])))
    for text, miss in zip(said, misses, strict=True):
        if miss:
            click.echo(f"  missed {', '.join(miss)} in: {text}", err=True)
    if any(misses):
        click.echo(f"  heard:{heard}", err=True)
    right = sum(vital.isdisjoint(miss) for miss in misses)
    share = 1 - sum(map(len, misses)) / len(words(" ".join(said)))
    return f"verdicts {right}/{len(said)}, their words {share:.0%}"


@click.command()
@click.argument("voices", nargs=-1)
@click.option("--model", default="openai/whisper-base", show_default=True)
@click.option("--seed", default=0, show_default=True, help="Chooses the verdicts.")
@click.option("--data-dir", type=click.Path(path_type=Path), required=True, hidden=True)
def main(voices: Sequence[str], model: str, seed: int, data_dir: Path) -> None:
    """Report how much of each voice is made out. The default is espeak and ljspeech."""
    verdicts = sample_verdicts(seed)
    try:
        with null_sink() as sink:
            os.environ.update(sink.env)
            takes = {
                voice: record(voice, verdicts, sink, data_dir)
                for voice in voices or (DEFAULT_VOICE, "en_US-ljspeech-medium")
            }
    except UserError as error:
        raise click.ClickException(str(error)) from error
    recogniser = Recogniser(model)
    for voice, (numbers, spoken) in takes.items():
        for room, noise_db in (("quiet", None), ("noise", NOISE_DB)):
            marks = (
                mark_numbers(recogniser, numbers, noise_db),
                mark_verdicts(recogniser, verdicts, spoken, noise_db),
            )
            click.echo(f"{voice}, in {room}: {', '.join(marks)}")


if __name__ == "__main__":
    main(prog_name="scripts/listen")
