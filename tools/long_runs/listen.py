"""Has a speech recogniser transcribe verdicts and the count's numbers, in quiet and in babble."""

import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from companion.audio.clips import ShippedClips
from companion.audio.playback import RATE
from companion.audio.samples import Wave, frames, to_wave
from companion.audio.voice import Voice
from companion.audio.voices import SHIPPED_VOICE, shipped_path
from companion.core.errors import UserError
from companion.core.language import ENGLISH, language_codes, load_language
from companion.core.ports import CountPlan, CountStyle
from companion.core.words import Player, say
from companion.games import PHRASE_FOLDERS
from companion.phrases import DEFAULT_PACK, Wording, load_pack
from companion.settings.model import VoiceSettings
from tools.long_runs.babble import babble, in_babble
from tools.long_runs.recogniser import MODEL, Recogniser, has_name, last_number, words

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
RARE_NAMES = {
    "en": "Amir Bianca Cedric Delilah Esme Fergus Gideon Hamish Ingrid Juniper Kofi Leopold Magnus "
    "Nadia Orla Percy Quentin Rufus Sanjay Tabitha Ursula Vikram Winston Yusuf Zelda Barnaby",
    "es": "Ainhoa Bartolomé Candela Demetrio Eulalia Fermín Genoveva Higinio Iker Jacinta Leocadia "
    "Macarena Nicanor Obdulia Pancracio Remedios Saturnino Tadeo Urbano Yago Zoraida Montserrat",
    "de": "Almut Benno Cordula Dietmar Edeltraud Friedhelm Gudrun Hartmut Irmgard Jost Kunigunde "
    "Lothar Mechthild Norbert Ortwin Quirin Rüdiger Sieglinde Traudl Volker Wiebke Dagmar",
}
"""Those of them that the shipped voice lacks are said by the system's engine."""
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
    speech = Voice(VoiceSettings(name=voice, language=language), data_dir, data_dir / "cache")
    verdicts = []
    try:
        for who, number in deal(names, how_many):
            players = tuple(Player(seat, name, seat) for seat, name in enumerate(who, 1))
            verdict = say("drinks", names=players, n=number)
            if len(verdicts) % 2 == 0:  # its lines take turns, and one name must have both
                wording.sentence(verdict)
            sentence = wording.sentence(verdict)
            verdicts.append(Take(who, number, to_wave(speech.sound(sentence)), sentence.text))
        track = to_wave(speech.sound(CountPlan(len(NUMBERS), frozenset(), CountStyle.NUMBERS)))
        return verdicts, [Take((), n, track[(n - 1) * RATE :][:RATE]) for n in NUMBERS]
    finally:
        speech.close()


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
@click.option("--voice", type=click.Choice([SHIPPED_VOICE, "espeak"]), default=SHIPPED_VOICE)
@click.option("--language", type=click.Choice(language_codes()), default=ENGLISH)
@click.option("--names", type=click.Choice(["reported", "rare", "tuning"]), default="reported")
@click.option("--verdicts", "how_many", type=click.IntRange(1), default=100, show_default=True)
@click.option("--model", default=MODEL, show_default=True)
@click.option("--data-dir", type=click.Path(path_type=Path), required=True, hidden=True)
def main(voice: str, language: str, names: str, how_many: int, model: str, data_dir: Path) -> None:
    lists = {"reported": REPORTED_NAMES, "rare": RARE_NAMES, "tuning": TUNING_NAMES}
    people = lists[names].get(language, "").split()
    if names == "rare":
        shipped = ShippedClips(shipped_path(language))
        people = [name for name in people if not shipped.has(f"{name},")]
    people = people or load_language(language).seat_colours
    click.echo(f"{voice}, in {language}, with {len(people)} names")
    try:
        recogniser, noise = Recogniser(model, data_dir), babble(data_dir)
        report(recogniser, *record(voice, language, people, how_many, data_dir), language, noise)
    except UserError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main(prog_name="scripts/listen")
