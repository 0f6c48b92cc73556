"""What becomes of a press, on every screen."""

from collections.abc import Hashable
from dataclasses import dataclass

from companion.core.action import Refusal
from companion.core.keys import Key
from companion.core.loop import Job, Timer
from companion.core.ports import Effect, Part
from companion.core.words import Value, say, show
from companion.live.asks import Answer, Number, Players, Words, unpack
from companion.live.dialogue import TURN
from companion.live.editor import Move
from companion.live.menu import MENU
from companion.live.steps import Do, Note, Say
from companion.live.table import BOX, LiveTable
from companion.settings.model import Settings
from companion.surfaces.keypad.display import DisplayController, DisplayDevices
from companion.surfaces.keypad.screen import Screen, Typed
from companion.surfaces.keypad.self_test import SelfTest
from companion.surfaces.keypad.slips import LONGEST_GAP, PLAY_KEYS, SlipGuard

_ASK_AGAIN_EVERY = 15.0
_LAPSES_AFTER = 45.0
_A_HOLD_IS_KNOWN_AFTER = 0.85
_MOST_TYPED = 400
"""An elbow on a key must not fill the memory."""


@dataclass(slots=True)
class _Down:
    """The key that is down, and the screen that it belongs to however long it is held."""

    key: Key
    screen: Screen
    move: Move | None = None
    passed_over_a_count: bool = False


