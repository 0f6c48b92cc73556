"""Awards, which are for luck and play. None is for an amount drunk."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.core.seats import Seats
from companion.core.words import Player, Text, page

_MOST_WHO_SHARE = 3


@dataclass(frozen=True, slots=True)
class Award:
    """`page.award-NAME` is its title, and `remark.award-NAME` hands it to `{names}` aloud."""

    name: str
    players: tuple[Player, ...]

    @property
    def title(self) -> Text:
        return page(f"award-{self.name}")


def for_the_most(
    name: str, scores: Mapping[int, int], seats: Seats, least: int = 1
) -> Iterator[Award]:
    """The award for the best score, by player id, if that is `least` or more.

    A tie shares it, unless so many share it that it would single nobody out.
    """
    best = max(scores.values(), default=0)
    winners = seats.each(sorted(who for who, score in scores.items() if score == best))
    if best >= least and len(winners) <= _MOST_WHO_SHARE and winners != seats.players:
        yield Award(name, winners)
