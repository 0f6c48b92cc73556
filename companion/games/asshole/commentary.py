"""What the box says of a game."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.base.pictures import Icon
from companion.base.ports import Effect
from companion.base.words import Text, say, show, term
from companion.engine.action import Event
from companion.engine.history import Entry
from companion.engine.night import Night
from companion.engine.table import Table
from companion.games.asshole.decrees import decree_words
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.state import CUSTOMS, HOUSE_RULES, Asshole, Game, Opening, titles
from companion.games.asshole.rules.telling import cards_of
from companion.live.announcer import Announcer

_OPENING_SHOWS_FOR = 8.0


def announce(announcer: Announcer, entry: Entry, before: Asshole, state: Asshole) -> None:
    table, game = entry.night.table, state.game
    kinds = {event.kind for event in entry.events}
    if "social" in kinds:
        announcer.speaker.effect(Effect.CHIME)
        announcer.say(say("social"))
    if ranked := next((event for event in entry.events if event.kind == "ranked"), None):
        hail = show("hail", name=table.player(ranked.who[0]))
        announcer.celebrate(Effect.FANFARE, Icon.CROWN, hail)
        for sentence in _coronation(table, ranked.who, before.ranks):
            announcer.say(sentence)
        return
    if "opened" in kinds and entry.action.verb != "game":
        announcer.speech.hush()  # the opening that is being said no longer holds
        announcer.say(say("dealt-again"))
    for sentence in (owed := drinks_owed(entry)):
        announcer.owed.add(sentence)
    remarks = (_remark(table, event) for event in entry.events)
    announcer.say(*(text for text in remarks if text and text not in owed))
    for event in entry.events:
        if event.kind in ("drink", "broke", "passed", "skipped", "forfeit", "social"):
            announcer.note(show(event.kind, name=table.player(event.who[0])))
    if game and kinds & {"opened", "veto"}:
        for sentence in _opening(table, game):
            announcer.say(sentence)
        announcer.notice(*opening_lines(table, game), seconds=_OPENING_SHOWS_FOR)
    else:
        announcer.say(*_whose_turn(table, game, kinds))


def drinks_owed(entry: Entry) -> list[Text]:
    """What is said of a drink that was given or a decree that was broken."""
    drinks = (event for event in entry.events if event.kind in ("drink", "broke"))
    return [text for event in drinks if (text := _remark(entry.night.table, event))]


def verdict(night: Night, entry: Entry) -> Iterator[Text]:
    """What was said of an entry, with no ceremony. Duties and the turn are as they now stand."""
    table, game = night.table, night.state(RULES).game
    kinds = {event.kind for event in entry.events}
    if "social" in kinds:
        yield say("social")
    if ranked := next((event for event in entry.events if event.kind == "ranked"), None):
        yield from _coronation(table, ranked.who, ())
        return
    yield from (text for event in entry.events if (text := _remark(table, event)))
    if game and kinds & {"opened", "veto"}:
        yield from _opening(table, game)
    yield from _whose_turn(table, game, kinds)


def _whose_turn(table: Table, game: Game | None, kinds: set[str]) -> Iterator[Text]:
    if game and game.turn is not None and game.trick and kinds & {"played", "passed"}:
        yield say("your-turn", name=table.player(game.turn))


def _remark(table: Table, event: Event) -> Text | None:
    names = table.each(event.who)
    match event.kind:
        case "played":
            return say("played", cards=cards_of(event))
        case "cleared":
            return say("cleared")
        case "passed" | "skipped" | "trick-won" | "broke" | "forfeit":
            return say(event.kind, name=names[0])
        case "out":
            return say("out-first" if event.amounts == (1,) else "out", name=names[0])
        case "drink" if event.by is not None:
            return say("drink", name=names[0], n=event.amounts[0], giver=table.player(event.by))
        case "decree" | "repeal":
            return say(event.kind, text=decree_words(event.note))
        case "veto":
            return say("veto", what=term(f"rule-{event.note}"))
        case "ranks-set":
            return say("ranks-set", first=names[0], last=names[-1], title=title_of("Asshole"))
        case "ranks-only" | "ranks-lapsed":
            return say(event.kind)
    return None


def _leader(game: Game) -> int:
    return next(who for who in game.opening.play_order if who in game.hands)


def _duties(table: Table, game: Game) -> Opening:
    """The opening, with the ranks closed up over anyone who has left since the deal."""
    return replace(game.opening, ranks=tuple(who for who in game.opening.ranks if who in table.ids))


def _opening(table: Table, game: Game) -> Iterator[Text]:
    opening = _duties(table, game)
    dealer = table.player(opening.dealer)
    if "asshole-deals" in opening.customs:
        yield say("deals-up", name=dealer, order=table.each(opening.deal_order))
    elif dealer.id in table.ids:
        first = next(who for who in opening.deal_order if who in table.ids)
        yield say("deals", name=dealer, first=table.player(first))
    for taker, giver, cards in opening.trades:
        yield say("trade", name=table.player(taker), other=table.player(giver), n=cards)
    if opening.sweeper is not None:
        yield say("sweeps", name=table.player(opening.sweeper))
    direction = "leads-down" if "rank-order" in opening.customs else "leads"
    leader = table.player(_leader(game))
    yield say("anyone-leads") if opening.anyone_leads else say(direction, name=leader)


def house_rules(game: Game) -> tuple[Text, ...]:
    """The names of those that the table has added. The opening itself shows which customs hold."""
    added = (rule for rule in HOUSE_RULES if game.house[rule.name] != rule.default)
    return tuple(
        term(f"with-{rule.name}", n=int(game.house[rule.name]))
        if isinstance(rule.allowed, range)
        else term(f"rule-{rule.name}")
        for rule in added
        if rule.name not in CUSTOMS
    )


def opening_lines(table: Table, game: Game, section: Callable[..., Text] = show) -> list[Text]:
    """The first is the title. A page has room to word a trade from a `section` of its own."""
    opening = _duties(table, game)
    dealer = opening.dealer if opening.dealer in table.ids else table.dealer
    lines = [show("deals", name=table.player(dealer))]
    lines += [
        section("trade", name=table.player(taker), other=table.player(giver), n=cards)
        for taker, giver, cards in opening.trades
    ]
    if opening.sweeper is not None:
        lines.append(show("sweeps", name=table.player(opening.sweeper)))
    leads = show("leads", name=table.player(_leader(game)))
    return [show("anyone-leads") if opening.anyone_leads else leads, *lines]


def _coronation(table: Table, ranks: tuple[int, ...], old: tuple[int, ...]) -> Iterator[Text]:
    president, *between, last = table.each(ranks)
    if old[-1:] == ranks[:1]:
        yield say("crowned-from-the-bottom", name=president)
    else:
        yield say("crowned-again" if old[:1] == ranks[:1] else "crowned", name=president)
    for player, title in zip(between, titles(len(ranks))[1:], strict=False):
        yield say("titled", name=player, title=title_of(title))
    yield say("last-from-the-top" if old[:1] == ranks[-1:] else "last", name=last)
