"""Refereed play on a phone: a button for each play that the live table says is legal."""

from collections.abc import Iterator, Sequence

from companion.base.words import Player, Text, term
from companion.engine.action import action
from companion.games.asshole.rules import cards
from companion.games.asshole.rules.plays import Kind
from companion.games.asshole.scoreboard import drawn
from companion.games.asshole.turn import ChooseRank, Playing
from companion.phones.views import Button, Group, Moment, page

_SIZES_IN_A_ROW = 4


def play_groups(playing: Playing, me: Player, moment: Moment) -> Iterator[Group]:
    """Making four has buttons of its own, since it is open to those whose turn it is not."""
    plays, due = playing.plays(me), playing.is_due(me)
    # Beside a pad there is room for only one, and the pad has those with wild 2s.
    fours = [g for g, kind in plays.items() if kind is Kind.COMPLETION and not (due and g.wild)]
    if fours:
        yield Group("four", moment, tuple(_four_button(playing, me, g) for g in fours), columns=1)
    if not due:
        return
    by_rank: dict[str, list[cards.Group]] = {}
    for group in plays:
        if group not in fours or group == playing.follow(group.rank):
            by_rank.setdefault(group.rank, []).append(group)
    following, chosen = playing.game.trick is not None, playing.chosen.get(me.id)
    pad = tuple(_rank_button(playing, me, groups) for groups in by_rank.values())
    if following and chosen:  # the other ranks make way for the sizes, until it is tapped again
        pad = tuple(button for button in pad if button.chosen) or pad
    yield Group("plays" if following else "ranks", moment, pad, columns=5)
    if chosen and chosen.rank in by_rank:
        sizes = tuple(_size_buttons(playing, me, by_rank[chosen.rank], chosen))
        title = page("how-many-cards", cards=term(f"ranks-{chosen.rank}"))
        name = "sizes" if following else "plays"
        yield Group(name, moment, sizes, title, columns=_SIZES_IN_A_ROW)
    if following:
        yield Group("pass", moment, (Button("pass", page("pass"), action("pass", me)),))


def _four_button(playing: Playing, me: Player, group: cards.Group) -> Button:
    label, alone = page("make-four", cards=_words(group)), not playing.is_due(me)
    return Button(_name(group), label, playing.play(me, group), strong=alone and not group.wild)


def _rank_button(playing: Playing, me: Player, groups: Sequence[cards.Group]) -> Button:
    """It plays at once if it can mean only a plain follow or one card, and else asks how many."""
    first, chosen = groups[0], playing.chosen.get(me.id)
    card = drawn(first.rank)
    if playing.game.trick and len(groups) == 1 and first.size <= playing.game.trick.size:
        return Button(_name(first), _words(first), playing.play(me, first), card)
    is_chosen = chosen is not None and chosen.rank == first.rank
    choose = ChooseRank(me.id, None if is_chosen and playing.game.trick else first.rank)
    return Button(first.rank, card.name, choose, card, chosen=is_chosen)


def _size_buttons(
    playing: Playing, me: Player, groups: Sequence[cards.Group], chosen: ChooseRank
) -> Iterator[Button]:
    for group in groups:
        if group.wild == chosen.wild:
            yield Button(_name(group), page("times", n=group.size), playing.play(me, group))
    if most := max(group.wild for group in groups):
        more = ChooseRank(me.id, chosen.rank, (chosen.wild + 1) % (most + 1))
        yield Button("wild", page("wild-twos", n=chosen.wild), more, stays=True)


def _name(group: cards.Group) -> str:
    return f"{group.size} {group.rank}" + (f" {group.wild}" if group.wild else "")


def _words(group: cards.Group) -> Text:
    return cards.set_of(group.size, group.rank, group.wild)
