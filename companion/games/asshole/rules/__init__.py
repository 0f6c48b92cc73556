"""The rules of Asshole, A1 to A22, and their lines in the record."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import MappingProxyType

from companion.base.words import Text
from companion.engine import grammar
from companion.engine.action import Event
from companion.engine.rules import EventsOf, Mode, Rules, Step, Verb
from companion.engine.table import Table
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

    def results(self, state: Asshole, table: Table, events: EventsOf) -> dict[str, object]:
        drinks: Counter[str] = Counter()
        for event in events("drink", "broke", "forfeit", "social"):
            drinks.update({table.player(who).name: event.amounts[0] for who in event.who})
        turn = state.game.turn if state.game else None
        return {
            "ranks": {table.player(who).name: title for who, title in state.ladder.items()},
            "drinks": dict(drinks),
            "turn": None if turn is None else table.player(turn).name,
        }

    def describe(self, event: Event, table: Table) -> Text | None:
        return telling.describe(event, table)

    def standing(self, state: Asshole, table: Table) -> Iterable[Text]:
        return telling.standing(state, table)


RULES = _Rules()
