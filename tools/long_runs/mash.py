"""Press keys and tap phones at random, with faults injected, and check every promise.

From the checkout: .venv/bin/python -m tools.long_runs.mash
"""

import logging
import statistics
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import click

from tests.rigs.masher.box import MashedBox
from tests.rigs.masher.costs import bytes_beyond_the_night, costs_of_keys
from tests.rigs.masher.crowd import Crowd, mash_a_night
from tests.rigs.masher.phone_crowd import PhoneCrowd

_A_NIGHT = 1000
_STAGES = 5
_MOST_GROWTH = 512 * 1024
_MOST_SLOWDOWN = 1.5
_MEMORY_DISK = Path("/dev/shm")


@click.command(help=__doc__)
@click.option("--presses", default=1_000_000, show_default=True, help="In all.")
@click.option("--long-night", default=50_000, show_default=True, help="Of those, in one night.")
@click.option("--seed", default=0, show_default=True, help="The first party's seed.")
def main(presses: int, long_night: int, seed: int) -> None:
    logging.disable(logging.WARNING)  # each fault that is injected is reported
    seen: Counter[str] = Counter()
    if long_night:
        _party(seed, seen, lambda party, crowd: _long_night(party, crowd, long_night), steady=True)
    while seen["presses"] < presses:
        _party(seed, seen, partial(_a_night, seed))
        seed += 1
    for what, times in sorted(seen.items()):
        click.echo(f"{times:>11,} {what}")
    click.echo(f"That took {time.process_time():,.0f} s of processor time.")
    if seen["failed"]:
        raise click.ClickException("To play one seed again: --long-night 0 --presses 1 --seed N")


def _party(
    seed: int, seen: Counter[str], play: Callable[[MashedBox, Crowd], None], *, steady: bool = False
) -> None:
    name = "The long night" if steady else f"Seed {seed}"
    with _folder() as folder:
        try:
            mash_a_night(seed, Path(folder), play, seen, steady=steady)
        except Exception:
            seen["failed"] += 1
            click.echo(f"{name} failed.\n{traceback.format_exc()}", err=True)
    click.echo(f"{name}: {seen['presses']:,} presses, {seen['failed']} failed.", err=True)


def _a_night(seed: int, party: MashedBox, crowd: Crowd) -> None:
    """Every other one is played with phones."""
    PhoneCrowd(party, seed).play(_A_NIGHT) if seed % 2 else crowd.mash(_A_NIGHT)


def _long_night(party: MashedBox, crowd: Crowd, presses: int) -> None:
    """The first stage fills the caches, so memory is compared from the second on."""
    memories = []
    for stage in range(_STAGES + 1):
        crowd.mash(presses // _STAGES if stage else 0)
        party.mend_disk()  # or a report that goes to a file would fail too
        assert party.table.night.begun, "the crowd has ended the night"
        memories.append(bytes_beyond_the_night(party, whole_process=True))
        click.echo(
            f"{party.seen['presses']:>9,} presses, {party.lines:>7,} lines: "
            f"{memories[-1] // 1024:,} KB beyond the night"
        )
    key, fresh_key = _key_beside_a_new_night(party)  # last, since a second box takes memory
    click.echo(f"A key then takes {key:.2f} ms, against {fresh_key:.2f} ms in a new night.")
    assert key < _MOST_SLOWDOWN * fresh_key, "keys have slowed"
    assert memories[-1] < memories[1] + _MOST_GROWTH, "memory has grown"


def _key_beside_a_new_night(party: MashedBox) -> tuple[float, float]:
    """In ms. The two boxes take turns, since the machine's own speed drifts by half and more."""
    with (
        _folder() as folder,
        closing(MashedBox(Path(folder), party.cast, len(party.table.night.seats.players))) as fresh,
    ):
        turns = [
            [costs_of_keys(box, time.thread_time, 1) for box in (party, fresh)] for _ in range(30)
        ]
    old, new = (1000 * statistics.mean(chain(*costs)) for costs in zip(*turns, strict=True))
    return old, new


def _folder() -> tempfile.TemporaryDirectory[str]:
    """In memory where there is such a disk, or most of the time would go on syncing."""
    return tempfile.TemporaryDirectory(dir=_MEMORY_DISK if _MEMORY_DISK.is_dir() else None)


if __name__ == "__main__":
    main()
