"""How a player's name sounds: hearing it, and respelling it from their phone."""

from dataclasses import dataclass
from functools import partial

from companion.base.words import Player, say
from companion.engine.grammar import LONGEST_NAME
from companion.live.commands import LiveCommand
from companion.live.table import LiveTable
from companion.phones.own_seat import has_no_name
from companion.phones.views import Button, Control, Field, Group, page


@dataclass(frozen=True, slots=True)
class SayName(LiveCommand):
    """Say this player's name, after taking up a new `sound` for it or forgetting the old."""

    me: Player
    sound: str | None = None
    forget: bool = False


def say_name(table: LiveTable, command: SayName) -> None:
    names, announcer = table.settings.spoken_names, table.announcer
    if command.forget:
        names.forget(command.me)
    elif command.sound is not None:
        names.respell(command.me, command.sound, table.night.table)
    announcer.afterwards(say("name-sounds", name=command.me))


def sound_controls(table: LiveTable, me: Player) -> Group:
    """A seat's colour cannot be respelt, since somebody else will have it another night."""
    sound = table.settings.spoken_names.of(me)
    label = page("sound-label-is", sound=sound) if sound else page("sound-label")
    controls: list[Control] = [Button("hear", page("sound-hear"), SayName(me), stays=True)]
    if not has_no_name(me):
        field = Field("sound", label, partial(SayName, me), page("save"), LONGEST_NAME, stays=True)
        controls.insert(0, field)
    if sound:
        forget = SayName(me, forget=True)
        controls.append(Button("forget", page("sound-forget"), forget, stays=True))
    return Group("sound", (), tuple(controls), columns=2 if sound else 1, place="more")
