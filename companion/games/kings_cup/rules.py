"""The rules of Kings Cup, K1 to K7, and their lines in the record. Players are their ids."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.core import deck, grammar
from companion.core.action import Event, GameIsOver, NotBeforeTheNextDeal, Refusal
from companion.core.rules import EventsOf, Mode, Rules, Step, Verb
from companion.core.seats import Seats, after
from companion.core.text import fold, visible
from companion.core.words import Text, tell, term
from companion.games.kings_cup import meanings
from companion.games.kings_cup.meanings import LONGEST_WORDS, USUAL, Meaning, Variant

MODE = "kings-cup"
CUPS = 4
SIPS = ("sip", "rule-broken", "mates-sip")
"""The kinds of event in which each of `who` takes so many drinks."""
_MOST_RULES = 12
"""More than a table can remember. An older one drops off the list, and can still be broken."""


@dataclass(frozen=True, slots=True)
class Game:
    variant: Variant
    order: tuple[int, ...]
    dealer: int
    turn: int | None
    """None once the game is over."""
    drawn: tuple[str, ...] = ()
    picker: int | None = None
    """Who drew the latest card, for as long as it wants a pick."""
    mates: Mapping[int, int] = field(default_factory=dict)
    roles: Mapping[str, int] = field(default_factory=dict)
    """The holder of each, by its card's rank."""
    rules: tuple[str, ...] = ()

    @property
    def latest(self) -> Meaning:
        return self.variant.cards[self.drawn[-1]]

    @property
    def cups(self) -> int:
        return sum(self.variant.cards[rank].effect == "cup" for rank in self.drawn)


@dataclass(frozen=True, slots=True)
class KingsCup:
    coming: Variant = USUAL
    """The meanings for the next game to start."""
    game: Game | None = None
    """The game in hand, which may be over."""

    @property
    def in_hand(self) -> Game:
        if self.game is None:
            raise Refusal("no-kings-cup")
        return self.game

    @property
    def playing(self) -> Game:
        if self.in_hand.turn is None:
            raise GameIsOver("kings-cup-over")
        return self.in_hand


def _draw(state: KingsCup, step: Step, rank: str) -> KingsCup:
    game = state.playing
    drawer, card = game.turn, game.variant.cards[rank]
    assert drawer is not None
    *others, _ = round_the_table = after(game.order, drawer)
    game = replace(game, drawn=(*game.drawn, rank), turn=others[0], picker=None)
    if game.drawn.count(rank) > deck.OF_A_RANK:
        step.warn("too-many-of-a-rank", cards=term(f"ranks-{rank}"))
    step.happen("drew", [drawer], [len(game.drawn)], note=f"{rank} {card.title}")
    match card.effect:
        case "drawer":
            _sip(step, [drawer], card)
        case "neighbours":
            _sip(step, [others[0], others[-1]], card)
        case "others":
            _sip(step, others, card)
        case "everyone":
            _sip(step, round_the_table, card)
        case "pick" | "mate":
            game = replace(game, picker=drawer)
        case "role":
            step.happen("role-taken", [drawer], note=card.title)
            game = replace(game, roles={**game.roles, rank: drawer})
        case "rule":
            step.happen("rule-wanted", [drawer])
        case "cup":
            step.happen("cup-taken" if game.cups == CUPS else "cup-added", [drawer], [game.cups])
    if game.cups == CUPS or len(game.drawn) == deck.DECK:
        game = _over(game, step)
    return replace(state, game=game)


def _sip(step: Step, drinkers: Iterable[int], card: Meaning) -> None:
    step.happen("sip", sorted(set(drinkers), key=step.seats.ids.index), [card.drinks])


def _pick(state: KingsCup, step: Step, name: str) -> KingsCup:
    game, who = state.in_hand, step.seats.seated(name).id
    if game.picker is None:
        raise Refusal("no-pick-wanted")
    if game.latest.effect == "pick":
        _sip(step, [who], game.latest)
    elif who == game.picker:
        raise Refusal("not-yourself")
    else:
        step.happen("mated", [who], by=game.picker)
        game = replace(game, mates={**game.mates, game.picker: who})
    return replace(state, game=replace(game, picker=None))


def _decree(state: KingsCup, step: Step, text: str) -> KingsCup:
    game = state.playing
    if not visible(text):
        raise Refusal("blank")
    step.happen("rule-made", note=text)
    others = (rule for rule in game.rules if fold(rule) != fold(text))
    return replace(state, game=replace(game, rules=(*others, text)[-_MOST_RULES:]))


def _broke(state: KingsCup, step: Step, name: str) -> KingsCup:
    """A rule that was only spoken counts too, so none need be on the list."""
    game = state.playing
    step.happen("rule-broken", [step.seats.seated(name).id], [1])
    return replace(state, game=game)


