"""The steps that the table goes through. Each game adds its own to these."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.base.words import Player, say
from companion.engine.action import Refusal
from companion.live.announcer import Announcer
from companion.live.commands import Command, LiveCommand


@dataclass(frozen=True, slots=True)
class Automatic:
    """A command that the box gives by itself, `seconds` after it has fallen quiet."""

    command: Command
    seconds: float = 0.0
    since: object = None
    """The wait starts again whenever this changes."""


class Phase:
    """One step of play. The same object lasts for as long as the table stays in that step."""

    introduced = False
    """Whether `announce` has been called before."""
    leads_to_a_count = False
    """Whether drinkers are waiting or drinking, so that what can be said later is."""

    @property
    def automatic(self) -> Automatic | None:
        return None

    def announce(self) -> None:
        """Say what is wanted. The table has come to this phase, or come back to it."""

    def legal_commands(self, player: Player) -> Iterable[Command]:
        """What this player may do for themself now."""
        return ()

    def handle(self, command: LiveCommand) -> None:
        """Carry the command out, or raise `Refusal`."""
        raise Refusal("moved-on")

    def take_back(self) -> bool:
        """Undo the latest thing that was done in this phase. False if there is none."""
        return False


class ChoosingGame(Phase):
    """The players have sat down, and no game has been started."""

    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer

    def announce(self) -> None:
        self._announcer.say(say("which-game"))


class Summary(Phase):
    """Between two rounds or games."""

    def __init__(self, now: float) -> None:
        self.since = now
        """When the table first came to it."""
