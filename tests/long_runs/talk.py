"""Times the lessons, and the speech between a flip and its count, in the default voice."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from companion.audio.assembler import SpeechAssembler
from companion.audio.playback import RATE
from companion.audio.timed import SECONDS_A_CHARACTER
from companion.base.language import ENGLISH, language_codes
from companion.base.loop import Loop
from companion.base.ports import Sentence
from companion.games import BOOK
from companion.games.ocho_rojo.phases import Finishing, Spending, Splitting
from companion.settings.model import Settings
from tests.languages.speaking import speaking
from tests.rigs.rounds import turns
from tests.rigs.sitting import Sitting

PLAYERS = 6


class Voice:
    """The box's own splicing of the default voice."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._loop = Loop()
        self._assembler = SpeechAssembler(
            self._loop, settings.voice, print, data_dir=folder, cache_dir=folder
        )

    def seconds(self, sentence: Sentence) -> float:
        clips = []

        def deliver(clip):
            clips.append(clip)
            self._loop.stop()

        self._loop.post(partial(self._assembler.sentence, sentence.parts, deliver))
        self._loop.run()
        return len(clips[0]) / RATE

    def close(self) -> None:
        self._assembler.close()


def before_counts(box: Sitting, chance: random.Random) -> Iterator[list[Sentence]]:
    """One round. The table hears every sentence out, and spends half of the tokens that it can."""
    for cards in turns(PLAYERS, chance):
        events, spoken = len(box.trace.events), len(box.speaker.sentences)
        box.press(" ".join(cards) + " go wait")
        while isinstance(phase := box.table.phase, Splitting | Spending | Finishing):
            box.press(f"{_answer(phase, chance)} wait")
        kinds = [event["event"] for event in box.trace.events[events:]]
        if "number" in kinds:
            yield box.speaker.sentences[spoken:][: kinds[: kinds.index("number")].count("say")]
    box.press("go wait wait:3 go wait")


def _answer(phase: Splitting | Spending | Finishing, chance: random.Random) -> str:
    if isinstance(phase, Splitting):
        takers = chance.sample(phase.takers, chance.randint(1, 2))
        return " ".join(str(player.seat) for player in takers) + " go"
    if isinstance(phase, Spending) and chance.random() < 0.5:
        giver, *others = phase.spenders
        return f"token {giver.seat if others else ''} {chance.choice(phase.victims(giver)).seat}"
    return "go"


def longest_lesson(folder: Path, mode: str, settings: Settings) -> list[Sentence]:
    box = Sitting(folder / mode, PLAYERS, mode, settings=settings).press("wait")
    for rule in BOOK.house_rules.values():
        if "on" in rule.allowed or rule.name == "jokers":
            box.submit("rule", rule.name, "on" if "on" in rule.allowed else "2")
    spoken = len(box.submit("game", mode).press("wait").speaker.sentences)
    box.press("menu plus4 wait").close()
    return box.speaker.sentences[spoken:]


@click.command(help=__doc__)
@click.option("--rounds", default=30, show_default=True)
@click.option("--language", default=ENGLISH, type=click.Choice(language_codes()))
def main(rounds: int, language: str) -> None:
    settings = speaking(language)
    with tempfile.TemporaryDirectory() as name:
        folder, chance = Path(name), random.Random(0)
        box = Sitting(folder / "night", PLAYERS, settings=settings).press("wait")
        _first_times, *later = (list(before_counts(box, chance)) for _ in range(1 + rounds))
        box.close()
        lessons = {mode: longest_lesson(folder, mode, settings) for mode in BOOK.modes}
        voice = Voice(folder, settings)
        clocks = {"--fast": lambda s: len(s.text) * SECONDS_A_CHARACTER, "voice": voice.seconds}
        for clock, seconds in clocks.items():
            waits = sorted(sum(map(seconds, said)) for round in later for said in round)
            middle, high = statistics.median(waits), waits[len(waits) * 99 // 100]
            print(f"{clock}: {len(waits)} counts, median {middle:.1f} s, ", end="")
            print(f"99th percentile {high:.1f} s, at worst {waits[-1]:.1f} s")
            for mode, said in lessons.items():
                print(f"  the lesson of {mode}: {sum(map(seconds, said)):.0f} s")
        voice.close()
        longest = max((said for round in later for said in round), key=lambda s: len(str(s)))
        print("The longest:", *(sentence.text for sentence in longest))


if __name__ == "__main__":
    main()