class Keypad:
    """Takes each press past the slip guard to the ask that is showing, and answers with a sound."""

    def __init__(self, table: LiveTable, settings: Settings, devices: DisplayDevices) -> None:
        self.guard = SlipGuard(table.loop)
        self.display = DisplayController(devices, table)
        self.self_test: SelfTest | None = None
        self._table = table
        self._announcer = table.announcer
        self._settings = settings
        self._typed: dict[str, tuple[Hashable, list[Typed]]] = {}
        """By slot: the question, and what has been typed at it after each press."""
        self._shown: Screen | None = None
        self._down: _Down | None = None
        self._pressing = False
        self._pressed_at = 0.0
        self._ahead: list[Key] = []
        """Cards that were typed before a count was over, perhaps with their GO."""
        self._timer: Timer | None = None
        table.watchers.append(self._draw)

    @property
    def screen(self) -> Screen:
        table, showing = self._table, self._table.showing
        card_keys = table.game.card_keys(table.now) if table.game else frozenset()
        on_keys = self._announcer.wording.language.keypad_letters
        return Screen(
            showing, table.night.seats, card_keys, on_keys, (self._presses or [Typed()])[-1]
        )

    @property
    def ready(self) -> bool:
        """Whether it would take any key."""
        return self.guard.takes_any_key and not self._ahead

    @property
    def typing(self) -> str:
        """What has been pressed towards a number or a word."""
        typed = self.screen.typed
        return typed.letters.text if typed.letters else typed.digits

    def start_self_test(self) -> None:
        self.self_test = SelfTest(self._table, self._settings)

    def pressed(self, key: Key) -> None:
        self._announcer.wake()
        self._catch_up()
        self._down, self._pressing, self._pressed_at = None, True, self._table.loop.now()
        try:
            if self.self_test:
                self._announcer.interrupt()
                self._announcer.speaker.effect(Effect.CLICK)
                self.self_test.press(key)
            elif self.guard.ignores(key, self.screen):
                self._announcer.speaker.effect(Effect.IGNORED)
                if key.digit is not None and not self.guard.may_be_a_late_pick(key):
                    self._down = _Down(key, self.screen)  # held, it is a correction after all
            else:
                self._announcer.interrupt()
                self._down = _Down(key, self.screen)
                self._press(key)
                self._read_aloud_if_blind()
            self._table.refresh()
        finally:
            self._pressing = False
        self._wait_for_more()

    def held(self, key: Key) -> None:
        self.guard.still_down(self._pressed_at)
        down, self._down = self._down, None
        if not down or down.key is not key or self.self_test:
            return
        option, screen = down.screen.option(key), down.screen
        self._pressing = True
        try:
            if option and option.hold:
                self._answer(screen, key, Answer(option.id))
            elif key.seat and screen.dialogue.raised_by_the_box and not screen.picked(key):
                self._correct(down)  # where the key picks a player, a hold is a slow pick
        except Refusal as refusal:
            self._announcer.refuse(refusal.reason)
            self._table.refresh()
        finally:
            self._pressing = False
        self._wait_for_more()

    def clicked(self, job: Job) -> None:
        """The start page acts for the box. The fingers are these, so nothing moves under them."""
        self._announcer.wake()
        self._catch_up()
        self._announcer.interrupt()
        was, self._down, self._pressing = self.screen.ask.id, None, True
        try:
            job()
            self._announcer.speaker.effect(Effect.CLICK)
            self.guard.forget()
            if self.screen.ask.id != was:
                self.guard.taken(Key.GO)
        except Refusal as refusal:
            self._announcer.refuse(refusal.reason)
        finally:
            self._pressing = False
        self._table.refresh()
        self._wait_for_more()

    # A press

    def _press(self, key: Key) -> None:
        screen = self.screen
        try:
            taken = self._take(key, screen)
        except Refusal as refusal:
            self._announcer.refuse(refusal.reason)
            self._refused(key, screen)
            return
        self._announcer.speaker.effect(Effect.CLICK if taken else Effect.NO)
        if not taken:
            self._announcer.tell(Note(), *[Say(screen.help)] * (not self._table.counts.sounding))
            if key in screen.card_keys and screen.dialogue.raised_by_the_box:
                self.guard.void_the_run(screen)

    def _take(self, key: Key, screen: Screen) -> bool:
        """False if the key means nothing here."""
        table = self._table
        if key is Key.UNDO:
            self._undo(screen)
        elif key is Key.MENU:
            self.guard.taken(key)
            table.open(None if MENU in table.opened else MENU)
        elif key is Key.DOME:  # the buzzer has sounded, on the pins' thread
            return self._call(screen)
        else:
            return self._play(key, screen)
        return True

    def _play(self, key: Key, screen: Screen) -> bool:
        table, ask, option = self._table, screen.ask, screen.option(key)
        match screen.read(key, table.loop.now()):
            case Answer() if key is Key.GO and ask.count and self._ahead and key not in self._ahead:
                self._keep_for_later(key)  # it ends their run, and is no pause
            case Answer() if option and option.hold:
                self._announcer.tell(Note())
            case Answer() as answer:
                self._answer(screen, key, answer)
            case Typed() as typed:
                presses = [*self._presses, typed][-_MOST_TYPED:]
                self._typed[screen.dialogue.slot] = (screen.dialogue.question, presses)
                if not (typed.digits or screen.letters):  # it has turned to another page
                    self.guard.taken(key)
                if self.screen.help != screen.help:  # the keys now work another way
                    self._announcer.tell(Say(self.screen.help))
            case None if key is Key.GO and screen.closes_at_go:
                self.guard.taken(key)
                table.back(BOX, MENU) if isinstance(ask.input, Number) else table.open(None)
            case None if ask.gives_way is not None and (ask.where == "slides" or ask.count):
                return self._give_way(key, screen)
            case None if ask.count and (key in screen.card_keys or key.button):
                self._keep_for_later(key)
            case None:
                return False
        return True

    def _answer(self, screen: Screen, key: Key, answer: Answer) -> None:
        dialogue, players, picked = screen.dialogue, screen.ask.input, screen.picked(key)
        if isinstance(players, Players) and answer.option is None and picked not in players.among:
            if picked:  # the rules may have a better reason
                self._table.editor.check(unpack(players.then(picked))[0])
            raise Refusal("not-on-offer", name=picked or "")
        followed = self._table.answer(BOX, dialogue.slot, dialogue.question, answer)
        if followed.finished or not screen.typed.page:
            self._typed.pop(dialogue.slot, None)
        self.guard.answered(key, answer, screen, self.screen, followed)
        if self._down:
            self._down.move = followed.move

    def _refused(self, key: Key, screen: Screen) -> None:
        """Nothing is left that the next turn's keys could fall into."""
        dialogue = screen.dialogue
        self.guard.refused(key, screen)
        if isinstance(screen.ask.input, Number):
            self._typed.pop(dialogue.slot, None)
        elif key is Key.GO and dialogue.slot != MENU and self._half_made:
            self._table.close(BOX, dialogue.slot)

    def _give_way(self, key: Key, screen: Screen) -> bool:
        """The table is playing on, so the key is for what lies beneath."""
        if screen.ask.count and not (key.seat or key in screen.card_keys):
            return False
        self._table.close(BOX, screen.dialogue.slot)
        self._table.follow(screen.ask.gives_way or ())
        if screen.ask.swallows_keys:
            self.guard.void_the_run()
            return True
        self._down = _Down(key, self.screen, passed_over_a_count=bool(screen.ask.count))
        self._press(key)
        return True

    def _call(self, screen: Screen) -> bool:
        dialogues = self._table.dialogues(BOX)
        slot = next((slot for slot, each in dialogues.items() if each.root.where == "dome"), None)
        if slot and slot not in self._table.opened:  # a name that is half typed is kept beneath it
            self._table.open(
                slot, over=isinstance(screen.ask.input, Words) or screen.dialogue.slot == TURN
            )
        return slot is not None

    def _undo(self, screen: Screen) -> None:
        """A press of what is being typed, or an answer of the dialogue, or the table's move."""
        dialogue = screen.dialogue
        if self._ahead and dialogue.raised_by_the_box:
            self._ahead.pop()
        elif self._presses and not screen.typed.page:
            self._presses.pop()
        elif dialogue.raised_by_the_box:
            return self._table.undo()
        elif dialogue.root.where in ("hold", "slides"):
            self._table.close(BOX, dialogue.slot)
        else:
            self._table.back(BOX, dialogue.slot)
        if not (self._table.opened or self._announcer.speech.busy):
            self._announcer.tell(Say(say("took-back")))
        return None

    @property
    def _presses(self) -> list[Typed]:
        showing = self._table.showing
        question, presses = self._typed.get(showing.slot, (None, []))
        return presses if question == showing.question else []

    def _read_aloud_if_blind(self) -> None:
        """With no display, a press that has had no answer in words gets the screen read out."""
        if Part.DISPLAY not in self._announcer.failing or self._announcer.speech.holds_up_play:
            return
        view = self.screen.view()
        words: list[Value] = [view.title, view.big, view.faces]
        words += () if view.items else view.lines
        words += [place.player for place in view.places if place.lit]
        words += [part for item in view.items for part in (item.badge, item.label, item.value)]
        self._announcer.tell(*(Say(say("read", words=w)) for w in (*words, view.hint) if w != ""))

    # A hold

    def _correct(self, down: _Down) -> None:
        """Going down, the key may have laid a card or passed over a count. That is taken back."""
        table, player = self._table, self._table.night.seats.at(down.key.seat)
        if not player or all(each.root.where != "hold" for each in table.dialogues(BOX).values()):
            return
        if down.move:
            table.forget(down.move)
        if down.passed_over_a_count:
            table.follow(Do(table.counts.offer_again))
        self._ahead = []
        self._announcer.interrupt()
        self.guard.forget()
        first = next(each for each in table.dialogues(BOX).values() if each.root.where == "hold")
        table.answer(BOX, first.slot, first.question, Answer(value=player.id))
        table.open(first.slot)  # only now, or "whose card?" would flash by

    # Cards that are typed before the count is over

    def _keep_for_later(self, key: Key) -> None:
        run = [] if Key.GO in self._ahead else self._ahead  # only one turn is kept
        self._ahead = [*run, key][: len(PLAY_KEYS)]
        self._announcer.tell(Note(show("kept")))
        if key is Key.GO:
            self.guard.taken(key)

    def _catch_up(self) -> None:
        """Once the count is over, give the keys to the turn that they were meant for."""
        if not self._ahead or self.screen.ask.count:
            return
        if not (self.screen.takes_cards and self.screen.dialogue.raised_by_the_box):
            self._drop_ahead()
            return
        keys, self._ahead, self._down, self._pressing = self._ahead, [], None, True
        try:
            for key in keys:
                self._press(key)
        finally:
            self._pressing = False
        if keys[-1] is not Key.GO:
            self.guard.forget()

    def _drop_ahead(self) -> None:
        self._ahead = []
        if self.screen.dialogue.raised_by_the_box and not self.screen.ask.count:
            self.guard.void_the_run()
        self._announcer.speaker.effect(Effect.NO)
        self._announcer.tell(Note(show("not-kept")))
        self._table.refresh()

    # What is left half made

    def _wait_for_more(self, waited: float = 0.0) -> None:
        """Time the press that should come next, if one should."""
        if self._timer:
            self._timer.cancel()
        loop = self._table.loop
        if self._ahead:
            self._timer = loop.call_at(self._pressed_at + LONGEST_GAP, self._run_is_over)
        elif self._half_made or self._table.counts.paused:
            waited += _ASK_AGAIN_EVERY
            self._timer = loop.call_later(_ASK_AGAIN_EVERY, lambda: self._ask_again(waited))

    @property
    def _half_made(self) -> bool:
        showing = self._table.showing
        begun = showing.root.where in ("turn", "dome", "hold") and not showing.raised_by_the_box
        return showing.ask.lapses or (begun and self._table.night.mode is not None)

    def _run_is_over(self) -> None:
        self._catch_up()
        if self._ahead:
            self._drop_ahead()

    def _ask_again(self, waited: float) -> None:
        """A stray press must not swallow the next player's keys, minutes later."""
        if self._half_made and waited >= _LAPSES_AFTER:
            self._announcer.speaker.effect(Effect.NO)
            self._announcer.tell(Note(show("lapsed")), Say(say("lapsed")))
            self._table.close(BOX, self._table.showing.slot)
            self.guard.lapsed()
            waited = 0.0
        elif self._half_made:
            self._announcer.tell(Say(self.screen.help))
        elif self._table.counts.paused and not self._announcer.room_is_empty:
            self._announcer.tell(Say(say("paused")))
        self._table.refresh()
        self._wait_for_more(waited)

    # Following the table

    def _draw(self) -> None:
        if self.self_test and self.self_test.view is None:
            self.self_test = None
        screen, gone = self.screen, self._shown
        self._shown = screen
        if not gone or gone.dialogue.question != screen.dialogue.question:
            self.guard.arrived(screen)
            slide_turned = (
                gone and gone.dialogue.root.where == screen.dialogue.root.where == "slides"
            )
            if gone and not (self._pressing or slide_turned):
                self.guard.changed_under_the_fingers(gone)
            if self._ahead:  # the last of them may yet turn out to be a hold
                self._table.loop.call_at(self._pressed_at + _A_HOLD_IS_KNOWN_AFTER, self._catch_up)
        self.display.show((self.self_test and self.self_test.view) or screen.view())
