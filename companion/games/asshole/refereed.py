"""Typing a refereed play at the keys, and tapping one on a phone."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from companion.core.action import Action, Refusal, action
from companion.core.deck import KEYS_OF
from companion.core.keys import RANK_KEYS
from companion.core.night import Night
from companion.core.pictures import Card, CardStyle
from companion.core.words import Player, Text, Value, page, say, show, term
from companion.games.asshole.board import face, stage
from companion.games.asshole.rules import RULES
from companion.games.asshole.rules.cards import TWO, Group, set_of
from companion.games.asshole.rules.plays import Kind, legal_plays
from companion.games.asshole.rules.state import Game
from companion.live.asks import Ask, Option, Players, Result
from companion.live.game import Now
from companion.live.questions import GO

_MOST_HANDS = 8
"""As many hand sizes as fit the screen."""
_ALL_LIT = 1.9
"""Seconds, for a social. The lights change when its note leaves the screen, just after."""


@dataclass(frozen=True, eq=False)
class _Turn:
    """One turn, perhaps after `passes` that a seat button has implied and are not yet saved."""

    night: Night
    plays: dict[Player, dict[Group, Kind]]
    """All that each player may play. A first lead may be anyone's, and so may a completion."""
    passes: tuple[Action, ...]
    leader: Player | None = None
    """Whose seat button was pressed ahead of a lead that is anyone's."""

    @property
    def game(self) -> Game:
        return self.night.state(RULES).playing

    @property
    def player(self) -> Player | None:
        return self.leader if self.game.turn is None else self.night.seats.player(self.game.turn)

    @property
    def anyone(self) -> Player:
        """Whoever is due, or before a lead that is anyone's, someone to try the cards on."""
        return self.player or self.night.seats.players[0]

    @property
    def moment(self) -> Hashable:
        game = self.game
        return self.night.games_started, game.turn, game.trick, sum(game.seen.values())

    def follow(self, rank: str) -> Group:
        """What a rank means on the cards to beat: as many as there are, or one 2."""
        return Group(rank, self.game.trick.size if self.game.trick and rank != TWO else 1)

    def could(self, group: Group) -> list[Player]:
        return [player for player, plays in self.plays.items() if group in plays]

    def begun_by(self, cards: tuple[str, ...]) -> set[Group]:
        groups = {group for plays in self.plays.values() for group in plays}
        return {
            g
            for g in groups
            if cards[0] in (g.rank, TWO) or len(cards) > 1
            if Counter(cards) <= Counter(g.cards)
        }

    def play(self, group: Group, player: Player) -> Result:
        return *self.passes, action("play", player, *group.cards)


@lru_cache(maxsize=1)  # every key and every page asks
def _turn(now: Now) -> _Turn:
    return _after(now.night, ())


def _after(night: Night, passes: tuple[Action, ...]) -> _Turn:
    game, seats = night.state(RULES).playing, night.seats
    return _Turn(night, {p: legal_plays(game, seats, p) for p in seats.players}, passes)


# At the keys, where digits and J, Q, K are cards.


def for_the_keys(now: Now) -> Ask:
    ask = _typing(_turn(now), ())
    social = any(event.kind == "social" for event in now.lines[-1].entry.events)
    return replace(ask, lit=now.seats.players) if social and any(now.recent(_ALL_LIT)) else ask


def _typing(turn: _Turn, cards: tuple[str, ...]) -> Ask:
    """A follow or a 2 is played at once, unless a house rule lets its key begin another play.

    All else is typed card by card, and then GO. A seat button says whose cards they are.
    """

    def option(rank: str) -> Option:
        keys, card = KEYS_OF[rank], face(rank)
        if cards or not (group := _at_once(turn, rank)):
            return Option(
                card.name, partial(_type, turn, (*cards, rank)), keys, rank, card=card, again=True
            )
        play, echoes = turn.play(group, turn.anyone), group.size - 1
        return Option(card.name, play, keys, rank, card=card, again=rank == TWO, echoes=echoes)

    whose = partial(turn.play, _meant(turn, cards)) if cards else partial(_pass_to, turn)
    go = Option(page("pass"), (*turn.passes, action("pass", turn.anyone)), GO, again=True)
    if cards:
        go = Option(page("play-them"), partial(_enter, turn, cards), GO)
    options = [*map(option, RANK_KEYS.values()), go]
    ask = Ask("play", "", Players(turn.night.seats.players, whose), options, turn.moment)
    return _shown(ask, turn, cards)


def _pass_to(turn: _Turn, player: Player) -> Ask:
    """Those between whoever is due and this player have passed."""
    night, passes = turn.night, turn.passes
    if turn.game.turn is None:
        return _typing(_Turn(night, {player: _after(night, ()).plays[player]}, (), player), ())
    while (game := night.state(RULES).playing).turn != player.id:
        if game.trick is None or game.turn is None:
            raise Refusal("out-of-turn", name=turn.anyone)
        passes += (action("pass", night.seats.player(game.turn)),)
        night = night.apply(passes[-1]).night
    return _typing(_after(night, passes), ())


def _type(turn: _Turn, cards: tuple[str, ...]) -> Ask:
    if not turn.begun_by(cards):  # so that a wrong card is refused as it is pressed
        turn.night.apply(action("play", turn.anyone, *cards))
    return _typing(turn, cards)


