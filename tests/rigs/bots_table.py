"""Asshole as the bots understand it. Nothing here comes from the box, so it is a second opinion."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

LOW_TO_HIGH = ["3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "2"]
CUSTOMS = ("asshole-deals", "asshole-sweeps", "trades", "rank-order")
SWITCHES = (
    *CUSTOMS,
    *("skip-wins-trick", "pass-drinks", "skip-drinks", "twos-wild"),
    *("bigger-sets", "four-clears", "socials"),
)


def random_house(chance: Random, players: int) -> dict[str, str]:
    """Any mix of the house rules under which this many can play."""
    return {rule: chance.choice(["on", "off"]) for rule in SWITCHES} | {
        "first-lead": chance.choice(["dealer-left", "anyone"]),
        "decks": "2" if players > 8 else chance.choice("112"),
        "jokers": chance.choice("001234"),
    }


def clockwise(ring: list[str], last: str) -> list[str]:
    return sorted(ring, key=lambda name: (ring.index(name) - ring.index(last) - 1) % len(ring))


def counts_as(cards: list[str]) -> list[str]:
    """The cards with each joker as a 2, and then each 2 as the lowest card beside it."""
    plain = ["2" if card == "joker" else card for card in cards]
    return [min(plain, key=LOW_TO_HIGH.index) if card == "2" else card for card in plain]


def _strength(card: str) -> int:
    return LOW_TO_HIGH.index(counts_as([card])[0])


@dataclass
class Cards:
    """One game, with real hands and a real pile. No cards at all is a pass."""

    order: list[str]
    house: dict[str, str]
    hands: dict[str, list[str]] = field(default_factory=dict)
    turn: str | None = None
    pile: list[str] = field(default_factory=list)
    top: list[str] = field(default_factory=list)
    owner: str = ""
    passed: set[str] = field(default_factory=set)
    places: list[str] = field(default_factory=list)
    gone: set[str] = field(default_factory=set)
    drinks: Counter[str] = field(default_factory=Counter)
    seen: Counter[str] = field(default_factory=Counter)
    """How often each house rule has come into play."""

    def on(self, rule: str) -> bool:
        return self.house[rule] == "on"

    def deal(self, order: list[str], chance: Random, *, ranked: bool) -> None:
        deck = LOW_TO_HIGH * 4 * int(self.house["decks"]) + ["joker"] * int(self.house["jokers"])
        self.hands = {name: [] for name in order}
        for card, name in zip(chance.sample(deck, len(deck)), cycle(order)):
            self.hands[name].append(card)
        if ranked or self.house["first-lead"] != "anyone":
            self.turn = self.order[0]

    def trade(self, high: str, low: str, n: int) -> None:
        mine, theirs = (sorted(self.hands[name], key=_strength) for name in (high, low))
        self.hands[high], self.hands[low] = mine[n:] + theirs[-n:], theirs[:-n] + mine[:n]

    def holders(self) -> list[str]:
        return [name for name in self.order if self.hands[name]]

    def choices(self, name: str) -> list[list[str]]:
        """Every group that the player could put down, with 2s or without, legal or not."""
        twos = [card for card in self.hands[name] if card in ("2", "joker")]
        held = Counter(card for card in self.hands[name] if card not in twos)
        groups = [[], *([rank] * size for rank in held for size in range(1, held[rank] + 1))]
        return [twos[:n] + group for group in groups for n in range(len(twos) + 1)]

    def legal(self, name: str, cards: list[str]) -> bool:
        if not cards:
            return name == self.turn and bool(self.top)
        group = counts_as(cards)
        filled_out = group[0] != "2" and bool({"2", "joker"} & set(cards))
        if len(set(group)) > 1 or (filled_out and not self.on("twos-wild")):
            return False
        if self._makes_four(name, group):
            return True
        if self.turn not in (name, None):
            return False
        if group[0] == "2" or self._is_social(name, cards):
            return True
        if len(group) > 4 * int(self.house["decks"]):
            return False
        if len(group) == len(self.top):
            return _strength(group[0]) >= _strength(self.top[0])
        return not self.top or (self.on("bigger-sets") and len(group) > len(self.top))

    def _makes_four(self, name: str, group: list[str]) -> bool:
        four = [group[0]] * 4
        exactly = (self.pile + group)[-4:] == four and (self.pile + group)[-5:] != [*four, group[0]]
        return self.on("four-clears") and name != self.owner and len(group) < 4 and exactly

    def _is_social(self, name: str, cards: list[str]) -> bool:
        return self.on("socials") and cards == ["4"] and name == self.turn and bool(self.top)

    def play(self, name: str, cards: list[str]) -> None:
        if not cards:
            self.passed.add(name)
            self.drinks[name] += self.on("pass-drinks")
            self._next(matched=False)
            return
        group, social = counts_as(cards), self._is_social(name, cards)
        self._note(name, cards, social=social)
        for card in cards:
            self.hands[name].remove(card)
        if not self.hands[name]:
            self.places.append(name)
        if group[0] == "4" and self.on("socials"):
            self.drinks.update(set(self.order) - self.gone)
        self.turn = name
        if len(self.holders()) < 2:
            return
        if social:
            self._next(matched=False)
            return
        matched = group == self.top
        self.top, self.owner, self.pile = group, name, self.pile + group
        if group[0] == "2" or (self.on("four-clears") and self.pile[-4:] == [group[0]] * 4):
            self._lead(name)
        else:
            self._next(matched=matched)

    def _note(self, name: str, cards: list[str], *, social: bool) -> None:
        rank = counts_as(cards)[0]
        self.seen["first leads by anyone"] += self.turn is None
        self.seen["completions out of turn"] += self.turn not in (name, None)
        self.seen["socials on other cards"] += social
        self.seen["jokers played"] += cards.count("joker")
        self.seen["groups with wild 2s"] += cards[0] != rank != "2"
        self.seen["bigger sets"] += rank != "2" and 0 < len(self.top) < len(cards)

    def leave(self, name: str) -> None:
        self.hands[name] = []
        self.gone.add(name)
        self.places = [other for other in self.places if other != name]
        if self.turn == name and self.top:
            self._next(matched=False)
        elif self.turn == name:
            self._lead(name)

    def _next(self, *, matched: bool) -> None:
        ring = clockwise(self.order, self.turn)
        if self.on("skip-wins-trick"):
            ring = ring[: ring.index(self.owner)]
        rivals = [name for name in ring if self.hands[name] and name not in self.passed]
        rivals = [name for name in rivals if name != self.owner]
        if matched and len(rivals) > (0 if self.on("skip-wins-trick") else 1):
            self.drinks[rivals.pop(0)] += self.on("skip-drinks")
        if rivals:
            self.turn = rivals[0]
        else:
            self._lead(self.owner)

    def _lead(self, winner: str) -> None:
        self.top, self.pile, self.passed, self.owner = [], [], set(), ""
        self.turn = next(n for n in [winner, *clockwise(self.order, winner)] if self.hands[n])
