"""Has a speech recogniser transcribe verdicts and the count's numbers, in quiet and in babble."""

import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import numpy as np

from companion.audio.assembler import splice_sentence
from companion.audio.playback import RATE
from companion.audio.samples import Wave, frames, to_wave
from companion.audio.speech_text import number_text, speech_steps
from companion.audio.synthesizer import Synthesizer, voice_spec
from companion.audio.voice_install import add_voices
from companion.audio.voices import DEFAULT_VOICE, installed
from companion.base.errors import UserError
from companion.base.language import ENGLISH, language_codes, load_language
from companion.base.words import Player, say
from companion.games import PHRASE_FOLDERS
from companion.phrases import DEFAULT_PACK, Wording, load_pack
from companion.settings.model import VoiceSettings
from tests.long_runs.babble import TALKERS, babble, in_babble
from tests.long_runs.recogniser import Recogniser, has_name, last_number, words

TUNING_NAMES = {
    "en": "Ben Maria Tom Lucy David Emma Jack Sophie Peter Hannah Chris Laura Sam Rachel Mike Nina "
    "Paul Kate Oscar Julia Dan Megan Luke Alice Kevin Zoe Adam Holly Simon Beth",
    "es": "Ana Carlos Lucía Pablo Marta Javier Elena Diego Sara Miguel Laura Pedro",
    "de": "Anna Lukas Julia Felix Lena Jonas Marie Paul Sophie Max Laura Tim",
}
REPORTED_NAMES = {
    "en": "James Olivia Robert Emily William Sarah Daniel Jessica Matthew Grace Andrew Chloe "
    "Joshua Amy Ryan Lily George Charlotte Harry Rebecca Jacob Victoria Nathan Claire Henry "
    "Nicole Mark Helen Steve Natalie Alex Lisa Eric Molly Frank Susan Joe Karen Patrick Ruth",
    "es": "Antonio Carmen Manuel Isabel José Cristina Francisco Paula Alejandro Raquel Sergio "
    "Beatriz Jorge Silvia Alberto Patricia Fernando Andrea Luis Irene Álvaro Nuria Raúl Teresa "
    "Rubén Sofía Andrés Claudia Ramón Pilar",
    "de": "Thomas Sabine Michael Katrin Andreas Claudia Stefan Petra Markus Monika Florian Hannah "
    "Tobias Lisa Sebastian Johanna Jan Franziska Moritz Greta Niklas Heike Philipp Nina Klaus "
    "Susanne Jürgen Emma Martin Birgit",
}
"""Keep these out of any tuning."""
NUMBERS = range(1, 31)
ROOMS = {"quiet": None, "babble": 10}


@dataclass(frozen=True)
class Take:
    """One recording, and what has to be heard in it."""

    names: tuple[str, ...]
    number: int
    wave: Wave
    text: str = ""


def deal(names: Sequence[str], how_many: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """Verdicts of one name and of two by turns, with each name and number about as often."""
    chance = random.Random(0)
    firsts, numbers = chance.sample(names, len(names)), chance.sample(NUMBERS, len(NUMBERS))
    for place in range(how_many):
        first = firsts[(place // 2 + place % 2 * len(names) // 2) % len(names)]
        second = chance.choice([name for name in names if name != first])
        yield (first, second)[: 1 + place % 2], numbers[place % len(numbers)]


def record(
    voice: str, language: str, names: Sequence[str], how_many: int, data_dir: Path
) -> tuple[list[Take], list[Take]]:
    """The verdicts as the box splices them, and the numbers of its count."""
    wording = Wording(load_pack(DEFAULT_PACK, PHRASE_FOLDERS, language), chance=random.Random(0))
    engine = Synthesizer(voice_spec(voice, VoiceSettings().rate, data_dir, language))
    render, verdicts = cache(engine.render), []
    try:
        for who, number in deal(names, how_many):
            players = tuple(Player(seat, name, seat) for seat, name in enumerate(who, 1))
            verdict = say("drinks", names=players, n=number)
            if len(verdicts) % 2 == 0:  # its lines take turns, and one name must have both
                wording.sentence(verdict)
            sentence = wording.sentence(verdict)
            steps = speech_steps(sentence.parts)
            clips = {step: render(step) for step in steps if isinstance(step, str)}
            verdicts.append(
                Take(who, number, to_wave(splice_sentence(steps, clips)), sentence.text)
            )
        return verdicts, [Take((), n, to_wave(render(number_text(n)))) for n in NUMBERS]
    finally:
        engine.stop()


def mark(
    recogniser: Recogniser, takes: Sequence[Take], language: str, noise: Wave, down: float | None
) -> tuple[int, int, int]:
    """How many takes were wholly right, how many names, and how many numbers."""
    whole = names = numbers = 0
    for seed, take in enumerate(takes):
        wave = np.pad(take.wave, frames(0.3))
        heard = recogniser.hear(in_babble(wave, noise, down, seed) if down else wave, language)
        found = [has_name(heard, name, language) for name in take.names]
        phrase = [word for word in words(take.text) if word == "for"]
        number = last_number(heard, phrase, language) == take.number
        if not (right := number and all(found)):
            click.echo(f"  {take.text or take.number} was heard as: {heard[:80]}", err=True)
        whole, names, numbers = whole + right, names + sum(found), numbers + number
    return whole, names, numbers


def report(
    recogniser: Recogniser,
    verdicts: Sequence[Take],
    count: Sequence[Take],
    language: str,
    noise: Wave,
) -> None:
    seconds = statistics.median(len(take.wave) / RATE for take in verdicts if len(take.names) == 1)
    click.echo(f"A verdict of one name lasts {seconds:.2f} s.")
    for room, down in ROOMS.items():
        whole, names, numbers = mark(recogniser, verdicts, language, noise, down)
        counted = mark(recogniser, count, language, noise, down)[0]
        click.echo(
            f"In {room}: verdicts {whole}/{len(verdicts)}, "
            f"names {names}/{sum(len(take.names) for take in verdicts)}, "
            f"numbers {numbers}/{len(verdicts)}, the count {counted}/{len(count)}"
        )


@click.command(help=__doc__)
@click.argument("voices", nargs=-1)
@click.option("--language", type=click.Choice(language_codes()), default=ENGLISH)
@click.option("--names", type=click.Choice(["reported", "tuning", "colours"]), default="reported")
@click.option("--verdicts", "how_many", type=click.IntRange(1), default=100, show_default=True)
@click.option("--model", default="openai/whisper-base", show_default=True)
@click.option("--data-dir", type=click.Path(path_type=Path), required=True, hidden=True)
def main(
    voices: Sequence[str], language: str, names: str, how_many: int, model: str, data_dir: Path
) -> None:
    lists = TUNING_NAMES if names == "tuning" else REPORTED_NAMES
    people = lists.get(language, "").split() if names != "colours" else ()
    people = people or load_language(language).seat_colours
    voices = voices or (DEFAULT_VOICE, load_language(language).piper_voice)
    try:
        for voice in {*TALKERS, *voices} - set(installed(data_dir)):
            list(add_voices(voice, data_dir, click.echo))
        recogniser, noise = Recogniser(model, data_dir), babble(data_dir)
        for voice in voices:
            click.echo(f"{voice}, in {language}")
            report(
                recogniser, *record(voice, language, people, how_many, data_dir), language, noise
            )
    except UserError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main(prog_name="scripts/listen")
