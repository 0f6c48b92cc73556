"""Where the pages meet the panel."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.base.loop import Job
from companion.base.ports import Effect
from companion.base.words import Text, show, why
from companion.engine.action import Action, Refusal
from companion.engine.grammar import Malformed
from companion.engine.history import History
from companion.keypad.panel import Panel
from companion.keypad.screens.lists import Choice
from companion.phones.phone import Phone, Tap
from companion.phones.presenter import Presenter
from companion.phones.scene import Scene
from companion.phones.screens import Invite
from companion.phones.seating import Seating
from companion.phones.views import Board, Handset, Invitation
from companion.storage import Preferences

TABLE = ""
"""The topic of the scoreboard. Any other topic is the name of a phone."""

_STRAY_GO = 0.8

_log = logging.getLogger(__name__)


class Hub:
    """Every method is for the main loop. Any thread may read the public attributes."""

    def __init__(
        self, panel: Panel, preferences: Preferences, presenters: Sequence[type[Presenter[Any]]]
    ) -> None:
        self.panel = panel
        self.seating = Seating(preferences)
        self.private = frozenset(verb for each in presenters for verb in each.private)
        self.views: Mapping[str, Board | Handset] = {}
        """By topic, for those that are being watched."""
        self.on_change: Job = lambda: None
        """Called when `views` has changed, or the door has opened or closed."""
        self.invitation: Invitation | None = None
        self.problem = show("phones-looking")
        """Why there is no invitation, though phones are on."""
        self.opening: Action | None = None
        """The first line of the night, while one is being played."""
        self._presenters = presenters
        self._scene = Scene(panel, self.seating, presenters)
        self._watched: Counter[str] = Counter()
        self._phones: dict[str, Phone] = {}
        self._history: History | None = None
        self._line = 0
        self._players: object = None
        self._due = False

    @property
    def menu_entry(self) -> Choice:
        def switch_on() -> None:
            self.seating.open()
            self.on_change()
            self.panel.open(Invite(self))

        return Choice(show("menu-phones"), switch_on)

    def start(self, *, resumed: bool) -> None:
        """The night is loaded. The seats that were saved belong to it only if it was `resumed`."""
        if resumed:
            self._history = self.panel.scribe.history
            self.seating.follow(self.panel.night.table, renames=False)
        self.panel.watchers.append(self._changed)

    def switch_off(self) -> None:
        self.seating.close()
        self.invitation, self.problem = None, show("phones-looking")
        self.on_change()

    def reachable(self, news: Invitation | Text) -> None:
        """From the server: where the network can reach the box, or why it cannot."""
        door = self.seating.door
        if isinstance(news, Text):
            self.invitation, self.problem = None, news
        elif door and door.code == news.code:
            self.invitation = news
        self.panel.act()

    def watch(self, topic: str) -> None:
        self._watched[topic] += 1
        if topic != TABLE and topic not in self._phones:
            self._phones[topic] = Phone(topic)
        self._publish_soon()

    def unwatch(self, topic: str) -> None:
        self._watched -= Counter([topic])
        if topic not in self._watched:
            self.views = {other: view for other, view in self.views.items() if other != topic}
            self._phones.pop(topic, None)

    def tap(self, topic: str, tap: Tap) -> None:
        """From a phone that is watching. A refusal goes to that phone, and the table hears none."""
        panel, phone = self.panel, self._phones[topic]
        if phone.repeats(tap):
            return
        screen = panel.table_screen

        def change() -> None:
            try:
                phone.make(tap, self._scene.hand(phone))
            except Refusal as refusal:
                phone.tell(refusal.reason)
            except Malformed as error:
                phone.tell(why("malformed", reason=str(error)))
            else:
                panel.face.wake()
                panel.speaker.effect(Effect.CLICK)
                if panel.table_screen is not screen:
                    self._moved_on()

        panel.act(change)

    def _moved_on(self) -> None:
        panel = self.panel
        if isinstance(panel.top, Invite):  # left open, it would hold up the count
            panel.overlays.clear()
        if not panel.overlays:  # a GO that was on its way was meant for the screen that has gone
            panel.no_go_until = panel.loop.now() + _STRAY_GO

    def _changed(self) -> None:
        """After every key, so it does only what cannot wait."""
        history = self.panel.scribe.history
        if history is not self._history:
            self.seating.free_all()
        if history is not self._history or history.latest.line < self._line:
            self._scene = Scene(self.panel, self.seating, self._presenters)
            for phone in self._phones.values():
                phone.renew()
        self._history, self._line = history, history.latest.line
        self.opening = (
            history.entries[0].action if history.entries and not self.panel.setup else None
        )
        if history.night.table.players is not self._players:
            self._players = history.night.table.players
            self.seating.follow(history.night.table, renames=True)
        self._publish_soon()

    def _publish_soon(self) -> None:
        """In a job of its own: a key's frame goes first, and a run of changes costs one."""
        if self._watched and not self._due:
            self._due = True
            self.panel.loop.post(self._publish)

    def _publish(self) -> None:
        self._due = False
        try:
            self.views = {topic: self._view(topic) for topic in self._watched}
        except Exception:  # the box's own recovery would drop what is being typed, at every key
            _log.exception("The pages could not be brought up to date; the box carries on.")
        self.on_change()

    def _view(self, topic: str) -> Board | Handset:
        panel, scene = self.panel, self._scene
        if topic == TABLE:
            return self._with_invitation(scene.board())
        phone = self._phones[topic]
        return Handset(
            self.seating.player(topic, panel.night.table),
            scene.hand(phone),
            "" if isinstance(panel.top, Invite) else scene.status,
            phone.ticket,
            phone.taps,
            phone.notice,
            phone.notices,
        )

    def _with_invitation(self, board: Board) -> Board:
        if self.invitation and (isinstance(self.panel.top, Invite) or not board.places):
            return replace(board, invitation=self.invitation, inviting=True, status="")
        if board.stage.dial or board.rolls or all(place.phone for place in board.places):
            return board
        return replace(board, invitation=self.invitation)
