"""Ocho Rojo at the keys: a screen for each phase, the dome's call and the menu's entries."""

from dataclasses import dataclass, replace
from typing import Generic

from companion.base.draft import Draft, T
from companion.base.keys import Key
from companion.base.pictures import Card, CardStyle, Tokens
from companion.base.words import Player, Text, Value, say, show, term
from companion.engine.action import action
from companion.games.ocho_rojo.faces import DEAD_FACE, FACES
from companion.games.ocho_rojo.phases import (
    CardsOut,
    CorrectCard,
    EnterTurn,
    Finishing,
    Flipping,
    GoToCount,
    HandOut,
    LayCard,
    MoveCursor,
    Spending,
    Splitting,
    even_shares,
)
from companion.games.ocho_rojo.rules import LIMITS, MODE, RULES
from companion.games.ocho_rojo.rules.cards import DEAD, DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.penalties import DISORDERLY, KINDS, LAZY
from companion.games.ocho_rojo.turn import OchoRojoTurn
from companion.keypad.game_ui import KeypadUI, MenuEntry
from companion.keypad.screen import (
    STAY,
    Choice,
    Close,
    NeedsNoGo,
    Open,
    Response,
    Say,
    Screen,
    Show,
    Then,
    stay_if,
    toggled,
)
from companion.keypad.screens.call import END_CALL, CallScreen
from companion.keypad.screens.lists import Number, Pick, page, tally_pages
from companion.keypad.slips import A_MOMENT, A_WHOLE_RUN, A_WHOLE_TURN, Slip
from companion.keypad.view import Cell, Item, View, lights_of, seat_item
from companion.live.commands import Command
from companion.live.phase import Phase
from companion.live.table import LiveTable

_CARD_KEYS = {
    **{Key(prime): prime for prime in PRIMES},
    **dict.fromkeys((Key.ZERO, Key.FOUR, Key.SIX, Key.NINE), DEAD),
    Key.EIGHT: RED_EIGHT,
    Key.WILD: WILD,
    Key.PLUS4: DRAW_FOUR,
}
_MOST_DIGITS = 3
_TCB = "tcb"


class OchoRojoKeypad(KeypadUI[OchoRojoTurn]):
    def screen(self, phase: Phase) -> Screen:
        match phase:
            case Flipping():
                return FlipScreen(self.table, phase)
            case CardsOut():
                return CardsOutScreen(self.table, phase)
            case Splitting():
                return SplitScreen(self.table, phase)
            case Spending():
                return TokenScreen(self.table, phase)
            case Finishing():
                return FinishScreen(self.table, phase)
        return RoundOverScreen(self.table)

    def call(self) -> Screen:
        return PenaltyScreen(self.table, LAZY)

    def is_for_the_next_turn(self, key: Key) -> bool:
        return key in _CARD_KEYS or key.button is not None

    def correction(self, held: Key, laid_a_card: bool) -> Command | None:
        player = self.table.night.table.at(held.seat)
        return CorrectCard(player.id, laid_a_card and held in _CARD_KEYS) if player else None

    def menu(self) -> list[MenuEntry]:
        def who_is_excused() -> Response:
            return Open(Pick(self.table, show("who-tcb"), _excuse))

        return [
            MenuEntry(Key.TOKEN, self._away_or_back()),
            MenuEntry(Key.ONE, Choice(show("menu-end-round"), lambda: (Close(), action("end")))),
            MenuEntry(Key.THREE, Choice(show("menu-tcb"), who_is_excused)),
        ]

    def player_choices(self) -> list[Choice]:
        """Nothing is said at any step of a player's own limit, so that nobody else need know."""

        def ask(player: Player) -> Response:
            def choose(seconds: int) -> Response:
                return Close(), action("limit", player, seconds or "off")

            current: Value = self.turn.state.limits.get(player.id) or term("value-off")
            title, allowed = show("limit-for", name=player), range(LIMITS[-1] + 1)
            return Open(Number(self.table, title, current, allowed, choose, show("limit-detail")))

        return [Choice(show("limit"), lambda: Open(Pick(self.table, show("who-limit"), ask)))]

    def moving_choices(self) -> list[Choice]:
        return [self._away_or_back()]

    def _away_or_back(self) -> Choice:
        def step(player: Player) -> Response:
            return Close(), self.turn.away_or_back(player)

        return Choice(show("away-or-back"), lambda: Open(Pick(self.table, show("who-away"), step)))

    def standings(self) -> list[View]:
        seats, round = self.table.night.table, self.turn.state.round
        pages = tally_pages(self.table, RULES.tallied)
        if round and round.tokens:
            held = (
                Item("", seats.player(who), n, picture=Tokens(n)) for who, n in round.tokens.items()
            )
            pages.insert(0, page(show("tokens-held"), items=held))
        return pages


