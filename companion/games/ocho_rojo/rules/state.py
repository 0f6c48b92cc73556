"""The state of Ocho Rojo. Players are their ids, and every mapping is in seat order."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.core.action import COUNT, Refusal
from companion.core.house import HouseRule
from companion.core.rules import Step
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES

TOKENS = 6

HOUSE_RULES = (
    HouseRule("max-seconds", "30", range(5, 31)),
    HouseRule("several-wdf", "each", ("each", "split")),
    HouseRule("shot-option", "on"),
    HouseRule("deck-size", "108", range(20, 225)),
    HouseRule("lazy-seconds", "5", range(31)),
    HouseRule("extra-seconds", "5", range(31)),
    HouseRule("delay-seconds", "15", range(31)),
    HouseRule("leftover-token-seconds", "15", range(31)),
)


@dataclass(frozen=True)
class Turn:
    """Everything since the latest flip."""

    cards: Mapping[int, str] = field(default_factory=dict)
    open: bool = False
    owed: Mapping[int, int] = field(default_factory=dict)
    """Seconds for the turn's count, before the maximum."""
    movable: tuple[int, ...] = ()
    """Who still owes for their own prime, which is all that a token can move."""
    splitter: int | None = None
    unshared: int = 0
    finishers: tuple[int, ...] = ()
    finished: bool = False
    lone_red_eight: int | None = None
    """The drawer under O8, who may take a shot and is due a token."""
    shot: bool = False
    drank: Mapping[int, int] = field(default_factory=dict)
    """Each player's seconds in the latest count that they drank in."""
    latest_count: Mapping[int, int] = field(default_factory=dict)
    excused: frozenset[int] = frozenset()

    @property
    def total(self) -> int:
        """X: the sum of the primes."""
        return sum([PRIMES[card] for card in self.cards.values() if card in PRIMES])

    @property
    def has_draw_four(self) -> bool:
        return DRAW_FOUR in self.cards.values()

    @property
    def to_finish(self) -> tuple[int, ...]:
        return () if self.finished else self.finishers

    def showing(self, card: str) -> tuple[int, ...]:
        return tuple([who for who, shown in self.cards.items() if shown == card])

    def owing(self, who: int, seconds: int) -> Turn:
        """With these seconds on top of what the player owes."""
        return replace(self, owed={**self.owed, who: self.owed.get(who, 0) + seconds})


@dataclass(frozen=True)
class Round:
    house: Mapping[str, str]
    """The house rules as they stood at the deal."""
    piles: Mapping[int, int]
    """How many cards each player was dealt."""
    dealer: int
    turns: int = 0
    turn: Turn = Turn()
    tokens: Mapping[int, int] = field(default_factory=dict)
    """Only those who hold any."""
    seen: Mapping[str, int] = field(default_factory=dict)
    over: bool = False
    away: frozenset[int] = frozenset()

    def number(self, rule: str) -> int:
        return int(self.house[rule])

    @property
    def last_turn(self) -> int:
        """O1: when the cards should run out."""
        return max(self.piles.values(), default=0)

    @property
    def in_the_centre(self) -> int:
        return TOKENS - sum(self.tokens.values())

    @property
    def excused(self) -> frozenset[int]:
        """O14 and O16: those whom a call costs nothing."""
        return self.turn.excused | self.away

    @property
    def spenders(self) -> tuple[int, ...]:
        """Who could spend a token now."""
        return tuple(who for who in self.turn.movable if who in self.tokens)

    @property
    def owed_by_the_house(self) -> dict[int, int]:
        """The turn's seconds under the house's maximum alone, which gives no own limit away."""
        most = self.number("max-seconds")
        return {who: min(seconds, most) for who, seconds in self.turn.owed.items() if seconds}


@dataclass(frozen=True)
class OchoRojo:
    round: Round | None = None
    """The round in play, or just over. None once another game has started."""
    limits: Mapping[int, int] = field(default_factory=dict)
    """Players' own maximums, which last all night."""
    rounds: int = 0

    @property
    def latest(self) -> Round:
        """The round, even if it is over."""
        if self.round is None:
            raise Refusal("no-round")
        return self.round

    @property
    def playing(self) -> Round:
        if self.latest.over:
            raise Refusal("round-over")
        return self.latest

    def with_round(self, round: Round) -> OchoRojo:
        return replace(self, round=round)

    def with_turn(self, turn: Turn) -> OchoRojo:
        return replace(self, round=replace(self.latest, turn=turn))

    def maximum(self, who: int) -> int:
        most = self.latest.number("max-seconds")
        return min(most, self.limits.get(who, most))

    def capped(self, seconds: Mapping[int, int]) -> dict[int, int]:
        """O4: the maximum is applied last, to each player's sum, and the excess is lost."""
        drinkers = filter(seconds.get, self.latest.piles)
        most, limits = self.latest.number("max-seconds"), self.limits
        return {who: min(seconds[who], most, limits.get(who, most)) for who in drinkers}

    def counted(self, step: Step, seconds: Mapping[int, int], reason: str) -> OchoRojo:
        """Run a count, unless nobody would drink in it."""
        count = self.capped(seconds)
        if not count:
            return self
        step.happen(COUNT, count, count.values(), note=reason)
        turn = self.latest.turn
        return self.with_turn(replace(turn, drank={**turn.drank, **count}, latest_count=count))
