"""What a game must provide to be played on phones and shown on a TV."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Generic, TypeAlias, TypeVar

from companion.base import pictures
from companion.base.words import Player, Text
from companion.engine.history import Entry
from companion.engine.table import Table
from companion.live.commands import Accuse, Command
from companion.live.table import LiveTable
from companion.live.turn import TurnModel
from companion.phones.host_page import HostPage
from companion.phones.news import News
from companion.phones.views import (
    Button,
    Card,
    Group,
    PhoneView,
    Scoreboard,
    SideList,
    Stage,
    Words,
    page,
)

T = TypeVar("T", bound=TurnModel[Any])

Legal: TypeAlias = Collection[Command]
"""What the live table says that one player may do."""


class PhoneUI(ABC, Generic[T]):
    """One game's views for the pages. It holds no state, and no rule of play.

    A verdict and a count look the same in every game, and are laid over these views.
    """

    def __init__(self, table: LiveTable, turn: T) -> None:
        self.table = table
        self.turn = turn

    @property
    def seats(self) -> Table:
        return self.table.night.table

    @abstractmethod
    def scoreboard(self) -> Scoreboard:
        """Asked for only while this game is being played, as is `view`."""

    @abstractmethod
    def view(self, me: Player, legal: Legal) -> PhoneView: ...

    def in_other_games(self, me: Player) -> Iterable[Group]:
        """What the player can do while another game is being played."""
        return ()

    def instead_of_counting(self, me: Player) -> Stage | None:
        """For a player who is not drinking in a count, and is not meant to count along either."""
        return None

    def news(self, entry: Entry) -> Iterable[News]:
        """What a line of the record has done to each player, whichever game is being played."""
        return ()

    def host_pages(self) -> Iterable[HostPage]:
        """Its entries in the host's menu, whichever game is being played."""
        return ()

    def side_lists(self) -> Iterable[SideList]:
        """Its lists on the scoreboard, whichever game is being played."""
        return ()

    def card(self, picture: pictures.Card) -> Card:
        """A card of the lesson, as the pages draw it."""
        return Card(picture.face, picture.face, "paper")

    def call_buttons(self, kind: str, legal: Legal, called: Collection[int]) -> tuple[Button, ...]:
        """A button for each player who can be called.

        Whoever has been `called` keeps their place, or the next name would slide under the thumbs
        that are still on their way.
        """
        calls = {player: Accuse(kind, (player.id,)) for player in self.seats.players}
        return player_buttons(
            {player: call for player, call in calls.items() if call in legal},
            lambda player: page("called") if player.id in called else "",
        )


def waiting_for(*players: Player) -> Text:
    """The footnote of a page that has nothing to do until these players have answered."""
    return page("waiting-or-go", names=players)


def player_buttons(
    commands: Mapping[Player, Command], note: Callable[[Player], Words] = lambda player: ""
) -> tuple[Button, ...]:
    return tuple(
        Button(str(player.id), page("name", name=player), command, player=player, note=note(player))
        for player, command in commands.items()
    )
