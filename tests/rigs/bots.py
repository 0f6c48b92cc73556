"""Seeded bots who play whole nights of refereed Asshole, and check the box after every line."""

from collections import Counter
from random import Random

from companion.core.action import Refusal
from companion.core.history import History
from companion.core.record_line import parse
from companion.games import BOOK
from companion.games.asshole.rules import RULES
from tests.rigs.bots_table import CUSTOMS, Cards, clockwise, random_house

_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gil", "Hal", "Ivy", "Jo")
_GAMES_A_NIGHT = 5
# Every trick takes at least one of at most 108 cards, and nobody passes twice in it.
_MOST_MOVES = 108 * 10


class Disagreement(Exception):
    """Its message ends with the night so far, as a record for `companion referee`."""


def play_night(seed: int) -> Counter[str]:
    """Play five games, and count what came up. The seed runs through every size of table."""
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
        self.seats = list(_NAMES[: 3 + seed % 8])
        self.dealer = self.seats[-1]
        self.ranks: list[str] = []
        self.say(f"players {' '.join(self.seats)}")
        self.drinks: Counter[str] = Counter()
        self.house: dict[str, str] = {}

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
        self.choose_rules()
        self.between_games()
        self.seen[f"games of {len(self.seats)}"] += 1
        cards = self.open()
        for _ in range(_MOST_MOVES):
            if len(self.seats) < 3 or len(cards.holders()) < 2:
                break
            self.compare(cards)
            self.move(cards)
        self.expect("The game in progress", self.history.night.state(RULES).game, None)
        self.drinks += cards.drinks
        self.expect("The drinks", self.history.results()["drinks"], dict(self.drinks))
        self.seen += cards.seen
        finished = len(self.seats) >= 3
        self.ranks = cards.places + cards.holders() if finished else []
        self.seen["games finished" if finished else "games abandoned"] += 1
        ranked = self.history.night.seats.each(self.history.night.state(RULES).ranks)
        self.expect("The ranks", [player.name for player in ranked], self.ranks)
        if finished:
            self.expect("Who has a place", sorted(p.name for p in ranked), sorted(self.seats))

    def choose_rules(self) -> None:
        """A new mix for every game."""
        before, self.house = self.house, random_house(self.chance, len(self.seats))
        for rule, value in self.house.items():
            if value != before.get(rule):
                self.say(f"rule {rule} {value}")

    def between_games(self) -> None:
        most = 10 if self.house["decks"] == "2" else 8
        while len(self.seats) < 3 or (len(self.seats) < most and self.chance.random() < 0.15):
            name = self.chance.choice([name for name in _NAMES if name not in self.seats])
            self.say(f"join {name}")
            self.seats.append(name)
            self.ranks += [name] if self.ranks else []
        if self.chance.random() < 0.2:
            self.dealer = self.chance.choice(self.seats)
            self.say(f"dealer {self.dealer}")

    def open(self) -> Cards:
        self.say("game asshole-refereed")
        customs = {custom for custom in CUSTOMS if self.ranks and self.house[custom] == "on"}
        for custom in self.chance.sample(CUSTOMS, self.chance.choice([0, 0, 1, 2, 4])):
            self.say(f"veto {custom}", legal=bool(self.ranks))
            customs.discard(custom)
        asshole_deals = "asshole-deals" in customs
        round_the_table = clockwise(self.seats, self.ranks[-1] if asshole_deals else self.dealer)
        order = list(self.ranks) if "rank-order" in customs else round_the_table
        cards = Cards(order, self.house)
        deal_order = self.ranks[::-1] if asshole_deals else round_the_table
        cards.deal(deal_order, self.chance, ranked=bool(self.ranks))
        if "trades" in customs:
            cards.trade(self.ranks[0], self.ranks[-1], 2)
            if len(self.ranks) > 3:
                cards.trade(self.ranks[1], self.ranks[-2], 1)
        return cards

    def compare(self, cards: Cards) -> None:
        table, game = self.history.night.seats, self.history.night.state(RULES).game
        self.expect("A game is in progress", game is not None and game.refereed, True)
        assert game
        turn = None if game.turn is None else table.player(game.turn).name
        self.expect("The turn", turn, cards.turn)
        sizes = {table.player(who).name: size for who, size in game.hands.items()}
        self.expect("The hands", sizes, {name: len(cards.hands[name]) for name in cards.holders()})
        self.expect("A warning", self.history.latest.warnings, ())

    def move(self, cards: Cards) -> None:
        """Now and then someone first tries anything at all, in turn or not."""
        luck, due = self.chance.random(), cards.turn or self.chance.choice(cards.holders())
        if luck < 0.003:
            self.leave(self.chance.choice([due, *self.seats]), cards)
            return
        if luck < 0.3:
            name = self.chance.choice([due, self.chance.choice(cards.holders())])
            hand, choices = cards.hands[name], cards.choices(name)
            alike = [choice for choice in choices if cards.top[:1] == choice[-1:]]
            jumble = [self.chance.sample(hand, min(len(hand), 3))]
            attempt = self.chance.choice(self.chance.choice([choices, alike or choices, jumble]))
            self.say(_line(name, attempt), legal=cards.legal(name, attempt))
            if cards.legal(name, attempt):
                cards.play(name, attempt)
                return
        chosen = self.chance.choice([c for c in cards.choices(due) if cards.legal(due, c)])
        self.say(_line(due, chosen))
        cards.play(due, chosen)

    def leave(self, name: str, cards: Cards) -> None:
        self.say(f"leave {name}")
        self.seats.remove(name)
        cards.leave(name)
        if self.dealer == name:
            self.dealer = self.seats[-1]


def _line(name: str, cards: list[str]) -> str:
    return f"play {name} {' '.join(cards)}" if cards else f"pass {name}"
