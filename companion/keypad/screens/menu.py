"""What MENU opens. Each entry keeps its digit, whatever else is on offer."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from companion.base.keys import Key
from companion.base.words import Text, Value, say, show, term
from companion.engine.action import action
from companion.engine.house import HouseRule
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
    Show,
    SwitchOff,
    Then,
)
from companion.keypad.screens.invitation import invite_phones
from companion.keypad.screens.lists import Confirm, Menu, Number, Pages, page
from companion.keypad.screens.past_nights import PastNightsScreen
from companion.keypad.screens.players import players_menu
from companion.keypad.screens.self_test import SelfTestScreen
from companion.keypad.screens.setup import HowManyScreen
from companion.keypad.view import Item, View
from companion.live.menu_settings import SavedChoice
from companion.live.table import LiveTable
from companion.settings.model import Settings

_SHARED_DIGITS = (2, 4, 5, 6, 7, 8, 9)


class MenuScreen(Screen):
    """The first page."""

    def __init__(self, table: LiveTable, choices: Mapping[int, Choice]) -> None:
        super().__init__(table)
        self._choices = dict(sorted(choices.items(), key=lambda entry: entry[0] or 10))

    def view(self) -> View:
        items = tuple(Item(digit, choice.label) for digit, choice in self._choices.items())
        return View(show("hint-list"), items=items)

    def press(self, key: Key) -> Response | None:
        if key is Key.GO:
            return Close()
        choice = None if key.digit is None else self._choices.get(key.digit)
        return choice.choose() if choice else None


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
            wanted = [e.digit for game, e in self._entries if game is playing or e.in_other_games]
            (digit, uses), *_ = Counter((*_SHARED_DIGITS, *wanted)).most_common()
            if uses > 1:
                raise ValueError(f"Two entries want menu digit {digit} in {type(playing).__name__}")

    def screen(self) -> Screen:
        table = self._table
        choices = {6: _opens("sound", self._sound), 9: _opens("off", self._switch_off)}
        if table.phones.on_switched:
            choices[8] = Choice(show("menu-phones"), partial(invite_phones, table))
        if table.distraction.setup:
            choices[1] = _opens("self-test", partial(SelfTestScreen, table, self._settings))
            choices[7] = self._past_nights()
            return MenuScreen(table, choices)
        choices |= {
            2: _opens("players", partial(players_menu, table, self._games)),
            4: _opens("standings", self._standings),
            5: _opens("rules", self._house_rules),
            7: _opens("game", self._change_game),
        }
        for game, entry in self._entries:
            if game.turn is table.turn or (entry.in_other_games and entry.in_other_games()):
                choices[entry.digit] = entry.choice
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

    def _house_rules(self) -> Screen:
        def choices() -> list[Choice]:
            return [
                Choice(term(f"rule-{name}"), partial(self._change_rule, rule), self._value(rule))
                for name, rule in self._table.night.book.house_rules.items()
            ]

        return Menu(self._table, show("house-rules"), choices)

    def _value(self, rule: HouseRule) -> Value:
        value = self._table.night.house[rule.name]
        return value if isinstance(rule.allowed, range) else term(f"value-{value}")

    def _change_rule(self, rule: HouseRule) -> Response:
        table, what, allowed = self._table, term(f"rule-{rule.name}"), rule.allowed

        def choose(value: int | str) -> Response:
            def confirm() -> Response:
                is_set = table.night.house[rule.name] == str(value)
                return Say(say("rule", what=what, value=self._value(rule))) if is_set else STAY

            return Show(show("from-next-game")), action("rule", rule.name, value), Then(confirm)

        if isinstance(allowed, range):
            return Open(Number(table, what, self._value(rule), allowed, choose))
        return choose(allowed[(allowed.index(table.night.house[rule.name]) + 1) % len(allowed)])

    def _sound(self) -> Screen:
        settings = self._table.settings
        style = settings.count_style

        def volume(steps: int) -> Response:
            settings.volume.step(steps, round_again=False)
            return Say(say("volume", n=settings.volume.value))

        def stepped(choice: SavedChoice[str], sample: Callable[[], Text]) -> Response:
            choice.step()
            return Say(sample())

        def style_name() -> Text:
            return term(f"style-{style.value}")

        def choices() -> list[Choice]:
            # Piper's names start with a language, as in en_US-ljspeech-medium.
            voice = settings.voice.value.partition("-")[2] or settings.voice.value
            next_style = partial(stepped, style, lambda: say("read", words=style_name()))
            next_voice = partial(stepped, settings.voice, lambda: say("voice"))
            next_pack = partial(stepped, settings.pack, lambda: say("pack"))
            return [
                Choice(show("quieter"), partial(volume, -1)),
                Choice(show("louder"), partial(volume, +1), settings.volume.value),
                Choice(show("count-style"), next_style, style_name()),
                Choice(show("voice"), next_voice, voice[:12]),
                Choice(show("pack"), next_pack, settings.pack.value[:12]),
            ]

        return Menu(self._table, "", choices, per_page=5)


def _opens(label: str, screen: Callable[[], Screen]) -> Choice:
    return Choice(show(f"menu-{label}"), lambda: Open(screen()))
