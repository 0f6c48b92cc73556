"""The panel: it owns the night, and works out which screen is on top."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from companion.base.loop import Job, Loop, Timer
from companion.base.ports import Effect, Speaker
from companion.base.words import Text, say, show, term, why
from companion.engine.action import Action, Refusal
from companion.engine.grammar import Malformed
from companion.engine.history import UNDO, Entry
from companion.engine.night import Night
from companion.keypad.counts import Counts
from companion.keypad.face import Face, Outputs
from companion.keypad.faults import Faults
from companion.keypad.held import Held
from companion.keypad.host import Host
from companion.keypad.listener import Listener
from companion.keypad.screen import Screen
from companion.keypad.screens.lists import Choice
from companion.keypad.screens.setup import ChooseGame
from companion.keypad.taste import Taste
from companion.keypad.voice import Voice
from companion.live.recorder import Scribe
from companion.phrases import Wording
from companion.settings.model import Settings

_STRAY_GO = 1.5
_SAID_OF_A_PLAYER = ("joined", "left", "renamed", "dealer")


@dataclass(frozen=True, slots=True)
class Kit:
    """All that the panel is given to work with."""

    settings: Settings
    loop: Loop
    scribe: Scribe
    speaker: Speaker
    outputs: Outputs
    wording: Wording
    taste: Taste
    listener: Listener
    hosts: Sequence[Callable[[Panel], Host[Any]]]


class Panel:
    """From the top down: `overlays`, then `setup`, then a count, then the game's own screen.

    Whatever changes anything goes through `act`, which then brings the voice, the display and the
    watchers up to date.
    """

    def __init__(self, kit: Kit) -> None:
        self.settings, self.loop, self.scribe = kit.settings, kit.loop, kit.scribe
        self.speaker, self.wording, self.taste = kit.speaker, kit.wording, kit.taste
        self.listener = kit.listener
        self.voice = Voice(kit.speaker, kit.wording, kit.loop, kit.listener.say, self.act)
        self.face = Face(kit.outputs, kit.wording, kit.loop, self.act)
        self.counts = Counts(self)
        self.faults = Faults(self)
        self.overlays: list[Screen] = []
        self.setup: Screen | None = None
        self.watchers: list[Job] = []
        self.extras: dict[str, Choice] = {}
        """Entries that the box adds to the menu: "phones" and "nights"."""
        self.rewound = False
        """The night got here by an undo or a restart, so nothing starts by itself."""
        self.no_go_until = 0.0
        self.last_break = kit.loop.now()
        self._make_hosts = kit.hosts
        self._on_top: Screen | None = None
        self._named: object = None
        self.start_afresh()

    @property
    def night(self) -> Night:
        return self.scribe.history.night

    @property
    def host(self) -> Host[Any] | None:
        """That of the game being played."""
        if self.setup or self.night.mode is None:
            return None
        rules = self.night.book.game_of(self.night.mode)
        return next(host for host in self.hosts if host.rules is rules)

    @property
    def table_screen(self) -> Screen:
        """What is under any menu or call."""
        if self.setup:
            return self.setup
        return self.counts.screen() or (self.host.screen() if self.host else self._choose_game)

    @property
    def top(self) -> Screen:
        return self.overlays[-1] if self.overlays else self.table_screen

    @property
    def busy(self) -> bool:
        """Whether the box is speaking or counting, or is about to."""
        about_to = self.top.moving or self.faults.about_to_tell
        return self.voice.busy or self.counts.sounding or about_to

    def start_afresh(self) -> None:
        """Drop every screen and what was typed on it. The night itself is the scribe's."""
        self.counts.drop()
        self.overlays.clear()
        self.hosts = [make(self) for make in self._make_hosts]
        self._choose_game = ChooseGame(self)
        self.held = Held(self)

    def act(self, change: Job = lambda: None) -> None:
        try:
            change()
        except Refusal as refusal:
            self.refuse(refusal.reason)
        except Malformed as error:
            self.refuse(why("malformed", reason=str(error)))
        self._settle()

    def later(self, seconds: float, change: Job) -> Timer:
        return self.loop.call_later(seconds, lambda: self.act(change))

    def interrupt(self) -> None:
        """Somebody has moved on, so what was being said or pointed out is over."""
        self.voice.hush()
        self.face.clear()
        self.faults.wait_for_a_lull()

    def open(self, screen: Screen) -> None:
        self.overlays.append(screen)

    def finish(self, *actions: Action) -> None:
        """Close the menu or call, and record what it came to."""
        self.overlays.clear()
        for action in actions:
            self.record(action)

    def expect_a_stray_go(self, seconds: float = _STRAY_GO) -> None:
        """This press needed no GO, and one out of habit would enter a turn."""
        self.no_go_until = self.loop.now() + seconds

    def record(self, action: Action) -> None:
        """Play, save and announce the action, or hold it until it can be. Raises `Refusal`."""
        before = self.night
        if self.held.hold(action):
            self.face.note(show("held"))
            self.aside(say("held", what=term(f"line-{action.verb}")))
            return
        entry = self.scribe.record(action)
        self.rewound = False
        self.voice.wait_for_the_disk()
        self.counts.add(entry)
        for host in self.hosts:
            host.announce(entry, before.state(host.rules))
        for event in entry.events:
            if event.kind in _SAID_OF_A_PLAYER:
                self.aside(say(event.kind, name=entry.night.table.player(event.who[0])))
        for warning in entry.warnings:
            self.face.notice(show("warning"), warning)
            self.aside(warning)

    def back(self) -> None:
        """UNDO: a press of what is being typed, or else a screen of the menu, or else an action."""
        if self.top.back():
            return
        if self.overlays:
            self.overlays.pop()
        elif self.setup or self._at_the_start:
            raise Refusal("nothing-to-undo")
        elif held := self.held.take_back():
            self._announce_undo(held.verb)
        else:
            self.undo()

    @property
    def _at_the_start(self) -> bool:
        """The settings' own house rules are not a player's doing, and no UNDO takes them away."""
        latest = self.scribe.history.latest.action
        rules = self.settings.rules.items()
        return self.night.mode is None and any(latest == Action("rule", rule) for rule in rules)

    def undo(self) -> Entry:
        entry = self.scribe.record(UNDO)
        self.rewound = True
        self.counts.drop(entry.line)
        self._announce_undo(entry.action.verb)
        for host in self.hosts:
            host.undone(entry)
        return entry

    def say(self, *texts: Text) -> None:
        """Unless it would talk over a count."""
        if not self.counts.sounding:
            self.voice.say(*texts)

    def aside(self, *texts: Text) -> None:
        """After what the next screen has to say, or after the count that is running."""
        self.voice.aside(*texts)

    def refuse(self, reason: Text) -> None:
        self.speaker.effect(Effect.NO)
        self.face.notice(show("refused"), reason)
        self.voice.say(reason)

    def _announce_undo(self, verb: str) -> None:
        """One press may take back several lines, and then only the last is named."""
        what = term(f"line-{verb}")
        self.interrupt()
        self.say(say("undone", what=what))
        self.face.note(show("undone", what=what))

    def _settle(self) -> None:
        while self.held.release_one() or self._top_changed():
            pass
        self.faults.tell()
        self.voice.flush(asides=not self.counts.sounding)
        count = self.counts.running
        self.face.show(self.top.view(), count.number if count and not count.paused else None)
        if self._named is not self.night.table.players:
            self._named = players = self.night.table.players
            self.speaker.prepare(map(self.wording.spoken_name, players), soon=True)
        for watcher in self.watchers:
            watcher()

    def _top_changed(self) -> bool:
        top = self.top
        if self.counts.running:
            covered = bool(self.setup) or any(overlay.pauses for overlay in self.overlays)
            self.counts.running.cover(covered)
        if top is not self._on_top:
            self._on_top = top
            top.shown()
            top.seen = True
        if not self.voice.busy:
            top.quiet()
        return self.top is not top
