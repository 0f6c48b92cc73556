"""The steps of a round, each with the commands that it takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from companion.base.draft import Draft
from companion.base.words import Player, Text, say, show
from companion.engine.action import Refusal, action
from companion.engine.table import Table
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import DEAD, LIVE, PRIMES, RED_EIGHT
from companion.games.ocho_rojo.rules.state import Round
from companion.live.commands import Command, LiveCommand
from companion.live.counts import Seconds, Verdict
from companion.live.phase import Automatic, Phase, Summary
from companion.live.turn import TurnContext

_WARN_HOLDERS_AT = 3
_TIME_TO_CORRECT = 2.0


@dataclass(frozen=True, slots=True)
class LayCard(LiveCommand):
    """A card for this player, or else for the seat under the cursor."""

    card: str
    who: int | None = None


@dataclass(frozen=True, slots=True)
class LiftCard(LiveCommand):
    who: int


@dataclass(frozen=True, slots=True)
class MoveCursor(LiveCommand):
    """Go to this player's seat, and on clockwise from there."""

    who: int


@dataclass(frozen=True, slots=True)
class CorrectCard(LiveCommand):
    """Put the cursor on this seat for one card, taking back the turn if it has been entered."""

    who: int
    lift_last: bool = False
    """The key that asked for this has laid a card, which is taken away again."""


@dataclass(frozen=True, slots=True)
class ReplaceCard(LiveCommand):
    """Another card for this player: in the turn that is being laid, or else in the latest."""

    who: int
    card: str


@dataclass(frozen=True, slots=True)
class EnterTurn(LiveCommand):
    """Record the cards that are laid, with every other seat dead."""


@dataclass(frozen=True, slots=True)
class HandOut(LiveCommand):
    """Shares of a Wild Draw Four, as player ids and seconds. If `final`, the rest is dropped."""

    shares: tuple[tuple[int, int], ...]
    final: bool = False


@dataclass(frozen=True, slots=True)
class KeepToken(LiveCommand):
    who: int


@dataclass(frozen=True, slots=True)
class GoToCount(LiveCommand):
    """Go on, with whatever has not been spent or handed out left as it is."""

    cuts_in = True


@dataclass(frozen=True, slots=True)
class FinishDrink(LiveCommand):
    who: int


@dataclass(slots=True)
class Choices:
    """What the table has settled about the open turn without a line of the record."""

    over: bool = False
    """It has gone on with a token or seconds still in hand."""
    undone: tuple[tuple[int, int], ...] = ()
    """Shares that were just taken back, for the next split to start from."""
    undone_were_even: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Laid:
    """The cards so far. They go by player id, so that they hold when somebody leaves."""

    cards: Mapping[int, str] = field(default_factory=dict)
    passed: frozenset[int] = frozenset()
    """The seats that the cursor has left behind."""
    picked: int | None = None
    """The seat that the cursor was sent to, which it does not pass over for any reason."""
    phoned: frozenset[int] = frozenset()
    """Whose cards came from their phones."""
    keyed: int | None = None
    """Whose card the latest press laid."""

    def with_card(self, who: int, card: str, *, phoned: bool = False) -> Laid:
        cards, passed = {**self.cards, who: card}, self.passed | {who}
        if phoned:
            return Laid(
                cards, passed, None if who == self.picked else self.picked, self.phoned | {who}
            )
        return Laid(cards, passed, None, self.phoned - {who}, keyed=who)


def laid_again(seats: Table, cards: Sequence[str]) -> Draft[Laid]:
    """The presses that would have entered these cards, up to the last that is not dead."""
    laid = Draft(Laid())
    last = max((place for place, card in enumerate(cards, 1) if card in LIVE), default=0)
    for who, card in zip(seats.ids, cards[:last], strict=False):
        laid.set(laid.now.with_card(who, card))
    return laid


def even_shares(seconds: int, picks: Sequence[int]) -> dict[int, int]:
    """The odd seconds go one each to those picked first."""
    each, odd = divmod(seconds, len(picks) or 1)
    return {who: each + (place < odd) for place, who in enumerate(picks)}


