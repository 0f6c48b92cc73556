"""Why a verdict of Ocho Rojo is what it is."""

from collections.abc import Iterable, Iterator, Sequence

from companion.base.pictures import Icon, Picture, Tokens
from companion.base.words import say, term
from companion.engine.action import COUNT, Event
from companion.engine.history import Entry
from companion.engine.table import Table
from companion.games.ocho_rojo.faces import DEAD_FACE, FACES
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.penalties import DELAY, LAZY, LITTLE_BITCH, NTCB
from companion.games.ocho_rojo.rules.state import OchoRojo, Round, Turn
from companion.live.counts import Seconds, by_length
from companion.live.lesson import Explanation, Slide, caption, plain_slide, teach

_TURN = "turn"
_MOST_IN_A_SUM = 3
"""More cards than this, with signs between them, would not fit the OLED."""
_NOBODY = plain_slide(teach("nobody-drinks"), pictures=(DEAD_FACE,))


def explain(table: Table, newest_first: Iterator[Entry], count: str | None) -> Explanation | None:
    since: list[Entry] = []
    for entry in newest_first:
        since.insert(0, entry)
        for event in reversed(entry.events):
            if event.kind == COUNT and event.note != _TURN and count in (None, event.note):
                return _penalty(entry, event, table)
        if entry.action.verb == "flip":
            return _turn(table, since)
    return None


def _seconds(count: Event) -> Seconds:
    return dict(zip(count.who, count.amounts, strict=True))


def _who_drinks(table: Table, seconds: Seconds) -> Iterator[Slide]:
    seated = {who: n for who, n in seconds.items() if who in table.ids}
    for place, (n, players) in enumerate(by_length(table, seated).items()):
        verdict = say("drinks-too" if place else "drinks", names=players, n=n)
        yield Slide((verdict,), caption("names", names=players), (Icon.CUP, str(n)), players)


def _penalty(entry: Entry, count: Event, table: Table) -> Explanation:
    """The seconds in the reason are the house's, so a player's own limit is never named."""
    round, kind = entry.night.state(RULES).latest, count.note
    rule = {LAZY: "lazy", DELAY: "delay", LITTLE_BITCH: "extra", NTCB: "extra"}.get(kind)
    n = round.number(f"{rule or 'leftover-token'}-seconds")
    reason = teach(kind, what=term(f"count-{kind}"), n=n)
    verdict = tuple(_who_drinks(table, _seconds(count)))
    reasons = (plain_slide(reason, *table.each(count.who)), *_leavers(table, count.who))
    return Explanation(verdict or (_NOBODY,), reasons)


def _leavers(table: Table, among: Iterable[int]) -> Iterator[Slide]:
    if gone := table.each(who for who in among if who not in table.ids):
        yield plain_slide(teach("because-left", names=gone))


def _turn(table: Table, entries: Sequence[Entry]) -> Explanation:
    """From its flip on."""
    games: list[OchoRojo] = [entry.night.state(RULES) for entry in entries]
    while_open = [(e, g) for e, g in zip(entries, games, strict=True) if g.latest.turn.open]
    flipped, settled = games[0].latest, while_open[-1][1]
    events = [event for entry in entries for event in entry.events]
    counted = next((e for e in events if (e.kind, e.note) == (COUNT, _TURN)), None)
    verdict = list(_finishers(table, flipped.turn, shot=games[-1].latest.turn.shot))
    verdict += _who_drinks(table, _seconds(counted)) if counted else _so_far(table, games[-1])
    if (turn := games[-1].latest.turn).unshared and turn.splitter is not None:
        drawer = table.player(turn.splitter)
        verdict.append(plain_slide(teach("hands-out", name=drawer, n=turn.unshared), drawer))
    reasons = [*_red_eights(table, flipped.turn), *_sum(table, flipped)]
    for entry, _ in while_open:
        reasons += filter(None, (_change(table, flipped, event) for event in entry.events))
    most = flipped.number("max-seconds")
    if any(owed > most for owed in settled.latest.turn.owed.values()):
        reasons.append(plain_slide(teach("because-maximum", n=most)))
    turn = flipped.turn
    concerned = {*turn.owed, *turn.finishers, *turn.showing(DRAW_FOUR)}
    concerned.update(*(game.latest.turn.owed for _, game in while_open))
    reasons += _leavers(table, sorted(concerned))
    return Explanation(tuple(verdict or [_NOBODY]), tuple(reasons))


def _so_far(table: Table, game: OchoRojo) -> Iterator[Slide]:
    """While anybody can still move seconds, a player's own limit stays out of sight."""
    round = game.latest
    if not (round.spenders or round.turn.unshared):
        return _who_drinks(table, game.capped(round.turn.owed))
    groups = by_length(table, round.owed_by_the_house).items()
    return (plain_slide(say("owes", names=players, n=n), *players) for n, players in groups)


def _finishers(table: Table, turn: Turn, *, shot: bool) -> Iterator[Slide]:
    if players := table.each(who for who in turn.finishers if who in table.ids):
        verdict = say("shot", names=players) if shot else teach("must-finish", names=players)
        yield Slide((verdict,), verdict, (FACES[RED_EIGHT], Icon.CUP), players)


def _red_eights(table: Table, turn: Turn) -> Iterator[Slide]:
    if drawers := table.each(turn.showing(RED_EIGHT)):
        alone = "-twice" if turn.lone_red_eight is None else ""
        kind = "s" if len(drawers) > 1 else alone
        yield plain_slide(teach(f"because-red-eight{kind}", names=drawers), *drawers)


def _sum(table: Table, round: Round) -> Iterator[Slide]:
    turn = round.turn
    primes = {who: card for who, card in turn.cards.items() if card in PRIMES}
    if not primes:
        yield plain_slide(teach("because-no-prime"))
        return
    numbers = tuple(PRIMES[card] for card in primes.values())
    reason = teach("because-sum" if numbers[1:] else "because-prime", cards=numbers, n=turn.total)
    yield plain_slide(reason, *table.each(primes), pictures=_sum_pictures([*primes.values()]))
    if drawers := table.each(turn.showing(DRAW_FOUR)):
        key = f"draw-fours-{round.house['several-wdf']}" if drawers[1:] else "draw-four"
        yield plain_slide(teach(f"because-{key}", names=drawers, n=2 * turn.total), *drawers)


def _sum_pictures(cards: Sequence[str]) -> tuple[Picture, ...]:
    total = str(sum(PRIMES[card] for card in cards))
    if len(cards) == 1:
        return (FACES[cards[0]],)
    if len(cards) > _MOST_IN_A_SUM:
        return ("=", total)
    return (*[each for card in cards for each in ("+", FACES[card])][1:], "=", total)


def _change(table: Table, round: Round, event: Event) -> Slide | None:
    """What a token, a share, a penalty or a Wild has added to the cards' own verdict."""
    players = table.each(event.who)
    if event.kind in ("token-spent", "share-given") and event.by is not None:
        giver, n = table.player(event.by), event.amounts[0]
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
