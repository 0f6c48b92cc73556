"""What was measured, and the table of it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median


class Unmeasured(Exception):
    """The box did not do what was to be timed."""


@dataclass(frozen=True, slots=True)
class Figure:
    measure: str
    value: float
    unit: str
    goal: float | None = None
    """The most that the value may be."""
    note: str = ""

    def __str__(self) -> str:
        text = "never" if math.isinf(self.value) else self.written(self.value)
        if self.goal is not None and self.value > self.goal:
            text = f"**{text}, missed**"
        return f"{text} ({self.note})" if self.note else text

    def written(self, value: float) -> str:
        return f"{_rounded(value)}{'' if self.unit in '%×' else ' '}{self.unit}"


def latency(measure: str, seconds: Sequence[float], goal_ms: float | None) -> Figure:
    """The 99th percentile, by nearest rank. What never happened is `inf`, and ranks last."""
    if len(seconds) < 100:
        raise Unmeasured(f"{measure}: {len(seconds)} samples are too few for a 99th percentile.")
    high = sorted(seconds)[math.ceil(len(seconds) * 99 / 100) - 1]
    return Figure(measure, 1000 * high, "ms", goal_ms, f"median {_rounded(1000 * median(seconds))}")


def spread(times: Sequence[float]) -> float:
    """Between the earliest and the latest, against a beat of one a second."""
    offsets = [time - beat for beat, time in enumerate(times)]
    return max(offsets) - min(offsets)


def table(columns: Mapping[str, Sequence[Figure]]) -> str:
    """In Markdown, with a column for each load."""
    rows: dict[str, dict[str, Figure]] = {}
    for load, figures in columns.items():
        for figure in figures:
            rows.setdefault(figure.measure, {})[load] = figure
    lines = [["Measure", "Goal", *map(str.capitalize, columns)], ["---"] * (2 + len(columns))]
    for measure, row in rows.items():
        goals = (each.written(each.goal) for each in row.values() if each.goal is not None)
        cells = (str(row.get(load, "")) for load in columns)
        lines.append([measure, " / ".join(dict.fromkeys(goals)), *cells])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 20 else f"{value:.3g}" if value >= 10 else f"{value:.2g}"
