"""Kings Cup in the recap: cups, roles, and the rules that were made and broken."""

from collections import Counter

from companion.core.words import Player, Value, term
from companion.games.kings_cup.rules import MODE
from companion.games.kings_cup.wording import rule_words
from companion.recap.chapter import Chapter, PlayedNight, Quotes, Tally, recap


def chapter(played: PlayedNight) -> Chapter | None:
    draws = played.of_kind("drew")
    if not draws:
        return None
    players = played.seats.each({e.who[0] for e in (*draws, *played.of_kind("rule-broken"))})

    def counts(*kinds: str) -> dict[Player, int]:
        found = Counter(event.who[0] for event in played.events if event.kind in kinds)
        return {player: found[player.id] for player in players}

    # A rule is its maker's if it was recorded after their card, and before any other rule.
    maker: tuple[int, ...] = ()
    rules: dict[tuple[Player, Value], None] = {}
    for event in played.events:
        if event.kind == "rule-made" and maker:
            rules[played.seats.player(maker[0]), rule_words(event.note)] = None
        if event.kind in ("rule-wanted", "rule-made", "game"):
            maker = event.who
    games = sum(draw.amounts == (1,) for draw in draws)
    return Chapter(
        term(MODE),
        recap("games-and-cards", games=games, cards=len(draws)),
        tallies=(
            Tally(recap("cup-cards"), counts("cup-added", "cup-taken"), "card", face="K"),
            Tally(recap("roles-held"), counts("role-taken"), "card", face="Q"),
            Tally(recap("rules-broken"), counts("rule-broken"), "dome"),
        ),
        quotes=Quotes(recap("rules-made"), tuple(rules)) if rules else None,
    )
