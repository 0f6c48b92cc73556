"""What the box says of a game, and what it tells each phone."""

from collections import Counter
from collections.abc import Iterator

from companion.core.awards import Award, for_the_most
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Icon
from companion.core.ports import Effect
from companion.core.words import Player, Text, page, say, show
from companion.games.kings_cup.meanings import Meaning
from companion.games.kings_cup.rules import CUPS, RULES, SIPS
from companion.games.kings_cup.wording import rule_words, words
from companion.live.counts import briefly
from companion.live.game import News, Now
from companion.live.remarks import Remark, remark
from companion.live.steps import Celebrate, Note, Priority, Say, Telling

_A_LATE_FIRST_CUP = 25


def commentary(now: Now, entry: Entry, before: Night) -> Iterator[Telling]:
    game, was, seats = entry.night.state(RULES).game, before.state(RULES).game, entry.night.seats
    if game is None:
        return
    for event in entry.events:
        if event.kind == "cup-taken":
            (taker,) = seats.each(event.who)
            yield Celebrate(Effect.FANFARE, Icon.CUP, show("cup-taken", name=taker), (taker,))
    if drinkers := seats.each(who for e in entry.events if e.kind in SIPS for who in e.who):
        yield Note(show("sip", names=briefly(seats, drinkers)))
    # Anything but a card's own drinks may come just as the next card does.
    owed = entry.action.verb in ("pick", "broke", "drink")
    yield from (Say(text, Priority.OWED if owed else Priority.NOW) for text in verdict(entry))
    dealt = any(event.kind == "spread" for event in entry.events)
    moved_on = dealt or entry.action.verb == "pick" or (was and was.turn != game.turn)
    if moved_on and game.turn is not None and entry is now.lines[-1].entry:
        next_up = say("to-draw", name=seats.player(game.turn))
        yield Say(next_up, Priority.REMARK if owed else Priority.NOW)  # the next card outdates it


def verdict(entry: Entry) -> Iterator[Text]:
    game, seats = entry.night.state(RULES).game, entry.night.seats
    for event in entry.events if game else ():
        names, n = seats.each(event.who), sum(event.amounts)
        match event.kind:
            case "drew" if game:
                yield from _card(game.latest, names[0])
            case "sip" | "mates-sip" | "rule-broken" | "cup-added" | "cup-taken":
                yield say(event.kind, names=briefly(seats, names), n=n)
            case "mated" if event.by is not None:
                yield say("mated", names=names, name=seats.player(event.by))
            case "rule-made":
                yield say("rule-made", text=rule_words(event.note))
            case "cards-over" if game and game.cups < CUPS:
                yield say("cards-over")
            case "spread" if event.note and entry.action.verb == "game":
                yield _read_out(event.note)


def _card(card: Meaning, drawer: Player) -> Iterator[Text]:
    role = say("role-taken", title=words(card.title), name=drawer)
    yield role if card.effect == "role" else _read_out(card.title)
    if card.says:
        yield _read_out(card.says)
    elif card.effect in ("pick", "mate", "rule"):
        yield say(f"wants-{card.effect}", name=drawer, n=card.drinks)


def _read_out(text: str) -> Text:
    """With a full stop, unless it has an ending of its own."""
    return say("read", words=words(text)) if text[-1:].isalnum() else words(text)


def news(entry: Entry) -> Iterator[News]:
    seats = entry.night.seats
    for event in entry.events:
        if event.kind in SIPS:
            text = page(f"news-{event.kind}", n=event.amounts[0])
            yield from (News(who, text, owed=True) for who in event.who)
        elif event.kind == "mated" and event.by is not None:
            yield News(event.who[0], page("news-mated", name=seats.player(event.by)))
        elif event.kind == "rule-made":
            text = page("news-rule-made", text=rule_words(event.note))
            yield from (News(who, text) for who in seats.ids)


def remarks(now: Now, entry: Entry, before: Night) -> Iterator[Remark]:
    game, was = entry.night.state(RULES).game, before.state(RULES).game
    if not (game and was and game.drawn):
        return
    rank, seats = game.drawn[-1], entry.night.seats
    for event in entry.events:
        name = seats.each(event.who)[:1]
        match event.kind:
            case "cup-added" if len(game.drawn) == 1:
                yield remark("cup-at-once", rare=True)
            case "cup-added" if game.cups == 1 and len(game.drawn) >= _A_LATE_FIRST_CUP:
                yield remark("cup-at-last", rare=True)
            case "cup-added" if game.cups == CUPS - 1:
                yield remark("one-cup-left", rare=True)
            case "role-taken" if was.roles.get(rank) == event.who[0]:
                yield remark("role-kept", name=name)
            case "mated" if game.mates.get(event.who[0]) == event.by:
                yield remark("mates-both-ways", rare=True)
            case "mates-sip" if len(event.who) > 1:
                yield remark("chain-of-mates")
            case "rule-broken":
                makers = [each.who for each in now.events() if each.kind == "rule-wanted"]
                if makers and set(makers) == {event.who} and not game.roles:
                    yield remark("own-rule", rare=True, name=name)
            case "drew" if game.drawn[-2:-1] == (rank,) and game.latest.effect != "cup":
                yield remark("same-card")


def awards(now: Now) -> Iterator[Award]:
    events = now.events()
    for name, kind in (("royal", "cup-added"), ("office", "role-taken"), ("company", "mated")):
        scores = Counter(event.who[0] for event in events if event.kind == kind)
        yield from for_the_most(name, scores, now.seats, least=2)