def _end(state: KingsCup, step: Step) -> KingsCup:
    return replace(state, game=replace(_over(state.playing, step), picker=None))


def _over(game: Game, step: Step) -> Game:
    step.happen("cards-over", amounts=[len(game.drawn)])
    return replace(game, turn=None)


def _meaning(
    state: KingsCup, step: Step, rank: str, effect: str, drinks: str, words: str = ""
) -> KingsCup:
    card = state.coming.meaning(rank, effect, int(drinks), words)
    step.happen("meaning", amounts=[card.drinks], note=f"{rank} {effect} {card.words}")
    return replace(state, coming=replace(state.coming, cards={**state.coming.cards, rank: card}))


def _variant(state: KingsCup, step: Step, name: str = "") -> KingsCup:
    step.happen("variant" if name else "usual-meanings", note=name)
    return replace(state, coming=replace(USUAL, name=name))


def _dealt(variant: Variant, step: Step, dealer: int) -> Game:
    order = step.seats.ids
    dealer = dealer if dealer in order else step.seats.dealer
    first = after(order, dealer)[0]
    step.happen("spread", [first], by=dealer, note=variant.name)
    return Game(variant, order, dealer, first)


class _Rules(Rules[KingsCup]):
    initial = KingsCup()
    modes = (Mode(MODE, range(2, 11)),)
    tallied = ("role-taken",)
    drinks = SIPS
    finishes = ("cup-taken",)
    verbs = (
        Verb("draw CARD", (deck.card,), _draw),
        Verb("pick NAME", (grammar.name,), _pick),
        Verb('decree "TEXT"', (grammar.text("rule", LONGEST_WORDS),), _decree),
        Verb("broke NAME", (grammar.name,), _broke),
        Verb("end", (), _end),
        Verb('meaning CARD EFFECT [N] ["WORDS"]', meanings.FIELDS, _meaning),
        Verb('variant ["NAME"]', (grammar.optional(meanings.read_name),), _variant),
    )

    def start(self, state: KingsCup, step: Step, mode: str) -> KingsCup:
        return replace(state, game=_dealt(state.coming, step, step.seats.dealer))

    def stop(self, state: KingsCup, step: Step) -> KingsCup:
        if state.game and state.game.turn is not None:
            step.happen("abandoned")
        return replace(state, game=None)

    def after(self, state: KingsCup, step: Step) -> None:
        """K3, which holds for a drink that is given down Asshole's ladder too."""
        if (game := state.game) is None:
            return
        kinds = ("sip",) if game.turn is None else ("sip", "rule-broken", "drink")
        for event in [event for event in step.events if event.kind in kinds]:
            chain = list(event.who)
            for who in chain:
                chain += {game.mates.get(who, who)}.difference(chain)
            if mates := chain[len(event.who) :]:
                step.happen("mates-sip", mates, event.amounts)

    def joined(self, state: KingsCup, step: Step, who: int) -> KingsCup:
        game = state.game
        if game is None or game.turn is None:
            return state
        if game.drawn:
            raise NotBeforeTheNextDeal("join-between-games")
        again = replace(_dealt(game.variant, step, game.dealer), rules=game.rules)
        return replace(state, game=again)

    def reseated(self, state: KingsCup, step: Step) -> KingsCup:
        return replace(state, game=state.game and replace(state.game, order=step.seats.ids))

    def left(self, state: KingsCup, step: Step, who: int) -> KingsCup:
        if (game := state.game) is None:
            return state
        alone = len(step.seats.ids) < 2
        game = replace(
            game,
            order=step.seats.ids,
            turn=after(game.order, who)[0] if game.turn == who else game.turn,
            picker=None if game.picker == who or alone else game.picker,
            mates=dict(pair for pair in game.mates.items() if who not in pair),
            roles={rank: holder for rank, holder in game.roles.items() if holder != who},
        )
        return replace(state, game=_over(game, step) if alone and game.turn is not None else game)

    def results(self, state: KingsCup, seats: Seats, events: EventsOf) -> dict[str, object]:
        turn = state.game.turn if state.game else None
        return {"turn": None if turn is None else seats.player(turn).name}

    def describe(self, event: Event, seats: Seats) -> Text | None:
        if event.kind not in ("drew", "meaning"):
            return None
        rank, _, words = event.note.partition(" ")
        card = term(f"rank-{rank}")
        if event.kind == "drew":
            return tell("drew", names=seats.each(event.who), card=card, title=words)
        effect, _, words = words.partition(" ")
        what = term(f"effect-{effect}", n=event.amounts[0])
        return tell("meaning", card=card, words=words, what=what)

    def standing(self, state: KingsCup, seats: Seats) -> Iterator[Text]:
        if state.game and state.game.turn is not None:
            yield tell("to-draw", name=seats.player(state.game.turn), n=len(state.game.drawn))


RULES = _Rules()
