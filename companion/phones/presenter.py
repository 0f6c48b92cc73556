"""What a game must provide to be played on phones and shown on a TV."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from companion.base.words import Player, Text
from companion.engine.action import Action, Refusal
from companion.engine.record_line import read_back
from companion.engine.table import Table
from companion.keypad.host import Host
from companion.keypad.panel import Panel
from companion.keypad.screens.verdict import Verdict
from companion.phones.views import Board, Button, Group, Hand, Roll, Words, page

H = TypeVar("H", bound=Host[Any])

_BUZZ_SECONDS = 0.3


class Presenter(ABC, Generic[H]):
    """Reads the game's host and its screens, so that phones and keys see one game.

    It is replaced at every undo, and so whatever it has noted for itself is dropped. A verdict and
    a count look the same in every game, and are laid over its views.
    """

    host_type: type[H]
    private: ClassVar[tuple[str, ...]] = ()
    """The kinds of line that are one player's own business, and never go to the network."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel

    @property
    def host(self) -> H:
        return next(host for host in self.panel.hosts if isinstance(host, self.host_type))

    @property
    def table(self) -> Table:
        return self.panel.night.table

    @abstractmethod
    def board(self) -> Board:
        """Asked for only while this game is being played, as is `hand`."""

    @abstractmethod
    def hand(self, me: Player) -> Hand: ...

    def standing_offers(self, me: Player) -> Iterable[Group]:
        """What the player can do while another game is being played."""
        return ()

    def rolls(self) -> Iterable[Roll]:
        """Its lists on the scoreboard, whichever game is being played."""
        return ()


def objection(panel: Panel, action: Action) -> Text | None:
    """Why the rules would refuse it, if they would."""
    try:
        panel.night.apply(action)
    except Refusal as refusal:
        return refusal.reason
    return None


def allowed(panel: Panel, action: Action) -> bool:
    return objection(panel, action) is None


def record(panel: Panel, action: Action) -> None:
    """As from the keys. One that is refused does not even cut off a sentence."""
    checked = read_back(action, panel.scribe.book)
    panel.night.apply(checked)
    if not isinstance(panel.table_screen, Verdict):  # silence would start its count
        panel.interrupt()
    panel.record(checked)


def pick(
    players: Iterable[Player],
    choose: Callable[[Player], object],
    note: Callable[[Player], Words] = lambda player: "",
) -> tuple[Button, ...]:
    return tuple(
        Button(str(p.id), page("name", name=p), partial(choose, p), player=p, note=note(p))
        for p in players
    )


def accuse(
    panel: Panel,
    players: Iterable[Player],
    call: Callable[[Player], object],
    called: Collection[int],
) -> tuple[Button, ...]:
    """Several see one offence. So whoever has been `called` is not called again, and keeps their
    place, or the next name would slide under the thumbs that are still on their way.
    """

    def choose(player: Player) -> None:
        if player.id not in called:
            call(player)
            panel.face.outputs.buzz(_BUZZ_SECONDS)

    return pick(players, choose, lambda player: page("called") if player.id in called else "")