class RoundPhase(Phase):
    def __init__(self, table: TurnContext) -> None:
        self._table = table

    @property
    def seats(self) -> Table:
        return self._table.night.table

    @property
    def round(self) -> Round:
        return self._table.night.state(RULES).latest


class Flipping(RoundPhase):
    """The cards of a turn are being laid."""

    def __init__(self, table: TurnContext, laid: Draft[Laid] | None = None) -> None:
        super().__init__(table)
        self.laid = laid or Draft(Laid())
        self._phoned = False
        self._last_keyed: tuple[int, Laid] | None = None
        """Whose card the latest key laid, and how things stood before."""

    @property
    def cards(self) -> Mapping[int, str]:
        return self.laid.now.cards

    @property
    def cursor(self) -> int | None:
        """It passes over empty chairs, and over seats with phones unless every seat has one."""
        laid, ids = self.laid.now, self.seats.ids
        if laid.picked in ids:
            return laid.picked
        present = [who for who in ids if who not in self.round.away]
        keyed = [who for who in present if who not in self._table.phones.taken] or present
        return next((who for who in keyed if who not in laid.passed | laid.phoned), None)

    @property
    def awaited(self) -> tuple[Player, ...]:
        done = self.round.away.union(self.cards)
        return tuple(player for player in self.seats.players if player.id not in done)

    @property
    def doubtful_eights(self) -> tuple[Player, ...]:
        """Whose Red 8s came from the keys, where any 8 is pressed for one."""
        laid = self.laid.now
        keyed = (player for player in self.seats.players if player.id not in laid.phoned)
        return tuple(player for player in keyed if laid.cards.get(player.id) == RED_EIGHT)

    @property
    def total(self) -> int:
        return sum(PRIMES.get(self.cards.get(who, DEAD), 0) for who in self.seats.ids)

    @property
    def automatic(self) -> Automatic | None:
        """With phones, a turn needs no GO once every card is in and has had its grace."""
        if self._phoned and not self.awaited and self.laid.now.picked is None:
            return Automatic(EnterTurn(), _TIME_TO_CORRECT, since=self.laid.now)
        return None

    def announce(self) -> None:
        round, announcer = self.round, self._table.announcer
        to_go = round.last_turn - round.turns
        if not self.introduced and round.tokens and to_go == _WARN_HOLDERS_AT:
            announcer.aside(say("spend-soon", names=self.seats.each(round.tokens), n=to_go))
            announcer.note(show("spend-soon", n=to_go))

    def legal_commands(self, player: Player) -> Iterable[Command]:
        if player.id in self.round.away:
            return []
        cards: list[Command] = [LayCard(card, player.id) for card in (*LIVE, DEAD)]
        is_extra = self.round.turns >= self.round.last_turn
        return [*cards, LiftCard(player.id)] if is_extra and player.id in self.cards else cards

    def handle(self, command: LiveCommand) -> None:
        ids, laid = self.seats.ids, self.laid.now
        match command:
            case LayCard(card, None) if self.cursor is not None:
                self._last_keyed = (self.cursor, laid)
                self.laid.set(laid.with_card(self.cursor, card))
            case LayCard(card, int(who)):
                self._phoned = True
                self.laid.set(laid.with_card(who, card, phoned=True))
                if self.automatic:  # the grace starts in silence
                    self._table.announcer.interrupt()
            case LiftCard(who):
                self.laid.set(self._as_it_was(who, Laid()))
                if not self.cards:
                    self.laid.clear()
            case MoveCursor(who):
                self.laid.set(Laid(laid.cards, frozenset(ids[: ids.index(who)]), who, laid.phoned))
            case CorrectCard():
                self._correct(command)
            case EnterTurn():
                self._table.carry_out(action("flip", *(self.cards.get(who, DEAD) for who in ids)))
            case _:
                super().handle(command)

    def take_back(self) -> bool:
        return self.laid.back()

    def _correct(self, command: CorrectCard) -> None:
        lifted = self._last_keyed if command.lift_last else None
        laid = self._as_it_was(*lifted) if lifted else self.laid.now
        self.laid.set(replace(laid, picked=command.who, keyed=None))
        self._table.announcer.say(say("correct-card", name=self.seats.player(command.who)))

    def _as_it_was(self, who: int, before: Laid) -> Laid:
        """The cards as they are, but for this one seat."""
        laid, seat = self.laid.now, frozenset([who])
        cards = {w: card for w, card in laid.cards.items() if w != who}
        cards |= {who: before.cards[who]} if who in before.cards else {}
        passed = (laid.passed - seat) | (before.passed & seat)
        return Laid(cards, passed, phoned=(laid.phoned - seat) | (before.phoned & seat))


