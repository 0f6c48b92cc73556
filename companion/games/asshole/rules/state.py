"""The state of Asshole. Players are their ids."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.core.action import Refusal
from companion.core.deck import DECK, OF_A_RANK
from companion.core.house import HouseRule
from companion.core.seats import after, deal

PLAYERS = range(3, 9)
PLAYERS_WITH_TWO_DECKS = range(3, 11)
CUSTOMS = ("asshole-deals", "asshole-sweeps", "trades", "rank-order")
"""A13: what a President may veto."""

HOUSE_RULES = (
    HouseRule("skip-wins-trick", "off"),
    *(HouseRule(name, "on") for name in CUSTOMS),
    HouseRule("pass-drinks", "off"),
    HouseRule("skip-drinks", "off"),
    HouseRule("socials", "off"),
    HouseRule("four-clears", "off"),
    HouseRule("bigger-sets", "off"),
    HouseRule("twos-wild", "off"),
    HouseRule("first-lead", "dealer-left", ("dealer-left", "anyone")),
    HouseRule("decks", "1", range(1, 3)),
    HouseRule("jokers", "0", range(5)),
)
PARTY = dict.fromkeys(("pass-drinks", "skip-drinks", "socials", "four-clears"), "on")

_BETWEEN = ("Secretary", "Treasurer", "Business Manager", "Citizen", "Citizen", "Citizen")


def table_sizes(*houses: Mapping[str, str]) -> range:
    """A17: how many may play, if any of these sets of house rules has its way."""
    return PLAYERS_WITH_TWO_DECKS if any(h.get("decks") == "2" for h in houses) else PLAYERS


def titles(size: int) -> tuple[str, ...]:
    """A9, from the top down."""
    if size not in PLAYERS_WITH_TWO_DECKS:
        return ()
    bottom = ("Vice Asshole", "Asshole") if size >= 4 else ("Asshole",)
    return ("President", "Vice President", *_BETWEEN[: size - 2 - len(bottom)], *bottom)


@dataclass(frozen=True, slots=True)
class Opening:
    """A1 and A13: how a game starts, from the table as it was at the deal."""

    seats: tuple[int, ...]
    ranks: tuple[int, ...]
    usual_dealer: int
    customs: frozenset[str]
    """Those in force: none without ranks, and less the vetoed ones."""
    cards: int = DECK
    anyone_leads: bool = False
    """A16: whoever holds the agreed card leads."""

    @property
    def dealer(self) -> int:
        return self.ranks[-1] if "asshole-deals" in self.customs else self.usual_dealer

    @property
    def deal_order(self) -> tuple[int, ...]:
        return self.ranks[::-1] if "asshole-deals" in self.customs else self._from_dealers_left

    @property
    def play_order(self) -> tuple[int, ...]:
        return self.ranks if "rank-order" in self.customs else self._from_dealers_left

    @property
    def hands(self) -> dict[int, int]:
        return deal(self.cards, self.deal_order)

    @property
    def sweeper(self) -> int | None:
        return self.ranks[-1] if "asshole-sweeps" in self.customs else None

    @property
    def trades(self) -> tuple[tuple[int, int, int], ...]:
        """Who may take from whom, and how many cards."""
        if "trades" not in self.customs:
            return ()
        both = ((self.ranks[0], self.ranks[-1], 2), (self.ranks[1], self.ranks[-2], 1))
        return both if len(self.ranks) >= 4 else both[:1]

    @property
    def _from_dealers_left(self) -> tuple[int, ...]:
        return after(self.seats, self.dealer)


@dataclass(frozen=True, slots=True)
class Trick:
    """The cards on top, whose they are, and who has passed."""

    player: int
    rank: str
    size: int
    run: int
    """A20: how many cards of this rank lie on top, from one play or several running."""
    passed: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Game:
    opening: Opening
    house: Mapping[str, str]
    """The house rules as they stood at the first deal."""
    hands: Mapping[int, int]
    """Only the players who still have cards. The sizes mean something only while refereed."""
    refereed: bool
    turn: int | None
    """None when the plays are not refereed, and before A16's lead."""
    trick: Trick | None = None
    places: tuple[int, ...] = ()
    seen: Mapping[str, int] = field(default_factory=dict)
    under_way: bool = False
    """A card has been played or somebody is out, so it is too late for a veto."""
    vetoed: frozenset[str] = frozenset()

    def is_on(self, rule: str) -> bool:
        return self.house[rule] == "on"

    @property
    def largest_group(self) -> int:
        """A2 and A17. It is also how many cards of each rank were dealt."""
        return OF_A_RANK * int(self.house["decks"])

    @property
    def completion(self) -> tuple[str, int] | None:
        """A20: the rank and the number of the cards that would make four."""
        if self.trick is None or not self.is_on("four-clears"):
            return None
        return self.trick.rank, OF_A_RANK - self.trick.run

    def may_complete(self, who: int) -> bool:
        """A20: anyone but the owner of the top cards may, in turn or not, even after a pass."""
        if self.trick is None or self.completion is None:
            return False
        return who != self.trick.player and self.hands.get(who, 0) > 0

    def next_with_cards(self, who: int) -> int:
        return next(other for other in after(self.opening.play_order, who) if other in self.hands)


@dataclass(frozen=True, slots=True)
class Asshole:
    game: Game | None = None
    """The game in progress."""
    ranks: tuple[int, ...] = ()
    """From President down."""
    decrees: tuple[str, ...] = ()
    house: Mapping[str, str] = field(default_factory=dict)
    """The house rules as they stood when the latest game of any kind started."""
    result: tuple[int, ...] = ()
    """A22: the places of the latest finished game, for as long as the ladder rests on them."""
    lapsed: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The decrees of each President who has fallen since then, which a mended ladder restores."""

    @property
    def playing(self) -> Game:
        if self.game is None:
            raise Refusal("no-game")
        return self.game

    @property
    def ladder(self) -> dict[int, str]:
        return dict(zip(self.ranks, titles(len(self.ranks)), strict=True))

    def with_game(self, game: Game | None) -> Asshole:
        return replace(self, game=game)

    def with_ranks(self, ranks: tuple[int, ...]) -> Asshole:
        """Decrees go with their President."""
        if ranks[:1] == self.ranks[:1]:
            return replace(self, ranks=ranks)
        lapsed = {**self.lapsed, self.ranks[0]: self.decrees} if self.ranks else self.lapsed
        return replace(self, ranks=ranks, decrees=(), lapsed=lapsed)

    def settled(self) -> Asshole:
        """A22: ranks that are set from here on are new ones, and mend nothing."""
        return replace(self, result=(), lapsed={})