def _excuse(*players: Player) -> Response:
    return NeedsNoGo(), END_CALL, *(action("tcb", player) for player in players)


class FlipScreen(Screen):
    help = say("help-flip")
    takes_cards = True

    def __init__(self, table: LiveTable, flipping: Flipping) -> None:
        super().__init__(table)
        self._flipping = flipping

    def view(self) -> View:
        flipping, round = self._flipping, self._flipping.round
        cursor, turn = flipping.cursor, round.turns + 1
        cells = tuple(
            Cell(
                p,
                self._face(p.id),
                round.tokens.get(p.id, 0),
                marked=p.id == cursor,
                away=p.id in round.away,
            )
            for p in self.seats.players
        )
        extra = turn > round.last_turn
        return View(
            self._hint(),
            show("extra-turn") if extra else show("turn", n=turn, of=round.last_turn),
            corner=show("sum", n=flipping.total) if flipping.total else "",
            cells=cells,
            lights=lights_of(cell.player for cell in cells if cell.marked),
        )

    def press(self, key: Key) -> Response | None:
        if key is Key.GO:
            return EnterTurn()
        if key in _CARD_KEYS and self._flipping.cursor is not None:
            asking = Say(say("red-eight-sure")) if key is Key.EIGHT else STAY
            return LayCard(_CARD_KEYS[key]), asking
        player = self.seats.at(key.button)
        return MoveCursor(player.id) if player else None

    def advice(self) -> Text:
        if self._flipping.cursor is not None:
            return self.help
        return say("help-flip-phones" if self._flipping.awaited else "help-flip-full")

    def _face(self, who: int) -> Card | None:
        card = self._flipping.cards.get(who)
        return None if card is None else FACES.get(card, DEAD_FACE)

    def _hint(self) -> Text:
        flipping = self._flipping
        if eights := flipping.doubtful_eights:
            if flipping.laid.now.keyed in [player.id for player in eights]:
                return show("hint-red-eight")
            return show("hint-red-eight-seat", n=eights[0].seat % 10)
        if flipping.cursor is None and not flipping.awaited:
            return show("hint-flip-full")
        return show("hint-flip" if flipping.cards else "hint-flip-blank")


class CardsOutScreen(FlipScreen):
    """GO ends the round, and any key of a flip starts another turn."""

    help = say("help-cards-out")

    def __init__(self, table: LiveTable, cards_out: CardsOut) -> None:
        super().__init__(table, cards_out.flipping)

    def view(self) -> View:
        return View(
            show("hint-cards-out"),
            big=show("cards-out"),
            lines=(show("cards-left"),),
            pictures=(Card("?", CardStyle.SPECIAL),),
        )

    def press(self, key: Key) -> Response | None:
        return action("end") if key is Key.GO else super().press(key)


class ChoiceScreen(Screen, Generic[T]):
    """A choice of players that is built up a press at a time."""

    picks_players = True
    stale_keys = A_WHOLE_RUN

    def __init__(self, table: LiveTable, blank: T) -> None:
        super().__init__(table)
        self._draft = Draft(blank)

    @property
    def half_made(self) -> bool:
        return not self._draft.blank

    def lapse(self) -> Response:
        self._draft.clear()
        return STAY

    def back(self) -> Response | None:
        return stay_if(self._draft.back())


@dataclass(frozen=True, slots=True)
class _Shares:
    picks: tuple[int, ...] = ()
    exact: bool = False
    digits: str = ""
    asked: bool = False
    """Whether to drop the seconds."""


