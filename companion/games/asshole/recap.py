"""Asshole in the recap: the ranks over the games, and the decrees."""

from companion.base.words import Player, Value, term
from companion.games.asshole.decrees import decree_words
from companion.games.asshole.rules import RANKS_ALONE, title_of
from companion.games.asshole.rules.state import titles
from companion.recap.chapter import Chapter, PlayedNight, Quotes, Ranks, recap


def chapter(played: PlayedNight) -> Chapter | None:
    table = played.table
    games = tuple(_ladder(table.each(event.who)) for event in played.of_kind("ranked") if event.who)
    if not games:
        return None
    key = recap("ranks-key", first=title_of("President"), last=title_of("Asshole"))
    return Chapter(
        term(RANKS_ALONE),
        recap("games-finished", n=len(games)),
        ranks=Ranks(key, games),
        quotes=_decrees(played),
    )


def _decrees(played: PlayedNight) -> Quotes | None:
    repealed: dict[tuple[Player, str], bool] = {}
    for event in played.events:
        if event.kind in ("decree", "repeal") and event.by is not None:
            president, words = played.table.player(event.by), event.note.casefold()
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
        return dict(zip(players, map(title_of, named), strict=True))
    return {player: recap("place", n=place) for place, player in enumerate(players, 1)}