class CardsOut(RoundPhase):
    """O1: the box has predicted the last turn, and the table says whether it has come."""

    def __init__(self, table: TurnContext, flipping: Flipping) -> None:
        super().__init__(table)
        self.flipping = flipping

    def announce(self) -> None:
        if not self.introduced:
            self._table.announcer.aside(say("cards-out"))

    def legal_commands(self, player: Player) -> Iterator[Command]:
        yield from self.flipping.legal_commands(player)
        if player.id == self.seats.dealer:
            yield action("end")

    def handle(self, command: LiveCommand) -> None:
        self.flipping.handle(command)


class ChoicePhase(RoundPhase):
    """The turn's count waits for somebody to choose."""

    def __init__(self, table: TurnContext, choices: Choices) -> None:
        super().__init__(table)
        self._choices = choices

    @property
    def seconds(self) -> Seconds:
        """What the count would be as things stand."""
        return self._table.night.state(RULES).capped(self.round.turn.owed)

    def victims(self, giver: Player) -> tuple[Player, ...]:
        spared = self.round.away | {giver.id}
        return tuple(player for player in self.seats.players if player.id not in spared)

    def handle(self, command: LiveCommand) -> None:
        if not isinstance(command, GoToCount):
            return super().handle(command)
        self._choices.over, self._table.editor.rewound = True, False
        if not self.seconds:
            self._table.carry_out(action("count"))
        return None


class Splitting(ChoicePhase):
    """O6: the drawer of a Wild Draw Four hands out its seconds."""

    def __init__(self, table: TurnContext, choices: Choices) -> None:
        super().__init__(table, choices)
        self.undone, choices.undone = choices.undone, ()
        self.undone_were_even = choices.undone_were_even

    @property
    def drawer(self) -> Player:
        who = self.round.turn.splitter
        assert who is not None
        return self.seats.player(who)

    @property
    def takers(self) -> tuple[Player, ...]:
        return self.victims(self.drawer)

    @property
    def left(self) -> int:
        return self.round.turn.unshared

    def room(self, who: int) -> int:
        """What more they can be given. A player's own maximum is left out, to keep it private."""
        return self.round.number("max-seconds") - self.round.turn.owed.get(who, 0)

    def announce(self) -> None:
        if not self.introduced:
            self._table.announcer.say(say("hand-out", name=self.drawer, n=self.left))

    def legal_commands(self, player: Player) -> Iterable[Command]:
        """Any `HandOut` of up to `left` among the `takers` is legal too."""
        return [GoToCount()] if player == self.drawer else []

    def handle(self, command: LiveCommand) -> None:
        if not isinstance(command, HandOut):
            return super().handle(command)
        for who, share in command.shares:
            self._table.carry_out(action("give", self.seats.player(who), share))
        if command.final and self.left:
            self._table.carry_out(GoToCount())
        return None


