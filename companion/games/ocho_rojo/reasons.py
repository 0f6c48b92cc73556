"""Why a verdict of Ocho Rojo is what it is."""

from collections.abc import Iterable, Iterator, Sequence

from companion.core.action import COUNT, Event
from companion.core.history import Entry
from companion.core.pictures import Icon, Picture, Tokens
from companion.core.seats import Seats
from companion.core.words import say, term
from companion.games.ocho_rojo.faces import DEAD_FACE, FACES
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.penalties import DELAY, LAZY, LITTLE_BITCH, NTCB
from companion.games.ocho_rojo.rules.state import OchoRojo, Round, Turn
from companion.live.counts import briefly, by_length
from companion.live.lesson import Explanation, Slide, caption, plain_slide, teach
from companion.live.line import Seconds

_TURN = "turn"
_MOST_IN_A_SUM = 3
"""More cards than this, with signs between them, would not fit the OLED."""
_NOBODY = plain_slide(teach("nobody-drinks"), pictures=(DEAD_FACE,))


def explain(seats: Seats, newest_first: Iterator[Entry], count: str | None) -> Explanation | None:
    since: list[Entry] = []
    for entry in newest_first:
        since.insert(0, entry)
        for event in reversed(entry.events):
            if event.kind == COUNT and event.note != _TURN and count in (None, event.note):
                return _penalty(entry, event, seats)
        if entry.action.verb == "flip":
            return _turn(seats, since)
    return None


def _seconds(count: Event) -> Seconds:
    return dict(zip(count.who, count.amounts, strict=True))


def _who_drinks(seats: Seats, seconds: Seconds) -> Iterator[Slide]:
    seated = {who: n for who, n in seconds.items() if who in seats.ids}
    for n, players in by_length(seats, seated).items():
        verdict = say("drinks", names=briefly(seats, players), n=n)
        yield Slide((verdict,), caption("names", names=players), (Icon.CUP, str(n)), players)


def _penalty(entry: Entry, count: Event, seats: Seats) -> Explanation:
    """The seconds in the reason are the house's, so a player's own limit is never named."""
    round, kind = entry.night.state(RULES).latest, count.note
    rule = {LAZY: "lazy", DELAY: "delay", LITTLE_BITCH: "extra", NTCB: "extra"}.get(kind)
    n = round.number(f"{rule or 'leftover-token'}-seconds")
    reason = teach(kind, what=term(f"count-{kind}"), n=n)
    verdict = tuple(_who_drinks(seats, _seconds(count)))
    reasons = (plain_slide(reason, *seats.each(count.who)), *_leavers(seats, count.who))
    return Explanation(verdict or (_NOBODY,), reasons)


def _leavers(seats: Seats, among: Iterable[int]) -> Iterator[Slide]:
    if gone := seats.each(who for who in among if who not in seats.ids):
        yield plain_slide(teach("because-left", names=gone))


def _turn(seats: Seats, entries: Sequence[Entry]) -> Explanation:
    """From its flip on."""
    games: list[OchoRojo] = [entry.night.state(RULES) for entry in entries]
    while_open = [(e, g) for e, g in zip(entries, games, strict=True) if g.latest.turn.open]
    flipped, settled = games[0].latest, while_open[-1][1]
    events = [event for entry in entries for event in entry.events]
    counted = next((e for e in events if (e.kind, e.note) == (COUNT, _TURN)), None)
    verdict = list(_finishers(seats, flipped.turn, shot=games[-1].latest.turn.shot))
    verdict += _who_drinks(seats, _seconds(counted)) if counted else _so_far(seats, games[-1])
    if (turn := games[-1].latest.turn).unshared and turn.splitter is not None:
        drawer = seats.player(turn.splitter)
        verdict.append(plain_slide(teach("hands-out", name=drawer, n=turn.unshared), drawer))
    reasons = [*_red_eights(seats, flipped.turn), *_sum(seats, flipped)]
    for entry, _ in while_open:
        reasons += filter(None, (_change(seats, flipped, event) for event in entry.events))
    most = flipped.number("max-seconds")
    if any(owed > most for owed in settled.latest.turn.owed.values()):
        reasons.append(plain_slide(teach("because-maximum", n=most)))
    turn = flipped.turn
    concerned = {*turn.owed, *turn.finishers, *turn.showing(DRAW_FOUR)}
    concerned.update(*(game.latest.turn.owed for _, game in while_open))
    reasons += _leavers(seats, sorted(concerned))
    return Explanation(tuple(verdict or [_NOBODY]), tuple(reasons))


