"""What whole commands cost: with years of nights stored, and on the heaviest records."""

import shutil
from collections.abc import Iterator

from companion.storage.schema import FILE_NAME
from tests.rigs.heavy_records import HEAVIEST, LONGEST
from tests.rigs.years import store_long_nights
from tools.benchmarks.environment import COMPANION, Environment
from tools.benchmarks.figures import Figure
from tools.benchmarks.usage import cost_of

_MANY = 300
_TRIES = 7


def nights(environment: Environment) -> Iterator[Figure]:
    folder = environment.folder / "years"
    for count in (1, _MANY):
        store_long_nights(folder / str(count), count)
    (keys := folder / "keys").write_text("go")
    commands = {
        "Start and resume": (("run", "--keys", keys, "--fast", "--no-web"), 1.2),
        "One recap": (("nights", "recap"), 1.5),
    }
    for name, (words, goal) in commands.items():
        command = (COMPANION, *words, "--config", environment.settings, "--data-dir")
        # They take turns, because the machine's speed drifts.
        tries = [
            [cost_of([*command, folder / str(count)], environment.env) for count in (1, _MANY)]
            for _ in range(_TRIES)
        ]
        one, many = map(min, zip(*tries, strict=True))
        measure = f"{name} with {_MANY} stored nights, against one"
        note = f"{many.seconds:.2f} s and {one.seconds:.2f} s"
        yield Figure(measure, many.seconds / one.seconds, "×", goal, note)
        if words[0] == "run":
            more, note = many.megabytes - one.megabytes, f"on {one.megabytes:.0f} MB"
            yield Figure("The memory that those nights add", max(0, more), "MB", 8, note)
    with (folder / str(_MANY) / FILE_NAME).open("rb+") as journal:
        journal.write(b"junk")
    command = (COMPANION, *commands["Start and resume"][0], "--config", environment.settings)
    cost = cost_of([*command, "--data-dir", folder / str(_MANY)], environment.env)
    measure = f"A start that recovers all {_MANY} from a damaged journal"
    yield Figure(measure, cost.megabytes, "MB", 150, f"{cost.seconds:.0f} s")
    shutil.rmtree(folder)


def records(environment: Environment) -> Iterator[Figure]:
    path, costs = environment.folder / "record", {}
    for kind, record in HEAVIEST.items():
        path.write_text("\n".join(record(LONGEST)), "utf-8")
        costs[kind] = cost_of([COMPANION, "referee", "--json", path], environment.env)
    kind = max(costs, key=lambda kind: costs[kind].seconds)
    yield Figure("The heaviest record, processor time", costs[kind].seconds, "s", None, kind)
    kind = max(costs, key=lambda kind: costs[kind].megabytes)
    yield Figure("The heaviest record, memory", costs[kind].megabytes, "MB", None, kind)
