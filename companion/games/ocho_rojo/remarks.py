"""What could be said of a turn, in the light of the night so far.

Nearly every turn has a count. So a remark on a token is a word or two ahead of the verdict, and
one on the luck of the cards comes as the count ends.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from companion.core.action import COUNT, Event
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.seats import Seats
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, LIVE, PRIMES
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.games.ocho_rojo.rules.state import Round
from companion.live.game import Now
from companion.live.remarks import Remark, remark

_TINY_SUM, _LARGE_SUM = 2, 15
_RUN_OF_PRIMES, _RUN_WITH_NONE = 3, 6
_HELD_TOO_LONG = 6
_A_CROWD = 4

Flips = Sequence[Mapping[int, str]]
"""Each turn's cards by player id, the latest first."""


def remarks(now: Now, entry: Entry, before: Night) -> Iterator[Remark]:
    state, seats = entry.night.state(RULES), entry.night.seats
    round, events = state.latest, now.events()
    flips = [cards_in(event) for event in reversed(events) if event.kind == "flip"]
    for event in entry.events:
        match event.kind:
            case "dealt" if state.rounds > 1:
                yield remark("another-round", rare=True)
            case "flip":
                yield from _flip(seats, round, events, flips)
            case "token-spent":
                yield from _token(now, round, event)
            case "share-given" if event.amounts[0] == 2 * round.turn.total:
                yield remark("all-on-one", rare=True, with_the_verdict=True)
            case "finished" if round.turn.lone_red_eight is not None:
                again = entry.tally.get((event.who[0], "red-eight"), 0) > 1
                name = seats.player(event.who[0])
                yield remark("red-eight-again" if again else "red-eight", rare=again, name=name)
            case kind if kind == LAZY:
                if any(entry.tally.get((who, LAZY), 0) > 1 for who in event.who):
                    yield remark("lazy-again", rare=True, with_the_verdict=True)
                else:
                    yield remark("lazy", rare=True)
            case kind if kind == COUNT and entry.action.verb == "count":
                a_prompt_follows = round.turn.to_finish or round.turns >= round.last_turn
                yield from () if a_prompt_follows else _count(seats, round, event, flips)


def cards_in(flip: Event) -> dict[int, str]:
    return dict(zip(flip.who, flip.note.split(), strict=False))


def _flip(seats: Seats, round: Round, events: Sequence[Event], flips: Flips) -> Iterator[Remark]:
    turn = round.turn
    dead = len(list(takewhile(lambda cards: not set(cards.values()) & set(LIVE), flips)))
    if turn.total:
        if len(turn.showing(DRAW_FOUR)) > 1:
            yield remark("backfire", rare=True, with_the_verdict=True)
        if any(_turns_held(who, events) >= _HELD_TOO_LONG for who in round.spenders):
            yield remark("token-held", with_the_verdict=True)
    elif turn.has_draw_four:
        yield remark("draw-four-wasted", rare=True, name=seats.player(turn.showing(DRAW_FOUR)[0]))
    elif dead:
        if dead > 1:
            yield remark("dead-run", rare=True, n=dead)
        for who in round.tokens:
            if _turns_held(who, events) >= _HELD_TOO_LONG:
                yield remark("token-ageing", rare=True, name=seats.player(who))
        yield remark("dead-turn", rare=True)


def _turns_held(who: int, events: Sequence[Event]) -> int:
    """Since they last took a token or spent one."""

    def moves_theirs(event: Event) -> bool:
        return (event.kind, event.who) == ("token-taken", (who,)) or (
            (event.kind, event.by) == ("token-spent", who)
        )

    since = takewhile(lambda event: not moves_theirs(event), reversed(events))
    return sum(event.kind == "flip" for event in since)


def _token(now: Now, round: Round, spent: Event) -> Iterator[Remark]:
    def brief(name: str) -> Remark:
        return remark(f"token-{name}", rare=True, with_the_verdict=True)

    earlier = now.tonight("token-spent")[:-1]
    to_the_giver = [event for event in earlier if event.who == (spent.by,)]
    if to_the_giver and (to_the_giver[-1].by,) == spent.who:
        yield brief("back")
    if earlier and earlier[-1].who == spent.who:
        yield brief("same-victim")
    if round.turns >= round.last_turn:
        yield brief("last-turn")
    if spent.amounts[0] <= _TINY_SUM + 1:
        yield brief("petty")
    yield remark("token-spent", with_the_verdict=True)


def _count(seats: Seats, round: Round, count: Event, flips: Flips) -> Iterator[Remark]:
    def run(who: int, cards: Flips, *, of_primes: bool) -> int:
        return len(list(takewhile(lambda c: who in c and (c[who] in PRIMES) == of_primes, cards)))

    turn, present = round.turn, [p for p in seats.players if p.id not in round.away]
    primes = {who: card for who, card in turn.cards.items() if card in PRIMES}
    if max(count.amounts) == round.number("max-seconds"):
        yield remark("maximum", rare=True)
    if len(primes) == len(present) >= _A_CROWD:
        yield remark("all-primes", rare=True)
    for player in present:
        drinks = player.id in count.who
        if drinks and (n := run(player.id, flips, of_primes=True)) >= _RUN_OF_PRIMES:
            yield remark("prime-run", name=player, n=n)
        if not drinks and (n := run(player.id, flips, of_primes=False)) >= _RUN_WITH_NONE:
            yield remark("lucky-run", name=player, n=n)
        was_lucky = run(player.id, flips[1:], of_primes=False) >= _RUN_WITH_NONE
        if drinks and player.id in primes and was_lucky:
            yield remark("luck-ran-out", name=player)
    if set(count.who) == set(primes):  # the cards alone decided it
        yield from _as_the_cards_fell(seats, primes, turn.total)
    if round.turns == round.last_turn // 2:
        yield remark("half-way")


def _as_the_cards_fell(seats: Seats, primes: Mapping[int, str], total: int) -> Iterator[Remark]:
    if len(primes) > 1 and len(set(primes.values())) == 1:
        yield remark("matching", names=seats.each(primes))
    if total <= _TINY_SUM:
        yield remark("tiny-sum")
    elif total >= _LARGE_SUM:
        yield remark("large-sum")
    elif len(primes) == 1:
        yield remark("solo", name=seats.each(primes)[0])
