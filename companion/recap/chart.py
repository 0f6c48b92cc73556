"""The layout of the chart of the ranks.

A long night is cut into strips that wrap like lines of music, so that nothing shrinks or scrolls
on a phone or on paper. Each player also has a small line of their own, for the night at a look.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from companion.core.words import Player, Value
from companion.recap.chapter import Ranks

_MOST_GAMES_A_STRIP = 10
_STRIP_WIDTH = 330
_ROW = 34
_TRACE_WIDTH, _TRACE_HEIGHT = 120, 26

_Places = Mapping[int, int]
"""One player's place in each game that they finished. Both count from 0."""


@dataclass(frozen=True, slots=True)
class Dot:
    x: float
    y: float
    player: Player
    last: bool


@dataclass(frozen=True, slots=True)
class Strip:
    columns: Mapping[int, float]
    """By the game's number."""
    lines: Mapping[Player, str]
    dots: Sequence[Dot]


@dataclass(frozen=True, slots=True)
class Career:
    player: Player
    trace: str
    wins: int
    last_game: int
    last_title: Value


@dataclass(frozen=True, slots=True)
class Chart:
    rows: Mapping[int, float]
    """By place, from 1."""
    strips: Sequence[Strip]
    careers: Sequence[Career]
    """As they stood in the last game, and then those who had left."""

    width = _STRIP_WIDTH
    trace_size = (_TRACE_WIDTH, _TRACE_HEIGHT)

    @property
    def height(self) -> int:
        return len(self.rows) * _ROW


def chart(ranks: Ranks) -> Chart:
    games = ranks.games
    places: dict[Player, dict[int, int]] = {}
    for game, ladder in reversed(list(enumerate(games))):
        for place, player in enumerate(ladder):
            places.setdefault(player, {})[game] = place
    depth = max(map(len, games))
    strips = -(-len(games) // _MOST_GAMES_A_STRIP)
    across = -(-len(games) // strips)
    return Chart(
        {place + 1: _row(place) for place in range(depth)},
        [_strip(ranks, places, first, across) for first in range(0, len(games), across)],
        [_career(ranks, player, own, depth) for player, own in places.items()],
    )


def _row(place: int) -> float:
    return (place + 0.5) * _ROW


def _strip(ranks: Ranks, places: Mapping[Player, _Places], first: int, across: int) -> Strip:
    def column(game: int) -> float:
        return round((game - first + 0.5) * _STRIP_WIDTH / across, 1)

    shown = range(first, min(first + across, len(ranks.games)))
    # A game more on each side, so that a line runs off one strip and on to the next.
    reach = range(first - 1, shown.stop + 1)
    lines = {player: _path(own, reach, column, _row) for player, own in places.items()}
    dots = [
        Dot(column(game), _row(place), player, last=place == len(ranks.games[game]) - 1)
        for game in shown
        for place, player in enumerate(ranks.games[game])
    ]
    columns = {game + 1: column(game) for game in shown}
    return Strip(columns, {player: line for player, line in lines.items() if line}, dots)


def _career(ranks: Ranks, player: Player, own: _Places, depth: int) -> Career:
    games = len(ranks.games)
    trace = _path(
        own,
        range(games),
        lambda game: round((game + 0.5) * _TRACE_WIDTH / games, 1),
        lambda place: round(place * _TRACE_HEIGHT / max(1, depth - 1), 1),
    )
    wins, last = sum(place == 0 for place in own.values()), max(own)
    return Career(player, trace, wins, last + 1, ranks.games[last][player])


def _path(own: _Places, games: range, x: Callable[[int], float], y: Callable[[int], float]) -> str:
    """SVG path data, which breaks wherever the player missed a game."""
    steps: list[str] = []
    for game in filter(own.__contains__, games):
        here = f"{x(game):g} {y(own[game]):g}"
        if steps and game - 1 in own:
            middle = f"{(x(game - 1) + x(game)) / 2:g}"
            steps.append(f"C{middle} {y(own[game - 1]):g} {middle} {y(own[game]):g} {here}")
        else:
            steps.append(f"M{here}h0")  # with round ends, a lone game is a dot
    return "".join(steps)
