"""How long the box talks and how often it repeats itself, from `companion run --fast --sound`."""

import json
import re
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

import click
import numpy as np

from companion.core.language import ENGLISH, language_codes
from companion.core.ports import EFFECT_SECONDS, Effect
from companion.games import BOOK, PHRASE_FOLDERS
from companion.phrases import load_pack
from tests.rigs.sitting import NAMES, Sitting
from tools.benchmarks.figures import Figure, Unmeasured, table
from tools.benchmarks.talk_scripts import PLAYERS, Table

_GAMES = 6
_AUDIBLE = 328
"""1% of full scale."""
_CUE = EFFECT_SECONDS[Effect.CUPS]
_A_COUNT_MAY_FOLLOW = ("flip", "penalty", "end")


@dataclass(frozen=True, slots=True)
class Event:
    """One of the trace. A sentence also has its `seconds`, as they are in the recording."""

    at: float
    kind: str
    detail: str
    seconds: float = 0.0

    def saves(self, *verbs: str) -> bool:
        return self.kind == "saved" and self.detail.partition(" ")[0] in verbs


Game = Sequence[Event]


@dataclass(frozen=True, slots=True)
class Talker:
    """The box, with these settings."""

    language: str = ENGLISH
    chatter: str = "normal"
    games: int = _GAMES

    def night(self, mode: str, play: Callable[[Table], None]) -> list[Game]:
        with tempfile.TemporaryDirectory() as folder:
            box = Sitting(Path(folder), PLAYERS, mode)
            players = Table(box)
            for game in range(self.games):
                if game:
                    players.deal_again()
                play(players)
            meant = box.record
            box.close()
        events = self.run(mode, "\n".join(players.script))
        if [event.detail for event in events if event.kind == "saved"] != meant:
            raise Unmeasured(f"With real sound, the keys of {mode} made another record.")
        starts = [at for at, event in enumerate(events) if event.saves("game")]
        return [events[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]

    def run(self, mode: str, script: str, rules: str = "") -> list[Event]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            voice = f'language = "{self.language}"\nchatter = "{self.chatter}"'
            (folder / "settings").write_text(f"[voice]\n{voice}\n[rules]\n{rules}")
            (folder / "keys").write_text(script)
            command = [
                *(sys.executable, "-m", "companion", "run", "--fast", "--no-web", "--game", mode),
                *("--players", ",".join(NAMES[:PLAYERS]), "--config", folder / "settings"),
                *("--data-dir", folder / "data", "--keys", folder / "keys"),
                *("--trace", folder / "trace", "--sound", folder / "sound.wav"),
            ]
            done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
            if done.returncode:
                raise Unmeasured(f"The box stopped. {done.stderr}")
            return list(_heard(folder / "trace", folder / "sound.wav"))

    def lines(self, *starts: str) -> dict[str, re.Pattern[str]]:
        """A pattern for each line of the phrases whose keys start so."""
        pack = load_pack("traditional", PHRASE_FOLDERS, self.language)
        lines = (
            line for key, each in pack.lines.items() if key.startswith(starts) for line in each
        )
        words = {line: re.split(r"\{.*?\}", line) for line in lines}
        return {line: re.compile(".+".join(map(re.escape, words[line]))) for line in words}


def _heard(trace: Path, sound: Path) -> Iterator[Event]:
    """A sentence lasts until the last sound before the next sentence, key or cue for a count."""
    rows = [json.loads(line) for line in trace.read_text("utf-8").splitlines()]
    ready = next(row["t"] for row in rows if row["event"] == "ready")
    rows = [row for row in rows if row["event"] in ("say", "number", "key", "saved")]
    with wave.open(str(sound)) as recording:
        rate, length = recording.getframerate(), recording.getnframes()
        for place, row in enumerate(rows):
            at, kind, seconds = row.pop("t") - ready, row.pop("event"), 0.0
            if kind == "say":
                following = (r for r in rows[place + 1 :] if r["event"] != "saved")
                later = (r["t"] - ready - _CUE * (r.get("n") == 1) for r in following)
                recording.setpos(max(0, round(at * rate)))
                frames = recording.readframes(int((next(later, length / rate) - at) * rate))
                loud = np.flatnonzero(abs(np.frombuffer(frames, "<i2").astype(int)) > _AUDIBLE)
                if not len(loud):
                    raise Unmeasured(f"The recording lacks “{row['text']}”.")
                seconds = loud[-1] / rate
            yield Event(at, kind, str(*row.values()), seconds)


def _before_counts(game: Game) -> Iterator[list[Event]]:
    """From each line that leads to a count, to that count's "one"."""
    since: list[Event] | None = None
    for event in game:
        if event.saves(*_A_COUNT_MAY_FOLLOW):
            since = [Event(event.at, "key", "go")]
        if since is not None:
            since.append(event)
            if event.kind == "number":
                yield since
                since = None


def _said(events: Game) -> list[Event]:
    return [event for event in events if event.kind == "say"]


def _ocho_rojo(talker: Talker, rounds: Sequence[Game]) -> Iterator[Figure]:
    leads_up = [list(_before_counts(each)) for each in rounds]
    counts = [events for each in leads_up for events in each]
    seconds = [events[-1].at - max(e.at for e in events if e.kind == "key") for events in counts]
    waited = [sum(e.seconds for events in each for e in _said(events)) for each in leads_up]
    longest = " ".join(event.detail for event in _said(counts[seconds.index(max(seconds))]))
    yield Figure("The last press to “one”, median", median(seconds), "s", 2, f"of {len(seconds)}")
    yield Figure("The same at worst", max(seconds), "s", 6, f"“{longest}”")
    yield Figure("Talk waited for in a round", mean(waited), "s", 40, f"at most {max(waited):.0f}")

    of_a_token = talker.lines("remark.token-", "rowdy.token-", "say.token-taken").values()
    late, cause = [], 0.0
    for event in (event for each in rounds for event in each):
        if event.saves("flip", "token", "finished"):
            cause = event.at
        elif event.kind == "say" and any(line.fullmatch(event.detail) for line in of_a_token):
            late.append(event.at - cause)
    yield Figure("A token to its remark, at worst", max(late, default=0), "s", 3, f"of {len(late)}")


def _asshole(games: Sequence[Game]) -> Iterator[Figure]:
    def opening(game: Game) -> float:
        first_key = next(event.at for event in game if event.kind == "key")
        last = [event for event in _said(game) if event.at < first_key][-1]
        return last.at + last.seconds - game[0].at

    events = [event for game in games for event in game]
    moves = sum(event.saves("play", "pass") for event in events)
    presses = sum(event.kind == "key" for event in events)
    letters = sum(letter.isalpha() for event in _said(events) for letter in event.detail)
    about = f"for {moves / len(games):.0f} moves"
    yield Figure("A refereed game of Asshole", presses / len(games), "presses", 60, about)
    yield Figure("What it says for each move", letters / moves, "letters", 12)
    yield Figure("A later game's opening, at worst", max(map(opening, games[1:])), "s", 5)


def _repeats(talker: Talker, *nights: Sequence[Game]) -> Figure:
    lines, repeats, made = talker.lines("remark.", "rowdy."), 0, 0
    for night in nights:
        latest: dict[str, int] = {}
        for number, game in enumerate(night):
            for said in _said(game):
                for line in (line for line in lines if lines[line].fullmatch(said.detail)):
                    repeats, made = repeats + (number - latest.get(line, -3) < 3), made + 1
                    latest[line] = number
    return Figure("Remarks made twice in three rounds", repeats, "remarks", 0, f"of {made}")


def _longest_lesson(talker: Talker) -> Figure:
    def seconds(mode: str) -> float:
        events = talker.run(mode, "wait menu plus4 wait", "\n".join(rules))
        asked = max(event.at for event in events if event.kind == "key")
        return _said(events)[-1].at + _said(events)[-1].seconds - asked

    switches = (rule.name for rule in BOOK.house_rules.values() if "on" in rule.allowed)
    rules = ["jokers = 2", *(f"{name} = true" for name in switches)]
    length, mode = max((seconds(mode), mode) for mode in BOOK.modes)
    return Figure("The longest lesson, with every house rule on", length, "s", 45, mode)


def _nights(talker: Talker) -> tuple[list[Game], list[Game]]:
    rounds = talker.night("ocho-rojo", Table.play_a_round)
    return rounds, talker.night("asshole-refereed", Table.play_a_refereed_game)


def figures(talker: Talker) -> Iterator[Figure]:
    rounds, games = _nights(talker)
    yield from _ocho_rojo(talker, rounds)
    yield from _asshole(games)
    yield _repeats(talker, rounds, games)
    yield _longest_lesson(talker)


def measure(_environment: object) -> Iterator[Figure]:
    return figures(Talker())


@click.command(help=__doc__)
@click.option("--language", "languages", type=click.Choice(language_codes()), multiple=True)
@click.option("--chatter", type=click.Choice(["quiet", "normal", "rowdy"]), default="normal")
@click.option("--games", type=click.IntRange(min=2), default=_GAMES, show_default=True)
@click.option("--transcript", is_flag=True, help="Print the nights instead of their figures.")
def main(languages: tuple[str, ...], chatter: str, games: int, transcript: bool) -> None:
    talkers = [Talker(language, chatter, games) for language in languages or language_codes()]
    if not transcript:
        click.echo(table({talker.language: list(figures(talker)) for talker in talkers}))
        return
    for game in (game for talker in talkers for night in _nights(talker) for game in night):
        for event in game:
            if event.kind == "saved":
                click.echo(f"{event.at:7.1f}  [{event.detail}]")
            elif event.kind == "say":
                click.echo(f"{event.at:7.1f}      {event.detail}  ({event.seconds:.1f} s)")


if __name__ == "__main__":
    main()
