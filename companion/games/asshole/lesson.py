"""Asshole for somebody who has never heard of it."""

from collections.abc import Iterator, Mapping

from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Card, Icon
from companion.core.words import Text, show, term
from companion.games.asshole import reasons
from companion.games.asshole.rules import RULES, title_of
from companion.games.asshole.rules.state import CUSTOMS, HOUSE_RULES
from companion.live.lesson import Explanation, Slide, Teacher, Tip, caption, teach

_LEFT_TO_THE_OPENING = ("skip-wins-trick", "first-lead", "decks", *CUSTOMS)
"""House rules that a newcomer need not remember, since the box says what follows from them."""


class AssholeTeacher(Teacher):
    def lesson(self, night: Night) -> tuple[Slide, ...]:
        house, everyone, last = _house(night), night.seats.players, title_of("Asshole")

        def added(*rules: str) -> Iterator[Text]:
            return (teach(f"house-{rule}") for rule in rules if house[rule] not in ("off", "0"))

        game = night.state(RULES).game
        told = "plays" if (game.refereed if game else night.mode != "asshole") else "outs"
        trades = [teach("trades", title=last)] if house["trades"] == "on" else []
        return (
            Slide(
                (teach("shed"),),
                caption("shed"),
                (Card("3"), "<", Card("K"), "<", Card("A")),
                everyone,
            ),
            Slide(
                (teach("follow"), *added("bigger-sets", "pass-drinks", "socials")),
                caption("follow"),
                (Card("7"), Card("7"), "<", Card("9"), Card("9")),
                everyone[:2],
            ),
            Slide(
                (teach("skip"), *added("skip-drinks", "four-clears")),
                caption("skip"),
                (Card("9"), "=", Card("9")),
                everyone[2:3],
            ),
            Slide(
                (teach("twos"), *added("twos-wild", "jokers")),
                caption("twos"),
                (Card("2"),),
                everyone[:1],
            ),
            Slide(
                (teach("titles", title=last), *trades),
                caption("titles"),
                (Icon.CROWN,),
                everyone[:1],
            ),
            Slide(
                (teach("privileges"),), caption("privileges"), (Icon.CUP, Icon.DOME), everyone[1:]
            ),
            Slide(
                (teach(f"tap-{told}"),),
                caption(f"tap-{told}"),
                (Card("9"), "GO") if told == "plays" else (Icon.CHAIR,),
                everyone,
                (teach(f"tap-your-{told}"),),
            ),
        )

    def small_print(self, night: Night) -> tuple[Text, ...]:
        house = _house(night)
        in_force = (
            rule.name
            for rule in HOUSE_RULES
            if rule.name in _LEFT_TO_THE_OPENING
            and (house[rule.name] == "on" or house[rule.name] not in (rule.default, "off"))
        )
        about = (term(f"about-{name}") for name in in_force if name != "trades")
        return teach("pass-sits-out"), *about, teach("stop-any-time")

    def tips(self, entry: Entry) -> Iterator[Tip]:
        game = entry.night.state(RULES).game
        for event in entry.events:
            if event.kind == "opened" and game and not game.opening.ranks:
                yield Tip(teach("offer-asshole"), show("hint-learn"))
            elif event.kind == "ranked" and entry.night.house["trades"] == "on":
                yield Tip(teach("tip-trade"))
            elif event.kind == "skipped":
                yield Tip(teach("tip-skip"), show("hint-why"))

    def explain(
        self, night: Night, newest_first: Iterator[Entry], count: str | None
    ) -> Explanation | None:
        return reasons.explain(night, newest_first)


def _house(night: Night) -> Mapping[str, str]:
    """Those of the game in play, or else of the next."""
    game = night.state(RULES).game
    return game.house if game else night.house
