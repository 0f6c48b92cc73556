"""What a phone is asked about its own seat: taking it, naming it and giving it up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.core.action import COUNT, Refusal, action
from companion.core.grammar import LONGEST_NAME
from companion.core.text import fold, tidy
from companion.core.words import Player, page, say, term
from companion.live import menu_players
from companion.live.asks import Ask, Option, Players, Result, Words
from companion.live.line import Line
from companion.live.steps import Do, Priority, Rewrite, Say, Then
from companion.live.table import RECENT, LiveTable


def without_a_seat(table: LiveTable, phone: str) -> Iterator[Ask]:
    """The free seats, and the way in for a newcomer. One who waits for the deal can withdraw."""
    phones = table.phones
    _, called = phones.people.get(phone, (None, ""))
    waiting = {fold(line.action.words[0]): line for line in table.editor.latecomers}
    if line := waiting.get(fold(called)):
        cancel = Option(page("not-after-all"), menu_players.cancel(line), hold=True)
        yield Ask("waiting", page("next-deal"), options=[cancel], lines=(page("next-deal-detail"),))
        return
    open_pages = {fold(name) for each, (_, name) in phones.people.items() if each in phones.open}
    free = [p for p in table.editor.expected_seats.players if fold(p.name) not in open_pages]
    seats = Players(free, partial(_sit, table, phone))
    ask = Ask("seats", page("pick-a-seat"), seats, lines=(page("seat-pick"),))
    if not free:
        ask = replace(ask, prompt=page("no-free-seat"), lines=(page("seat-advice"),))
    try:
        menu_players.check_room(table)
    except Refusal as refusal:
        yield ask if free else replace(ask, footnote=refusal.reason)
    else:
        yield ask
        name = Words(partial(_join, table, phone, free), LONGEST_NAME)
        yield Ask("newcomer", page("newcomer"), name, where="tray", label=page("your-name"))


def _sit(table: LiveTable, phone: str, player: Player) -> Result:
    """The table hears of it if the seat had another phone, so that nobody takes one unnoticed."""
    who = player.id if player in table.night.seats.players else None
    sit = Do(partial(table.phones.sit, phone, who, player.name, unnamed=not player.named))
    return (
        (sit, Say(say("seat-retaken", name=player), Priority.OWED))
        if table.phones.of(player)
        else sit
    )


def _join(table: LiveTable, phone: str, free: list[Player], name: str) -> Result:
    """Somebody who types the name of a free seat is its player, come back."""
    if (player := table.editor.expected_seats.called(tidy(name))) and player in free:
        return _sit(table, phone, player)

    def sit() -> None:
        joined = table.night.seats.called(tidy(name))
        table.phones.sit(phone, joined.id if joined else None, tidy(name))

    return menu_players.join(table, name, Do(sit), menu_players.remember(table, name))


def with_a_seat(table: LiveTable, phone: str, me: Player) -> Iterator[Ask]:
    def go_by(name: str) -> Result:
        renamed = action("rename", me, name), menu_players.remember(table, name)
        return renamed if name.strip() != me.name else (), Do(partial(table.phones.named, phone))

    name = Words(go_by, LONGEST_NAME)
    if phone in table.phones.unnamed and not me.named:
        keep = Option(page("keep-name", name=me), partial(go_by, me.name))
        yield Ask("name", page("ask-name"), name, [keep], label=page("your-name"))
    yield from _retraction(table, me)
    options = [
        Option(page("stand"), Do(partial(table.phones.free, phone))),
        Option(page("leave"), partial(menu_players.leave, table, me), hold=True),
    ]
    yield Ask("seat", page("my-seat"), name, options, where="more", label=page("your-name"))
    yield _sound(table, me)
    yield replace(menu_players.swap(table, me), name="swap", prompt=page("swap-with"), where="more")


def _retraction(table: LiveTable, me: Player) -> Iterator[Ask]:
    """What they have only just done, unless a count has begun or later play depends on it."""
    verbs = table.game.can_be_retracted if table.game else ()
    later: list[Line] = []
    for line in table.now.recent(RECENT):
        if any(event.kind in (COUNT, "game") for event in line.entry.events):
            return
        if line.by == me.id and line.action.verb in verbs:
            night, what = table.editor.before(line), term(f"line-{line.action.verb}")
            try:
                for each in reversed(later):
                    night = night.apply(each.action).night
            except Refusal:
                return
            steps = Rewrite(line, tuple(reversed(later)), what), Say(say("undone", what=what))
            option = Option(page("retract", what=what), steps)
            yield Ask("retract", options=[option], moment=line.serial, where="main")
            return
        later.append(line)


def _sound(table: LiveTable, me: Player) -> Ask:
    """A seat's colour cannot be respelt, since somebody else will have it another night."""
    names, hear = table.settings.spoken_names, Say(say("name-sounds", name=me), Priority.OWED)

    def respell(typed: str) -> Result:
        sound = names.checked(me, typed, table.night.seats)
        return Do(partial(names.respell, me, sound)), hear, Then.STAY

    sound, options = names.of(me), [Option(page("sound-hear"), (hear, Then.STAY))]
    if sound:
        forget = Do(partial(names.forget, me.name))
        options.append(Option(page("sound-forget"), (forget, hear, Then.STAY)))
    if me.named and (wording := table.announcer.wording).has_title_forms:
        feminine = wording.has_feminine_title(me.name)
        change = Do(partial(wording.choose_title_form, me.name, feminine=not feminine))
        options.append(Option(page("feminine-title"), (change, Then.STAY), chosen=feminine))
    label = page("sound-label-is", sound=sound) if sound else page("sound-label")
    spelling = Words(respell, LONGEST_NAME) if me.named else None
    return Ask("sound", page("sound"), spelling, options, where="more", label=label)
