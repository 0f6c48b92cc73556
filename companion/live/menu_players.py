"""The menu of players: coming, going, names and chairs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from companion.core.action import Action, NeedsHouseRule, NotBeforeTheNextDeal, action
from companion.core.seats import default_names
from companion.core.text import tidy
from companion.core.words import Player, Text, page, say, show, term
from companion.live.asks import Ask, Option, Players, Result
from companion.live.line import Line
from companion.live.menu_rules import set_rules
from companion.live.questions import GO, confirm, in_order, pick
from companion.live.setup import name_ask, needed_rule, offer_rule
from companion.live.steps import Do, Note, Rewrite, Say, Then
from companion.live.table import LiveTable

_MOST_RETURNERS = 8


def players_menu(table: LiveTable) -> Ask:
    players, breaks = table.night.seats.players, table.settings.break_minutes

    def picks(label: str, then: Callable[[Player], Result]) -> Option:
        return Option(show(label), lambda: pick(show(f"who-{label}"), players, then))

    every = show("breaks-every", n=breaks.value) if breaks.value else show("breaks-off")
    own = [o for g in table.games for o in g.players_menu(table.now, in_hand=g is table.game)]
    options = [
        Option(show("leave"), lambda: _who_leaves(table)),
        Option(show("join"), lambda: _who_joins(table)),
        picks("rename", partial(_new_name, table)),
        picks("dealer", partial(action, "dealer")),
        *own[:1],
        Option(every, (Do(breaks.step), Then.STAY), name="breaks"),
        picks("swap", partial(swap, table)),
        *own[1:],
        Option(show("chairs"), lambda: in_order(show("who-sits"), players, _seats)),
        Option(show("forget-a-name"), lambda: _saved_names(table)),
    ]
    if table.announcer.wording.has_title_forms:
        options.append(Option(show("title-forms"), lambda: _title_forms(table)))
    return Ask("players", options=options, per_page=10)


def _seats(order: Sequence[Player]) -> Action:
    return action("seats", *order)


def swap(table: LiveTable, one: Player) -> Ask:
    def then(other: Player) -> Action:
        swapped = {one.id: other.id, other.id: one.id}
        return _seats(seats.each(swapped.get(player.id, player.id) for player in seats.by_chair))

    seats = table.editor.expected.seats
    others = [player for player in table.night.seats.players if player != one]
    # Two who both ask to swap with each other would otherwise swap back.
    return replace(pick(show("swap-with", name=one), others, then), moment=seats.ids)


# Going


def _who_leaves(table: LiveTable) -> Ask:
    """Those who wait for the deal are listed too, under the seats that they would have."""
    seats = table.editor.expected_seats
    waiting = {seats.called(line.action.words[0]): line for line in table.editor.latecomers}

    def then(player: Player) -> Result:
        return cancel(waiting[player]) if player in waiting else leave(table, player)

    return pick(show("who-leave"), seats.players, then)


def latecomers(table: LiveTable) -> Iterator[Ask]:
    """For the host's phone: who waits for the deal."""
    waiting = {line.action.words[0]: line for line in table.editor.latecomers}
    options = [
        Option(name, (cancel(line), Then.STAY), about=page("strike-off"), hold=True)
        for name, line in waiting.items()
    ]
    if options:
        yield Ask("latecomers", show("next-deal"), options=options, where="menu")


def cancel(latecomer: Line) -> Result:
    """They will not join at the next deal after all."""
    return Rewrite(latecomer, (), term("line-leave")), Say(say("not-joining"))


def leave(table: LiveTable, player: Player) -> Result:
    return _unless_it_wipes(table, action("leave", player), len(table.night.seats.players) - 1)


def _unless_it_wipes(table: LiveTable, line: Action, size: int, *then: Result) -> Result:
    losses = (game.loss(table.night, line, size) for game in table.games)
    if loss := next(filter(None, losses), None):
        return confirm(show("sure"), loss, (line, *then), say("sure", what=loss))
    return line, *then


# Coming, and names


def check_room(table: LiveTable) -> None:
    """Raise `Refusal` if nobody could join, either now or at the next deal."""
    seats = table.editor.expected_seats
    stranger = next(name for name in map(str, count()) if not seats.called(name))
    seats.with_newcomer(stranger)
    try:
        table.night.apply(action("join", stranger))
    except (NotBeforeTheNextDeal, NeedsHouseRule):
        return


def join(table: LiveTable, name: str, *then: Result) -> Result:
    line, size = action("join", name), len(table.editor.expected_seats.players) + 1
    if need := needed_rule(table, table.night.mode, size):
        rule, value = need.remedy.words
        return offer_rule(need, (set_rules(table, {rule: value}), line, *then))
    return _unless_it_wipes(table, line, size, *then)


def remember(table: LiveTable, name: str) -> Do:
    return Do(partial(table.settings.remember_name, tidy(name)))


def _who_joins(table: LiveTable) -> Ask:
    check_room(table)  # so that a refusal comes before a name has been typed
    seats = table.editor.expected_seats
    (free,) = default_names([seats.next_seat or 1], (player.name for player in seats.players))
    gone = seats.everyone[len(seats.players) :][-_MOST_RETURNERS:]
    first = [Player(-1, free, 0, named=False), *gone]
    return _choose_a_name(table, show("who-joins"), partial(join, table), first)


def _new_name(table: LiveTable, player: Player) -> Ask:
    def rename(name: str, *then: Result) -> Result:
        return action("rename", player, name), *then

    return _choose_a_name(table, show("name-for", name=player), rename)


def _choose_a_name(
    table: LiveTable, prompt: Text, then: Callable[..., Result], first: Sequence[Player] = ()
) -> Ask:
    """Typed, or one of `first` or of the saved names. Names in use at the table are left out."""
    seats = table.editor.expected_seats
    known = {p.name: p for p in (*first, *(Player(-1, n, 0) for n in table.settings.names()))}
    free = [player for name, player in known.items() if seats.called(name) not in seats.players]
    taken = [player.name for player in seats.players]
    ask = name_ask(table, prompt, lambda name: then(name, remember(table, name)), taken)
    return replace(ask, options=[Option(player, partial(then, player.name)) for player in free])


def _title_forms(table: LiveTable) -> Ask:
    """It is kept by name, so a seat's colour, which is somebody else's another night, has none."""
    wording, named = table.announcer.wording, [p for p in table.night.seats.players if p.named]
    feminine = [player.id for player in named if wording.has_feminine_title(player.name)]

    def switch(player: Player) -> Result:
        choose = partial(wording.choose_title_form, player.name, feminine=player.id not in feminine)
        return Do(choose), Then.STAY

    return Ask(
        "title-forms",
        show("title-forms"),
        Players(named, switch, chosen=feminine),
        [Option(page("save"), (), GO)],
        hint=show("hint-title-forms"),
    )


def _saved_names(table: LiveTable) -> Ask:
    def sure(player: Player) -> Ask:
        forget = Do(partial(table.settings.forget_name, player.name)), Note(show("forgotten"))
        return confirm(
            show("forget"), page("name", name=player), forget, say("help-hold"), hold=True
        )

    names = [Player(-1, name, 0) for name in table.settings.typed_names()]
    return Ask("names", show("forget-a-name"), options=[Option(p, partial(sure, p)) for p in names])
