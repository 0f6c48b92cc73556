"""What the table has settled in a turn without a line of the record."""

from collections.abc import Hashable
from dataclasses import dataclass

from companion.core.words import Player, Text
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.state import Round
from companion.live.game import Now
from companion.live.line import Seconds
from companion.live.steps import Mark


@dataclass(frozen=True, slots=True)
class Laid:
    """A card that is down, in a turn that may not have been entered."""

    card: str
    by_phone: bool = False


class Play:
    """The round as it stands, with the marks of its latest turn and the cards of the next."""

    def __init__(self, now: Now) -> None:
        self.now = now
        self.seats = now.seats
        self.state = now.state(RULES)
        self.round: Round = self.state.latest
        self.turn = self.round.turn
        self.moment = (now.night.games_started, self.round.turns)
        """It names the latest turn to have been entered."""
        self.next = (now.night.games_started, self.round.turns + 1)

    @property
    def laid(self) -> dict[int, Laid]:
        """The next turn's cards so far, by player id."""
        cards = ((who, self.now.marks.get((self.next, "card", who))) for who in self.seats.ids)
        return {who: laid for who, laid in cards if isinstance(laid, Laid)}

    @property
    def seconds(self) -> Seconds:
        """What the open turn's count would be as things stand."""
        return self.state.capped(self.turn.owed)

    @property
    def choosing(self) -> bool:
        """Whether the count waits for a split or a token."""
        choice = self.turn.unshared or self.round.spenders
        return bool(choice) and not self.marked("went-on")

    @property
    def could_spend(self) -> tuple[Player, ...]:
        """Those who have yet to answer. When one spends a token, the others are asked again."""
        spenders = self.round.spenders
        return self.seats.each(who for who in spenders if not self.marked("kept", spenders, who))

    @property
    def to_finish(self) -> tuple[Player, ...]:
        return self.seats.each(w for w in self.turn.to_finish if not self.marked("finished", w))

    @property
    def awaited(self) -> tuple[Player, ...]:
        """Whose card the next turn lacks. On the last turn of an uneven deck, some have none."""
        done = self.round.away.union(self.laid)
        return tuple(p for p in self.seats.players if p.id not in done and not self.has_run_out(p))

    def has_run_out(self, player: Player) -> bool:
        return self.round.piles[player.id] <= self.round.turns < self.round.last_turn

    def victims(self, giver: Player) -> list[Player]:
        return [p for p in self.seats.players if p != giver and p.id not in self.round.away]

    def marked(self, *what: Hashable) -> bool:
        return bool(self.now.marks.get((self.moment, *what)))

    def mark(self, name: Text | None, *what: Hashable, value: bool = True) -> Mark:
        return Mark((self.moment, *what), value or None, name)
