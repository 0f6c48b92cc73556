"""Telling the presses that people meant from those that they did not.

It goes by what kind of ask is showing, and so knows no game and no list of screens.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import groupby

from companion.core.keys import Key
from companion.core.loop import Loop
from companion.live.asks import Answer, Option
from companion.live.table import Followed
from companion.surfaces.keypad.screen import Screen

A_MOMENT = 1.0
"""A press that comes sooner than this after something happened is no answer to it."""
LONGEST_GAP = 2.0
"""In a run of cards."""
_DOUBLED = 0.6
_BETWEEN_PASSES = 0.3
_DRUMMING = 0.4
_AFTER_A_PRESS_THAT_NEEDS_NO_GO = 1.2
_INTO_A_SUMMARY = 2.0
_A_WHILE = 2.5
"""For a change that takes longer to notice: a turn that phones entered, a lapse, a correction."""

PLAY_KEYS = frozenset(Key) - {Key.UNDO, Key.MENU, Key.DOME}
_PICKS = frozenset(key for key in Key if key.seat)


@dataclass(slots=True)
class _Ban:
    """Keys that would be slips for some seconds. So many `repeats` each start the time again."""

    keys: frozenset[Key]
    since: float
    seconds: float
    repeats: int = 0
    ends_at_go: bool = False


class SlipGuard:
    """The one place that decides whether a press is ignored."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._bans: list[_Ban] = []
        """They end with the next press that is taken."""
        self._summary_until = 0.0
        self._void: tuple[Hashable, float] | None = None
        """The question at which a run of keys lost its start, and when the run's last came."""
        self._cards: list[Key] = []
        """The latest presses, as far back as they were cards of one flip or play."""

    @property
    def takes_any_key(self) -> bool:
        ends = [self._summary_until, *(ban.since + ban.seconds for ban in self._bans)]
        return self._loop.now() >= max(*ends, self._void[1] + LONGEST_GAP if self._void else 0, 0)

    def ignores(self, key: Key, screen: Screen) -> bool:
        now = self._loop.now()
        if self._void and now < self._void[1] + LONGEST_GAP and key in PLAY_KEYS:
            if key.seat or key in screen.card_keys:
                self._void = (self._void[0], now)
                return True
            if key is Key.GO and (screen.takes_cards or screen.dialogue.question != self._void[0]):
                self._void = None
                self._ban({key}, A_MOMENT)
                return True
        if key is Key.GO and screen.ask.summary and now < self._summary_until:
            return True
        if bans := [b for b in self._bans if key in b.keys and now < b.since + b.seconds]:
            for ban in (ban for ban in bans if ban.repeats):
                ban.since, ban.repeats = now, ban.repeats - 1
            if key is Key.GO:
                self._bans = [ban for ban in self._bans if not ban.ends_at_go]
            self._ban({key}, _DRUMMING if key is Key.GO else _DOUBLED)
            if key in screen.card_keys and screen.takes_cards:  # or its GO would be a pass
                self._ban({Key.GO}, A_MOMENT)
            # Without its first card, the rest of a run would record something else.
            starts_a_run = key in screen.card_keys and screen.ask.places
            self._void = (None, now) if starts_a_run else None
            return True
        self.forget()
        return False

    def may_be_a_late_pick(self, key: Key) -> bool:
        """Whether it is banned as more than a doubled press."""
        return any(key in ban.keys and len(ban.keys) > 1 for ban in self._bans)

    def still_down(self, since: float) -> None:
        """What would be a slip straight after a press is one straight after a slow press too."""
        for ban in (ban for ban in self._bans if ban.since >= since):
            ban.since = self._loop.now()

    def forget(self) -> None:
        self._bans, self._void = [], None

    def void_the_run(self, screen: Screen | None = None) -> None:
        """A key has been lost. The rest of its run is ignored, but for a GO at the same ask."""
        self._void = (screen.dialogue.question if screen else None, self._loop.now())

    def taken(self, key: Key, option: Option | None = None) -> None:
        """A doubled press answers one question."""
        in_a_run = option and option.card and option.again
        self._cards = [*self._cards[-len(_PICKS) :], key] if in_a_run else []
        if key is Key.GO:
            self._ban({key}, _BETWEEN_PASSES if option and option.again else A_MOMENT)
        elif option and option.echoes:
            self._ban({key}, _AFTER_A_PRESS_THAT_NEEDS_NO_GO, option.echoes - 1)
            self._bans[-1].ends_at_go = True  # the next player may match the rank
        elif not (option and option.again):
            self._ban({key}, _DOUBLED)

    def refused(self, key: Key, screen: Screen) -> None:
        """The presses that were to follow it would record something else without it."""
        option = screen.option(key)
        # If a card is one too many, an earlier one that was doubled has put the rest a seat late.
        earlier = [list(same) for _, same in groupby([*self._cards, key])][:-1]
        shifted = any(same[1:] for same in earlier)
        self.taken(key, option)
        if option and option.card and (shifted or not option.again):  # or its GO would be a pass
            self._ban({Key.GO}, _AFTER_A_PRESS_THAT_NEEDS_NO_GO)
        elif key.button and screen.takes_cards and screen.dialogue.raised_by_the_box:
            self.void_the_run()  # the cards would go to whoever is due
        elif option and screen.digits_pick and screen.dialogue.raised_by_the_box:
            self.void_the_run(screen)

    def answered(
        self, key: Key, answer: Answer, was: Screen, now: Screen, led_to: Followed
    ) -> None:
        self.taken(key, was.option(key))
        move, in_a_dialogue = led_to.move, not was.dialogue.raised_by_the_box
        if answer.option is None and was.picked(key) and (led_to.finished or now.digits_pick):
            same = {other for other in _PICKS if other.seat == key.seat}
            # After a drink, any pick would put somebody out. After a game, it would cut the titles.
            others = led_to.finished and ((in_a_dialogue and now.digits_pick) or now.ask.summary)
            self._ban(_PICKS if others else same if was.digits_pick else {key}, A_MOMENT)
        saved = move is not None and bool(move.lines or move.saved)
        closed = led_to.finished and was.dialogue.root.where in ("menu", "dome")
        if key is not Key.GO and move and move.saved and was.takes_cards:
            self._ban({Key.GO}, _A_WHILE)
        elif key is not Key.GO and (saved or closed or now.ask.mood == "alarm"):
            self._ban({Key.GO}, _AFTER_A_PRESS_THAT_NEEDS_NO_GO)

    def arrived(self, screen: Screen) -> None:
        if screen.ask.summary:
            self._summary_until = self._loop.now() + _INTO_A_SUMMARY

    def changed_under_the_fingers(self, gone: Screen) -> None:
        """A press that is on its way was meant for the screen that has gone."""
        now = self._loop.now()
        meant = {key for key in PLAY_KEYS if gone.read(key, now) or gone.ask.swallows_keys}
        if not gone.dialogue.raised_by_the_box:
            meant.add(Key.UNDO)
        self._ban(meant - {Key.GO}, A_MOMENT)
        self._ban({Key.GO}, _A_WHILE if gone.ask.places else A_MOMENT)
        if not (gone.dialogue.raised_by_the_box or gone.ask.gives_way is not None):
            self.lapsed()

    def lapsed(self) -> None:
        """A press that was meant for what has been dropped must not become a turn or a place."""
        self._ban(PLAY_KEYS, _A_WHILE, repeats=len(_PICKS))

    def _ban(self, keys: set[Key] | frozenset[Key], seconds: float, repeats: int = 0) -> None:
        now = self._loop.now()
        self._bans = [ban for ban in self._bans if now < ban.since + ban.seconds]
        self._bans.append(_Ban(frozenset(keys), now, seconds, repeats))
