"""Asshole as the bots understand it. Nothing here comes from the box, so it is a second opinion."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

LOW_TO_HIGH = ["3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "2"]


def clockwise(ring: list[str], last: str) -> list[str]:
    return sorted(ring, key=lambda name: (ring.index(name) - ring.index(last) - 1) % len(ring))


@dataclass
class Cards:
    """One game, with real hands."""

    order: list[str]
    skip_wins: bool
    hands: dict[str, list[str]] = field(default_factory=dict)
    turn: str = ""
    top: list[str] = field(default_factory=list)
    owner: str = ""
    passed: set[str] = field(default_factory=set)
    places: list[str] = field(default_factory=list)

    def deal(self, order: list[str], chance: Random) -> None:
        self.hands, self.turn = {name: [] for name in order}, self.order[0]
        for card, name in zip(chance.sample(LOW_TO_HIGH * 4, 52), cycle(order)):
            self.hands[name].append(card)

    def trade(self, high: str, low: str, n: int) -> None:
        mine, theirs = (sorted(self.hands[name], key=LOW_TO_HIGH.index) for name in (high, low))
        self.hands[high], self.hands[low] = mine[n:] + theirs[-n:], theirs[:-n] + mine[:n]

    def holders(self) -> list[str]:
        return [name for name in self.order if self.hands[name]]

    def choices(self) -> list[list[str]]:
        """Everything that the player could put down, legal or not. No cards is a pass."""
        held = Counter(self.hands[self.turn])
        return [[], *([rank] * size for rank in held for size in range(1, held[rank] + 1))]

    def legal(self, cards: list[str]) -> bool:
        if not self.top or not cards:
            return bool(self.top or cards)
        high_enough = LOW_TO_HIGH.index(cards[0]) >= LOW_TO_HIGH.index(self.top[0])
        return cards[0] == "2" or (len(cards) == len(self.top) and high_enough)

    def play(self, cards: list[str]) -> None:
        if not cards:
            self.passed.add(self.turn)
            self._next(matched=False)
            return
        for card in cards:
            self.hands[self.turn].remove(card)
        if not self.hands[self.turn]:
            self.places.append(self.turn)
        matched = cards[:1] == self.top[:1]
        self.top, self.owner = cards, self.turn
        if cards[0] == "2":
            self._lead(self.owner)
        else:
            self._next(matched=matched)

    def leave(self, name: str) -> None:
        self.hands[name] = []
        self.places = [other for other in self.places if other != name]
        if self.turn == name and self.top:
            self._next(matched=False)
        elif self.turn == name:
            self._lead(name)

    def _next(self, *, matched: bool) -> None:
        ring = clockwise(self.order, self.turn)
        if self.skip_wins:
            ring = ring[: ring.index(self.owner)]
        rivals = [name for name in ring if self.hands[name] and name not in self.passed]
        rivals = [name for name in rivals if name != self.owner]
        if matched and (self.skip_wins or len(rivals) > 1):
            del rivals[:1]
        if rivals:
            self.turn = rivals[0]
        else:
            self._lead(self.owner)

    def _lead(self, winner: str) -> None:
        self.top, self.passed = [], set()
        self.turn = next(n for n in [winner, *clockwise(self.order, winner)] if self.hands[n])
