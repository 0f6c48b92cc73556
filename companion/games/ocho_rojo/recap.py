"""Ocho Rojo in the recap: Red 8s, tokens spent and Lazy Bitch calls."""

from companion.core.words import Player, term
from companion.games.ocho_rojo.awards import awards
from companion.games.ocho_rojo.rules import MODE, RULES
from companion.games.ocho_rojo.rules.penalties import LAZY
from companion.recap.chapter import Chapter, PlayedNight, Tally, recap


def chapter(played: PlayedNight) -> Chapter | None:
    flips = played.of_kind("flip")
    if not flips:
        return None
    # A round that was dealt and never played is no round.
    rounds = sum(flip.amounts == (1,) for flip in flips)
    # A newcomer can be called after a round's last count, with no card flipped.
    called = {who for who, kind in played.tally if kind in RULES.tallied}
    players = played.seats.each(called.union(*(flip.who for flip in flips)))

    def counts(kind: str) -> dict[Player, int]:
        return {player: played.tally.get((player.id, kind), 0) for player in players}

    return Chapter(
        term(MODE),
        recap("rounds-and-turns", rounds=rounds, turns=len(flips)),
        tallies=(
            Tally(recap("red-eights"), counts("red-eight"), "card", face="8"),
            Tally(recap("tokens-spent"), counts("token-spent"), "token"),
            Tally(recap("lazy-calls", what=term(LAZY)), counts(LAZY), "dome"),
        ),
        awards=tuple(awards(played.events, played.seats)),
    )
