"""The start of a night or a game: carry on, or the players, their names and the game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.core.action import Action, NeedsHouseRule, Refusal, action
from companion.core.grammar import LONGEST_NAME
from companion.core.history import opening_actions
from companion.core.keys import SEATS, Key
from companion.core.language import load_language
from companion.core.record_line import standard
from companion.core.seats import default_names
from companion.core.words import Player, Text, Value, page, say, show, term, why
from companion.live.asks import Ask, Option, Result, Words
from companion.live.game import every_listed
from companion.live.listed import Listed
from companion.live.questions import GO, confirm, reading, sheets
from companion.live.steps import Do, Say, Then
from companion.live.table import LiveTable

_LANGUAGES_IN_A_HINT = 2
_LONGEST_LIST = 500
Guests = Mapping[int, str | None]
"""By seat, each with a name or None."""


def carry_on(table: LiveTable) -> Ask:
    """The offer of the stored night that was loaded at the start."""
    night = table.night
    return Ask(
        "carry-on",
        term(night.mode) if night.mode else show("product"),
        options=[Option(page("carry-on"), (Do(table.nights.carry_on), Say(say("resumed"))), GO)],
        big=show("resume"),
        lines=(night.seats.players,),
        hint=show("hint-offer"),
        spoken=(say("offer"),),
        help=say("help-offer"),
    )


def new_night(table: LiveTable) -> Ask:
    """Who plays. The night in play is not touched before the new one starts."""
    last = table.night.seats.by_chair
    options = [Option("", partial(_numbered, table, n), (Key(str(n % 10)),)) for n in SEATS]
    options += [Option("", partial(_by_button, table, {n: None}), (_button(n),)) for n in SEATS]
    ask = Ask(
        "players",
        show("product"),
        Words(partial(_listed, table), _LONGEST_LIST, at_the_keys=False),
        options,
        big=show("how-many"),
        lines=(show("how-many-keys"),),
        label=page("list-names"),
        hint=show("hint-how-many"),
        spoken=(say("how-many"),),
        help=say("help-how-many"),
    )
    if len(last) < 2:
        return ask if table.night.begun else _with_languages(table, ask)
    guests = {player.seat: player.name if player.named else None for player in last}
    again = Option(page("same-players", names=last), partial(_game, table, guests), GO)
    return replace(
        ask,
        prompt=show("leaving-night", name=last[0]),
        options=[again, *options],
        big=show("same-players"),
        lines=(last,),
        hint=show("hint-same-players"),
        spoken=(say("leaving-night", names=last), say("same-players")),
        help=say("same-players"),
    )


def _with_languages(table: LiveTable, ask: Ask) -> Ask:
    """The first screen of a new box."""
    language = table.settings.language
    names = tuple(load_language(code).name for code in language.coming[:_LANGUAGES_IN_A_HINT])
    steps = (Do(language.step), Say(say("language")), Say(say("how-many")), Then.STAY)
    option = Option(names[0], steps, (Key.WILD,), "language")
    return replace(ask, options=[*ask.options, option], hint=show("hint-language", names=names))


def _button(seat: int) -> Key:
    return Key(f"seat{seat}")


def _numbered(table: LiveTable, size: int) -> Ask:
    """A 1 is the start of a larger number, of which only ten will do."""
    if size > 1:
        return _game(table, dict.fromkeys(SEATS[:size]))
    too_many = (Say(why("two-to-ten")), Then.BACK)
    options = [Option("", too_many, (Key(str(digit)),)) for digit in range(1, 10)]
    return Ask(
        "ten",
        options=[Option("", partial(_numbered, table, 10), (Key.ZERO,)), *options],
        big="1_",
        lines=(show("how-many-keys"),),
        hint=show("hint-how-many"),
        help=why("two-to-ten"),
    )


def _by_button(table: LiveTable, guests: Guests) -> Ask:
    """Each player presses the button nearest them. A second press takes it back."""

    def toggle(seat: int) -> Ask:
        return _by_button(table, dict.fromkeys(sorted(guests.keys() ^ {seat})))

    options = [Option("", partial(toggle, n), (_button(n),)) for n in SEATS]
    if len(guests) > 1:
        options.append(Option(page("save"), partial(_game, table, guests), GO))
    return Ask(
        "buttons",
        options=options,
        big=show("players", n=len(guests)),
        lines=(show("own-button"),),
        lit=_players(guests),
        hint=show("hint-own-button"),
        help=say("own-button"),
    )


def _listed(table: LiveTable, text: str) -> Ask:
    """Names as people type or paste them, or a number of players."""
    names = [name.strip() for name in text.replace(";", ",").replace("\n", ",").split(",")]
    names = list(filter(None, names))
    if len(names) == 1:
        names = names[0].split()
    if len(names) == 1 and names[0].isdecimal() and int(names[0]) in SEATS[1:]:
        return _numbered(table, int(names[0]))
    if len(names) not in SEATS[1:]:
        raise Refusal("two-to-ten-names")
    return _checked(table, dict(zip(SEATS, names, strict=False)))


def _players(guests: Guests) -> list[Player]:
    colours = default_names(guests, filter(None, guests.values()))
    return [
        Player(-seat, name or colour, seat, named=bool(name))
        for (seat, name), colour in zip(guests.items(), colours, strict=True)
    ]


def _opening(
    table: LiveTable, guests: Guests, game: Listed | None = None, **rules: str
) -> tuple[Action, ...]:
    """Raises `Refusal` or `Malformed` if the night could not start so."""
    book, house = table.night.book, table.house_rules.for_a_new_night | rules
    names = standard(action("players", *_players(guests)), book).words
    given = (name for name, guest in zip(names, guests.values(), strict=True) if guest)
    mode, lines = (game.mode, game.lines[:-1]) if game else (None, ())
    return opening_actions(
        book, house, names, mode, buttons=list(guests), given=given, before_the_game=lines
    )


def _checked(table: LiveTable, guests: Guests) -> Ask:
    _opening(table, guests)
    return _game(table, guests)


def _game(table: LiveTable, guests: Guests, chosen: str | None = None) -> Ask:
    """The game, which GO starts. Names are on offer until then."""

    def start(game: Listed, **rules: str) -> Result:
        try:
            opening = _opening(table, guests, game, **rules)
        except NeedsHouseRule as need:
            return offer_rule(need, start(game, **dict([_rule(need)])))
        remembered = (partial(table.settings.remember_name, n) for n in guests.values() if n)
        return *map(Do, remembered), Do(partial(table.nights.start, opening))

    title = show("players", n=len(guests))
    games = every_listed(table.games, table.night.book.empty_night(), table.data_dir)
    ask = _choose_a_game(table, games, title, chosen, partial(_game, table, guests), start)
    names = Option(page("give-names"), partial(_name, table, guests, 0), (Key.TOKEN,))
    unnamed = not all(guests.values())
    return replace(
        ask,
        options=[*ask.options, names],
        lit=_players(guests),
        hint=show("hint-game-or-names") if unnamed else ask.hint,
        spoken=ask.spoken or (say("which-game-or-names" if unnamed else "which-game"),),
    )


def _name(table: LiveTable, guests: Guests, place: int) -> Ask:
    """Each seat in turn. GO alone leaves it as it is."""
    if place == len(guests):
        return _game(table, guests)
    player = _players(guests)[place]

    def take(name: str) -> Ask:
        named = {**guests, player.seat: name.strip() or guests[player.seat]}
        _opening(table, named)
        return _name(table, named, place + 1)

    ask = name_ask(
        table, show("name-for", name=player), take, taken=[*filter(None, guests.values())]
    )
    keep = Option(page("keep-name", name=player), partial(take, ""), GO)
    return replace(
        ask, options=[keep], moment=place, lit=[player], spoken=(say("name-for", name=player),)
    )


def name_ask(
    table: LiveTable, prompt: Text, then: Callable[[str], Result], taken: Sequence[str] = ()
) -> Ask:
    """A name, which the keys predict from those that are saved and those that are common."""

    def likely() -> list[str]:
        known = (*table.settings.names(), *table.announcer.wording.language.first_names)
        return [name for name in known if name not in taken]

    return Ask("name", prompt, Words(then, LONGEST_NAME, likely))


def which_game(table: LiveTable, title: Value, chosen: str | None = None) -> Ask:
    """For players who have sat down with no game."""
    again = partial(which_game, table, title)
    return _choose_a_game(table, _tonights(table), title, chosen, again, partial(start_game, table))


def change_game(table: LiveTable) -> list[Option]:
    """Each game, which starts as it is chosen."""
    return [_option(table, each, partial(start_game, table, each)) for each in _tonights(table)]


def _tonights(table: LiveTable) -> list[Listed]:
    return every_listed(table.games, table.editor.expected, table.data_dir)


def _option(table: LiveTable, game: Listed, then: Callable[[], Result]) -> Option:
    """A file with a mistake is listed too, so that whoever looks for it is told what to mend."""
    if not (mistake := game.mistake):
        return Option(game.title, then, name=game.name)
    first, *rest = sheets(table.announcer.wording, game.title, (mistake.told, mistake.problem))
    told = partial(reading, [replace(first, spoken=(mistake.told,)), *rest])
    return Option(game.title, told, name=game.name, value=show("has-a-mistake"))


def _choose_a_game(
    table: LiveTable,
    games: Sequence[Listed],
    title: Value,
    chosen: str | None,
    choose: Callable[[str], Ask],
    start: Callable[[Listed], Result],
) -> Ask:
    marked = next((each for each in games if each.name == chosen and each.lines), games[0])
    options = [
        replace(_option(table, each, partial(choose, each.name)), chosen=each is marked)
        for each in games
    ]
    go = Option(page("start-game", game=marked.title), partial(start, marked), GO)
    return Ask(
        "game",
        title,
        options=[*options, go],
        moment=marked.name,
        hint=show("hint-choose-game"),
        spoken=(say("read", words=marked.title),) if chosen else (),
        help=say("help-choose-game"),
    )


def start_game(table: LiveTable, game: Listed) -> Result:
    """The lines that start it, after the offer of a house rule if the table needs one."""
    if need := needed_rule(table, game.mode, len(table.editor.expected.seats.players)):
        return offer_rule(need, (need.remedy, *game.lines))
    return game.lines


def needed_rule(table: LiveTable, mode: str | None, size: int) -> NeedsHouseRule | None:
    """The house rule without which so many could not play."""
    night = table.editor.expected
    try:
        if mode:
            night.book.game_of(mode).check_size(night.book.modes[mode], size, night.house)
    except Refusal as refusal:
        return refusal if isinstance(refusal, NeedsHouseRule) else None
    return None


def offer_rule(need: NeedsHouseRule, yes: Result) -> Ask:
    offer = "-".join(("offer", *need.remedy.words))
    ask = confirm(show(offer), need.reason, yes, need.reason, say(offer))
    return replace(ask, prompt=ask.big, big="")


def _rule(need: NeedsHouseRule) -> tuple[str, str]:
    name, value = need.remedy.words
    return name, value
