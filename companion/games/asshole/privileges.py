"""A11 to A13 and A22: drinks, decrees, vetoes and the ladder, which hold through other games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.core.action import Action, Refusal, action
from companion.core.keys import Key
from companion.core.pictures import Icon
from companion.core.text import keyword
from companion.core.words import Player, page, say, show, term
from companion.games.asshole.commentary import opening_lines
from companion.games.asshole.decrees import STOCK_DECREES, decree_words
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.privileges import LONGEST_DECREE
from companion.games.asshole.rules.state import CUSTOMS
from companion.live.asks import Ask, Option, Players, Where, Words
from companion.live.board import Row
from companion.live.breaches import broken_rule
from companion.live.game import Now
from companion.live.questions import in_order, reading, sheets

_MOST_DRINKS = 10
_MOST_TITLES_IN_FULL = 4
_MOST_AT_HAND = 3
"""More names than this would push "I'm out" off a small phone."""


def drinks(now: Now, giver: Player, n: int = 1) -> Ask:
    """Who gets them. Each TOKEN before the pick adds another, and a page has every number."""
    ranks = now.state(RULES).ranks
    below = now.seats.each(ranks[ranks.index(giver.id) + 1 :])
    more = Option("", partial(drinks, now, giver, n % _MOST_DRINKS + 1), (Key.TOKEN,), again=True)
    numbers = (
        Option(each, partial(drinks, now, giver, each), more.keys, chosen=each == n)
        for each in range(1, _MOST_DRINKS + 1)
    )
    spoken = say("drinks-for", n=n) if n > 1 else say("drink-for")
    return Ask(
        "drinks",
        show("drinks-for", n=n) if n > 1 else show("drink-for"),
        Players(below, lambda victim: action("drink", giver, victim, *[n] * (n > 1))),
        [more, *numbers],
        hint=show("hint-victim"),
        spoken=(spoken,),
        help=spoken,
        lapses=True,
    )


def who_gives(now: Now) -> Ask:
    if not (ranks := now.state(RULES).ranks):
        raise Refusal("no-ranks")
    givers = Players(now.seats.each(ranks[:-1]), partial(drinks, now))
    question = say("who-gives")
    return Ask("giver", show("who-gives"), givers, spoken=(question,), help=question, lapses=True)


def sit_by_rank(now: Now) -> Action:
    """The President takes the first chair."""
    ranks = now.state(RULES).ranks
    if not ranks or ranks == now.seats.ids:
        raise Refusal("seated-by-rank" if ranks else "no-ranks")
    return action("seats", *now.seats.each(ranks))


def ladder(now: Now) -> Ask:
    """Titles are written in full while it fits one column."""
    rungs = [(now.seats.player(who), title) for who, title in now.state(RULES).ladder.items()]
    if not rungs:
        raise Refusal("no-ranks")
    rows = tuple(
        Row("", player, title_of(title, player))
        if len(rungs) <= _MOST_TITLES_IN_FULL
        else Row(term(f"short-{keyword(title)}"), player)
        for player, title in rungs
    )
    return Ask("ladder", show("ladder"), pictures=(Icon.CROWN,), rows=rows)


def decree(now: Now) -> Ask:
    """Typed, or one from the stock list."""
    state = now.state(RULES)
    if not state.ranks:
        raise Refusal("no-president")
    stock = [text for text in now.wording.pack.stock(STOCK_DECREES) if text not in state.decrees]
    typed = Words(partial(action, "decree"), LONGEST_DECREE)
    return Ask("decree", show("decree"), typed, _texts("decree", stock), label=page("new-decree"))


def repeal(now: Now) -> Ask:
    state = now.state(RULES)
    if not state.ranks:
        raise Refusal("no-president")
    return Ask("repeal", show("repeal"), options=_texts("repeal", list(state.decrees)))


def _texts(verb: str, texts: list[str]) -> list[Option]:
    return [Option(decree_words(text), action(verb, text), name=text) for text in texts]


def vetoes(now: Now) -> Ask:
    customs = now.state(RULES).playing.opening.customs
    options = [
        Option(term(f"rule-{name}"), action("veto", name), name=name, value=term(f"value-{on}"))
        for name in CUSTOMS
        for on in ["on" if name in customs else "off"]
    ]
    return Ask("veto", show("veto-title"), options=options, moment=now.night.games_started)


def _in_force(now: Now) -> Iterator[Ask]:
    decrees = now.state(RULES).decrees
    for n, text in enumerate(decrees, 1):
        title = show("decree-number", n=n, of=len(decrees))
        yield from sheets(now.wording, title, [decree_words(text)])
    if not decrees:
        yield Ask("decrees", show("decrees"), lines=(show("none"),))


def menu(now: Now) -> Ask:
    def set_ladder() -> Ask:
        return in_order(show("who-ranks"), now.seats.players, lambda order: action("ranks", *order))

    game = now.state(RULES).game
    options = [
        Option(show("ladder"), lambda: reading([ladder(now)])),
        Option(show("decrees"), lambda: reading(list(_in_force(now)))),
        Option(show("decree"), partial(decree, now)),
        Option(show("repeal"), partial(repeal, now)),
        Option(show("menu-drinks"), partial(who_gives, now)),
    ]
    if game:
        title, *lines = opening_lines(now.seats, game)
        options.append(Option(show("veto"), partial(vetoes, now)))
        options.append(
            Option(show("opening"), reading([Ask("opening", title, lines=tuple(lines))]))
        )
        options += [Option(show("ranks-only"), action("ranks-only"))] * game.refereed
    options.append(Option(show("set-ladder"), set_ladder, (Key.NINE,)))
    return Ask("ranks", options=options, per_page=8)


def on_a_phone(now: Now, me: Player, *, in_hand: bool) -> Iterator[Ask]:
    state, game = now.state(RULES), now.state(RULES).game
    if me.id in state.ranks[:-1]:
        # Not under the thumb in a refereed game, where the cards would arrive beneath it.
        playing = not in_hand or bool(game and game.refereed and me.id in game.hands)
        many = len(state.ranks) - state.ranks.index(me.id) > _MOST_AT_HAND + 1
        where: Where = "tray" if playing or many else "main"
        yield replace(drinks(now, me), prompt=page("give-drink"), where=where)
    if in_hand and state.ranks:
        yield broken_rule(now, me, "broke")
    president = state.ranks[:1] == (me.id,)
    options = [Option(page("new-decree"), partial(decree, now))] * president
    options += [Option(page("repeal"), partial(repeal, now))] * (president and bool(state.decrees))
    if president or state.decrees:
        lines = tuple(map(decree_words, state.decrees))
        yield Ask("decrees", page("decrees"), options=options, where="tray", lines=lines)
    if president and in_hand and not (game and game.under_way):
        if game and game.opening.customs:
            yield replace(vetoes(now), prompt=page("veto"), where="tray")
        if state.ranks != now.seats.ids:
            yield Ask(
                "by-rank", options=[Option(page("sit-by-rank"), sit_by_rank(now))], where="more"
            )
