"""The rules of Asshole, A1 to A22, and their lines in the record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType

from companion.core import grammar
from companion.core.action import Action, Event
from companion.core.rules import EventsOf, Mode, Rules, Step, Verb
from companion.core.seats import Seats
from companion.core.words import Text
from companion.games.asshole.rules import cards, games, privileges, telling
from companion.games.asshole.rules.state import CUSTOMS, HOUSE_RULES, PARTY, PLAYERS, Asshole
from companion.games.asshole.rules.telling import title_of

__all__ = ["RANKS_ALONE", "REFEREED", "RULES", "title_of"]

RANKS_ALONE = "asshole"
REFEREED = "asshole-refereed"

_cards = grammar.several(cards.card, 36, "No hand holds more than 36 cards.")
_drinks = grammar.optional(grammar.number("The number of drinks", 1, 10))
_decree = grammar.text("decree", privileges.LONGEST_DECREE)


class _Rules(Rules[Asshole]):
    initial = Asshole()
    modes = (Mode(RANKS_ALONE, PLAYERS), Mode(REFEREED, PLAYERS))
    house_rules = HOUSE_RULES
    presets = MappingProxyType({"party": PARTY})
    tallied = ("president",)
    drinks = ("drink", "broke", "forfeit", "social")
    verbs = (
        Verb("play NAME CARD...", (grammar.name, _cards), games.play),
        Verb("pass NAME", (grammar.name,), games.pass_),
        Verb("out NAME", (grammar.name,), games.out),
        Verb("ranks NAME...", (grammar.names,), games.set_ranks),
        Verb("ranks-only", (), games.ranks_only),
        Verb("veto NAME", (grammar.choice("rule to veto", CUSTOMS),), games.veto),
        Verb("drink GIVER VICTIM [N]", (grammar.name, grammar.name, _drinks), privileges.drink),
        Verb('decree "TEXT"', (_decree,), privileges.decree),
        Verb('repeal "TEXT"', (_decree,), privileges.repeal),
        Verb("broke NAME", (grammar.name,), privileges.broke),
    )

    def check_size(self, mode: Mode, size: int, house: Mapping[str, str]) -> None:
        games.check_size(mode.name, size, house)

    def start(self, state: Asshole, step: Step, mode: str) -> Asshole:
        return games.start(state, step, refereed=mode == REFEREED)

    def before(self, state: Asshole, step: Step, action: Action | None) -> Asshole:
        starts = action.words[0] if action and action.verb == "game" else None
        return state if starts in (None, RANKS_ALONE, REFEREED) else state.settled()

    def stop(self, state: Asshole, step: Step) -> Asshole:
        if state.game:
            step.happen("abandoned")
        return replace(state, game=None, house=step.house)

    def joined(self, state: Asshole, step: Step, who: int) -> Asshole:
        return games.joined(state, step, who)

    def reseated(self, state: Asshole, step: Step) -> Asshole:
        return games.deal_again(state, step)

    def left(self, state: Asshole, step: Step, who: int) -> Asshole:
        return games.left(state, step, who)

    def results(self, state: Asshole, seats: Seats, events: EventsOf) -> dict[str, object]:
        turn = state.game.turn if state.game else None
        return {
            "ranks": {seats.player(who).name: title for who, title in state.ladder.items()},
            "turn": None if turn is None else seats.player(turn).name,
        }

    def describe(self, event: Event, seats: Seats) -> Text | None:
        return telling.describe(event, seats)

    def standing(self, state: Asshole, seats: Seats) -> Iterable[Text]:
        return telling.standing(state, seats)


RULES = _Rules()
