"""Asshole in the recap: the ranks over the games, and the decrees."""

from companion.core.text import visible
from companion.core.words import Player, Value, term
from companion.games.asshole.awards import awards
from companion.games.asshole.decrees import decree_words
from companion.games.asshole.rules import RANKS_ALONE, title_of
from companion.games.asshole.rules.state import titles
from companion.recap.chapter import Chapter, PlayedNight, Quotes, Ranks, recap


def chapter(played: PlayedNight) -> Chapter | None:
    results: list[tuple[int, ...]] = []
    for event in played.events:
        if event.kind == "mended":
            del results[-1:]
        if event.kind in ("ranked", "mended") and event.who:
            results.append(event.who)
    games, decrees = tuple(_ladder(played.seats.each(who)) for who in results), _decrees(played)
    if not games and not decrees:
        return None
    key = recap("ranks-key", first=title_of("President"), last=title_of("Asshole"))
    return Chapter(
        term(RANKS_ALONE),
        recap("games-finished", n=len(games)),
        ranks=Ranks(key, games) if games else None,
        quotes=decrees,
        awards=tuple(awards(played.events, results, played.seats)),
    )


def _decrees(played: PlayedNight) -> Quotes | None:
    repealed: dict[tuple[Player, str], bool] = {}
    for event in played.events:
        if event.kind in ("decree", "repeal") and event.by is not None and visible(event.note):
            president, words = played.seats.player(event.by), event.note.casefold()
            same = [
                (by, text) for by, text in repealed if (by, text.casefold()) == (president, words)
            ]
            repealed[same[0] if same else (president, event.note)] = event.kind == "repeal"
    said: dict[tuple[Player, Value], bool] = {
        (by, decree_words(text)): is_so for (by, text), is_so in repealed.items()
    }
    withdrawn = {decree: recap("repealed") for decree, is_so in said.items() if is_so}
    return Quotes(recap("decrees"), tuple(said), withdrawn) if said else None


def _ladder(players: tuple[Player, ...]) -> dict[Player, Value]:
    """Plain places, for a stored game of a size that has no titles today."""
    named = titles(len(players))
    if len(named) == len(players):
        return {player: title_of(t, player) for player, t in zip(players, named, strict=True)}
    return {player: recap("place", n=place) for place, player in enumerate(players, 1)}
