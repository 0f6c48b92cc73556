"""What a turn may ask between its flip and the next: a split, a token, a drink to finish."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.core.action import action
from companion.core.keys import Key
from companion.core.pictures import Tokens
from companion.core.words import Player, page, say, show, term
from companion.games.ocho_rojo.faces import FACES
from companion.games.ocho_rojo.marks import Play
from companion.games.ocho_rojo.rules.cards import RED_EIGHT
from companion.live.asks import Ask, Number, Option, Players, Result
from companion.live.counts import briefly
from companion.live.questions import GO, Picks, confirm, several
from companion.live.steps import Say


def _go_on(play: Play) -> Result:
    """With whatever has not been spent or handed out left as it is."""
    return play.mark(term("line-going-on"), "went-on"), () if play.seconds else action("count")


# O6: the drawer of a Wild Draw Four hands out its seconds.


def even_shares(seconds: int, picks: Sequence[Player]) -> dict[Player, int]:
    """The odd seconds go one each to those picked first."""
    each, odd = divmod(seconds, len(picks) or 1)
    return {player: each + (place < odd) for place, player in enumerate(picks)}


def split(play: Play, me: Player | None) -> Ask | None:
    assert play.turn.splitter is not None
    drawer, left = play.seats.player(play.turn.splitter), play.turn.unshared
    if me not in (None, drawer):
        return None
    if left < 2 * play.turn.total:
        return _exact(play, drawer)
    return replace(_even(play, drawer, ()), spoken=(say("hand-out", name=drawer, n=left),))


def _shares(play: Play, drawer: Player, shares: dict[Player, int]) -> Ask:
    """What is left, and what the maximum would waste."""
    owed, most = play.turn.owed, play.round.number("max-seconds")
    wasted = sum(min(n, max(0, owed.get(p.id, 0) + n - most)) for p, n in shares.items())
    left = play.turn.unshared - sum(shares.values())
    return Ask(
        "split",
        show("left-short" if wasted else "left", name=drawer, n=left, of=play.turn.unshared),
        moment=(play.moment, play.turn.unshared),
        corner=show("wasted", n=wasted) if wasted else "",
        lit=list(shares) or [drawer],
        mood="yours",
        help=say("help-split"),
        before_a_count=True,
        picks_by_card_keys=True,
    )


def _drop(play: Play) -> Result:
    return Say(say("dropped", n=play.turn.unshared)), _go_on(play)


def _even(play: Play, drawer: Player, picks: Picks) -> Ask:
    left, takers = play.turn.unshared, play.victims(drawer)
    shares = even_shares(left, picks)
    owed = {p.id: play.turn.owed.get(p.id, 0) + shares.get(p, 0) or "" for p in takers}
    pick = several(takers, picks, partial(_even, play, drawer), owed)
    if picks:
        gives = tuple(action("give", player, n) for player, n in shares.items() if n)
        go = Option(page("hand-out", n=left), gives, GO)
    else:
        sure = confirm(show("drop", n=left), show("drop-detail"), _drop(play), say("drop", n=left))
        go = Option(page("let-off"), replace(sure, input=pick, hint=show("hint-drop")), GO)
    exact = Option(page("exact-shares"), partial(_exact, play, drawer), (Key.PLUS4,))
    hint = show("hint-split-picked" if picks else "hint-split")
    ask = _shares(play, drawer, shares)
    how = ask.corner or page("split-evenly")
    return replace(ask, input=pick, options=[exact, go], hint=hint, footnote=how)


def _exact(play: Play, drawer: Player) -> Ask:
    def seconds_for(player: Player) -> Ask:
        room = max(0, play.round.number("max-seconds") - play.turn.owed.get(player.id, 0))
        return Ask(
            "seconds",
            show("seconds-for", name=player),
            Number(range(1, left + 1), partial(action, "give", player)),
            lines=(show("left-and-room", n=left, room=room),),
            lit=[player],
            hint=show("hint-exact-seconds"),
            help=say("help-exact"),
        )

    left, takers = play.turn.unshared, play.victims(drawer)
    pick = Players(takers, seconds_for, {p.id: play.turn.owed.get(p.id) or "" for p in takers})
    done = Option(page("drop-the-rest"), _drop(play), GO)
    ask, hint, how = _shares(play, drawer, {}), show("hint-exact-pick"), page("split-exactly")
    moment = (ask.moment, "exact")
    return replace(ask, input=pick, options=[done], moment=moment, hint=hint, footnote=how)


# O11: somebody could spend a token.


def token(play: Play, me: Player | None) -> Ask | None:
    round, spenders = play.round, play.seats.each(play.round.spenders)
    seconds, owed = min(play.turn.total, round.number("max-seconds")), round.owed_by_the_house

    def victim(giver: Player) -> Ask:
        notes = {who: show("seconds", n=n) for who, n in owed.items()}
        whom = Players(play.victims(giver), partial(action, "token", giver), notes)
        return _about_a_token("token-to", whom, seconds)

    moment = (play.moment, round.spenders)
    if me is None:
        whose = _about_a_token("whose-token", Players(spenders, victim), seconds)
        spend = Option(
            page("spend-token"), whose if spenders[1:] else victim(spenders[0]), (Key.TOKEN,)
        )
        return Ask(
            "token",
            show("token"),
            options=[spend, Option(page("start-count"), _go_on(play), GO)],
            moment=moment,
            big=show("seconds", n=seconds),
            lines=(show("could-spend", names=spenders),),
            pictures=(Tokens(),),
            lit=spenders,
            hint=show("hint-tokens"),
            spoken=(say("could-spend", names=spenders, n=seconds),),
            help=say("help-tokens"),
            before_a_count=True,
        )
    if me not in play.could_spend:
        return None
    kept = play.mark(term("line-kept"), "kept", round.spenders, me.id)
    keep = Option(page("keep-token"), (kept, _go_on(play) if play.could_spend == (me,) else ()))
    lines = (page("token-detail", n=seconds),)
    return replace(
        victim(me), prompt=show("token"), options=[keep], moment=moment, lines=lines, pictures=()
    )


def _about_a_token(key: str, who: Players, seconds: int) -> Ask:
    prompt = show(key, n=seconds)
    return Ask(
        key, prompt, who, pictures=(Tokens(),), mood="yours", spoken=(say(key),), help=say(key)
    )


# O8 to O10: a drink is being finished. There is no timer, so it takes as long as it takes.


def finish(play: Play, me: Player | None) -> Ask | None:
    players = play.to_finish or play.seats.each(play.turn.to_finish)
    if me and me not in players:
        return None
    done: Result = action("finished")
    if me and players != (me,):
        done = play.mark(term("line-finished"), "finished", me.id)
    options, shot = [Option(page("finished"), done, GO)], action("shot", players[0])
    if not play.now.night.objection(shot):
        options.append(Option(page("shot"), shot, (Key.TOKEN,)))
    ask = Ask(
        "finish", options=options, moment=play.moment, pictures=(FACES[RED_EIGHT],), mood="alarm"
    )
    if me:
        return replace(ask, prompt=page("finish-yours"), lines=(page("no-hurry"),))
    return replace(
        ask,
        prompt=show("finish", names=players),
        big=show("red-eight"),
        lines=(players,),
        lit=players,
        hint=show("hint-finish-or-shot" if options[1:] else "hint-finish"),
        help=say("help-finish"),
        spoken=(say("finish", names=briefly(play.seats, players), n=len(players)),),
    )
