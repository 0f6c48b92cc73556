"""What MENU opens. Each entry keeps its digit, whatever else is on offer."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from companion.base.keys import Key
from companion.base.language import load_language
from companion.base.words import Text, Value, say, show, term
from companion.engine.action import action
from companion.keypad.game_ui import KeypadUI
from companion.keypad.screen import (
    STAY,
    Choice,
    Close,
    Open,
    Response,
    Say,
    Screen,
    SetUp,
    SwitchOff,
    Then,
)
from companion.keypad.screens.house_rules import HouseRulesScreen
from companion.keypad.screens.invitation import invite_phones
from companion.keypad.screens.lists import Confirm, Menu, Pages, page
from companion.keypad.screens.past_nights import PastNightsScreen
from companion.keypad.screens.players import players_menu
from companion.keypad.screens.self_test import SelfTestScreen
from companion.keypad.screens.setup import HowManyScreen
from companion.keypad.screens.slides import say_why, teach_the_game
from companion.keypad.slips import Slip
from companion.keypad.view import Item, View
from companion.live.menu_settings import SavedChoice
from companion.live.table import LiveTable
from companion.phrases import SHIPPED_PACKS
from companion.settings.model import Settings

_SHARED_KEYS = (*map(Key, "2456789"), Key.WILD, Key.PLUS4)
_A_HINT = 2.0
_A_BOUNCE = 0.3
_ROUNDS_OF_HINTS = 10


class MenuScreen(Screen):
    """The first page. It lists the entries under digits, and hints at the others in turn."""

    def __init__(self, table: LiveTable, choices: Mapping[Key, Choice]) -> None:
        super().__init__(table)
        self._choices = choices
        others = (
            show("hint-menu-key", key=term(f"key-{key}"), what=choice.label)
            for key, choice in choices.items()
            if key.digit is None and key not in _SHARED_KEYS
        )
        first = [show("hint-menu")] if Key.WILD in choices else []
        self._hints = (*first, *others, show("hint-list"))
        self._hinted = 0

    def view(self) -> View:
        digits = sorted((key for key in self._choices if key.seat), key=lambda key: key.seat or 0)
        items = tuple(Item(key.value, self._choices[key].label) for key in digits)
        return View(self._hints[self._hinted % len(self._hints)], items=items)

    def shown(self) -> Response:
        return STAY if self.seen or len(self._hints) == 1 else Then(self._next_hint, _A_HINT)

    def slip_after(self, key: Key) -> Slip | None:
        """A doubled digit would choose from the page that it has opened, unseen.

        WILD and +4 would cut short what they have started, and be taken for a card.
        """
        return Slip(frozenset([key])) if key.digit is None else Slip(frozenset([key]), _A_BOUNCE)

    def press(self, key: Key) -> Response | None:
        if key is Key.GO:
            return Close()
        return self._choices[key].choose() if key in self._choices else None

    def _next_hint(self) -> Response:
        self._hinted += 1
        more = self._hinted < _ROUNDS_OF_HINTS * len(self._hints)
        return Then(self._next_hint, _A_HINT) if more else STAY


class MainMenu:
    """The shared entries and the games' own. Raises `ValueError` if two could want one digit."""

    def __init__(
        self, table: LiveTable, games: Sequence[KeypadUI[Any]], settings: Settings
    ) -> None:
        self._table = table
        self._games = games
        self._settings = settings
        self._entries = [(game, entry) for game in games for entry in game.menu()]
        for playing in games:
            wanted = [e.key for game, e in self._entries if game is playing or e.in_other_games]
            (key, uses), *_ = Counter((*_SHARED_KEYS, *wanted)).most_common()
            if uses > 1:
                raise ValueError(f"Two entries want menu digit {key} in {type(playing).__name__}")

    def screen(self) -> Screen:
        table = self._table
        choices = {Key.SIX: _opens("sound", self._sound), Key.NINE: _opens("off", self._switch_off)}
        if table.phones.on_switched:
            choices[Key.EIGHT] = Choice(show("menu-phones"), partial(invite_phones, table))
        if table.distraction.setup:
            choices[Key.ONE] = _opens("self-test", partial(SelfTestScreen, table, self._settings))
            choices[Key.SEVEN] = self._past_nights()
            return MenuScreen(table, choices)
        choices |= {
            Key.TWO: _opens("players", partial(players_menu, table, self._games)),
            Key.FOUR: _opens("standings", self._standings),
            Key.FIVE: _opens("rules", partial(HouseRulesScreen, table)),
            Key.SEVEN: _opens("game", self._change_game),
            Key.WILD: _instead_of_the_menu(partial(say_why, table)),
            Key.PLUS4: _instead_of_the_menu(partial(teach_the_game, table)),
        }
        for game, entry in self._entries:
            if game.turn is table.turn or (entry.in_other_games and entry.in_other_games()):
                choices[entry.key] = entry.choice
        return MenuScreen(table, choices)

    def _standings(self) -> Screen:
        pages = [each for game in self._games for each in game.standings()]
        return Pages(self._table, pages or [page(show("menu-standings"), lines=[show("none")])])

    def _change_game(self) -> Screen:
        def start(mode: str) -> Response:
            return Close(), action("game", mode)

        table = self._table
        choices = [Choice(term(mode), partial(start, mode)) for mode in table.night.book.modes]
        choices.append(Choice(show("new-night"), lambda: (Close(), SetUp(HowManyScreen(table)))))
        choices.append(self._past_nights())
        return Menu(table, "", lambda: choices, per_page=5)

    def _past_nights(self) -> Choice:
        return _opens("nights", partial(PastNightsScreen, self._table))

    def _switch_off(self) -> Screen:
        unsaved = self._table.recorder.unsaved
        detail = show("switch-off-unsaved", n=unsaved) if unsaved else show("switch-off-detail")
        return Confirm(self._table, show("switch-off"), detail, SwitchOff())

    def _sound(self) -> Screen:
        settings = self._table.settings
        style, tips = settings.count_style, settings.tips

        def volume(steps: int) -> Response:
            settings.volume.step(steps, round_again=False)
            return Say(say("volume", n=settings.volume.value))

        def stepped(choice: SavedChoice[str], sample: Callable[[], Text]) -> Response:
            choice.step()
            return Say(sample())

        def style_name() -> Text:
            return term(f"style-{style.value}")

        def pack_name() -> Value:
            name = settings.pack.value
            return term(f"pack-{name}") if name in SHIPPED_PACKS else name[:12]

        def choices() -> list[Choice]:
            # Piper's names start with a language, as in en_US-ljspeech-medium.
            voice = settings.voice.value.partition("-")[2] or settings.voice.value
            next_style = partial(stepped, style, lambda: say("read", words=style_name()))
            next_voice = partial(stepped, settings.voice, lambda: say("voice"))
            next_pack = partial(stepped, settings.pack, lambda: say("pack"))
            next_language = partial(stepped, settings.language, lambda: say("language"))
            next_tips = partial(stepped, tips, lambda: say(f"tips-{tips.value}"))
            return [
                Choice(show("quieter"), partial(volume, -1)),
                Choice(show("louder"), partial(volume, +1), settings.volume.value, beside=True),
                Choice(show("count-style"), next_style, style_name()),
                Choice(show("voice"), next_voice, voice[:12]),
                Choice(show("pack"), next_pack, pack_name()),
                Choice(load_language(settings.language.value).name, next_language),
                Choice(show("tips"), next_tips, term(f"value-{tips.value}"), beside=True),
            ]

        # Five rows hold seven choices if two rows are shared. On a second page GO would not close.
        return Menu(self._table, "", choices, per_page=7)


def _opens(label: str, screen: Callable[[], Screen]) -> Choice:
    return Choice(show(f"menu-{label}"), lambda: Open(screen()))


def _instead_of_the_menu(respond: Callable[[], Response]) -> Choice:
    """The menu closes even on a refusal, or the next turn's cards would choose from it."""
    return Choice("", lambda: (Close(), Then(respond)))
