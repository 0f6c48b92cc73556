"""What becomes of a press, on every screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.base.keys import Key
from companion.base.loop import Job, Timer
from companion.base.ports import Effect, Part
from companion.base.words import Value, say, show
from companion.engine.action import Action, Refusal
from companion.keypad.display import DisplayController, DisplayDevices
from companion.keypad.game_ui import KeypadUI
from companion.keypad.screen import STAY, Back, Close, Open, Response, Say, Screen, Show
from companion.keypad.screens.call import CallScreen
from companion.keypad.screens.house_rules import OfferScreen
from companion.keypad.screens.lists import LossScreen
from companion.keypad.screens.menu import MainMenu
from companion.keypad.slips import A_WHOLE_TURN, ANY_PLAY, Slip, SlipGuard
from companion.keypad.stack import ScreenStack
from companion.live.commands import Command, PassOverCount, SetHouseRule, Source, TakeBack
from companion.live.counts import Verdict
from companion.live.table import LiveTable
from companion.settings.model import Settings

_ASK_AGAIN_EVERY = 15.0
_LAPSES_AFTER = 45.0
_SCRIPTED_LAPSES_AFTER = 10.0
_AFTER_A_LAPSE = Slip(ANY_PLAY, 2.5, A_WHOLE_TURN)
_QUESTIONS = (LossScreen, OfferScreen)
_LONGEST_GAP = 2.0
"""In a run of cards that is typed ahead."""


class KeypadController:
    """Takes each press past the slip guard to the screen on top, and answers it with a sound."""

    def __init__(
        self,
        table: LiveTable,
        games: Sequence[KeypadUI[Any]],
        settings: Settings,
        devices: DisplayDevices,
        switch_off: Job,
    ) -> None:
        self.guard = SlipGuard(table)
        self.screens = ScreenStack(table, games, self.guard, switch_off)
        self.display = DisplayController(devices, table)
        self._table = table
        self._menu = MainMenu(table, games, settings)
        self._shown: Screen | None = None
        self._game_shown: KeypadUI[Any] | None = None
        self._answering = False
        """Whether whatever changes now is the doing of a key."""
        self._taken: bool | None = None
        """Whether the latest press meant something. None if it was ignored."""
        self._typed_ahead: list[Key] = []
        self._waiting: Timer | None = None
        table.watchers.append(self._draw)
        table.on_moved = self._moved

    def pressed(self, key: Key) -> None:
        announcer = self._table.announcer
        announcer.wake()
        self._catch_up()
        self._taken = None
        if not (self.screens.top.takes_every_key or self.guard.admits(key)):
            announcer.speaker.effect(Effect.IGNORED)
            self._table.act()
            return
        announcer.interrupt()
        self._act(lambda: self._answer(key))
        self._read_aloud_if_blind()
        self._wait_for_more()

    def held(self, key: Key) -> None:
        if self._taken is None:
            return
        top, game = self.screens.top, self.screens.game
        in_a_turn = (top.takes_cards or top.keeps_cards) and not self.guard.scripted
        laid_a_card = self._taken and top.takes_cards
        correction = game.correction(key, laid_a_card) if game and in_a_turn else None
        if correction:
            self._typed_ahead.clear()
            self._table.announcer.interrupt()
        self.respond(correction or top.held(key))

    def respond(self, response: Response) -> None:
        """Carry out a response that comes from no press."""
        self._act(lambda: self.screens.carry_out(response))

    def _act(self, change: Job) -> None:
        self._answering = True
        try:
            self.screens.act(change)
        finally:
            self._answering = False

    # A press

    def _answer(self, key: Key) -> None:
        announcer, screen = self._table.announcer, self.screens.top
        self._taken = False
        self._taken = self._take(key)
        announcer.speaker.effect(Effect.CLICK if self._taken else Effect.NO)
        if not self._taken:
            announcer.note()
            announcer.say(screen.advice())

    def _take(self, key: Key) -> bool:
        """False if the key means nothing here."""
        screens, announcer = self.screens, self._table.announcer
        if screens.top.gives_way_to(key):
            screens.carry_out(Close())
        if screens.top.takes_every_key or key in ANY_PLAY:
            return self._type_ahead(key) or self._give_to_the_screen(key)
        if key is Key.UNDO:
            screens.carry_out(self._undo())
            if not (announcer.speech.busy or screens.overlays):
                announcer.say(say("took-back"))
        elif key is Key.MENU:
            was_open = self._table.distraction.menu
            screens.carry_out(Close() if was_open else (Close(), Open(self._menu.screen())))
        elif not isinstance(screens.top, CallScreen):  # the buzzer has sounded, on the pins' thread
            if not (call := screens.game and screens.game.call()):
                return False
            screens.carry_out(Open(call))
        return True

    def _give_to_the_screen(self, key: Key) -> bool:
        table, screens = self._table, self.screens
        screen, phase, first = screens.top, table.phase, STAY
        offered = isinstance(phase, Verdict) and phase.cut_short and not table.distraction
        if offered and key is not Key.GO and table.turn:  # the table may be playing on
            screen, first = screens.screen_for(table.turn.phase), PassOverCount()
        self.guard.expect(screen.slip_after(key))
        response = screen.press(key)
        if response is None:
            return False
        if not isinstance(screen, _QUESTIONS):
            response = self._question_about(response) or response
        was_open, latest = bool(screens.overlays), table.history.latest
        try:
            screens.carry_out((first, response))
        finally:
            top = screens.top
            if screen.picks_players and key.seat and screens.overlays and not top.picks_players:
                self.guard.forget()  # the same digit now chooses something else
            closed = was_open and not screens.overlays
            saved = table.history.latest is not latest and top is not screen
            if key is not Key.GO and (closed or saved or isinstance(top, _QUESTIONS)):
                self.guard.needed_no_go()
                self.guard.expect(Slip(frozenset([key])) if closed else None)
        return True

    def _question_about(self, response: Response) -> Response | None:
        """The offer of a house rule that it needs, or a warning of what it would wipe out."""
        table = self._table
        for action in () if self.guard.scripted else _actions(response):
            if need := table.needed_rule(action):
                yes = SetHouseRule(*need.remedy.words), response
                return Open(OfferScreen(table, need, yes))
            if loss := table.loss(action):
                return Open(LossScreen(table, loss, response))
        return None

    def _undo(self) -> Response:
        """A press of what is being typed, or else a screen of the menu, or else the table's."""
        screens = self.screens
        if self._typed_ahead and not screens.overlays:
            self._typed_ahead.pop()
            return STAY
        if (response := screens.top.back()) is not None:
            return response
        if screens.overlays:
            return Back()
        if screens.setup:
            raise Refusal("nothing-to-undo")
        return TakeBack()

    def _read_aloud_if_blind(self) -> None:
        """With no display, a press that has had no answer in words gets the screen read out."""
        table = self._table
        if Part.DISPLAY not in table.faults.failing or table.announcer.speech.busy:
            return
        view = self.screens.top.view()
        words: list[Value] = [view.title, view.big, view.faces, *view.lines]
        words += [cell.player for cell in view.cells if cell.marked]
        words += [part for item in view.items for part in (item.badge, item.label, item.value)]
        self.respond(tuple(Say(say("read", words=w)) for w in (*words, view.hint) if w != ""))

    # Cards that are typed before the count is over

    def _type_ahead(self, key: Key) -> bool:
        game = self.screens.game
        is_a_card = game is not None and game.is_for_the_next_turn(key)
        if self.guard.scripted or not (is_a_card and self.screens.top.keeps_cards):
            return False
        self._typed_ahead = [*self._typed_ahead[: 2 * A_WHOLE_TURN], key]
        self._table.announcer.note(show("kept"))
        self.guard.expect(Slip(frozenset([Key.GO])))  # it is the run's own, and no pause
        return True

    def _catch_up(self) -> None:
        """Once the count is over, give the cards to the turn that they were meant for."""
        top = self.screens.top
        if not self._typed_ahead or top.keeps_cards:
            return
        if not top.takes_cards:
            self._drop_typed_ahead()
            self.guard.expect(
                Slip(ANY_PLAY, _LONGEST_GAP, A_WHOLE_TURN) if not self.screens.overlays else None
            )
            return
        keys, self._typed_ahead = self._typed_ahead, []
        self._act(lambda: [self._give_to_the_screen(key) for key in keys])
        self.guard.forget()

    def _drop_typed_ahead(self) -> None:
        self._typed_ahead = []
        self._table.announcer.speaker.effect(Effect.NO)
        self.respond(Show(show("not-kept")))

    # What is left half made

    def _wait_for_more(self, waited: float = 0.0) -> None:
        """Time the press that should come next, if one should."""
        if self._waiting:
            self._waiting.cancel()
        loop, screens = self._table.loop, self.screens
        if self._typed_ahead:
            self._waiting = loop.call_later(_LONGEST_GAP, self._run_is_over)
        elif screens.top.half_made and not self.guard.scripted:
            waited += _ASK_AGAIN_EVERY
            self._waiting = loop.call_later(_ASK_AGAIN_EVERY, lambda: self._ask_again(waited))
        elif screens.top.half_made and screens.overlays:
            self._waiting = loop.call_later(_SCRIPTED_LAPSES_AFTER, self._lapse)

    def _run_is_over(self) -> None:
        if self._typed_ahead:
            self._drop_typed_ahead()

    def _ask_again(self, waited: float) -> None:
        if waited >= _LAPSES_AFTER:
            self._lapse()
        elif self.screens.top.half_made:
            self.respond(Say(self.screens.top.reminder()))
            self._wait_for_more(waited)

    def _lapse(self) -> None:
        """A stray press must not swallow the next player's keys, minutes later."""
        screens = self.screens

        def drop() -> None:
            if not screens.overlays:
                screens.carry_out(screens.top.lapse())
            while screens.overlays and screens.top.half_made:
                screens.carry_out(Back())
            self._table.announcer.speaker.effect(Effect.NO)
            screens.carry_out((Show(show("lapsed")), Say(say("lapsed"), aside=True)))

        if screens.top.half_made:
            self._act(drop)
            self.guard.expect(_AFTER_A_LAPSE)
            self._wait_for_more()

    # Following the table

    def _moved(self, source: Source, command: Command) -> None:
        distraction = self._table.distraction
        if source is Source.PHONE and (distraction.inviting or distraction.slide):
            self.screens.carry_out(Close())  # left open, it would hold up the game
        elif source is Source.PHONE and self.screens.overlays and self._game_has_changed:
            self.screens.carry_out(Close())  # a call or a menu was for the game that has gone
            self.guard.expect(_AFTER_A_LAPSE)
        self.guard.moved(source, command)

    @property
    def _game_has_changed(self) -> bool:
        return self._game_shown not in (None, self.screens.game)

    def _draw(self) -> None:
        self.screens.greet()
        top, gone = self.screens.top, self._shown
        self._shown, self._game_shown = top, self.screens.game
        if gone and top is not gone and not self._answering:
            self.guard.screen_changed_by_itself(gone.stale_keys)
            if self._typed_ahead:
                self._table.loop.post(self._catch_up)
        self.display.show(top.view())


def _actions(response: Response) -> Iterator[Action]:
    if isinstance(response, Action):
        yield response
    elif isinstance(response, tuple):
        for each in response:
            yield from _actions(each)
