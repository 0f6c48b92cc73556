"""The call on somebody who has broken a made-up rule, in any game that has `broke`."""

from companion.core.action import action
from companion.core.words import Player, page, say, show
from companion.live.asks import Ask, Players, Result
from companion.live.game import Now
from companion.live.questions import Picks, call
from companion.live.steps import Note, Say

_ONE_BREACH_SECONDS = 5.0


def broken_rule(now: Now, me: Player | None, key: str) -> Ask:
    """Several see one breach. Two calls at the dome are two, since the second saw the first.

    It is worded by `show.who-KEY` at the keys, and by `page.KEY` on a phone.
    """
    recent = (line for line in now.recent(_ONE_BREACH_SECONDS) if me or line.by is not None)
    called = {line.entry.events[0].who[0] for line in recent if line.action.verb == "broke"}

    def make(accused: Picks) -> Result:
        lines = tuple(action("broke", player) for player in accused if player.id not in called)
        return lines or (Say(say("already-called", names=accused)), Note(show("already-called")))

    if me is None:
        return call(show(f"who-{key}"), now.seats.players, make)
    others = [player for player in now.seats.players if player != me]
    who = Players(others, lambda player: make((player,)), dict.fromkeys(called, page("called")))
    return Ask("broke", page(key), who, where="tray", buzzes=True)
