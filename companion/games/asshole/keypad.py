"""Asshole at the keys: a screen for each phase, the dome's call, and the menu of ranks."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.base.draft import Draft
from companion.base.keys import Key
from companion.base.pictures import Icon
from companion.base.text import keyword
from companion.base.words import Player, Text, say, show, term
from companion.engine.action import Action, Refusal, action
from companion.engine.table import Table
from companion.games.asshole.commentary import opening_lines
from companion.games.asshole.decrees import STOCK_DECREES, decree_words
from companion.games.asshole.play_screen import PlayScreen
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.state import CUSTOMS, Asshole
from companion.games.asshole.turn import BROKE, MOST_DRINKS, AssholeTurn, GoingOut, Playing, drink
from companion.keypad.game_ui import KeypadUI, MenuEntry
from companion.keypad.screen import (
    STAY,
    Choice,
    Close,
    Open,
    Response,
    Say,
    Screen,
    Then,
    UnlessScripted,
    stay_if,
)
from companion.keypad.screens.call import CallScreen
from companion.keypad.screens.lists import (
    Confirm,
    Menu,
    OrderScreen,
    Pages,
    Pick,
    page,
    tally_pages,
)
from companion.keypad.slips import A_MOMENT, ANY_PICK, Slip
from companion.keypad.view import COLUMNS, ROWS, Item, View, lights_of, seat_item
from companion.live.phase import Phase
from companion.live.table import LiveTable

_LABEL = COLUMNS - 2
_A_RUNG = 1.5
_SET_LADDER = 9
"""Its digit in the menu of ranks."""


class AssholeKeypad(KeypadUI[AssholeTurn]):
    def screen(self, phase: Phase) -> Screen:
        match phase:
            case Playing():
                return PlayScreen(self.table, self.turn, phase)
            case GoingOut():
                return WhoIsOutScreen(self.table, self._give_a_drink)
        return CoronationScreen(self.table, self._give_a_drink)

    def call(self) -> Screen:
        return BrokenDecreeScreen(self.table, BROKE)

    def menu(self) -> list[MenuEntry]:
        table = self.table

        def redeal() -> Response:
            again = _then_close(table.night.another_game)
            return Open(Confirm(table, show("redeal"), show("redeal-detail"), again))

        def ranks() -> Response:
            return Open(Menu(table, "", self._ranks_menu, per_page=9))

        return [
            MenuEntry(Key.ONE, Choice(show("menu-redeal"), redeal)),
            MenuEntry(Key.THREE, Choice(show("menu-drinks"), self._give_a_drink)),
            MenuEntry(
                Key.ZERO, Choice(show("menu-ranks"), ranks), lambda: bool(self.turn.state.ranks)
            ),
        ]

    def moving_choices(self) -> list[Choice]:
        def sit_by_rank() -> Response:
            if line := self.turn.sit_by_rank:
                return _then_close(line)
            raise Refusal("seated-by-rank" if self.turn.state.ranks else "no-ranks")

        return [Choice(show("sit-by-rank"), sit_by_rank)]

    def standings(self) -> list[View]:
        return [*self._ladder_pages(), *tally_pages(self.table, RULES.tallied)]

    def _give_a_drink(self) -> Response:
        """Both picks come before any refusal, or they would land on the game and put people out."""

        def giver_is(giver: Player) -> Response:
            return Open(VictimScreen(self.table, giver, self.turn.below(giver.id)))

        return Open(DrinkScreen(self.table, "who-gives", giver_is, self.turn.state.ranks[:-1]))

    def _ranks_menu(self) -> list[Choice | None]:
        table, state = self.table, self.turn.state
        choices: list[Choice | None] = [
            Choice(show("ladder"), self._ladder),
            Choice(
                show("decrees"),
                lambda: Open(Pages(table, _decree_pages(self._worded(state.decrees)))),
            ),
            Choice(show("decree"), self._decree),
            Choice(show("repeal"), lambda: self._choose_text("repeal", state.decrees)),
            Choice(show("menu-drinks"), self._give_a_drink),
        ]
        if state.game:
            title, *lines = opening_lines(table.night.table, state.game)
            opening = Open(Pages(table, [page(title, lines=lines)]))
            vetoes = Open(Menu(table, show("veto-title"), self._vetoes))
            choices += [
                Choice(show("veto"), lambda: vetoes),
                Choice(show("opening"), lambda: opening),
            ]
        if state.game and state.game.refereed:
            choices.append(Choice(show("ranks-only"), lambda: _then_close(action("ranks-only"))))
        choices += [None] * (_SET_LADDER - 1 - len(choices))
        return [*choices, Choice(show("set-ladder"), self._set_ladder)]

    def _set_ladder(self) -> Response:
        def choose(order: tuple[Player, ...]) -> Response:
            return _then_close(action("ranks", *order))

        return Open(OrderScreen(self.table, show("who-ranks"), choose))

    def _ladder_pages(self) -> list[View]:
        items = _ladder_items(self.table.night.table, self.turn.state)
        return [replace(page(show("ladder"), items=items), pictures=(Icon.CROWN,))] if items else []

    def _ladder(self) -> Response:
        if pages := self._ladder_pages():
            return Open(Pages(self.table, pages))
        raise Refusal("no-ranks")

    def _decree(self) -> Response:
        stock = self.table.announcer.wording.pack.stock(STOCK_DECREES)
        return self._choose_text("decree", [t for t in stock if t not in self.turn.state.decrees])

    def _choose_text(self, verb: str, texts: Sequence[str]) -> Response:
        if not self.turn.state.ranks:
            raise Refusal("no-president")
        choices = [
            Choice(
                words if len(words) <= _LABEL else f"{words[: _LABEL - 1]}…",
                partial(_then_close, action(verb, text)),
            )
            for text, words in zip(texts, self._worded(texts), strict=True)
        ]
        return Open(Menu(self.table, show(verb), lambda: choices))

    def _worded(self, decrees: Sequence[str]) -> list[str]:
        return [self.table.announcer.wording.written(decree_words(text)) for text in decrees]

    def _vetoes(self) -> list[Choice]:
        game = self.turn.state.game
        customs = game.opening.customs if game else frozenset()
        return [
            Choice(
                term(f"rule-{custom}"),
                partial(_then_close, action("veto", custom)),
                term("value-on" if custom in customs else "value-off"),
            )
            for custom in CUSTOMS
        ]


def _then_close(line: Action) -> Response:
    return Close(), line


def _ladder_items(seats: Table, state: Asshole) -> tuple[Item, ...]:
    """Titles are written in full while the ladder fits one column."""
    rungs = [(seats.player(who), title) for who, title in state.ladder.items()]
    if len(rungs) <= ROWS:
        return tuple(Item("", player, title_of(title)) for player, title in rungs)
    return tuple(Item(term(f"short-{keyword(title)}"), player) for player, title in rungs)


def _decree_pages(decrees: Sequence[str]) -> list[View]:
    pages = []
    for number, decree in enumerate(decrees, 1):
        title = show("decree-number", n=number, of=len(decrees))
        lines = textwrap.wrap(decree, COLUMNS)
        pages += [page(title, lines=lines[at : at + ROWS]) for at in range(0, len(lines), ROWS)]
    return pages or [page(show("decrees"), lines=[show("none")])]


class WhoIsOutScreen(Screen):
    help = say("help-who-is-out")
    picks_players = True

    def __init__(self, table: LiveTable, give_a_drink: Callable[[], Response]) -> None:
        super().__init__(table)
        self._give_a_drink = give_a_drink

    def view(self) -> View:
        state, players = self.table.night.state(RULES), self.seats.players
        places = {who: show("place", n=place) for place, who in enumerate(state.playing.places, 1)}
        crown = dict.fromkeys(state.ranks[:1], Icon.CROWN)
        return View(
            show("hint-out-or-drink" if state.ranks else "hint-out"),
            show("who-is-out-next" if places else "who-is-out-first"),
            items=tuple(
                seat_item(p, places.get(p.id, ""), marked=p.id in places, picture=crown.get(p.id))
                for p in players
            ),
            lights=lights_of(self.seats.each(state.playing.hands)),
        )

    def press(self, key: Key) -> Response | None:
        if key is Key.TOKEN:
            return self._give_a_drink()
        player = self.picked(key)
        return action("out", player) if player else None


class CoronationScreen(Screen):
    """The new ladder. The lights walk down it once, and then the President's stays on."""

    help = say("help-summary")

    def __init__(self, table: LiveTable, give_a_drink: Callable[[], Response]) -> None:
        super().__init__(table)
        self._give_a_drink = give_a_drink
        self._rung = 0

    def view(self) -> View:
        state, hint = self.table.night.state(RULES), show("hint-next-game")
        if not state.ranks:
            return View(hint, big=show("game-over"), lines=(show("no-ranks"),))
        lit = state.ranks[self._rung if self._rung < len(state.ranks) else 0]
        return View(
            hint,
            show("hail", name=self.seats.player(state.ranks[0])),
            pictures=(Icon.CROWN,),
            items=_ladder_items(self.seats, state),
            lights=lights_of([self.seats.player(lit)]),
        )

    def shown(self) -> Response:
        return STAY if self.seen else Then(self._step_down, 2 * _A_RUNG)

    def press(self, key: Key) -> Response | None:
        if key is Key.TOKEN:
            return self._give_a_drink()
        return self.table.night.another_game if key is Key.GO else None

    def _step_down(self) -> Response:
        self._rung += 1
        more = self._rung < len(self.table.night.state(RULES).ranks)
        return Then(self._step_down, _A_RUNG) if more else STAY


