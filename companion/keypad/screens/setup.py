"""The start of a night: carry on with the last one, or the number of players, the game, and GO."""

from collections.abc import Mapping, Sequence

from companion.base.keys import SEAT_COLOURS, Key
from companion.base.language import load_language
from companion.base.words import say, show, term
from companion.engine.action import Action, NeedsHouseRule, Refusal, action
from companion.engine.history import opening_actions
from companion.keypad.screen import STAY, Open, Response, Say, Screen, SetUp
from companion.keypad.screens.house_rules import OfferScreen
from companion.keypad.slips import A_MOMENT, A_WHOLE_TURN, ANY_PICK, ANY_PLAY, Slip
from companion.keypad.view import Item, View
from companion.live.commands import CarryOn, StartNight
from companion.live.table import LiveTable

_LANGUAGES_IN_A_HINT = 2


class CarryOnScreen(Screen):
    """The offer of the stored night that is loaded beneath it."""

    help = say("help-offer")

    def view(self) -> View:
        mode = self.table.night.mode
        title = term(mode) if mode else show("product")
        return View(show("hint-offer"), title, big=show("resume"), lines=(self.seats.players,))

    def shown(self) -> Response:
        return STAY if self.seen else Say(say("offer"))

    def press(self, key: Key) -> Response | None:
        if key is Key.GO:
            return SetUp(None), CarryOn()
        return SetUp(HowManyScreen(self.table, self)) if key is Key.ONE else None


class HowManyScreen(Screen):
    """The first question of a new night. The old one is not touched before the new one starts."""

    help = say("help-how-many")

    def __init__(self, table: LiveTable, came_from: Screen | None = None) -> None:
        super().__init__(table)
        self._came_from = came_from

    def view(self) -> View:
        left, lines = self.seats.players, (show("how-many-keys"),)
        title = show("leaving-night", name=left[0]) if left else show("product")
        hint = show("hint-how-many")
        if self._is_the_first_screen:
            coming = self.table.settings.language.coming[:_LANGUAGES_IN_A_HINT]
            hint = show("hint-language", names=tuple(load_language(code).name for code in coming))
        return View(hint, title, big=show("how-many"), lines=lines)

    @property
    def _is_the_first_screen(self) -> bool:
        """Of a new box. With a night stored, WILD may be the card of a table that plays on."""
        return not self.table.night.begun

    def shown(self) -> Response:
        left = self.seats.players
        warning = Say(say("leaving-night", names=left)) if left and not self.seen else STAY
        return warning, Say(say("how-many"))

    def slip_after(self, key: Key) -> Slip | None:
        """A 1 is the start of a number that is too large. "1 0" is ten all the same."""
        return Slip(ANY_PICK - {Key.ZERO}, 2 * A_MOMENT) if key is Key.ONE else None

    def press(self, key: Key) -> Response | None:
        if key is Key.WILD and self._is_the_first_screen:
            self.table.settings.language.step()
            return Say(say("language")), Say(say("how-many"))
        if key.seat is None:
            return None
        if key.seat == 1:
            raise Refusal("two-to-ten")
        return SetUp(ChooseGameScreen(self.table, SEAT_COLOURS[: key.seat], self))

    def back(self) -> Response | None:
        return SetUp(self._came_from) if self.table.night.begun else None


class ChooseGameScreen(Screen):
    """The game for a new night of these `names`, or else for the table as it sits."""

    help = say("help-choose-game")

    def __init__(
        self, table: LiveTable, names: Sequence[str] = (), came_from: Screen | None = None
    ) -> None:
        super().__init__(table)
        self._names = names
        self._came_from = came_from
        self._modes = list(table.night.book.modes)
        self._chosen = self._modes[0]

    def view(self) -> View:
        size = len(self._names or self.seats.players)
        items = tuple(
            Item(digit, term(mode), marked=mode == self._chosen)
            for digit, mode in enumerate(self._modes, 1)
        )
        lights = frozenset(range(1, len(self._names) + 1))
        return View(show("hint-choose-game"), show("players", n=size), items=items, lights=lights)

    def shown(self) -> Response:
        return Say(say("which-game")) if self._names else STAY

    def slip_after(self, key: Key) -> Slip | None:
        """A table that missed a restart, and whose turn began with a 1, is tapping in cards."""
        means_something = key is Key.GO or (key.digit or 0) in range(1, len(self._modes) + 1)
        would_leave = self._names and self.table.night.begun
        return (
            Slip(ANY_PLAY, 2 * A_MOMENT, A_WHOLE_TURN)
            if would_leave and not means_something
            else None
        )

    def press(self, key: Key) -> Response | None:
        table = self.table
        if key.digit and key.digit <= len(self._modes):
            self._chosen = self._modes[key.digit - 1]
            return Say(say("read", words=term(self._chosen)))
        if key is not Key.GO:
            return None
        house = table.house_rules.for_a_new_night if self._names else table.night.house
        try:
            return self._start(house)
        except NeedsHouseRule as need:
            name, value = need.remedy.words
            start = (
                self._start({**house, name: value}) if self._names else (need.remedy, self._game)
            )
            return Open(OfferScreen(table, need, start, self.press))

    @property
    def _game(self) -> Action:
        return action("game", self._chosen)

    def _start(self, house: Mapping[str, str]) -> Response:
        """Raises `Refusal` if the table is the wrong size."""
        if not self._names:
            self.table.check(self._game)
            return self._game
        opening = opening_actions(self.table.night.book, house, self._names, self._chosen)
        return SetUp(None), StartNight(opening)

    def back(self) -> Response | None:
        return SetUp(self._came_from) if self._came_from else None