class SplitScreen(ChoiceScreen[_Shares]):
    """Picks for even shares, or after +4, a pick and its seconds for each exact share."""

    help = say("help-split")

    def __init__(self, table: LiveTable, split: Splitting) -> None:
        super().__init__(table, _Shares())
        self._split = split
        for who, seconds in split.undone:
            if split.undone_were_even:
                self._pick(self.seats.player(who))
                continue
            if not self._exact:
                self._draft.set(_Shares(exact=True))
            for length in range(len(str(seconds)) + 1):
                self._draft.set(_Shares((who,), True, str(seconds)[:length]))

    @property
    def _exact(self) -> bool:
        return self._draft.now.exact or self._split.left < 2 * self._split.round.turn.total

    @property
    def _pending(self) -> dict[int, int]:
        draft = self._draft.now
        if self._exact:
            return dict.fromkeys(draft.picks, int(draft.digits or 0))
        return even_shares(self._split.left, draft.picks)

    def view(self) -> View:
        split, pending = self._split, self._pending
        if self._draft.now.asked:
            lines = (show("drop-detail"),)
            return View(show("hint-drop"), big=show("drop", n=split.left), lines=lines)
        owed = {p: split.round.turn.owed.get(p.id, 0) + pending.get(p.id, 0) for p in split.takers}
        wasted = sum(max(0, pending.get(p.id, 0) - split.room(p.id)) for p in owed)
        left = max(0, split.left - sum(pending.values()))
        return View(
            self._hint(),
            show("left-short", n=left) if wasted else show("left", name=split.drawer, n=left),
            corner=show("wasted", n=wasted) if wasted else "",
            items=tuple(seat_item(p, n or "", marked=p.id in pending) for p, n in owed.items()),
            lights=lights_of(self.seats.each(pending) or [split.drawer]),
        )

    def press(self, key: Key) -> Response | None:
        draft = self._draft.now
        if key is Key.GO:
            return self._go()
        if key is Key.PLUS4 and not self._exact:
            self._draft.set(_Shares(exact=True))
        elif self._exact and draft.picks and key.digit is not None:
            if len(draft.digits) == _MOST_DIGITS:
                return None
            self._draft.set(replace(draft, digits=draft.digits + key))
        elif player := self.picked(key):
            self._pick(player)
        else:
            return None
        return STAY

    def slip_after(self, key: Key) -> Slip | None:
        """In an exact share, the digit that follows a pick is its seconds."""
        return None if self._exact else super().slip_after(key)

    def advice(self) -> Text:
        return say("help-exact") if self._exact and self._draft.now.picks else self.help

    def _hint(self) -> Text:
        picked = bool(self._draft.now.picks)
        if self._exact:
            return show("hint-exact-seconds" if picked else "hint-exact-pick")
        return show("hint-split-picked" if picked else "hint-split")

    def _pick(self, player: Player) -> None:
        self.table.check(action("give", player, 1))  # the rules know who cannot be given a share
        picks = (player.id,) if self._exact else toggled(self._draft.now.picks, player.id)
        self._draft.set(_Shares(picks, self._exact))

    def _go(self) -> Response | None:
        draft, pending, left = self._draft.now, self._pending, self._split.left
        if shares := tuple((who, share) for who, share in pending.items() if share):
            self._draft.set(replace(draft, digits=""))  # as a refusal should leave it
            return HandOut(shares), Then(self._handed_out)
        if pending:
            return None
        if self._exact or draft.asked:
            return Say(say("dropped", n=left), aside=True), GoToCount()
        self._draft.set(_Shares(asked=True))
        return Say(say("drop", n=left))

    def _handed_out(self) -> Response:
        self._draft.clear()
        return STAY


@dataclass(frozen=True, slots=True)
class _Spend:
    begun: bool = False
    giver: Player | None = None