class DrinkScreen(Pick):
    """A11: who gives a drink, or who gets it."""

    half_made = True

    def __init__(
        self,
        table: LiveTable,
        question: str,
        choose: Callable[[Player], Response],
        among: Sequence[int],
    ) -> None:
        super().__init__(table, show(question), choose, among or None)
        self._question = question

    def shown(self) -> Response:
        return Say(self.reminder())

    def reminder(self) -> Text:
        return say(self._question)


class VictimScreen(DrinkScreen):
    """Who gets the drink. Each TOKEN before the pick adds another."""

    def __init__(self, table: LiveTable, giver: Player, among: Sequence[int]) -> None:
        def give(victim: Player) -> Response:
            return _then_close(drink(self.seats.player(giver.id), victim, self._drinks.now))

        super().__init__(table, "drink-for", give, among)
        self._drinks = Draft(1)

    def view(self) -> View:
        view, drinks = replace(super().view(), hint=show("hint-victim")), self._drinks.now
        return replace(view, title=show("drinks-for", n=drinks)) if drinks > 1 else view

    def slip_after(self, key: Key) -> Slip | None:
        """The victim again, or a number of drinks, would put somebody out."""
        return Slip(ANY_PICK, 1.5 * A_MOMENT) if self.picked(key) else None

    def press(self, key: Key) -> Response | None:
        if key is not Key.TOKEN or self._drinks.now == MOST_DRINKS:
            return super().press(key)
        return UnlessScripted(Then(self._one_more), STAY)

    def _one_more(self) -> Response:
        self._drinks.set(self._drinks.now + 1)
        return Say(say("drinks-for", n=self._drinks.now))

    def back(self) -> Response | None:
        return stay_if(self._drinks.back())


class BrokenDecreeScreen(CallScreen):
    def title(self) -> Text:
        return show("who-broke")
