"""Key scripts for a table of six that hears every sentence out, from play on a virtual box."""

from random import Random

from companion.core.action import action
from companion.core.deck import OF_A_RANK
from companion.core.keys import RANK_KEYS
from companion.core.words import Player
from companion.games.asshole.rules import RULES as ASSHOLE
from companion.games.asshole.rules.cards import RANKS, TWO
from companion.games.ocho_rojo.marks import Play
from tests.rigs.rounds import turns
from tests.rigs.sitting import Sitting
from tools.benchmarks.figures import Unmeasured

PLAYERS = 6
_KEYS = {rank: key.value for key, rank in RANK_KEYS.items()}


class Table:
    """Players who press what their seeded cards call for, and keep the `script` of it."""

    def __init__(self, box: Sitting) -> None:
        self.script: list[str] = []
        self._box, self._chance = box, Random(0)
        self._press("")

    def _press(self, *keys: object) -> None:
        self.script.append(f"{' '.join(map(str, keys))} wait")
        self._box.press(self.script[-1])

    def deal_again(self) -> None:
        self._press("wait:3 go")

    def play_a_round(self) -> None:
        """They spend a token half of the times that they could, and call a Lazy Bitch a round."""
        deck = turns(PLAYERS, self._chance)
        call_from = self._chance.randrange(len(deck))
        for number, cards in enumerate(deck):
            self._press(*cards, "go")
            while (asked := self._box.table.turn.name) in ("split", "token", "finish"):
                self._press(self._answer(asked))
            count = Play(self._box.table.now).turn.latest_count
            idle = [seat for seat, card in enumerate(cards, 1) if card == "0"]
            idle = [seat for seat in idle if seat - 1 not in count]
            if number >= call_from and idle and max(count.values(), default=0) >= 3:
                self._press("dome", self._chance.choice(idle), "go")
                call_from = len(deck)
        self._press("go")

    def _answer(self, asked: str) -> str:
        play, chance = Play(self._box.table.now), self._chance
        if asked == "split":
            takers = play.victims(play.seats.player(play.turn.splitter or 0))
            picked = chance.sample(takers, chance.randint(1, 2))
            return " ".join(str(player.seat) for player in picked) + " go"
        if asked == "token" and chance.random() < 0.5:
            giver, *others = play.seats.each(play.round.spenders)
            return f"token {giver.seat if others else ''} {chance.choice(play.victims(giver)).seat}"
        return "go"

    def play_a_refereed_game(self) -> None:
        """Each plays their lowest cards that will do, and a 2 when nothing else will.

        One pass is GO. For several running, whoever plays next presses their seat button.
        """
        night = self._box.table.night
        deck = [*RANKS] * OF_A_RANK
        self._chance.shuffle(deck)
        sizes = night.state(ASSHOLE).playing.hands
        hands = {who: [deck.pop() for _ in range(size)] for who, size in sizes.items()}
        passed: list[Player] = []
        while game := night.state(ASSHOLE).game:
            assert game.turn is not None
            player, hand, trick = night.seats.player(game.turn), hands[game.turn], game.trick
            lowest, needed = (RANKS.index(trick.rank), trick.size) if trick else (0, 1)
            fit = (rank for rank in RANKS[lowest:] if hand.count(rank) >= needed)
            if (rank := next(fit, TWO if TWO in hand else None)) is None:
                night, passed = night.apply(action("pass", player)).night, [*passed, player]
                continue
            by_button = len(passed) > 1 and player not in passed
            for key in [f"seat{player.seat}"] if by_button else ["go"] * len(passed):
                self._press(key)
            cards = [rank] * (1 if rank == TWO else needed if trick else hand.count(rank))
            typed = [*map(_KEYS.get, cards), "go"]
            self._press(*(typed[:1] if trick or rank == TWO else typed))
            night, passed = night.apply(action("play", player, *cards)).night, []
            if night.state(ASSHOLE) != self._box.table.night.state(ASSHOLE):
                raise Unmeasured(f"The box misread {self.script[-3:]}: {self._box.record[-5:]}")
            for card in cards:
                hand.remove(card)
