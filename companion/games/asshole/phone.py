"""Asshole on a phone: a control for each command that is legal for its player."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.base.words import Player, term
from companion.engine.action import action
from companion.engine.history import Entry
from companion.games.asshole import news, scoreboard
from companion.games.asshole.decrees import decree_words
from companion.games.asshole.play_pad import play_groups
from companion.games.asshole.rules import title_of
from companion.games.asshole.rules.privileges import LONGEST_DECREE
from companion.games.asshole.rules.state import CUSTOMS
from companion.games.asshole.turn import (
    BROKE,
    SECOND_DECK,
    AssholeTurn,
    ChooseDrinks,
    Playing,
    drink,
)
from companion.phones.game_ui import Legal, PhoneUI, player_buttons
from companion.phones.host_page import HostPage, Picks, order_groups
from companion.phones.news import News
from companion.phones.views import (
    Button,
    Control,
    Field,
    Group,
    PhoneView,
    Scoreboard,
    SideList,
    Stage,
    page,
)

_MORE_DRINKS = {1: 2, 2: 3, 3: 5}
_MOST_AT_HAND = 3
"""More names than this would push "I'm out" off a small phone."""


class AssholePhone(PhoneUI[AssholeTurn]):
    def scoreboard(self) -> Scoreboard:
        board = scoreboard.scoreboard(self.table.history)
        if not self.turn.social:
            return board
        everyone = tuple(replace(place, lit=True, faded=False) for place in board.places)
        return replace(board, stage=scoreboard.in_a_social(board.stage), places=everyone)

    def side_lists(self) -> Iterator[SideList]:
        state = self.turn.state
        if state.decrees:
            yield SideList(page("decrees"), tuple(map(decree_words, state.decrees[::-1])))
        if state.ranks and self.table.turn is not self.turn:
            rungs = state.ladder.items()
            lines = (page("rung", name=self.seats.player(w), title=title_of(t)) for w, t in rungs)
            yield SideList(page("ladder"), tuple(lines))

    def view(self, me: Player, legal: Legal) -> PhoneView:
        state = self.turn.state
        view, title = self._for_the_phase(me, legal), state.ladder.get(me.id)
        # Not in a refereed game, where the cards would arrive under a thumb that was giving one.
        at_hand = not state.game or not state.game.refereed or me.id not in state.game.hands
        groups = [*self._drinks(me, at_hand=at_hand), *view.groups, *self._vetoes(legal)]
        groups += self._decrees(me)
        if (by_rank := self.turn.sit_by_rank) and by_rank in legal:
            button = Button("by-rank", page("sit-by-rank"), by_rank)
            groups.append(Group("by-rank", (), (button,), place="more"))
        if suspects := self.call_buttons(BROKE, legal, self.turn.called):
            groups.append(Group("broke", (), suspects, page("broke"), place="tray"))
        stage = scoreboard.in_a_social(view.stage) if self.turn.social else view.stage
        held = state.game.hands.get(me.id) if state.game and state.game.refereed else None
        hand = page("holds", n=held) if held else ""
        return PhoneView(stage, tuple(groups), title_of(title) if title else "", hand)

    def news(self, entry: Entry) -> Iterator[News]:
        return news.news(entry)

    def host_pages(self) -> Iterator[HostPage]:
        def ladder(picks: Picks) -> Iterator[Group]:
            title = page("host-ladder-detail", title=title_of("President"))
            return order_groups(self.seats, picks, title, lambda order: action("ranks", *order))

        if self.table.turn is self.turn or self.turn.state.ranks:
            yield HostPage("ladder", page("ladder"), ladder)

    def in_other_games(self, me: Player) -> Iterator[Group]:
        yield from self._drinks(me, at_hand=False)
        yield from self._decrees(me)

    def _for_the_phase(self, me: Player, legal: Legal) -> PhoneView:
        night, game, phase = self.table.night, self.turn.state.game, self.turn.phase
        stage, moment = scoreboard.stage(self.table.history), (night.games_started,)
        if game is None:
            if night.another_game not in legal:
                reason = self.table.night.objection(night.another_game)
                offer = Button("decks", page("second-deck"), SECOND_DECK, strong=True)
                offers = (Group("decks", moment, (offer,)),) if SECOND_DECK in legal else ()
                return PhoneView(replace(stage, detail=reason or stage.detail), offers)
            button = Button("again", page("next-game"), night.another_game, strong=True)
            return PhoneView(replace(stage, footnote=""), (Group("again", moment, (button,)),))
        if me.id in game.places:
            place = page("your-place", n=game.places.index(me.id) + 1)
            rest = page(
                "still-playing", names=tuple(p for p in self.seats.players if p.id in game.hands)
            )
            return PhoneView(Stage(page("you-are-out"), place, mood="cheer", footnote=rest))
        if (out := action("out", me)) in legal:
            button = Button("out", page("i-am-out"), out, strong=True)
            return PhoneView(stage, (Group("out", moment, (button,)),))
        if not isinstance(phase, Playing):
            return PhoneView(replace(stage, mood="calm"))
        # Every play takes cards from a hand, and every pass moves the turn or clears the trick.
        turn = (*moment, sum(game.hands.values()), int(game.trick is None))
        groups = tuple(play_groups(phase, me, turn))
        if phase.player != me:
            return PhoneView(replace(stage, mood="calm"), groups)
        if game.trick:
            return PhoneView(replace(stage, headline=page("your-turn")), groups)
        detail = stage.detail or page("lead-detail")
        return PhoneView(Stage(page("your-lead"), detail, stage.cards, mood="yours"), groups)

    def _drinks(self, me: Player, *, at_hand: bool) -> Iterator[Group]:
        if below := self.seats.each(self.turn.below(me.id)):
            drinks = self.turn.drinks_at_once(me.id)
            more = ChooseDrinks(me.id, _MORE_DRINKS.get(drinks, 1))
            buttons = (
                *player_buttons({victim: drink(me, victim, drinks) for victim in below}),
                Button("drinks", page("drinks-at-once", n=drinks), more, stays=True),
            )
            fits = at_hand and len(below) <= _MOST_AT_HAND
            yield Group("drinks", (), buttons, page("give-drink"), place="main" if fits else "tray")

    def _vetoes(self, legal: Legal) -> Iterator[Group]:
        vetoes = {custom: action("veto", custom) for custom in CUSTOMS}
        buttons = tuple(Button(c, term(f"rule-{c}"), v) for c, v in vetoes.items() if v in legal)
        if buttons:
            moment = (self.table.night.games_started,)
            yield Group("veto", moment, buttons, page("veto"), place="tray")

    def _decrees(self, me: Player) -> Iterator[Group]:
        state, decree = self.turn.state, partial(action, "decree")
        if state.ranks[:1] == (me.id,):
            controls: list[Control] = [
                Field("decree", page("new-decree"), decree, page("proclaim"), LONGEST_DECREE)
            ]
            controls += [
                Button(
                    f"repeal {text[:40]} {place}",  # by its words too, as places shift under a tap
                    decree_words(text),
                    action("repeal", text),
                    note=page("repeal"),
                    confirm=page("tap-again"),
                )
                for place, text in enumerate(state.decrees)
            ]
            yield Group("decrees", (), tuple(controls), page("decrees"), columns=1, place="tray")
        elif state.decrees:
            lines = tuple(map(decree_words, state.decrees))
            yield Group("decrees", (), (), page("decrees"), lines, place="tray")
