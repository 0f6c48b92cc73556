"""From a press to the screen on top, and from that screen's response to the live table."""

from collections.abc import Sequence
from typing import Any

from companion.base.keys import Key
from companion.base.loop import Job, Timer
from companion.base.ports import Effect, Part
from companion.base.words import Value, say, show
from companion.engine.action import Refusal
from companion.keypad.display import DisplayController, DisplayDevices
from companion.keypad.game_ui import KeypadUI
from companion.keypad.screen import (
    Back,
    Close,
    NeedsNoGo,
    Open,
    PressAgain,
    Response,
    Say,
    Screen,
    SetUp,
    Show,
    Sound,
    SwitchOff,
    Then,
)
from companion.keypad.screens.call import CallScreen
from companion.keypad.screens.count import CountScreen, VerdictScreen
from companion.keypad.screens.invitation import InvitationScreen
from companion.keypad.screens.menu import MainMenu
from companion.keypad.screens.setup import CarryOnScreen, ChooseGameScreen
from companion.keypad.slips import SlipGuard
from companion.live.commands import Command, Source, TakeBack
from companion.live.counts import Counting, Verdict
from companion.live.phase import ChoosingGame, Phase
from companion.live.table import Distraction, LiveTable
from companion.settings.model import Settings

_LAPSES_AFTER = 10.0
_TEST_BUZZ = 0.5


