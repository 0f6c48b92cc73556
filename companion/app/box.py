"""The live table, with its keypad, phones, journal, speaker and devices wired to it."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from companion.app.trace import Trace
from companion.core.action import Action
from companion.core.keys import Key
from companion.core.loop import Loop, VirtualLoop
from companion.core.ports import Part, Report, Sentence, Speaker
from companion.core.text import escape
from companion.core.words import why
from companion.devices import Devices
from companion.devices.board import Board
from companion.devices.clock import date_is_certain
from companion.games import BOOK, CHAPTERS, GAMES
from companion.live.game import every_listed
from companion.live.kept_rules import KeptRules
from companion.live.menu import Switches
from companion.live.menu_settings import MenuSettings
from companion.live.offers import offers
from companion.live.recorder import Recorder
from companion.live.table import LiveTable
from companion.phrases import Pack, Wording
from companion.settings.model import Settings
from companion.storage import Journal, Preferences
from companion.surfaces.keypad.keypad import Keypad
from companion.surfaces.web import PageServer
from companion.surfaces.web.open_pages import OpenPages
from companion.surfaces.web.shared_state import GameAccess
from companion.surfaces.web.speaker_mirror import SpeakerMirror
from companion.surfaces.web.start_page import StartPage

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
        settings = build.settings
        loop = build.loop
        chance = random.Random(0 if isinstance(loop, VirtualLoop) else None)
        with ExitStack() as stack:
            self.journal = Journal(build.data_dir, loop, self._report, date_is_certain, build.night)
            stack.callback(self.journal.close)
            self.preferences = stack.enter_context(closing(Preferences(build.data_dir, loop)))
            wording = Wording(build.pack, settings.voice.spoken_names, chance, self.preferences)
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
                GAMES,
                partial(offers, Switches(self._switch_off, lambda: self.keypad.start_self_test())),
                recorder=Recorder(BOOK, self.journal, self._saved),
                preferences=self.preferences,
                loop=loop,
                speaker=speaker,
                wording=wording,
                outputs=self,
                settings=MenuSettings(settings, self.preferences, speaker, wording),
                house_rules=KeptRules(self.preferences, BOOK.house_rules, settings.rules),
            )
            self.keypad: Keypad = Keypad(table, settings, devices)
            self.phones = OpenPages(table)
            if build.pages and mirror:
                build.pages.game = GameAccess(
                    self.phones,
                    StartPage(table, self.keypad, build.pages.changed),
                    wording,
                    mirror,
                    build.data_dir,
                    BOOK,
                    CHAPTERS,
                    self.preferences,
                    self._report,
                )
                self.phones.on_change = table.phones.on_switched = build.pages.changed
            self._opened = stack.pop_all()

    def start(self, opening: Sequence[Action] = (), *, self_test: bool = False) -> None:
        """Begin a night with these lines, or else offer the latest one, or else open setup."""
        table = self.table
        if opening:
            table.nights.start(opening)
        else:
            table.nights.offer_the_latest()
        if self_test:
            self.keypad.start_self_test()
        for notice in self.journal.notices:
            _log.warning("%s", escape(notice))
            table.announcer.warn(why("journal-damaged"), seconds=6.0)
        games = every_listed(GAMES, table.night, table.data_dir)
        for place, mistake in enumerate(game.mistake for game in games if game.mistake):
            _log.warning("%s", mistake)
            if not place:  # the list of games tells of each
                table.announcer.warn(mistake.told)
        self._trace.write("ready")
        table.refresh()

    def recover(self, error: Exception) -> None:
        """After a fault of our own. The night is whole, and all else follows from it."""
        _log.error("Something went wrong; the night is safe, and goes on.", exc_info=error)
        try:
            self.table.recover()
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
        self._loop.post(lambda: self.table.announcer.report(part, failed=problem is not None))
