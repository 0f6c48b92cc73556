"""Tapping in a turn's cards, and correcting one."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from companion.core.action import Action, Refusal, action
from companion.core.history import Entry
from companion.core.pictures import Card, CardStyle
from companion.core.words import Player, Text, page, say, show, term
from companion.games.ocho_rojo import commentary
from companion.games.ocho_rojo.board import turn_number, waiting_for
from companion.games.ocho_rojo.faces import FACES, KEYS, face
from companion.games.ocho_rojo.marks import Laid, Play
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import DEAD, LIVE, PRIMES, RED_EIGHT
from companion.games.ocho_rojo.rules.state import Round
from companion.live.asks import Ask, Automatic, Option, Players, Result
from companion.live.board import Place
from companion.live.line import Line
from companion.live.questions import GO
from companion.live.steps import Mark, Note, Rewrite, Say

_TIME_TO_CORRECT = 2.0


@dataclass(frozen=True, slots=True)
class _Cursor:
    """The seats that keyed cards go on. It is fixed by the first, so a phone cannot shift it."""

    seats: tuple[int, ...]
    at_the_keys: tuple[int, ...]
    """As it was fixed. Anybody who has come to the keys since goes after the rest."""
    picked: bool = False
    """The first was chosen, so a card goes there whatever is there already."""


def _pad(then: Callable[[str], Result], chosen: str | None, *, again: bool) -> list[Option]:
    return [
        Option(f.name, partial(then, c), KEYS[c], c, card=f, chosen=c == chosen, again=again)
        for c, f in FACES.items()
    ]


def _lay(turn: Hashable, player: Player, laid: Laid | None) -> Mark:
    return Mark((turn, "card", player.id), laid, term("line-card", name=player), player.id)


def _at_the_keys(play: Play) -> tuple[int, ...]:
    """It passes over empty chairs, and over seats with phones unless every seat has one."""
    present = [who for who in play.seats.ids if who not in play.round.away]
    return tuple([who for who in present if who not in play.now.phones] or present)


def _cursor(play: Play) -> tuple[int, ...]:
    cursor, laid = play.now.marked((play.next, "cursor"), _Cursor((), ())), play.laid
    known = {*cursor.seats, *cursor.at_the_keys, *laid}
    seats = (*cursor.seats, *(who for who in _at_the_keys(play) if who not in known))
    free = (
        w
        for w in play.seats.ids
        if w not in play.round.away and not (w in laid and laid[w].by_phone)
    )
    allowed = {*free, *(who for who in cursor.seats[: cursor.picked] if who in play.seats.ids)}
    return tuple(who for who in seats if who in allowed)


def _move_cursor(play: Play, seats: tuple[int, ...], *, picked: bool = False) -> Mark:
    cursor = _Cursor(seats, _at_the_keys(play), picked)
    return Mark((play.next, "cursor"), cursor, term("line-cursor"))


def for_the_keys(play: Play) -> Ask:
    """A card key fills the seat under the cursor, a seat button moves it, and GO enters."""
    round, laid, cursor, ids = play.round, play.laid, _cursor(play), play.seats.ids

    def key(card: str) -> Result:
        if not cursor:
            raise Refusal("rest-on-phones" if play.awaited else "every-card-is-in")
        lay = _lay(play.next, play.seats.player(cursor[0]), Laid(card))
        asking = Say(say("red-eight-sure")) if card == RED_EIGHT else ()
        return lay, _move_cursor(play, cursor[1:]), asking

    def move_to(player: Player) -> Result:
        later = (who for who in _at_the_keys(play) if ids.index(who) > ids.index(player.id))
        return _move_cursor(play, (player.id, *later), picked=True)

    cards = [laid[who].card if who in laid else DEAD for who in ids]
    total = sum(PRIMES.get(card, 0) for card in cards)
    places = tuple(
        Place(
            player,
            face(laid[player.id].card) if player.id in laid else None,
            tokens=round.tokens.get(player.id, 0),
            lit=cursor[:1] == (player.id,),
            away=player.id in round.away,
        )
        for player in play.seats.players
    )
    marked = play.now.marked((play.next, "cursor"), None)
    picked = isinstance(marked, _Cursor) and marked.picked
    all_in = any(each.by_phone for each in laid.values()) and not play.awaited and not picked
    pad = _pad(key, None, again=True)
    ask = Ask(
        "flip",
        turn_number(round, entering=True, short=True),
        Players(play.seats.players, move_to, chosen=cursor[:1]),
        [*pad, Option(page("enter-turn"), action("flip", *cards), GO)],
        play.next,
        corner=show("sum", n=total) if total else "",
        places=places,
        lit=play.seats.each(cursor[:1]),
        hint=_hint(play, cursor),
        help=say("help-flip"),
        automatic=Automatic("enter-turn", _TIME_TO_CORRECT, tuple(cards)) if all_in else None,
    )
    if round.turns < round.last_turn or laid or marked:
        return ask
    # O1: the box has predicted the last turn, and the table says whether it has come.
    return replace(
        ask,
        name="cards-out",
        prompt="",
        options=[*pad, Option(page("end-round"), action("end"), GO)],
        big=show("cards-out"),
        lines=(show("cards-left"),),
        pictures=(Card("?", CardStyle.SPECIAL, "empty"),),
        places=(),
        lit=(),
        hint=show("hint-cards-out"),
        spoken=(say("cards-out"),),
        help=say("help-cards-out"),
    )


def _hint(play: Play, cursor: tuple[int, ...]) -> Text:
    """Any 8 is pressed for a Red 8, so the question stays until the turn is in."""
    laid = play.laid
    if eights := [who for who, each in laid.items() if each == Laid(RED_EIGHT)]:
        keyed = [who for who, each in laid.items() if not each.by_phone]
        if keyed[-1] in eights:
            return show("hint-red-eight")
        return show("hint-red-eight-seat", n=play.seats.player(eights[0]).seat % 10)
    if not (cursor or play.awaited):
        return show("hint-flip-full")
    return show("hint-flip" if laid else "hint-flip-blank")


def for_a_phone(play: Play, me: Player) -> Ask:
    round, mine = play.round, play.laid.get(me.id)

    def lay(card: str) -> Result:
        return _lay(play.next, me, Laid(card, by_phone=True))

    pad = _pad(lay, mine.card if mine else None, again=False)
    ask = Ask("flip", turn_number(round, entering=True), options=pad, moment=play.next)
    if round.turns >= round.last_turn and not play.laid:
        dealer = play.seats.player(play.seats.dealer)
        end = [Option(page("end-round"), action("end"))] * (me == dealer)
        who = "" if end else page("dealer-ends", name=dealer)
        lines = (page("cards-out-or-tap"),)
        return replace(
            ask, prompt=show("cards-out"), options=[*end, *pad], lines=lines, footnote=who
        )
    if mine:
        lift = [Option(page("lift"), _lay(play.next, me, None))] * (round.turns >= round.last_turn)
        go = page("go-goes-on") if play.awaited else ""
        return replace(ask, options=[*lift, *pad], lines=(waiting_for(play),), footnote=go)
    if play.has_run_out(me):
        return replace(ask, lines=(page("run-out"),))
    return replace(ask, lines=(page("tap-your-card", n=len(play.awaited)),), mood="yours")


def typed_for(entry: Entry) -> Iterator[list[Mark]]:
    """The presses that would have entered a flip, up to the last card that is not dead."""
    if entry.action.verb != "flip":
        return
    seats, cards = entry.night.seats, entry.action.words
    turn = (entry.night.games_started, entry.night.state(RULES).latest.turns)
    last = max((place for place, card in enumerate(cards, 1) if card in LIVE), default=0)
    for place, (player, card) in enumerate(zip(seats.players, cards[:last], strict=False), 1):
        cursor = Mark((turn, "cursor"), _Cursor(seats.ids[place:], seats.ids))
        yield [_lay(turn, player, Laid(card)), cursor]


# Corrections


def corrections(play: Play) -> Iterator[Ask]:
    """Of the turn that is being tapped in, and then of the one before. Each names its turn."""

    def relay(player: Player, card: str) -> Result:
        was = play.laid.get(player.id)
        rest = tuple(who for who in _cursor(play) if who != player.id)
        return _lay(play.next, player, Laid(card, bool(was and was.by_phone))), _move_cursor(
            play, rest
        )

    def ask(moment: tuple[int, int], cards: dict[int, str], then: Callable[..., Result]) -> Ask:
        def which(player: Player) -> Ask:
            was = cards.get(player.id)
            return Ask(
                "card",
                show("correct-turn", n=moment[1]),
                options=_pad(partial(then, player), was, again=False),
                pictures=(face(was) if was else Card("_", CardStyle.AWAITED, "empty"),),
                lines=(show("card-for", name=player),),
                lit=[player],
                hint=show("hint-correct"),
                spoken=(say("correct-card", name=player, n=moment[1]),),
                help=say("correct-card", name=player, n=moment[1]),
            )

        notes = {who: face(card).name for who, card in cards.items()}
        whose = Players(play.seats.players, which, notes)
        return Ask(f"correct-{moment[1]}", page("correct", n=moment[1]), whose, (), moment, "hold")

    if play.round.over:
        return
    if play.laid or not play.round.turns:
        yield ask(play.next, {who: laid.card for who, laid in play.laid.items()}, relay)
    if play.round.turns:
        yield ask(play.moment, dict(play.turn.cards), partial(_rule_again, play))


def _opens_a_choice(play: Play, was: Round, ruled: Round, later: list[Line]) -> bool:
    """A new token to spend, more seconds to hand out, or a share too large that is yet to drink."""
    given = sum(int(line.action.words[1]) for line in later if line.action.verb == "give")
    too_large = given > ruled.turn.unshared > 0 and (play.turn.open or play.now.counts.due)
    more = ruled.turn.unshared > was.turn.unshared or set(ruled.spenders) - set(was.spenders)
    return bool(more or too_large)


def _rule_again(play: Play, player: Player, card: str) -> Result:
    """Whatever still holds is kept. Only a choice that the new card opens up is asked for."""
    flip, *later = play.now.since("flip")
    was = flip.entry.night.state(RULES).latest
    if player.id not in was.turn.cards or face(was.turn.cards[player.id]) == face(card):
        return Say(say("no-change"))
    cards = {**was.turn.cards, player.id: card}
    corrected = Action("flip", tuple(cards.values()))
    outcome = play.now.lines[-len(later) - 2].entry.night.apply(corrected)
    ruled = outcome.night.state(RULES).latest
    done = {who for who in cards if play.marked("finished", who)}
    done.update(was.turn.finishers if play.turn.finished else ())
    to_finish = set(ruled.turn.finishers) - done
    kept: list[Line | Action] = [
        line for line in later if not (to_finish and line.action.verb in ("finished", "shot"))
    ]
    if ruled.turn.finishers and not (to_finish or play.turn.finished):
        kept.append(action("finished"))  # an earlier correction took the drink away
    went_on = not (play.choosing or _opens_a_choice(play, was, ruled, later))
    new_drink = to_finish - set(was.turn.finishers)
    return (
        play.mark(None, "went-on", value=went_on),
        *(play.mark(None, "finished", who) for who in done),
        _lay(play.moment, player, Laid(card)),
        Rewrite(flip, (corrected, *kept), term("line-correction")),
        Say(say("corrected")),
        Note(show("corrected", n=play.moment[1])),
        *(commentary.red_eights(ruled.turn) if new_drink else ()),
    )