class KeypadController:
    """The stack of screens: `overlays`, then `setup`, then the screen for the table's phase."""

    def __init__(
        self,
        table: LiveTable,
        games: Sequence[KeypadUI[Any]],
        settings: Settings,
        devices: DisplayDevices,
        switch_off: Job,
    ) -> None:
        self.overlays: list[Screen] = []
        self.setup: Screen | None = None
        self.display = DisplayController(devices, table)
        self._table = table
        self._games = games
        self._menu = MainMenu(table, games, settings)
        self._switch_off = switch_off
        self._guard = SlipGuard(table)
        self._for_phase: dict[object, tuple[Phase, Screen]] = {}
        """The latest of each game's, and of the counts, which lie over a game's."""
        self._on_top: Screen | None = None
        self._lapse: Timer | None = None
        table.watchers.append(self._draw)
        table.on_moved = self._moved

    @property
    def top(self) -> Screen:
        return self.overlays[-1] if self.overlays else self.setup or self.phase_screen

    def pressed(self, key: Key) -> None:
        table, announcer = self._table, self._table.announcer
        announcer.wake()
        if not self._guard.admits(key):
            announcer.speaker.effect(Effect.CLICK)
            table.act()
            return
        announcer.interrupt()
        self._act(lambda: self._answer(key))
        self._read_aloud_if_blind()
        if self._lapse:
            self._lapse.cancel()
        if self.top.lapses:
            self._lapse = table.loop.call_later(_LAPSES_AFTER, lambda: self._act(self._lapsed))

    def held(self, key: Key) -> None:
        self.respond(self.top.held(key))

    def respond(self, response: Response) -> None:
        """Carry out a response that comes from no press."""
        self._act(lambda: self._carry_out(response))

    # A press

    def _answer(self, key: Key) -> None:
        announcer, screen = self._table.announcer, self.top
        if self._take(key):
            announcer.speaker.effect(Effect.CLICK)
        else:
            announcer.speaker.effect(Effect.NO)
            announcer.note()
            announcer.say(screen.advice())

    def _take(self, key: Key) -> bool:
        """False if the key means nothing here."""
        top, announcer = self.top, self._table.announcer
        everywhere = not top.takes_every_key
        if everywhere and key is Key.UNDO:
            self._carry_out(self._undo())
            if not (announcer.speech.busy or self.overlays):
                announcer.say(say("took-back"))
            return True
        if everywhere and key is Key.MENU:
            response: Response | None = self._toggle_menu()
        elif everywhere and key is Key.DOME:
            response = self._dome()
        else:
            response = top.press(key)
        if response is None:
            return False
        self._carry_out(response)
        again = isinstance(response, tuple) and PressAgain() in response
        return self._take(key) if again else True

    def _undo(self) -> Response:
        """A press of what is being typed, or else a screen of the menu, or else the table's."""
        if (response := self.top.back()) is not None:
            return response
        if self.overlays:
            return Back()
        if self.setup:
            raise Refusal("nothing-to-undo")
        return TakeBack()

    def _toggle_menu(self) -> Response:
        return Close() if self._table.distraction.menu else (Close(), Open(self._menu.screen()))

    def _dome(self) -> Response | None:
        """The buzzer has already sounded, on the pins' own thread."""
        if isinstance(self.top, CallScreen):
            return ()
        call = self._game and self._game.call()
        return Open(call) if call else None

    def _lapsed(self) -> None:
        """A stray press must not swallow the next player's keys, minutes later."""
        if self.top.lapses:
            while self.top.lapses:
                self._carry_out(Back())
            self._carry_out((Show(show("no-call")), Say(say("no-call"))))

    def _read_aloud_if_blind(self) -> None:
        """With no display, a press that has had no answer in words gets the screen read out."""
        table = self._table
        if Part.DISPLAY not in table.faults.failing or table.announcer.speech.busy:
            return
        view = self.top.view()
        words: list[Value] = [view.title, view.big, view.faces, *view.lines]
        words += [cell.player for cell in view.cells if cell.marked]
        words += [part for item in view.items for part in (item.badge, item.label, item.value)]
        self.respond(tuple(Say(say("read", words=w)) for w in (*words, view.hint) if w != ""))

    # Responses

    def _act(self, change: Job) -> None:
        def changed() -> None:
            try:
                change()
            finally:
                self._tell_the_table()  # a call may have changed its name
                self._greet()

        self._table.act(changed)

    def _carry_out(self, response: Response, of: Screen | None = None) -> None:
        """`of` is the screen that gave the response, if that is not the one on top."""
        announcer = self._table.announcer
        match response:
            case tuple():
                for each in response:
                    self._carry_out(each, of)
            case Open() | Back() | Close() | SetUp():
                self._navigate(response)
            case Say(text, aside):
                (announcer.aside if aside else announcer.say)(text)
            case Show(text):
                announcer.note(text)
            case Sound(effect):
                announcer.speaker.effect(effect) if effect else announcer.outputs.buzz(_TEST_BUZZ)
            case Then():
                self._then(response, of or self.top)
            case NeedsNoGo(seconds):
                self._guard.expect_a_stray_go(seconds)
            case SwitchOff():
                self._switch_off()
            case PressAgain():
                pass
            case _:
                self._table.submit(response, Source.KEYS)

    def _then(self, then: Then, screen: Screen) -> None:
        def if_still_there() -> None:
            if screen in (*self.overlays, self.setup or self.phase_screen):
                self._carry_out(then.respond(), screen)

        if not then.seconds:
            self._carry_out(then.respond())
            return
        self._table.loop.call_later(then.seconds, lambda: self._act(if_still_there))

    def _navigate(self, step: Open | Back | Close | SetUp) -> None:
        match step:
            case Open(screen):
                self.overlays.append(screen)
            case Back():
                self.overlays.pop()
            case Close():
                self.overlays.clear()
            case SetUp(screen):
                self.setup = screen
        self._tell_the_table()

    def _tell_the_table(self) -> None:
        top = self.overlays[-1] if self.overlays else None
        resuming = isinstance(self.setup, CarryOnScreen)
        self._table.distraction = Distraction(
            setup="resume" if resuming else "set-up" if self.setup else None,
            menu=not all(isinstance(overlay, CallScreen) for overlay in self.overlays),
            call=top.title() if isinstance(top, CallScreen) else None,
            inviting=isinstance(top, InvitationScreen),
        )

    # Following the table

    @property
    def _game(self) -> KeypadUI[Any] | None:
        turn = self._table.turn
        return next((game for game in self._games if game.turn is turn), None)

    @property
    def phase_screen(self) -> Screen:
        table, phase = self._table, self._table.phase
        owner = table.counts if isinstance(phase, Verdict | Counting) else table.turn
        kept = self._for_phase.get(owner)
        if kept and kept[0] is phase:
            return kept[1]
        screen: Screen
        if isinstance(phase, Verdict):
            screen = VerdictScreen(table, phase)
        elif isinstance(phase, Counting):
            screen = CountScreen(table, phase)
        elif isinstance(phase, ChoosingGame):
            screen = ChooseGameScreen(table)
        else:
            assert self._game
            screen = self._game.screen(phase)
        self._for_phase[owner] = (phase, screen)
        return screen

    def _greet(self) -> None:
        """Tell the screen on top that it has come there."""
        top = self.top
        if top is not self._on_top:
            self._on_top = top
            self._carry_out(top.shown())
            top.seen = True

    def _moved(self, source: Source, command: Command) -> None:
        if source is Source.PHONE and self._table.distraction.inviting:
            self._navigate(Close())  # left open, it would hold up the count
        self._guard.moved(source, command)

    def _draw(self) -> None:
        self._greet()
        self.display.show(self.top.view())
