"""What the box says of a game, and tells each phone."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile

from companion.core.action import Event
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Icon
from companion.core.ports import Effect
from companion.core.seats import Seats
from companion.core.words import Text, page, say, show, term
from companion.games.asshole.decrees import decree_words
from companion.games.asshole.rules import RANKS_ALONE, REFEREED, RULES, title_of
from companion.games.asshole.rules.state import CUSTOMS, HOUSE_RULES, Game, Opening, titles
from companion.games.asshole.rules.telling import cards_of
from companion.live.game import News, Now
from companion.live.steps import Celebrate, Note, Notice, Priority, Say, Telling

_OPENING_SHOWS_FOR = 8.0
_OWED = ("drink", "broke")
_WATCHED = ("played", "passed")
"""The table has just seen these, so they are said only when it asks why."""


def commentary(now: Now, entry: Entry, before: Night) -> Iterator[Telling]:
    seats, game = entry.night.seats, entry.night.state(RULES).game
    kinds = {event.kind for event in entry.events}
    if "social" in kinds:
        yield from (Say(Effect.CHIME), Say(say("social")))
    if ranked := next((event for event in entry.events if event.kind == "ranked"), None):
        ladder = seats.each(ranked.who)
        yield Celebrate(Effect.FANFARE, Icon.CROWN, show("hail", name=ladder[0]), ladder)
        yield from map(Say, _coronation(seats, ranked.who))
        return
    if "opened" in kinds and entry.action.verb != "game":
        yield Say(say("dealt-again"))
    for event in entry.events:
        if event.kind not in _WATCHED and (text := _told(seats, event)):
            yield Say(text, Priority.OWED if event.kind in _OWED else Priority.NOW)
        if event.kind in (*_OWED, "passed", "skipped", "forfeit", "social"):
            yield Note(show(event.kind, name=seats.player(event.who[0])))
    if game and kinds & {"opened", "veto"}:
        last = _last_heard_of(now, entry)
        yield from map(Say, _what_has_changed(seats, game, last))
        title, *lines = opening_lines(seats, game)
        yield Notice(title, tuple(lines), _OPENING_SHOWS_FOR)
        if house_rules(game) not in ((), last and house_rules(last)):
            yield Say(say("house-rules-on", rules=house_rules(game)))


def _last_heard_of(now: Now, entry: Entry) -> Game | None:
    """The game as it last stood before the entry, unless the table has played another since."""
    nights = (line.entry.night for line in reversed(now.lines) if line.entry.line < entry.line)
    asshole = takewhile(lambda night: night.mode in (RANKS_ALONE, REFEREED), nights)
    return next(filter(None, (night.state(RULES).game for night in asshole)), None)


def _what_has_changed(seats: Seats, game: Game, last: Game | None) -> Iterator[Text]:
    """The duties that are news to the table, and who leads. The screen has all of them."""
    now, was = _duties(seats, game), last.opening if last else None
    dealer = seats.player(now.dealer)
    sweeper = None if was and was.sweeper == now.sweeper else now.sweeper
    deals = dealer.id in seats.ids and (was is None or now.dealer != was.dealer)
    if deals:
        yield say("deals-and-sweeps" if sweeper == dealer.id else "deals-briefly", name=dealer)
    if sweeper is not None and not (deals and sweeper == dealer.id):
        yield say("sweeps", name=seats.player(sweeper))
    if now.trades and (was is None or now.trades != was.trades):
        first, *second = (seats.player(taker) for taker, _, _ in now.trades)
        yield (
            say("both-trade", name=first, other=second[0]) if second else say("trades", name=first)
        )
    leader = seats.player(_leader(game))
    yield say("anyone-leads") if now.anyone_leads else say("leads-briefly", name=leader)


def news(entry: Entry) -> Iterator[News]:
    seats = entry.night.seats
    for event in entry.events:
        match event.kind:
            case "drink" if event.by is not None:
                text = page("news-drink", name=seats.player(event.by), n=event.amounts[0])
                yield News(event.who[0], text, owed=True)
            case "broke":
                yield News(event.who[0], page("news-broke"), owed=True)
            case "forfeit":
                yield News(event.who[0], page(f"news-{event.note}"), owed=True)
            case "skipped" | "social":
                yield from (News(who, page(f"news-{event.kind}")) for who in event.who)
            case "decree" | "repeal":
                text = page(f"news-{event.kind}", text=decree_words(event.note))
                holds = partial(_still_so, event)
                yield from (News(who, text, holds=holds) for who in seats.ids if who != event.by)
            case "played" if event.by is not None:
                yield from (News(event.by, warning) for warning in entry.warnings)


def _still_so(event: Event, night: Night) -> bool:
    return (event.note in night.state(RULES).decrees) == (event.kind == "decree")


def verdict(night: Night, entry: Entry) -> Iterator[Text]:
    """What was said of an entry, with no ceremony. Duties and the turn are as they now stand."""
    seats, game = night.seats, night.state(RULES).game
    kinds = {event.kind for event in entry.events}
    if "social" in kinds:
        yield say("social")
    if ranked := next((event for event in entry.events if event.kind == "ranked"), None):
        yield from _coronation(seats, ranked.who)
        return
    yield from (text for event in entry.events if (text := _told(seats, event)))
    if game and kinds & {"opened", "veto"}:
        yield from _opening(seats, game)
    yield from _whose_turn(seats, game, kinds)


def _whose_turn(seats: Seats, game: Game | None, kinds: set[str]) -> Iterator[Text]:
    if game and game.turn is not None and game.trick and kinds & {"played", "passed"}:
        yield say("your-turn", name=seats.player(game.turn))


def _told(seats: Seats, event: Event) -> Text | None:
    names = seats.each(event.who)
    match event.kind:
        case "played":
            return say("played", cards=cards_of(event))
        case "cleared":
            return say("cleared")
        case "passed" | "skipped" | "trick-won" | "broke" | "forfeit" | "out":
            return say(event.kind, name=names[0])
        case "drink" if event.by is not None:
            return say("drink", name=names[0], n=event.amounts[0], giver=seats.player(event.by))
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


def _duties(seats: Seats, game: Game) -> Opening:
    """The opening, with the ranks closed up over anyone who has left since the deal."""
    return replace(game.opening, ranks=tuple(who for who in game.opening.ranks if who in seats.ids))


def _opening(seats: Seats, game: Game) -> Iterator[Text]:
    opening = _duties(seats, game)
    dealer = seats.player(opening.dealer)
    if "asshole-deals" in opening.customs:
        yield say("deals-up", name=dealer, order=seats.each(opening.deal_order))
    elif dealer.id in seats.ids:
        first = next(who for who in opening.deal_order if who in seats.ids)
        yield say("deals", name=dealer, first=seats.player(first))
    for taker, giver, cards in opening.trades:
        yield say("trade", name=seats.player(taker), other=seats.player(giver), n=cards)
    if opening.sweeper is not None:
        yield say("sweeps", name=seats.player(opening.sweeper))
    direction = "leads-down" if "rank-order" in opening.customs else "leads"
    leader = seats.player(_leader(game))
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


def opening_lines(seats: Seats, game: Game, section: Callable[..., Text] = show) -> list[Text]:
    """The first is the title. A page has room to word a trade from a `section` of its own."""
    opening = _duties(seats, game)
    dealer = opening.dealer if opening.dealer in seats.ids else seats.dealer
    lines = [show("deals", name=seats.player(dealer))]
    lines += [
        section("trade", name=seats.player(taker), other=seats.player(giver), n=cards)
        for taker, giver, cards in opening.trades
    ]
    if opening.sweeper is not None:
        lines.append(show("sweeps", name=seats.player(opening.sweeper)))
    leads = show("leads", name=seats.player(_leader(game)))
    return [show("anyone-leads") if opening.anyone_leads else leads, *lines]


def _coronation(seats: Seats, ranks: tuple[int, ...]) -> Iterator[Text]:
    president, *between, last = seats.each(ranks)
    yield say("crowned", name=president)
    for player, title in zip(between, titles(len(ranks))[1:], strict=False):
        yield say("titled", name=player, title=title_of(title, player))
    yield say("last", name=last)