def _so_far(seats: Seats, game: OchoRojo) -> Iterator[Slide]:
    """While anybody can still move seconds, a player's own limit stays out of sight."""
    round = game.latest
    if not (round.spenders or round.turn.unshared):
        return _who_drinks(seats, game.capped(round.turn.owed))
    groups = by_length(seats, round.owed_by_the_house).items()
    return (plain_slide(say("owes", names=players, n=n), *players) for n, players in groups)


def _finishers(seats: Seats, turn: Turn, *, shot: bool) -> Iterator[Slide]:
    if players := seats.each(who for who in turn.finishers if who in seats.ids):
        verdict = say("shot", names=players) if shot else teach("must-finish", names=players)
        yield Slide((verdict,), verdict, (FACES[RED_EIGHT], Icon.CUP), players)


def _red_eights(seats: Seats, turn: Turn) -> Iterator[Slide]:
    if drawers := seats.each(turn.showing(RED_EIGHT)):
        alone = "-twice" if turn.lone_red_eight is None else ""
        kind = "s" if len(drawers) > 1 else alone
        yield plain_slide(teach(f"because-red-eight{kind}", names=drawers), *drawers)


def _sum(seats: Seats, round: Round) -> Iterator[Slide]:
    turn = round.turn
    primes = {who: card for who, card in turn.cards.items() if card in PRIMES}
    if not primes:
        yield plain_slide(teach("because-no-prime"))
        return
    numbers = tuple(PRIMES[card] for card in primes.values())
    reason = teach("because-sum" if numbers[1:] else "because-prime", cards=numbers, n=turn.total)
    yield plain_slide(reason, *seats.each(primes), pictures=_sum_pictures([*primes.values()]))
    if drawers := seats.each(turn.showing(DRAW_FOUR)):
        key = f"draw-fours-{round.house['several-wdf']}" if drawers[1:] else "draw-four"
        yield plain_slide(teach(f"because-{key}", names=drawers, n=2 * turn.total), *drawers)


def _sum_pictures(cards: Sequence[str]) -> tuple[Picture, ...]:
    total = str(sum(PRIMES[card] for card in cards))
    if len(cards) == 1:
        return (FACES[cards[0]],)
    if len(cards) > _MOST_IN_A_SUM:
        return ("=", total)
    return (*[each for card in cards for each in ("+", FACES[card])][1:], "=", total)


def _change(seats: Seats, round: Round, event: Event) -> Slide | None:
    """What a token, a share, a penalty or a Wild has added to the cards' own verdict."""
    players = seats.each(event.who)
    if event.kind in ("token-spent", "share-given") and event.by is not None:
        giver, n = seats.player(event.by), event.amounts[0]
        reason = teach(f"because-{event.kind}", giver=giver, victim=players[0], n=n)
        return plain_slide(reason, giver, *players)
    if event.kind in (LITTLE_BITCH, NTCB):
        n = round.number("extra-seconds")
        return plain_slide(
            teach("because-extra", what=term(event.kind), names=players, n=n), *players
        )
    if event.kind == "token-taken" and round.turn.cards[event.who[0]] == WILD:
        reason = teach("because-wild", name=players[0])
        return plain_slide(reason, *players, pictures=(FACES[WILD], "=", Tokens()))
    return None
