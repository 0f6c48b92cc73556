"""What the box remembers of one phone, so that no tap counts twice or late."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from companion.base.words import Text
from companion.engine.action import Refusal
from companion.live.commands import Command
from companion.phones.views import Button, Control, Field, Moment, PhoneView, Shares, Words

_TAPS_REMEMBERED = 64


@dataclass(frozen=True, slots=True)
class Tap:
    """A control, and what the page showed when it was tapped."""

    group: str
    control: str
    moment: Moment
    ticket: str
    taps: int
    value: object = None
    news: tuple[object, ...] = ()
    """The moment of the news that was in view."""

    @staticmethod
    def read(message: Mapping[str, object]) -> Tap | None:
        match message:
            case {
                "tap": [str(group), str(control)],
                "moment": list(moment),
                "ticket": str(ticket),
                "taps": int(taps),
            }:
                value, news = message.get("value"), message.get("news")
                in_view = tuple(news) if isinstance(news, list) else ()
                return Tap(group, control, tuple(moment), ticket, taps, value, in_view)
        return None


class Phone:
    """One phone that has its page open."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.joining: str | None = None
        """The name that it has put down for the next deal."""
        self.question: tuple[Text, Command] | None = None
        """What a command would wipe out, while the player is asked whether they mean it."""
        self.slide: int | None = None
        """Where it has got to in the tour."""
        self.host_page = ""
        self.host_picks: tuple[int, ...] = ()
        """The players who have been tapped on that page so far."""
        self.taps = 0
        self.notice: Words = ""
        self.notices = 0
        self._done: deque[tuple[str, int, str, str]] = deque(maxlen=_TAPS_REMEMBERED)
        self.renew()

    def renew(self) -> None:
        """Void every tap that is on its way."""
        self.ticket = secrets.token_hex(4)

    def tell(self, notice: Text) -> None:
        self.notice = notice
        self.notices += 1

    def repeats(self, tap: Tap) -> bool:
        return _mark(tap) in self._done

    def command_for(self, tap: Tap, view: PhoneView) -> Command:
        """What the tap asks for, if the view still offers it. Raises `Refusal`."""
        offered = (
            control
            for group in view.groups
            if (group.name, group.moment) == (tap.group, tap.moment)
            for control in group.controls
            if control.name == tap.control
        )
        control = next(offered, None)
        # One from before those that are remembered could be a repeat.
        recent = 0 <= self.taps - tap.taps < _TAPS_REMEMBERED
        if control is None or tap.ticket != self.ticket or not recent:
            raise Refusal("moved-on")
        return _command(control, tap.value)

    def taken(self, tap: Tap) -> None:
        self._done.append(_mark(tap))
        self.taps += 1
        self.notice = ""


def _mark(tap: Tap) -> tuple[str, int, str, str]:
    return tap.ticket, tap.taps, tap.group, tap.control


def _command(control: Control, value: object) -> Command:
    if isinstance(control, Button):
        return control.command
    if isinstance(control, Field) and isinstance(value, str):
        return control.command(value)
    if isinstance(control, Shares) and isinstance(value, dict):
        return control.command(_shares(control, value))
    raise Refusal("not-understood")


def _shares(control: Shares, given: dict[object, object]) -> dict[int, int]:
    takers = {str(taker.player.id): taker.player.id for taker in control.takers}
    shares = {}
    for who, share in given.items():
        if not (isinstance(who, str) and who in takers and type(share) is int and share > 0):
            raise Refusal("not-understood")
        shares[takers[who]] = share
    if not 0 < sum(shares.values()) <= control.total:
        raise Refusal("out-of-range", least=1, most=control.total)
    return shares
