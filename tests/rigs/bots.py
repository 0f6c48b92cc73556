"""Seeded bots who play whole nights of refereed Asshole, and check the box after every line."""

from collections import Counter
from random import Random

from companion.engine.action import Refusal
from companion.engine.history import History
from companion.engine.record_line import parse
from companion.games import BOOK
from companion.games.asshole.rules import RULES
from tests.rigs.bots_table import Cards, clockwise

CUSTOMS = ("asshole-deals", "asshole-sweeps", "trades", "rank-order")
_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gil", "Hal")
_GAMES_A_NIGHT = 5
# Every trick takes at least one of the 52 cards, and nobody passes twice in it.
_MOST_MOVES = 52 * 8


class Disagreement(Exception):
    """Its message ends with the night so far, as a record for `companion referee`."""


def play_night(seed: int) -> Counter[str]:
    """Play five games, and count what came up. The seed runs through every size and house rule."""
    night = _Night(seed)
    for _ in range(_GAMES_A_NIGHT):
        night.play_game()
    return night.seen


class _Night:
    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)
        self.seen: Counter[str] = Counter()
        self.history = History(BOOK)
        self.lines = [f"# seed {seed}"]
        self.seats = list(_NAMES[: 3 + seed % 6])
        self.dealer = self.seats[-1]
        self.ranks: list[str] = []
        self.say(f"players {' '.join(self.seats)}")
        switches = enumerate(("skip-wins-trick", *CUSTOMS))
        self.house = {rule: bool(seed // 6 >> bit & 1) == (bit == 0) for bit, rule in switches}
        for rule, on in self.house.items():
            self.say(f"rule {rule} {'on' if on else 'off'}")

    def expect(self, what: str, box: object, bots: object) -> None:
        if box != bots:
            record = "\n".join(self.lines)
            raise Disagreement(f"{what}: the box has {box}, and the bots {bots}.\n{record}")

    def say(self, line: str, *, legal: bool = True) -> None:
        action = parse(line, BOOK)
        assert action
        try:
            self.history.play(action, len(self.lines))
        except Refusal:
            self.expect(f"{line} is legal", False, legal)
            self.seen["illegal lines refused"] += 1
        else:
            self.lines.append(line)
            self.expect(f"{line} is legal", True, legal)
            self.seen[f"{action.verb} lines"] += 1

    def play_game(self) -> None:
        self.between_games()
        self.seen[f"games of {len(self.seats)}"] += 1
        cards = self.open()
        for _ in range(_MOST_MOVES):
            if len(self.seats) < 3 or len(cards.holders()) < 2:
                break
            self.compare(cards)
            self.move(cards)
        self.expect("The game in progress", self.history.night.state(RULES).game, None)
        finished = len(self.seats) >= 3
        self.ranks = cards.places + cards.holders() if finished else []
        self.seen["games finished" if finished else "games abandoned"] += 1
        ranked = self.history.night.table.each(self.history.night.state(RULES).ranks)
        self.expect("The ranks", [player.name for player in ranked], self.ranks)
        if finished:
            self.expect("Who has a place", sorted(p.name for p in ranked), sorted(self.seats))

    def between_games(self) -> None:
        while len(self.seats) < 3 or (len(self.seats) < 8 and self.chance.random() < 0.15):
            name = self.chance.choice([name for name in _NAMES if name not in self.seats])
            self.say(f"join {name}")
            self.seats.append(name)
            self.ranks += [name] if self.ranks else []
        if self.chance.random() < 0.2:
            self.dealer = self.chance.choice(self.seats)
            self.say(f"dealer {self.dealer}")

    def open(self) -> Cards:
        self.say("game asshole-refereed")
        customs = {custom for custom in CUSTOMS if self.ranks and self.house[custom]}
        for custom in self.chance.sample(CUSTOMS, self.chance.choice([0, 0, 1, 2, 4])):
            self.say(f"veto {custom}", legal=bool(self.ranks))
            customs.discard(custom)
        asshole_deals = "asshole-deals" in customs
        round_the_table = clockwise(self.seats, self.ranks[-1] if asshole_deals else self.dealer)
        order = list(self.ranks) if "rank-order" in customs else round_the_table
        cards = Cards(order, self.house["skip-wins-trick"])
        cards.deal(self.ranks[::-1] if asshole_deals else round_the_table, self.chance)
        if "trades" in customs:
            cards.trade(self.ranks[0], self.ranks[-1], 2)
            if len(self.ranks) > 3:
                cards.trade(self.ranks[1], self.ranks[-2], 1)
        return cards

    def compare(self, cards: Cards) -> None:
        table, game = self.history.night.table, self.history.night.state(RULES).game
        self.expect("A game is in progress", game is not None and game.turn is not None, True)
        assert game
        assert game.turn is not None
        self.expect("The turn", table.player(game.turn).name, cards.turn)
        sizes = {table.player(who).name: size for who, size in game.hands.items()}
        self.expect("The hands", sizes, {name: len(cards.hands[name]) for name in cards.holders()})
        self.expect("A warning", self.history.latest.warnings, ())

    def move(self, cards: Cards) -> None:
        luck = self.chance.random()
        if luck < 0.004:
            self.leave(self.chance.choice([cards.turn, *self.seats]), cards)
            return
        if luck < 0.03:
            other = self.chance.choice([name for name in self.seats if name != cards.turn])
            self.say(f"play {other} 2", legal=False)
        choices = cards.choices()
        attempt = self.chance.choice(choices)
        if luck < 0.2 and not cards.legal(attempt):
            self.say(_line(cards.turn, attempt), legal=False)
        chosen = self.chance.choice([choice for choice in choices if cards.legal(choice)])
        self.say(_line(cards.turn, chosen))
        cards.play(chosen)

    def leave(self, name: str, cards: Cards) -> None:
        self.say(f"leave {name}")
        self.seats.remove(name)
        cards.leave(name)
        if self.dealer == name:
            self.dealer = self.seats[-1]


def _line(name: str, cards: list[str]) -> str:
    return f"play {name} {' '.join(cards)}" if cards else f"pass {name}"
