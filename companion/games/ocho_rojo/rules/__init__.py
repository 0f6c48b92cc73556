"""The rules of Ocho Rojo, O1 to O16, and their lines in the record."""

from collections.abc import Iterable
from dataclasses import replace

from companion.core import grammar
from companion.core.action import COUNT, Action, Event
from companion.core.rules import EventsOf, Mode, Rules, Step, Verb
from companion.core.seats import Seats
from companion.core.text import keyword
from companion.core.words import Text
from companion.games.ocho_rojo.rules import cards, penalties, rounds, telling, turns
from companion.games.ocho_rojo.rules.state import HOUSE_RULES, OchoRojo

MODE = "ocho-rojo"
LIMITS = range(1, 31)

# `count` is here because it closes the turn itself, and is refused if there is none.
_KEEP_THE_TURN_OPEN = {"token", "give", "shot", "tcb", "leave", "rename", "limit", "count"}
_IMPLY_FINISHED = {"flip", "end", "game"}

_kind = grammar.choice(
    "penalty",
    penalties.KINDS,
    # As one word only: in `penalty lazy Bitch`, only the table knows whether that is a player.
    {kind + "".join(rest): kind for kind, rest in penalties.REST_OF_THE_NAME.items()},
)


def _limit(words: grammar.Words) -> list[str]:
    if words and keyword(words[0]) == "off":
        return [keyword(words.popleft())]
    return grammar.number("A limit that is not off", LIMITS[0], LIMITS[-1])(words)


def _closes_the_turn(action: Action | None) -> bool:
    if action and action.verb == "penalty":
        return action.words[0] in penalties.CLOSE_THE_TURN
    return not action or action.verb not in _KEEP_THE_TURN_OPEN


class _Rules(Rules[OchoRojo]):
    initial = OchoRojo()
    modes = (Mode(MODE, range(2, 11)),)
    house_rules = HOUSE_RULES
    tallied = ("red-eight", "token-spent", penalties.LAZY)
    finishes = ("finished",)
    private = ("limit",)
    verbs = (
        Verb("flip CARD...", (grammar.several(cards.card, 10, "At most 10 cards."),), turns.flip),
        Verb("token GIVER VICTIM", (grammar.name, grammar.name), turns.token),
        Verb("give VICTIM SECONDS", (grammar.name, grammar.number("A share", 1, 999)), turns.give),
        Verb("shot NAME", (grammar.name,), turns.shot),
        Verb("count", (), turns.count),
        Verb("finished", (), turns.finished),
        Verb("penalty KIND NAME...", (_kind, grammar.names), penalties.penalty),
        Verb("tcb NAME", (grammar.name,), penalties.tcb),
        Verb("end", (), rounds.end),
        Verb("away NAME", (grammar.name,), rounds.away),
        Verb("back NAME", (grammar.name,), rounds.back),
        Verb("limit NAME SECONDS", (grammar.name, _limit), rounds.limit),
    )

    def before(self, state: OchoRojo, step: Step, action: Action | None) -> OchoRojo:
        if state.round is None:
            return state
        if _closes_the_turn(action):
            state = turns.close(state, step)
        if action is None or action.verb in _IMPLY_FINISHED:
            state = turns.finish(state, step)
        return state

    def start(self, state: OchoRojo, step: Step, mode: str) -> OchoRojo:
        return rounds.start(state, step)

    def stop(self, state: OchoRojo, step: Step) -> OchoRojo:
        if state.round and not state.round.over:
            step.happen("abandoned")
        return replace(state, round=None)

    def joined(self, state: OchoRojo, step: Step, who: int) -> OchoRojo:
        return rounds.joined(state, step, who) if state.round else state

    def reseated(self, state: OchoRojo, step: Step) -> OchoRojo:
        return rounds.reseated(state, step) if state.round else state

    def left(self, state: OchoRojo, step: Step, who: int) -> OchoRojo:
        return rounds.left(state, step, who) if state.round else state

    def results(self, state: OchoRojo, seats: Seats, events: EventsOf) -> dict[str, object]:
        def names(event: Event) -> list[str]:
            return [player.name for player in seats.each(event.who)]

        tokens = state.round.tokens if state.round else {}
        return {
            "counts": [dict(zip(names(e), e.amounts, strict=True)) for e in events(COUNT)],
            "tokens": {p.name: tokens[p.id] for p in seats.players if p.id in tokens},
        }

    def describe(self, event: Event, seats: Seats) -> Text | None:
        return telling.describe(event, seats)

    def standing(self, state: OchoRojo, seats: Seats) -> Iterable[Text]:
        return telling.standing(state, seats)


RULES = _Rules()
