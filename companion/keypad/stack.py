"""Which screen is on top, and carrying out what a screen responds."""

from collections.abc import Sequence
from typing import Any

from companion.base.loop import Job
from companion.keypad.game_ui import KeypadUI
from companion.keypad.screen import (
    Back,
    Close,
    NeedsNoGo,
    Open,
    Response,
    Say,
    Screen,
    SetUp,
    Show,
    Sound,
    SwitchOff,
    Then,
    UnlessScripted,
)
from companion.keypad.screens.call import CallScreen
from companion.keypad.screens.count import CountScreen, VerdictScreen
from companion.keypad.screens.invitation import InvitationScreen
from companion.keypad.screens.setup import CarryOnScreen, ChooseGameScreen
from companion.keypad.screens.slides import SlidesScreen
from companion.keypad.slips import SlipGuard
from companion.live.commands import Source
from companion.live.counts import Counting, Verdict
from companion.live.phase import ChoosingGame, Phase
from companion.live.table import Distraction, LiveTable

_TEST_BUZZ = 0.5


class ScreenStack:
    """From the top down: `overlays`, then `setup`, then the screen for the table's phase."""

    def __init__(
        self, table: LiveTable, games: Sequence[KeypadUI[Any]], guard: SlipGuard, switch_off: Job
    ) -> None:
        self.overlays: list[Screen] = []
        self.setup: Screen | None = None
        self._table = table
        self._games = games
        self._guard = guard
        self._switch_off = switch_off
        self._for_phase: dict[object, tuple[Phase, Screen]] = {}
        """The latest of each game's, and of the counts, which lie over a game's."""
        self._greeted: Screen | None = None

    @property
    def top(self) -> Screen:
        return self.overlays[-1] if self.overlays else self._beneath

    @property
    def game(self) -> KeypadUI[Any] | None:
        """The one being played."""
        turn = self._table.turn
        return next((game for game in self._games if game.turn is turn), None)

    def screen_for(self, phase: Phase) -> Screen:
        table = self._table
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
            assert self.game
            screen = self.game.screen(phase)
        self._for_phase[owner] = (phase, screen)
        return screen

    def act(self, change: Job) -> None:
        """Make a change to the screens, as one change to the table."""

        def changed() -> None:
            try:
                change()
            finally:
                self._tell_the_table()  # a call may have changed its name
                self.greet()

        self._table.act(changed)

    def greet(self) -> None:
        """Tell the screen on top that it has come there."""
        if (top := self.top) is not self._greeted:
            self._greeted = top
            self.carry_out(top.shown())
            top.seen = True

    def carry_out(self, response: Response, of: Screen | None = None) -> None:
        """`of` is the screen that gave the response, if that is not the one on top."""
        match response:
            case tuple():
                for each in response:
                    self.carry_out(each, of)
            case Open() | Back() | Close() | SetUp():
                self._navigate(response)
            case Say() | Show() | Sound():
                self._tell(response)
            case Then():
                self._then(response, of or self.top)
            case UnlessScripted(usual, scripted):
                self.carry_out(scripted if self._guard.scripted else usual)
            case NeedsNoGo(seconds):
                self._guard.expect_a_stray_go(seconds)
            case SwitchOff():
                self._switch_off()
            case _:
                self._table.submit(response, Source.KEYS)

    @property
    def _beneath(self) -> Screen:
        return self.setup or self.screen_for(self._table.phase)

    def _tell(self, step: Say | Show | Sound) -> None:
        announcer = self._table.announcer
        match step:
            case Say(text, aside):
                (announcer.aside if aside else announcer.say)(text)
            case Show(text):
                announcer.note(text)
            case Sound(effect):
                announcer.speaker.effect(effect) if effect else announcer.outputs.buzz(_TEST_BUZZ)

    def _then(self, then: Then, screen: Screen) -> None:
        def if_still_there() -> None:
            if screen in (*self.overlays, self._beneath):
                self.carry_out(then.respond(), screen)

        if then.seconds:
            self._table.loop.call_later(then.seconds, lambda: self.act(if_still_there))
        else:
            self.carry_out(then.respond())

    def _navigate(self, step: Open | Back | Close | SetUp) -> None:
        match step:
            case Open(screen):
                self.overlays.append(screen)
            case Back():
                self.overlays.pop()
            case Close(spares_typing=True) if (
                self.overlays[-2:-1] and self.overlays[-2].holds_typing
            ):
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
            slide=top.slide if isinstance(top, SlidesScreen) else None,
        )
