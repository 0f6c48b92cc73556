"""What MENU opens, at the keys and on the host's phone. Its first page keeps its digits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from companion.core.keys import Key
from companion.core.language import load_language
from companion.core.loop import Job
from companion.core.words import Text, Value, say, show, term
from companion.live import setup, slides
from companion.live.asks import Ask, Number, Option, Result
from companion.live.menu_nights import past_nights
from companion.live.menu_phones import invite
from companion.live.menu_players import players_menu
from companion.live.menu_rules import house_rules
from companion.live.menu_settings import MenuSettings, SavedChoice
from companion.live.questions import confirm, reading
from companion.live.steps import Do, Open, Say, Then
from companion.live.table import BOX, LiveTable
from companion.phrases import SHIPPED_PACKS

MENU = "menu"
_TIMER_SECONDS = range(1, 100)


@dataclass(frozen=True, slots=True)
class Switches:
    """What the menu can have the box around it do."""

    switch_off: Job
    self_test: Job


def menu(table: LiveTable, switches: Switches, viewer: str) -> Ask:
    playing = table.night.begun and not table.nights.on_offer
    options = [
        *(_in_a_night(table) if playing else _before_a_night(table, switches)),
        _entry("sound", Key.SIX, partial(_sound, table)),
        _entry("off", Key.NINE, partial(_switch_off, table, switches)),
    ]
    if table.phones.on_switched:
        options.append(_entry("phones", Key.EIGHT, partial(invite, table, viewer)))
    options.sort(key=lambda option: (option.keys and option.keys[0].seat) or len(Key))
    if viewer != BOX and playing:
        options[:0] = _keys_of_their_own(table)
    return Ask(
        MENU,
        options=options,
        moment=(playing, table.night.mode),
        where="menu",
        hint=show("hint-menu") if playing else None,
        per_page=10,
    )


def _entry(label: str, key: Key, then: Result | Callable[[], Result]) -> Option:
    return Option(show(f"menu-{label}"), then, (key,))


def _before_a_night(table: LiveTable, switches: Switches) -> Iterator[Option]:
    yield _entry("self-test", Key.ONE, Do(switches.self_test))
    if table.night.begun:
        yield Option(show("new-night"), partial(setup.new_night, table), (Key.TWO,))
    yield _timer(table, Key.THREE)
    yield _entry("nights", Key.SEVEN, partial(past_nights, table))


def _in_a_night(table: LiveTable) -> Iterator[Option]:
    yield _entry("players", Key.TWO, partial(players_menu, table))
    yield _entry("standings", Key.FOUR, partial(_standings, table))
    yield _entry("rules", Key.FIVE, partial(house_rules, table))
    yield _entry("game", Key.SEVEN, partial(_change_game, table))
    yield _entry("why", Key.WILD, Open(slides.WHY))
    yield _entry("lesson", Key.PLUS4, Open(slides.LESSON))
    for game in table.games:
        yield from game.menu(table.now, in_hand=game is table.game)


def _keys_of_their_own(table: LiveTable) -> Iterator[Option]:
    """What the box opens with the dome or a hold, a page finds in the menu."""
    for ask in table.game.asks(table.now, None, in_hand=True) if table.game else ():
        yield Option(show("menu-call") if ask.where == "dome" else ask.prompt, ask, name=ask.name)


def _standings(table: LiveTable) -> Ask:
    sheets = [sheet for game in table.games for sheet in game.standings(table.now)]
    return reading(sheets or [Ask("standings", show("menu-standings"), lines=(show("none"),))])


def _change_game(table: LiveTable) -> Ask:
    nights = _entry("nights", Key.ZERO, partial(past_nights, table))
    new = Option(show("new-night"), partial(setup.new_night, table), (Key.NINE,))
    timer = replace(_timer(table, Key.EIGHT), beside=True)
    options = [*setup.change_game(table), timer, new, replace(nights, beside=True)]
    return Ask("games", options=options)


def _timer(table: LiveTable, key: Key) -> Option:
    seconds = Number(_TIMER_SECONDS, lambda n: Do(partial(table.counts.start_timer, n)))
    ask = Ask("timer", show("timer-for"), seconds, spoken=(say("timer"),))
    return Option(show("timer"), ask, (key,))


def _switch_off(table: LiveTable, switches: Switches) -> Ask:
    unsaved = table.recorder.unsaved
    detail = show("switch-off-unsaved", n=unsaved) if unsaved else show("switch-off-detail")
    return confirm(show("switch-off"), detail, Do(switches.switch_off))


def _sound(table: LiveTable) -> Ask:
    settings = table.settings
    style, pack = settings.count_style, settings.pack.value

    def volume(label: str, steps: int) -> Option:
        def step() -> Say:
            settings.volume.step(steps, round_again=False)
            return Say(say("volume", n=settings.volume.value))

        return Option(show(label), (Do(step), Then.STAY), again=True)

    def stepped(
        label: Value, choice: SavedChoice[str], sample: Callable[[], Text], value: Value
    ) -> Option:
        def step() -> Say:
            choice.step()
            return Say(sample())

        return Option(label, (Do(step), Then.STAY), value=value)

    def style_name() -> Text:
        return term(f"style-{style.value}")

    # A voice's name may start with its language, as in en_US-ljspeech-medium.
    voice = settings.voice.value.partition("-")[2] or settings.voice.value
    words = term(f"pack-{pack}") if pack in SHIPPED_PACKS else pack[:12]
    language = load_language(settings.language.value).name
    options = [
        volume("quieter", -1),
        replace(volume("louder", +1), value=settings.volume.value, beside=True),
        stepped(show("count-style"), style, lambda: say("read", words=style_name()), style_name()),
        stepped(show("voice"), settings.voice, lambda: say("voice"), voice[:12]),
        stepped(show("pack"), settings.pack, lambda: say("pack"), words),
        replace(stepped(language, settings.language, lambda: say("language"), ""), name="language"),
        Option(show("chatter"), partial(_chatter, settings), beside=True),
    ]
    return Ask("sound", options=options, per_page=len(options))


def _chatter(settings: MenuSettings) -> Ask:
    chatter, tips = settings.chatter, settings.tips

    def level(name: str) -> Option:
        then = Do(partial(chatter.choose, name)), Say(say(f"chatter-{name}")), Then.STAY
        return Option(term(f"chatter-{name}"), then, chosen=name == chatter.value)

    told = Say(say("tips-off" if tips.value == "on" else "tips-on"))
    switch = Option(
        show("tips"), (Do(tips.step), told, Then.STAY), value=term(f"value-{tips.value}")
    )
    return Ask("chatter", show("chatter"), options=[*map(level, chatter.options()), switch])
