"""O13 and O14: calls, at the dome and from phones.

The rules judge a Lazy Bitch call by the latest count in the record, which may be a penalty's that
is still to come. So a call is saved ahead of any such count, in one line with the other calls.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from companion.core.action import Refusal, action
from companion.core.keys import Key
from companion.core.words import Player, page, say, show, term
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.penalties import COUNT_ALONG_BY, DISORDERLY, KINDS, LAZY
from companion.live.asks import Ask, Option, Players, Result
from companion.live.game import Now
from companion.live.line import Line
from companion.live.questions import Picks, call
from companion.live.steps import Note, Rewrite, Say

_TCB = "tcb"


def at_the_dome(now: Now, kind: str = LAZY, picks: Picks = (), *, changed: bool = False) -> Ask:
    """WILD steps through the penalties, and TOKEN excuses instead."""

    def make(accused: Picks) -> Result:
        if kind == _TCB:
            return excuse(accused)
        return _lazy(now, accused) if kind == LAZY else action("penalty", kind, *accused)

    def excuse(players: Picks) -> Result:
        return tuple(action("tcb", player) for player in players)

    ask = call(term(kind), now.seats.players, make, picks, partial(at_the_dome, now, kind))
    following = KINDS[(KINDS.index(kind) + 1) % len(KINDS) if kind in KINDS else 0]
    other = partial(at_the_dome, now, picks=picks, changed=True)
    ejects = kind == DISORDERLY
    options = [
        replace(ask.options[0], hold=ejects and bool(picks)),
        Option(page("next-penalty"), partial(other, following), (Key.WILD,), "next", again=True),
        Option(term(_TCB), excuse(picks) or partial(other, _TCB), (Key.TOKEN,)),
    ]
    hint = ("hint-eject" if ejects else "hint-penalty") if picks else "hint-call-who"
    spoken = (say("read", words=term(kind)), *[say("hold-go")] * ejects) if changed else ()
    return replace(ask, options=options, hint=show(hint), spoken=spoken)


def from_a_phone(now: Now, me: Player) -> Iterator[Ask]:
    """Whoever has been called keeps their place, or the next name would slide under a thumb."""
    if suspects := [player for player in _suspects(now) if player != me]:
        round, running = now.state(RULES).latest, now.counts.running
        busy = {*running.seconds, *round.excused, *round.turn.to_finish} if running else {me.id}
        notes = dict.fromkeys(_called(now), page("called"))
        who = Players(suspects, lambda player: _lazy(now, (player,)), notes)
        moment = (now.night.games_started, round.turns)
        prompt = page("call-lazy", what=term(LAZY))
        yield Ask(LAZY, prompt, who, (), moment, "tray" if me.id in busy else "main", buzzes=True)


@lru_cache(maxsize=1)  # once for all the phones
def _suspects(now: Now) -> list[Player]:
    """Who should have counted."""
    if now.state(RULES).latest.turn.open:
        return []
    to_come = _penalty_to_come(now)
    heard = now.lines[now.lines.index(to_come) - 1].entry.night if to_come else now.night
    guilty = {p.id for p in heard.seats.players if not heard.objection(action("penalty", LAZY, p))}
    return [player for player in now.seats.players if player.id in guilty - _just_drank(now)]


def _called(now: Now) -> set[int]:
    """Those whose penalty is running, or still to come."""
    return {who for due in now.counts.due if due.reason == LAZY for who in due.seconds}


def _just_drank(now: Now) -> set[int]:
    """Until a penalty's count reaches three, a call is about the count before it."""
    counts = now.counts
    early = counts.running and counts.running.reason == LAZY and counts.number < COUNT_ALONG_BY
    return set(counts.heard[0].seconds) if early and len(counts.heard) == 2 else set()


def _penalty_to_come(now: Now) -> Line | None:
    return next((due.line for due in now.counts.waiting if due.reason != "turn"), None)


def _lazy(now: Now, called: Picks) -> Result:
    round = now.state(RULES).latest
    if round.turn.open:  # the call would close the turn
        raise Refusal("too-late")
    accused = [player for player in called if player.id not in _called(now)]
    if not accused:
        return Say(say("already-called", names=called)), Note(show("already-called"))
    if drank := [player for player in accused if player.id in _just_drank(now) - round.excused]:
        raise Refusal("was-drinking", name=drank[0])
    if (to_come := _penalty_to_come(now)) is None:
        return action("penalty", LAZY, *accused)
    # Somebody who joined after that penalty cannot be named in a line ahead of it.
    seats = to_come.entry.night.seats
    guilty = {player.id for player in accused if player.id in seats.ids} - round.excused
    others = [player for player in accused if player.id not in guilty]
    rest = (action("penalty", LAZY, *others),) if others else ()
    if not guilty:
        return rest
    merges = to_come.action.words[:1] == (LAZY,)
    guilty.update(*(event.who for event in to_come.entry.events if event.kind == LAZY))
    gathered = action("penalty", LAZY, *(player for player in seats.players if player.id in guilty))
    later = now.lines[now.lines.index(to_come) + merges :]
    return Rewrite(to_come, (gathered, *later), term("line-penalty")), *rest
