"""Ocho Rojo for somebody who has never heard of it."""

from collections.abc import Iterator, Mapping

from companion.core.action import COUNT
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Icon, Tokens
from companion.core.words import Text, page, show, term
from companion.games.ocho_rojo import reasons
from companion.games.ocho_rojo.faces import FACES
from companion.games.ocho_rojo.rules import RULES
from companion.games.ocho_rojo.rules.cards import DRAW_FOUR, PRIMES, RED_EIGHT, WILD
from companion.games.ocho_rojo.rules.penalties import (
    COUNT_ALONG_BY,
    DELAY,
    LAZY,
    LITTLE_BITCH,
    NTCB,
)
from companion.games.ocho_rojo.rules.state import Round
from companion.live.lesson import Explanation, Slide, Teacher, Tip, caption, plain_slide, teach


class OchoRojoTeacher(Teacher):
    def lesson(self, night: Night) -> tuple[Slide, ...]:
        house, everyone = _house(night), night.seats.players
        some, others = everyone[:2], everyone[2:]
        red_eight = "red-eight-or-shot" if house["shot-option"] == "on" else "red-eight"
        several = house["several-wdf"]
        return (
            Slide(
                (teach("primes"),),
                caption("primes"),
                tuple(map(FACES.__getitem__, PRIMES)),
                everyone,
            ),
            Slide(
                (teach("sum", n=int(house["max-seconds"])),),
                caption("sum"),
                (FACES["3"], "+", FACES["2"], "=", "5", Icon.CUP),
                some,
            ),
            Slide(
                (teach("count-along", what=term(LAZY)),),
                caption("count-along"),
                ("1", "2", "3", Icon.DOME),
                others,
                (teach("count-along-by-phone", what=term(LAZY)),),
            ),
            Slide((teach("who-counts"),), caption("who-counts"), ("1", "2", "…"), others),
            Slide((teach("wild"),), caption("wild"), (FACES[WILD], "=", Tokens()), some[:1]),
            Slide((teach("draw-four"),), caption("draw-four"), (FACES[DRAW_FOUR], "×2"), some[1:]),
            Slide(
                (teach(f"draw-fours-{several}"),),
                caption(f"draw-fours-{several}"),
                (FACES[DRAW_FOUR], FACES[DRAW_FOUR], "×2", Icon.CUP),
                some,
            ),
            Slide(
                (teach(red_eight), teach("red-eights")),
                caption("red-eight"),
                (FACES[RED_EIGHT], "=", Icon.CUP, Tokens()),
                some[:1],
            ),
            Slide(
                (teach("tap-cards"),),
                caption("tap-cards"),
                (FACES["5"], FACES["7"], "GO"),
                everyone,
                (teach("tap-your-card"),),
            ),
        )

    def tour(self, night: Night) -> tuple[Slide, ...]:
        leftover = teach("leftover", n=int(_house(night)["leftover-token-seconds"]))
        deck = tuple(FACES[card] for card in ("7", RED_EIGHT, WILD, DRAW_FOUR))
        return (
            plain_slide(page("tour-deck"), pictures=deck),
            *(each for each in self.lesson(night) if teach("who-counts") not in each.sentences),
            Slide((page("tour-end"), leftover), page("tour-end"), (Tokens(), "=", Icon.CUP)),
        )

    def small_print(self, night: Night) -> tuple[Text, ...]:
        house = _house(night)
        extra = int(house["extra-seconds"])
        return (
            teach("tokens-in-full"),
            teach("leftover", n=int(house["leftover-token-seconds"])),
            teach("lazy", what=term(LAZY), n=int(house["lazy-seconds"])),
            teach("little-bitch", what=term(LITTLE_BITCH), n=extra),
            teach("ntcb", what=term(NTCB), n=extra),
            teach("delay", what=term(DELAY), n=int(house["delay-seconds"])),
            teach("tcb", what=term("tcb")),
            teach("stop-any-time"),
        )

    def tips(self, entry: Entry) -> Iterator[Tip]:
        game = entry.night.state(RULES)
        if game.round is None:
            return
        for event in entry.events:
            if event.kind == "dealt" and game.rounds == 1:
                yield Tip(teach("offer-ocho-rojo"), show("hint-learn"))
            elif event.kind == "flip":
                yield from _about_the_cards(game.round)
            elif event.kind == "token-taken":
                yield Tip(teach("tip-token"))
            elif event.kind == LAZY:
                yield Tip(teach("tip-who-counts"), show("hint-who-counts"), if_it_counts_aloud=True)
            elif event.kind == COUNT and max(event.amounts) >= COUNT_ALONG_BY:
                yield Tip(teach("tip-count-along"), show("hint-why"))

    def explain(
        self, night: Night, newest_first: Iterator[Entry], count: str | None
    ) -> Explanation | None:
        return reasons.explain(night.seats, newest_first, count)


def _house(night: Night) -> Mapping[str, str]:
    """Those of the round in play, or else of the next."""
    round = night.state(RULES).round
    return round.house if round and not round.over else night.house


def _about_the_cards(round: Round) -> Iterator[Tip]:
    turn = round.turn
    if turn.showing(RED_EIGHT):
        yield Tip(teach("tip-red-eights" if turn.lone_red_eight is None else "tip-red-eight"))
    if turn.has_draw_four:
        backfires = turn.total and turn.splitter is None
        yield Tip(teach("tip-draw-fours" if backfires else "tip-draw-four"))
