"""The panel, with its journal, speaker, devices and pages."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from companion.app.nights import nights_choice
from companion.app.trace import Trace
from companion.base.keys import Key
from companion.base.loop import Loop, VirtualLoop
from companion.base.ports import Part, Report, Sentence, Speaker
from companion.base.text import escape
from companion.base.words import show, why
from companion.devices import Devices
from companion.devices.board import Board
from companion.engine.action import Action
from companion.games import BOOK, PHRASE_FOLDERS, parts
from companion.keypad.keys import Keys
from companion.keypad.panel import Kit, Panel
from companion.keypad.screens.setup import HowMany, Offer, start_night
from companion.keypad.selftest.walk import SelfTest
from companion.keypad.taste import Taste
from companion.live.recorder import Scribe
from companion.phones.hub import Hub
from companion.phrases import Pack, Wording, load_pack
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


class Box:
    """Raises `UserError` if a part that it cannot do without is refused."""

    def __init__(self, build: Build) -> None:
        self.switched_off = False
        self._loop, self._trace, self._pages = build.loop, build.trace, build.pages
        settings, loop = build.settings, build.loop
        chance = random.Random(0 if isinstance(loop, VirtualLoop) else None)
        wording = Wording(build.pack, settings.voice.spoken_names, chance)
        with ExitStack() as stack:
            self.journal = Journal(build.data_dir, loop, self._report)
            stack.callback(self._close_journal)
            self.preferences = stack.enter_context(closing(Preferences(build.data_dir, loop)))
            speaker = stack.enter_context(closing(build.speaker(self._report)))
            mirror = SpeakerMirror(speaker, build.pages.changed) if build.pages else None
            speaker = mirror or speaker
            devices = Devices(
                settings,
                build.board,
                loop,
                keys=self,
                report=self._report,
                on_frame=self._frame_sent,
                on_buzz=lambda: self._trace.write("buzz"),
            )
            stack.callback(devices.close)
            taste = Taste(
                settings, self.preferences, speaker, wording, lambda n: load_pack(n, PHRASE_FOLDERS)
            )
            scribe = Scribe(BOOK, self.journal, self._saved)
            hosts = [screens.HOST for screens in parts("keypad")]
            self.panel = Panel(
                Kit(settings, loop, scribe, speaker, devices, wording, taste, self, hosts)
            )
            self.panel.extras["nights"] = nights_choice(self.panel, self.journal)
            # Even with no pages, so that a new night never inherits the last one's phones.
            self.hub = Hub(self.panel, self.preferences, [p.PRESENTER for p in parts("phones")])
            if build.pages and mirror:
                build.pages.game = GameAccess(self.hub, wording, mirror, build.data_dir)
                self.hub.on_change = build.pages.changed
                self.panel.extras["phones"] = self.hub.menu_entry
            self._keys = Keys(self.panel)
            self._opened = stack.pop_all()

    def start(self, opening: Sequence[Action] = (), *, self_test: bool = False) -> None:
        """Begin a night with these lines, or else offer the latest one, or else open setup."""
        panel = self.panel

        def first_screen() -> None:
            if opening:
                start_night(panel, opening)
            else:
                unheard = panel.scribe.resume()
                panel.setup = Offer(panel, unheard) if panel.night.begun else HowMany(panel)
            self.hub.start(resumed=not opening)
            if self_test:
                panel.open(SelfTest(panel))
            for notice in self.journal.notices:
                _log.warning("%s", escape(notice))
                panel.face.notice(show("warning"), why("journal-damaged"), seconds=6.0)
                panel.say(why("journal-damaged"))
            self._trace.write("ready")

        panel.act(first_screen)

    def recover(self, error: Exception) -> None:
        """After a fault of our own. The night is whole, and the screens follow from it."""
        _log.error("Something went wrong; the night is safe, and goes on.", exc_info=error)
        try:
            self.panel.start_afresh()
            self.panel.rewound = True
            self.panel.act(lambda: self.panel.refuse(why("stumbled")))
        except Exception:
            _log.exception("The screens could not be rebuilt.")

    def close(self) -> None:
        self._opened.close()

    def pressed(self, key: Key) -> None:
        self._keys.pressed(key)

    def held(self, key: Key) -> None:
        self._keys.held(key)

    def key(self, key: Key) -> None:
        self._trace.write("key", key=key.value)

    def say(self, sentence: Sentence) -> None:
        self._trace.write("say", text=sentence.text)
        if self._pages:
            self._pages.caption(sentence.text)

    def number(self, number: int | None) -> None:
        if number:
            self._trace.write("number", n=number)
        if self._pages:
            self._pages.number(number)

    def switch_off(self) -> None:
        self.switched_off = True
        self._loop.stop()

    def _frame_sent(self, words: str) -> None:
        """On the display's own thread."""
        self._trace.write("screen", text=words)
        if pages := self._pages:
            self._loop.post(lambda: pages.screen(words))

    def _saved(self, line: str) -> None:
        self._trace.write("saved", line=line)
        if not self.panel.scribe.unsaved:
            self._loop.post(self.panel.voice.disk_is_done)

    def _report(self, part: Part, problem: str | None) -> None:
        _log.warning("%s", escape(problem or f"The {part} is working again."))
        if self._pages:
            self._pages.warn(part, problem)
        self._loop.post(lambda: self.panel.faults.report(part, failed=problem is not None))

    def _close_journal(self) -> None:
        if not self.journal.close():
            _log.warning("The last lines of the night could not be saved.")