def _at_once(turn: _Turn, rank: str) -> Group | None:
    """What the rank's key plays by itself, for the rules to take or refuse."""
    if turn.player is None or (turn.game.trick is None and rank != TWO):
        return None
    # Several 2s come to the same as one after another.
    match [group for group in turn.begun_by((rank,)) if group.rank != TWO or group.size == 1]:
        case []:
            return turn.follow(rank)
        case [only] if only in (turn.follow(rank), Group(rank, 1)):
            return only if turn.could(only) == [turn.player] else None
    return None


def _meant(turn: _Turn, cards: tuple[str, ...]) -> Group:
    """The cards as typed. One that cannot be played alone stands for a whole follow."""
    group = Group.of(cards)
    return group if group.size > 1 or turn.could(group) else turn.follow(group.rank)


def _enter(turn: _Turn, cards: tuple[str, ...]) -> Result:
    """If several could have played them, the box asks who did."""
    group, due = _meant(turn, cards), turn.player
    could = turn.could(group)
    if due and could in ([], [due]):
        return turn.play(group, due)
    in_turn = [Option(page("in-turn"), turn.play(group, p), GO) for p in could if p == due]
    return Ask(
        "whose",
        show("who-played", n=group.size, rank=group.rank.upper()),
        Players(
            could or turn.night.seats.players,
            partial(turn.play, group),
            chosen=[turn.anyone.id] * len(in_turn),
        ),
        in_turn,
        lit=could,
        hint=show("hint-whose" if in_turn else "hint-pick"),
        spoken=(say("who-played"),),
        help=say("who-played"),
    )


def _shown(ask: Ask, turn: _Turn, cards: tuple[str, ...]) -> Ask:
    game, player, trick = turn.game, turn.player, turn.game.trick
    title = show("to-lead", name=player) if player else show("anyone-leads")
    hint, help = show("hint-lead"), say("help-lead")
    corner: Value = ""
    if trick and cards:
        title, help = (
            show("playing-on", n=trick.size, rank=trick.rank.upper()),
            say("help-go-plays"),
        )
    elif trick and player:
        ranks = [group.rank for group in turn.plays[player]]
        hint = show("hint-follow" if len(ranks) == len(set(ranks)) else "hint-follow-cards")
        title, help, cards = (
            show("to-beat", name=player),
            say("help-plays"),
            (trick.rank,) * trick.size,
        )
        corner = show("to-four", n=game.completion[1]) if game.completion else ""
    holders = turn.night.seats.each(who for who in game.opening.play_order if who in game.hands)
    nearest_out = sorted(holders, key=lambda each: game.hands[each.id])[:_MOST_HANDS]
    hands = tuple(show("hand", name=p, n=game.hands[p.id]) for p in holders if p in nearest_out)
    pictures = tuple(map(face, cards)) or (Card("_", CardStyle.AWAITED, "empty"),)
    lit = [player] if player else holders
    return replace(
        ask,
        prompt=title,
        corner=corner,
        pictures=pictures,
        lines=(hands,),
        lit=lit,
        hint=hint,
        help=help,
    )


# On a phone, where there is a button for each legal play.


def for_a_phone(now: Now, me: Player) -> Ask | None:
    turn, shown = _turn(now), stage(now)
    if turn.game.turn not in (None, me.id):
        return None
    by_rank: dict[str, list[Group]] = {}
    for group in turn.plays[me]:
        by_rank.setdefault(group.rank, []).append(group)
    options = [_rank(turn, me, groups) for groups in by_rank.values()]
    following = turn.game.trick is not None
    return Ask(
        "play",
        page("your-turn" if following else "your-lead"),
        options=options + [Option(page("pass"), action("pass", me))] * following,
        moment=turn.moment,
        lines=(shown.detail or page("lead-detail"),),
        pictures=shown.cards,
        mood="yours",
    )


def making_four(now: Now, me: Player) -> Iterator[Ask]:
    """A20 is open to those whose turn it is not."""
    turn = _turn(now)
    fours = [g for g, kind in turn.plays[me].items() if kind is Kind.COMPLETION]
    options = [
        Option(page("make-four", cards=_words(group)), turn.play(group, me), name=_name(group))
        for group in fours
        if not (group.wild and me == turn.player)  # the pad has those
    ]
    if options:
        yield Ask("four", options=options, moment=turn.moment, where="main")


def _rank(turn: _Turn, me: Player, groups: Sequence[Group]) -> Option:
    """It plays at once if it can mean only a plain follow or one card, and else asks how many."""

    def with_wild_twos(size: int) -> Result:
        ways = [group for group in groups if group.size == size]
        options = [Option(_words(g), turn.play(g, me), name=_name(g)) for g in ways]
        return (
            Ask("wild", prompt, options=options, mood="yours")
            if ways[1:]
            else turn.play(ways[0], me)
        )

    def how_many() -> Ask:
        sizes = dict.fromkeys(group.size for group in groups)
        options = [
            Option(page("times", n=n), partial(with_wild_twos, n), name=str(n)) for n in sizes
        ]
        return Ask("size", prompt, options=options, pictures=(card,), mood="yours")

    first, trick = groups[0], turn.game.trick
    card, prompt = face(first.rank), page("how-many-cards", cards=term(f"ranks-{first.rank}"))
    if trick and len(groups) == 1 and first.size <= trick.size:
        return Option(_words(first), turn.play(first, me), name=first.rank, card=card)
    return Option(card.name, how_many, name=first.rank, card=card)


def _name(group: Group) -> str:
    return f"{group.size} {group.rank}" + (f" {group.wild}" if group.wild else "")


def _words(group: Group) -> Text:
    return set_of(group.size, group.rank, group.wild)