class TokenScreen(ChoiceScreen[_Spend]):
    """TOKEN, the giver unless only one could be, and the victim."""

    help = say("help-tokens")

    def __init__(self, table: LiveTable, spending: Spending) -> None:
        super().__init__(table, _Spend())
        self._spending = spending

    def view(self) -> View:
        draft, spending = self._draft.now, self._spending
        players, total = spending.spenders, spending.seconds_to_move
        if not draft.begun:
            big, lines = show("seconds", n=total), (show("could-spend", names=players),)
            return View(
                show("hint-tokens"),
                show("token"),
                big=big,
                lines=lines,
                pictures=(Tokens(),),
                lights=lights_of(players),
            )
        title = show("whose-token")
        if draft.giver:
            title, players = show("token-to", n=total), spending.victims(draft.giver)
        owed = spending.round.owed_by_the_house
        items = tuple(seat_item(player, owed.get(player.id, "")) for player in players)
        return View(
            show("hint-pick"), title, pictures=(Tokens(),), items=items, lights=lights_of(players)
        )

    def press(self, key: Key) -> Response | None:
        draft, player, spenders = self._draft.now, self.picked(key), self._spending.spenders
        if key is Key.GO:
            self._draft.clear()
            return GoToCount()
        if key is Key.TOKEN and not draft.begun:
            lone = spenders[0] if len(spenders) == 1 else None
            self._draft.set(_Spend(True, lone))
            return Say(say("token-to" if lone else "whose-token"))
        if not (draft.begun and player):
            return None
        if draft.giver:
            return action("token", self.seats.player(draft.giver.id), player)
        if player not in spenders:  # the rules know why not
            self.table.check(action("token", player, spenders[0]))
        self._draft.set(_Spend(True, player))
        return Say(say("token-to"))

    def advice(self) -> Text:
        draft = self._draft.now
        return say("token-to" if draft.giver else "whose-token") if draft.begun else self.help


class FinishScreen(Screen):
    help = say("help-finish")

    def __init__(self, table: LiveTable, finishing: Finishing) -> None:
        super().__init__(table)
        self._finishing = finishing

    def view(self) -> View:
        players = self._finishing.finishers
        return View(
            show("hint-finish-or-shot" if self._finishing.may_take_a_shot else "hint-finish"),
            show("finish", names=players),
            big=show("red-eight"),
            lines=(players,),
            pictures=(Card("8"),),
            lights=lights_of(players),
        )

    def slip_after(self, key: Key) -> Slip | None:
        """The next turn is being tapped in, so a 0 is a dead card and no shot."""
        early = key in _CARD_KEYS and key is not Key.ZERO
        return Slip(frozenset(_CARD_KEYS), 2 * A_MOMENT, A_WHOLE_TURN) if early else None

    def press(self, key: Key) -> Response | None:
        if key is Key.ZERO:
            return action("shot", self._finishing.finishers[0])
        return action("finished") if key is Key.GO else None


class RoundOverScreen(Screen):
    help = say("help-summary")

    def view(self) -> View:
        state = self.table.night.state(RULES)
        lines = (show("round-summary", round=state.rounds, n=state.latest.turns),)
        return View(show("hint-next-round"), term(MODE), big=show("round-over"), lines=lines)

    def press(self, key: Key) -> Response | None:
        return self.table.night.another_game if key is Key.GO else None


class PenaltyScreen(CallScreen):
    """O13 and O14. WILD steps through the penalties, and TOKEN excuses instead."""

    _armed = False
    """GO is down for an ejection, which is made only if it stays down."""

    def title(self) -> Text:
        return term(self.charge.now.kind)

    def hint(self) -> Text:
        if not self.accused:
            return show("hint-call-who")
        return show("hint-eject" if self.charge.now.kind == DISORDERLY else "hint-penalty")

    def press(self, key: Key) -> Response | None:
        self._armed, kind = False, self.charge.now.kind
        if key is Key.WILD:
            following = KINDS.index(kind) + 1 if kind in KINDS else 0
            return self._change(KINDS[following % len(KINDS)])
        if key is Key.TOKEN:
            return _excuse(*self.accused) if self.accused else self._change(_TCB)
        return super().press(key)

    def make(self) -> Response:
        if self.charge.now.kind == _TCB:
            return END_CALL, *(action("tcb", player) for player in self.accused)
        self._armed = self.charge.now.kind == DISORDERLY
        return Show() if self._armed else super().make()

    def held(self, key: Key) -> Response:
        return super().make() if key is Key.GO and self._armed and self.accused else STAY

    def _change(self, kind: str) -> Response:
        self.charge.set(replace(self.charge.now, kind=kind))
        return Say(say("read", words=term(kind))), Say(
            say("hold-go")
        ) if kind == DISORDERLY else STAY
