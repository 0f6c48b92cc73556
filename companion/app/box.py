"""The live table, with its keypad, phones, journal, speaker and devices wired to it."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from companion.app.trace import Trace
from companion.base.keys import Key
from companion.base.loop import Loop, VirtualLoop
from companion.base.ports import Part, Report, Sentence, Speaker
from companion.base.text import escape
from companion.base.words import show, why
from companion.devices import Devices
from companion.devices.board import Board
from companion.devices.clock import date_is_certain
from companion.engine.action import Action
from companion.games import BOOK, GAMES
from companion.keypad.controller import KeypadController
from companion.keypad.screen import Close, Open, Response, SetUp, Then
from companion.keypad.screens.self_test import SelfTestScreen
from companion.keypad.screens.setup import CarryOnScreen, HowManyScreen
from companion.live.commands import StartNight
from companion.live.deferred import DeferredActions
from companion.live.kept_rules import KeptRules
from companion.live.menu_settings import MenuSettings
from companion.live.phone_access import PhoneAccess
from companion.live.recorder import Recorder
from companion.live.table import LiveTable
from companion.phones.registry import PhoneRegistry
from companion.phrases import Pack, Wording
from companion.settings.model import Settings
from companion.storage import Journal, Preferences
from companion.web import PageServer
from companion.web.shared_state import GameAccess
from companion.web.speaker_mirror import SpeakerMirror

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Build:
    """What a box is made from. Whoever makes these closes them, but for the speaker."""

    settings: Settings
    pack: Pack
    data_dir: Path
    loop: Loop
    board: Board
    speaker: Callable[[Report], Speaker]
    trace: Trace
    pages: PageServer | None = None
    night: int | None = None
    """The stored night to offer, if not the latest."""


class Box:
    """The whole box. Raises `UserError` if a part that it cannot do without is refused."""

    def __init__(self, build: Build) -> None:
        self.switched_off = False
        self._loop, self._trace, self._pages = build.loop, build.trace, build.pages
        self._settings = settings = build.settings
        loop = build.loop
        chance = random.Random(0 if isinstance(loop, VirtualLoop) else None)
        wording = Wording(build.pack, settings.voice.spoken_names, chance)
        with ExitStack() as stack:
            self.journal = Journal(build.data_dir, loop, self._report, date_is_certain, build.night)
            stack.callback(self.journal.close)
            self.preferences = stack.enter_context(closing(Preferences(build.data_dir, loop)))
            speaker = stack.enter_context(closing(build.speaker(self._report)))
            mirror = SpeakerMirror(speaker, build.pages.changed) if build.pages else None
            speaker = mirror or speaker
            self._devices = devices = Devices(
                settings,
                build.board,
                loop,
                keys=self,
                report=self._report,
                on_frame=self._frame_sent,
                on_buzz=lambda: self._trace.write("buzz"),
            )
            stack.callback(devices.close)
            self.table = table = LiveTable(
                [game.turn for game in GAMES],
                recorder=Recorder(BOOK, self.journal, self._saved),
                loop=loop,
                speaker=speaker,
                wording=wording,
                outputs=self,
                settings=MenuSettings(settings, self.preferences, speaker, wording),
                phones=PhoneAccess(self.preferences),
                deferred=DeferredActions(self.preferences),
                house_rules=KeptRules(self.preferences, BOOK.house_rules, settings.rules),
            )
            games = list(zip(GAMES, table.turns, strict=True))
            keypads = [game.keypad(table, turn) for game, turn in games]
            self.keypad = KeypadController(table, keypads, settings, devices, self._switch_off)
            self.phones = PhoneRegistry(table, [game.phone(table, turn) for game, turn in games])
            if build.pages and mirror:
                build.pages.game = GameAccess(self.phones, wording, mirror, build.data_dir)
                self.phones.on_change = table.phones.on_switched = build.pages.changed
            self._opened = stack.pop_all()

    def start(self, opening: Sequence[Action] = (), *, self_test: bool = False) -> None:
        """Begin a night with these lines, or else offer the latest one, or else open setup."""
        table = self.table

        def ready() -> Response:
            for notice in self.journal.notices:
                _log.warning("%s", escape(notice))
                table.announcer.notice(show("warning"), why("journal-damaged"), seconds=6.0)
                table.announcer.say(why("journal-damaged"))
            self._trace.write("ready")
            return ()

        first: Response = StartNight(tuple(opening))
        if not opening:
            if self.journal.changed_night:
                table.phones.free_all()
            table.load_latest_night()
            first = SetUp(CarryOnScreen(table) if table.night.begun else HowManyScreen(table))
        test = Open(SelfTestScreen(table, self._settings)) if self_test else ()
        self.keypad.respond((first, test, Then(ready)))

    def recover(self, error: Exception) -> None:
        """After a fault of our own. The night is whole, and all else follows from it."""

        def start_afresh() -> Response:
            self.table.forget_all_but_the_night()
            self.table.announcer.refuse(why("stumbled"))
            return ()

        _log.error("Something went wrong; the night is safe, and goes on.", exc_info=error)
        try:
            self.keypad.respond((Close(), Then(start_afresh)))
        except Exception:
            _log.exception("The screens could not be rebuilt.")

    def close(self) -> None:
        self._opened.close()

    def pressed(self, key: Key) -> None:
        self._trace.write("key", key=key.value)
        self.keypad.pressed(key)

    def held(self, key: Key) -> None:
        self.keypad.held(key)

    def buzz(self, seconds: float) -> None:
        self._devices.buzz(seconds)

    def said(self, sentence: Sentence) -> None:
        self._trace.write("say", text=sentence.text)
        if self._pages:
            self._pages.caption(sentence.text)

    def counted(self, number: int | None) -> None:
        if number:
            self._trace.write("number", n=number)
        if self._pages:
            self._pages.number(number)

    def _switch_off(self) -> None:
        self.switched_off = True
        self._loop.stop()

    def _frame_sent(self, words: str) -> None:
        """On the display's own thread."""
        self._trace.write("screen", text=words)
        if pages := self._pages:
            self._loop.post(lambda: pages.screen(words))

    def _saved(self, line: str) -> None:
        self._trace.write("saved", line=line)
        if not self.table.recorder.unsaved:
            self._loop.post(self.table.announcer.speech.disk_is_done)

    def _report(self, part: Part, problem: str | None) -> None:
        is_back = f"The {part} {'are' if part is Part.KEYS else 'is'} working again."
        _log.warning("%s", escape(problem or is_back))
        if self._pages:
            self._pages.warn(part, problem)
        self._loop.post(lambda: self.table.faults.report(part, failed=problem is not None))
