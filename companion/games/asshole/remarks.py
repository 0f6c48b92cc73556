"""What could be said of a play, a drink or a new ladder, in the light of the night so far."""

from collections.abc import Iterator

from companion.core.action import Event
from companion.core.deck import OF_A_RANK
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.seats import Seats
from companion.games.asshole.rules import RULES
from companion.games.asshole.rules.cards import TWOS
from companion.live.game import Now
from companion.live.remarks import Remark, remark

_A_HABIT = 3
_LOW = ("3", "4", "5", "6")


def remarks(now: Now, entry: Entry, before: Night) -> Iterator[Remark]:
    seats, was = entry.night.seats, before.state(RULES)
    if ranked := next((event for event in entry.events if event.kind == "ranked"), None):
        yield from _new_ladder(seats, ranked.who, was.ranks)
        return
    for event in entry.events:
        match event.kind:
            case "out":
                yield from _out(entry.night, event)
            case "drink":
                yield from _drink(now, event)
            case "broke" if event.who == was.ranks[:1]:
                yield remark("own-decree", rare=True)
            case "broke" if _how_often(now, event) > 1:
                yield remark("broke-again", name=seats.player(event.who[0]))
            case "skipped" if _how_often(now, event) > 1:
                yield remark("skipped-again", name=seats.player(event.who[0]))
            case "played" if event.amounts[0] >= OF_A_RANK:
                yield remark("big-set", rare=True)
            case "played" if event.note in TWOS and was.game and (beaten := was.game.trick):
                yield from [remark("two-wasted")] * (beaten.rank in _LOW and beaten.size == 1)
            case "trick-won" if event.who == (event.by,):
                winners = [each.by for each in now.events() if each.kind == "trick-won"]
                if winners[-_A_HABIT:] == [event.by] * _A_HABIT:
                    yield remark("trick-run", name=seats.player(event.who[0]))


def _how_often(now: Now, event: Event) -> int:
    """In this game, to this player."""
    return sum((each.kind, each.who) == (event.kind, event.who) for each in now.events())


def _new_ladder(seats: Seats, ranks: tuple[int, ...], old: tuple[int, ...]) -> Iterator[Remark]:
    def after_the_titles(name: str, who: int) -> Remark:
        return remark(name, rare=True, with_the_verdict=True, name=seats.player(who))

    first, last = ranks[0], ranks[-1]
    if old[:1] == (last,):
        yield after_the_titles("fallen", last)
    if old[-1:] == (first,):
        yield after_the_titles("risen", first)
    if old[:1] == (first,):
        yield after_the_titles("re-elected", first)
    if old[-1:] == (last,):
        yield after_the_titles("last-again", last)
    yield after_the_titles("crowned", first)


def _out(night: Night, out: Event) -> Iterator[Remark]:
    state, name = night.state(RULES), night.seats.player(out.who[0])
    if out.amounts == (1,):
        yield remark("out-first", rare=True, name=name)
    elif out.who == state.ranks[-1:]:
        yield remark("escaped", name=name)
    elif state.ranks and len(state.playing.hands) == 2 and state.ranks[0] in state.playing.hands:
        yield remark("president-in-trouble", rare=True)


def _drink(now: Now, drink: Event) -> Iterator[Remark]:
    *earlier, _ = drinks = now.tonight("drink")
    between_them = [each for each in earlier if {each.by, *each.who} == {drink.by, *drink.who}]
    if between_them and between_them[-1].by != drink.by:
        yield remark("drink-back", rare=True)
    if [each.who for each in drinks[-_A_HABIT:]] == [drink.who] * _A_HABIT:
        yield remark("drink-same-victim", name=now.seats.player(drink.who[0]))
