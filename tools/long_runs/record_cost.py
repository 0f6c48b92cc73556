"""Time records of 15,000 lines against 1,500, for each kind of line that could be quadratic.

From the checkout: .venv/bin/python -m tools.long_runs.record_cost
"""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.core.record_file import RecordError, play_file
from companion.games import BOOK
from tests.rigs.heavy_records import crowded, repeating

SHORT, LONG, MOST_TIMES = 1_500, 15_000, 15
"""Python's garbage collector takes a larger share of a longer record."""

_TABLE = "players Ana Ben Cy Dee"
_ROUND = f"{_TABLE};game ocho-rojo"
_RANKED = f"{_TABLE};game asshole;out Ana;out Ben;out Cy"
_TRICK = "play Ana 5;play Ben 5;pass Dee;pass Ana;play Cy 2"


def _all_undone(size: int) -> list[str]:
    return [
        *_ROUND.split(";"),
        *["flip 5 r8 wild 7"] * (size // 2 - 1),
        *["undo"] * (size // 2 - 1),
    ]


KINDS: dict[str, Callable[[int], list[str]]] = {
    "flips, with warnings": repeating(_ROUND, "flip 5 r8 wild 7"),
    "tokens and shares": repeating(
        _ROUND, "flip wild 0 0 0;flip 5 0 0 0;token Ana Cy;flip +4 7 0 0;give Cy 3"
    ),
    "penalties in one turn": repeating(_ROUND, "penalty delay Ana;penalty ntcb Ana;tcb Cy"),
    "rounds and house rules": repeating(_TABLE, "rule trades off;game ocho-rojo;end"),
    "undo after every other line": repeating(_ROUND, "flip 5 7 0 0;flip 2 0 0 0;undo"),
    "undo all the way back": _all_undone,
    "500 people who come and go": crowded,
    "renames": repeating(_TABLE, "rename Ana p{n};rename p{n} Ana"),
    "refereed games": repeating(_TABLE, f"game asshole-refereed;{_TRICK}"),
    "decrees and drinks": repeating(_RANKED, 'decree "Rule {n}";drink Ana Cy;broke Ben'),
    "a run of carriage returns": lambda size: [_TABLE, "\r" * size],
    "a run of accents": lambda size: [_TABLE, "join a" + "\u0301\u0316" * size * 10],
}


def _seconds(path: Path, plays: int) -> float:
    """Processor time for one play, which other programs disturb less than they do the clock."""
    gc.collect()
    start = time.process_time()
    for _ in range(plays):
        try:
            play_file(path, BOOK).results()
        except RecordError as error:
            if "at most 40 characters" not in str(error.reason):  # as the run of accents must be
                raise
    return (time.process_time() - start) / plays


@click.command(help=__doc__)
@click.option("--tries", default=3, show_default=True, help="The best of this many is taken.")
def main(tries: int) -> None:
    click.echo(f"{'':30}{SHORT:>10,}{LONG:>10,}{'times':>8}")
    too_slow = []
    with TemporaryDirectory() as folder:
        files = {size: Path(folder, str(size)) for size in (SHORT, LONG)}
        for kind, record in KINDS.items():
            for size, path in files.items():
                path.write_text("\n".join(record(size)), "utf-8")
            # The short one is played ten times, so that both are timed over a like stretch.
            times = [[_seconds(p, LONG // size) for size, p in files.items()] for _ in range(tries)]
            short, long = map(min, zip(*times, strict=True))
            if long / short > MOST_TIMES:
                too_slow.append(kind)
            click.echo(f"{kind:30}{short:>9.3f}s{long:>9.3f}s{long / short:>8.1f}")
    if too_slow:
        raise click.ClickException(f"The cost grows faster than the record: {'; '.join(too_slow)}.")


if __name__ == "__main__":
    main()
