"""What has happened to each player, kept for their phone until they have seen it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from companion.core.history import Entry
from companion.core.night import Night
from companion.core.words import Player, page
from companion.live.asks import Ask, Option
from companion.live.game import News
from companion.live.line import Line
from companion.live.steps import Do

_LINES_AT_ONCE = 2
_MOST_PASSING = 6


@dataclass(frozen=True, eq=False)
class _Unseen:
    news: News
    about: Line | None
    number: int = field(default_factory=count(1).__next__)


class UnseenNews:
    """News that is about a line is withdrawn when that is undone, or no longer holds."""

    def __init__(self) -> None:
        self._unseen: list[_Unseen] = []

    def add(self, news: Iterable[News], about: Line | None = None) -> None:
        for each in news:
            self._unseen.append(_Unseen(each, about))
            passing = [other.number for other in self._of(each.who) if not other.news.owed]
            self.seen(passing[:-_MOST_PASSING])

    def clear(self) -> None:
        self._unseen = []

    def ask(self, me: Player, night: Night) -> Iterator[Ask]:
        """Drinks come first, and then the latest. A thing that is repeated takes one line."""
        alike: dict[str, list[_Unseen]] = {}
        for each in sorted(self._of(me.id), key=_urgency):
            if each.news.holds(night):
                alike.setdefault(repr(each.news.text), []).append(each)
        shown, more = list(alike.values())[:_LINES_AT_ONCE], len(alike) - _LINES_AT_ONCE
        numbers = tuple(each.number for run in shown for each in run)
        lines = tuple(
            page("news-times", news=first.news.text, n=len(rest) + 1) if rest else first.news.text
            for first, *rest in shown
        )
        rest = page("news-more", n=more) if more > 0 else ""
        seen = Option(page("news-seen"), Do(lambda: self.seen(numbers)), name="seen", value=rest)
        if shown:
            yield Ask("news", options=[seen], moment=numbers, where="news", lines=lines)

    def seen(self, numbers: Iterable[object]) -> None:
        self._unseen = [each for each in self._unseen if each.number not in numbers]

    def played_on(self, me: Player, in_view: Iterable[object]) -> None:
        """They have tapped something else, which leaves only a drink that is owed."""
        self.seen([e.number for e in self._of(me.id) if e.number in in_view and not e.news.owed])

    def _of(self, who: int) -> list[_Unseen]:
        in_force = (each for each in self._unseen if each.about is None or each.about.saved)
        return [each for each in in_force if each.news.who == who]


def _urgency(unseen: _Unseen) -> tuple[bool, int]:
    return (False, unseen.number) if unseen.news.owed else (True, -unseen.number)


def news_of_the_seats(entry: Entry) -> Iterator[News]:
    """What is the same in every game."""
    for event in entry.events:
        for player in entry.night.seats.each(event.who):
            if event.kind in ("joined", "renamed"):
                yield News(player.id, page("news-name"))
            elif event.kind == "seats":
                yield News(
                    player.id, page("news-seat", n=player.seat), holds=partial(_sits, player)
                )
            elif event.kind == "dealer":
                yield News(player.id, page("news-dealer"), holds=partial(_deals, player))


def _sits(player: Player, night: Night) -> bool:
    return night.seats.player(player.id).seat == player.seat


def _deals(player: Player, night: Night) -> bool:
    return night.seats.dealer == player.id