class Spending(ChoicePhase):
    """O11: somebody could spend a token. A spent one makes a new phase, so all are asked again."""

    leads_to_a_count = True

    def __init__(self, table: TurnContext, choices: Choices) -> None:
        super().__init__(table, choices)
        self.answered: set[int] = set()

    @property
    def spenders(self) -> tuple[Player, ...]:
        return self.seats.each(self.round.spenders)

    @property
    def awaited(self) -> tuple[Player, ...]:
        return tuple(player for player in self.spenders if player.id not in self.answered)

    @property
    def seconds_to_move(self) -> int:
        return min(self.round.turn.total, self.round.number("max-seconds"))

    def announce(self) -> None:
        """Who drinks is on the screen, and is said once, in the verdict."""
        if not self.introduced:
            self._table.announcer.say(say("could-spend", names=self.spenders))

    def legal_commands(self, player: Player) -> Iterator[Command]:
        if player in self.awaited:
            yield from (action("token", player, victim) for victim in self.victims(player))
            yield KeepToken(player.id)

    def handle(self, command: LiveCommand) -> None:
        if not isinstance(command, KeepToken):
            return super().handle(command)
        self.answered.add(command.who)
        if not self.awaited:
            self._table.carry_out(GoToCount())
        return None


class TurnVerdict(Verdict):
    """The turn's own verdict. The turn stays open until its count starts."""

    def __init__(self, table: TurnContext, choices: Choices, seconds: Seconds) -> None:
        super().__init__(table.counts, seconds, "turn", waits=table.editor.rewound)
        self._table = table
        self._choices = choices

    def flourish(self) -> list[Text]:
        return []

    def start(self) -> None:
        if self._table.night.state(RULES).latest.number("max-seconds") in self.seconds.values():
            self._table.announcer.afterwards(say("maximum"))
        self._table.carry_out(action("count"))
        super().start()

    def take_back(self) -> bool:
        """One press led here, whether it passed over a choice or saved several even shares."""
        choices = self._choices
        if choices.over:
            choices.over = False
            return True
        shares = self._even_split()
        for _ in shares:
            self._table.editor.undo()
        choices.undone, choices.undone_were_even = shares, True
        return bool(shares)

    def _even_split(self) -> tuple[tuple[int, int], ...]:
        """The latest shares, if they are those that an even split comes to."""
        history = self._table.history
        latest = (e for e in reversed(history.entries) if e.action.verb not in history.book.private)
        gives = [e.events[-1] for e in takewhile(lambda e: e.action.verb == "give", latest)][::-1]
        shares = tuple((give.who[0], give.amounts[0]) for give in gives)
        total = self._table.night.state(RULES).latest.turn.total
        even = even_shares(2 * total, [who for who, _ in shares])
        return shares if shares == tuple(even.items()) else ()


class Finishing(RoundPhase):
    """O8 to O10: a drink is being finished. There is no timer, so it takes as long as it takes."""

    def __init__(self, table: TurnContext) -> None:
        super().__init__(table)
        self.answered: set[int] = set()

    @property
    def finishers(self) -> tuple[Player, ...]:
        return self.seats.each(self.round.turn.to_finish)

    @property
    def awaited(self) -> tuple[Player, ...]:
        return tuple(player for player in self.finishers if player.id not in self.answered)

    @property
    def may_take_a_shot(self) -> bool:
        return self._table.night.objection(action("shot", self.finishers[0])) is None

    def announce(self) -> None:
        if not self.introduced:
            self._table.announcer.aside(say("go-when-finished"))

    def legal_commands(self, player: Player) -> Iterator[Command]:
        if player in self.awaited:
            yield FinishDrink(player.id)
            if self.may_take_a_shot:
                yield action("shot", player)

    def handle(self, command: LiveCommand) -> None:
        if not isinstance(command, FinishDrink):
            raise Refusal("moved-on")
        self.answered.add(command.who)
        if not self.awaited:
            self._table.carry_out(action("finished"))


class RoundOver(Summary):
    def __init__(self, table: TurnContext) -> None:
        super().__init__(table.loop.now())
        self._table = table

    @property
    def dealer(self) -> Player:
        seats = self._table.night.table
        return seats.player(seats.dealer)

    def announce(self) -> None:
        if not self.introduced:
            night = self._table.night
            self._table.announcer.aside(night.objection(night.another_game) or say("round-over"))

    def legal_commands(self, player: Player) -> Iterator[Command]:
        night = self._table.night
        if player.id == night.table.dealer and not self._table.night.objection(night.another_game):
            yield night.another_game
