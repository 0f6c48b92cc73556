"""Refereed play at the keys, where digits and J, Q, K are cards."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.base.draft import Draft
from companion.base.keys import Key
from companion.base.pictures import Card, CardStyle
from companion.base.words import Player, Text, say, show
from companion.engine.action import action
from companion.games.asshole.rules.cards import TWO, Group
from companion.games.asshole.turn import AssholeTurn, Playing
from companion.keypad.screen import STAY, NeedsNoGo, Response, Say, Screen, stay_if
from companion.keypad.slips import A_MOMENT, A_WHOLE_RUN, ANY_PLAY, Slip, same_pick
from companion.keypad.view import View, lights_of, seat_item
from companion.live.table import LiveTable

CARD_KEYS = {
    **{Key(digit): digit for digit in "23456789"},
    Key.ZERO: "10",
    Key.ONE: "a",
    Key.WILD: "j",
    Key.PLUS4: "q",
    Key.TOKEN: "k",
}
_BETWEEN_PASSES = 0.3
_MOST_HANDS = 8
"""As many hand sizes as fit the screen."""


@dataclass(frozen=True, slots=True)
class _Typed:
    cards: tuple[str, ...] = ()
    entered: Group | None = None
    """What GO made of the cards, while the box asks whose they are."""


class PlayScreen(Screen):
    """A follow or a 2 is played at once, unless a house rule lets its key begin another play.

    All else is typed card by card, and then GO. If several could have played it, the box asks who.
    """

    help = say("help-plays")

    def __init__(self, table: LiveTable, turn: AssholeTurn, playing: Playing) -> None:
        super().__init__(table)
        self._turn = turn
        self._playing = playing
        self._typed = Draft(_Typed())
        undone = Group.of(playing.undone).cards
        if undone and not self._at_once(undone[0]):
            for card in undone:
                self._typed.set(_Typed((*self._typed.now.cards, card)))

    def view(self) -> View:
        entered = self._typed.now.entered
        view = self._whose_view(entered) if entered else self._cards_view()
        return replace(view, lights=lights_of(self.seats.players)) if self._turn.social else view

    def press(self, key: Key) -> Response | None:
        typed, due = self._typed.now, self._playing.player
        if typed.entered:
            player = (
                due if key is Key.GO and due in self._could(typed.entered) else self.picked(key)
            )
            return self._playing.play(player, typed.entered) if player else None
        if key in CARD_KEYS:
            return self._type(CARD_KEYS[key])
        if typed.cards and (player := self.picked(key)):  # a seat button says who, and needs no GO
            return self._playing.play(player, self._meant)
        if key is not Key.GO:
            return None
        if typed.cards:
            return self._enter()
        return action("pass", self._anyone), NeedsNoGo(_BETWEEN_PASSES)

    def slip_after(self, key: Key) -> Slip | None:
        """A follow of one press is often typed as a lead is."""
        typed, trick, card = self._typed.now, self._playing.game.trick, CARD_KEYS.get(key)
        if typed.entered or (typed.cards and card is None):
            return same_pick(key) if self.picked(key) else None
        if trick is None or typed.cards or card is None or card == TWO or not self._at_once(card):
            return None
        return Slip(frozenset((key, Key.GO)), 1.2 * A_MOMENT, trick.size - 1)

    @property
    def stale_keys(self) -> Slip:
        """A follow is one press, which may be made again at once."""
        game = self._turn.state.game
        return Slip(ANY_PLAY) if game and game.trick else A_WHOLE_RUN

    @property
    def half_made(self) -> bool:
        """A follower who is used to one press may think that their play is in."""
        typed = self._typed.now
        return bool(typed.entered or (typed.cards and self._playing.game.trick))

    def lapse(self) -> Response:
        self._typed.clear()
        return STAY

    def advice(self) -> Text:
        if self._typed.now.entered:
            return say("who-played")
        if self._playing.game.trick is None:
            return say("help-lead")
        return say("help-go-plays") if self._typed.now.cards else self.help

    def back(self) -> Response | None:
        return stay_if(self._typed.back())

    # Reading the keys

    def _type(self, card: str) -> Response:
        cards = (*self._typed.now.cards, card)
        if len(cards) == 1 and (group := self._at_once(card)):
            return self._playing.play(self._anyone, group)
        if not self._begun_by(cards):  # so that a wrong card is refused as it is pressed
            self.table.check(action("play", self._anyone, *cards))
        self._typed.set(_Typed(cards))
        return STAY

    def _at_once(self, card: str) -> Group | None:
        """What the card's key plays by itself, for the rules to take or refuse."""
        playing = self._playing
        if playing.player is None or (playing.game.trick is None and card != TWO):
            return None
        # Several 2s come to the same as one after another.
        begun = [g for g in self._begun_by((card,)) if g.rank != TWO or g.size == 1]
        match begun:
            case []:
                return playing.follow(card)
            case [only] if only in (playing.follow(card), Group(card, 1)):
                return only if self._could(only) == [playing.player] else None
        return None

    def _enter(self) -> Response:
        group = self._meant
        could = self._could(group)
        if self._playing.player and could in ([], [self._playing.player]):
            if not could:  # the cards are about to be refused, and must not stand before a pass
                self._typed.clear()
            return self._playing.play(self._anyone, group)
        self._typed.set(replace(self._typed.now, entered=group))
        return Say(say("who-played"))

    @property
    def _meant(self) -> Group:
        """The cards as typed. One that cannot be played alone stands for a whole follow."""
        group = Group.of(self._typed.now.cards)
        return group if group.size > 1 or self._could(group) else self._playing.follow(group.rank)

    @property
    def _anyone(self) -> Player:
        """Whoever is due, or before a lead that is anyone's, someone to try the cards on."""
        return self._playing.player or self.seats.players[0]

    def _begun_by(self, cards: tuple[str, ...]) -> set[Group]:
        """Everyone's legal plays that hold these cards."""
        groups = {group for player in self.seats.players for group in self._playing.plays(player)}
        return {group for group in groups if Counter(cards) <= Counter(group.cards)}

    def _could(self, group: Group) -> list[Player]:
        return [player for player in self.seats.players if group in self._playing.plays(player)]

    # Showing

    def _cards_view(self) -> View:
        game, player, cards = self._playing.game, self._playing.player, self._typed.now.cards
        trick, hint, corner = game.trick, show("hint-lead"), None
        title = show("to-lead", name=player) if player else show("anyone-leads")
        if trick and cards:
            title = show("playing-on", n=trick.size, rank=trick.rank.upper())
        elif trick and player:
            ranks = [group.rank for group in self._playing.plays(player)]
            hint = show("hint-follow" if len(ranks) == len(set(ranks)) else "hint-follow-cards")
            title, cards = show("to-beat", name=player), (trick.rank,) * trick.size
            corner = show("to-four", n=game.completion[1]) if game.completion else None
        holders = self.seats.each(who for who in game.opening.play_order if who in game.hands)
        nearest_out = sorted(holders, key=lambda each: game.hands[each.id])[:_MOST_HANDS]
        hands = (show("hand", name=p, n=game.hands[p.id]) for p in holders if p in nearest_out)
        return View(
            hint,
            title,
            corner or "",
            pictures=tuple(Card(card.upper()) for card in cards) or (Card("_", CardStyle.AWAITED),),
            lines=(tuple(hands),),
            lights=lights_of([player] if player else holders),
        )

    def _whose_view(self, group: Group) -> View:
        could, due = self._could(group) or self.seats.players, self._playing.player
        return View(
            show("hint-whose") if due in could else show("hint-pick"),
            show("who-played", n=group.size, rank=group.rank.upper()),
            items=tuple(seat_item(player, marked=player == due) for player in could),
            lights=lights_of(could),
        )
