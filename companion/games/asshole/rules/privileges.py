"""A11 and A12: what rank is for."""

from dataclasses import replace

from companion.core.action import Refusal
from companion.core.rules import Step
from companion.core.text import visible
from companion.games.asshole.rules.state import Asshole

LONGEST_DECREE = 200
# More than a table can remember. An older one drops off the list, and can still be broken.
MOST_DECREES = 12


def drink(state: Asshole, step: Step, giver_name: str, victim_name: str, n: str = "1") -> Asshole:
    giver, victim = step.seats.seated(giver_name), step.seats.seated(victim_name)
    if not state.ranks:
        raise Refusal("no-ranks")
    if state.ranks.index(giver.id) >= state.ranks.index(victim.id):
        raise Refusal("down-the-ladder", giver=giver, victim=victim)
    step.happen("drink", [victim.id], [int(n)], by=giver.id)
    return state


def decree(state: Asshole, step: Step, text: str) -> Asshole:
    if not visible(text):
        raise Refusal("blank")
    step.happen("decree", by=_president(state), note=text)
    return replace(state, decrees=(*_all_but(text, state), text)[-MOST_DECREES:])


def repeal(state: Asshole, step: Step, text: str) -> Asshole:
    president = _president(state)
    others = _all_but(text, state)
    if others == state.decrees:
        raise Refusal("no-such-decree")
    step.happen("repeal", by=president, note=text)
    return replace(state, decrees=others)


def _all_but(text: str, state: Asshole) -> tuple[str, ...]:
    return tuple(other for other in state.decrees if other.casefold() != text.casefold())


def broke(state: Asshole, step: Step, name: str) -> Asshole:
    """A decree that was only spoken counts too, so none need be on the list."""
    who = step.seats.seated(name).id
    _president(state)
    step.happen("broke", [who], [1])
    return state


def _president(state: Asshole) -> int:
    if not state.ranks:
        raise Refusal("no-president")
    return state.ranks[0]
