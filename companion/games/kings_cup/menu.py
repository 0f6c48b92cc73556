"""K5 and K7 in the menu: what stands, a new rule, another meaning, and keeping a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.core.action import action
from companion.core.deck import KEYS_OF, RANKS, face
from companion.core.grammar import Words as Typed
from companion.core.pictures import Card, CardStyle
from companion.core.words import Text, Value, say, show, term, why
from companion.games.kings_cup import files
from companion.games.kings_cup.meanings import (
    DRINKING,
    DRINKS,
    EFFECTS,
    LONGEST_SAYING,
    LONGEST_TITLE,
    LONGEST_WORDS,
    Meaning,
    read_name,
)
from companion.games.kings_cup.rules import RULES
from companion.games.kings_cup.wording import RULES_TO_OFFER, rule_words, words
from companion.live.asks import Ask, Number, Option, Result, Words
from companion.live.board import SideList
from companion.live.game import Now
from companion.live.questions import confirm, reading, sheets
from companion.live.steps import Do, Note, Priority, Rewrite, Say, Then

NO_CARD = Card("_", CardStyle.AWAITED, "empty")


def what_stands(now: Now) -> Iterator[SideList]:
    """What a tipsy table forgets."""
    game, player = now.state(RULES).in_hand, now.seats.player
    roles = (
        show("role", title=words(game.variant.cards[rank].title), name=player(who))
        for rank, who in game.roles.items()
    )
    mates = (show("mate", name=player(by), mate=player(who)) for by, who in game.mates.items())
    rules = map(rule_words, reversed(game.rules))
    for title, found in (("roles", roles), ("mates", mates), ("rules-made", rules)):
        if (lines := tuple(found)) and game.turn is not None:
            yield SideList(show(title), lines)


def new_rule(now: Now) -> Ask:
    """Typed, or one from the stock list."""
    rules = now.state(RULES).playing.rules
    stock = (text for text in now.wording.pack.stock(RULES_TO_OFFER) if text not in rules)
    options = [Option(rule_words(text), action("decree", text), name=text) for text in stock]
    return Ask("rule", show("new-rule"), Words(partial(action, "decree"), LONGEST_WORDS), options)


def menu(now: Now) -> Ask:
    def in_force() -> Ask:
        found = [s for it in what_stands(now) for s in sheets(now.wording, it.title, it.lines)]
        return reading(found or [Ask("stands", show("what-stands"), lines=(show("none"),))])

    cards = [
        Option(words(card.title), partial(_card, now, rank), KEYS_OF[rank], rank, card=face(rank))
        for rank in RANKS
        for card in [now.state(RULES).coming.cards[rank]]
    ]
    which = Ask("card", show("which-card"), None, cards, pictures=(NO_CARD,))
    which = replace(which, hint=show("hint-which-card"), help=say("help-draw"))
    name = Ask("keep", show("name-the-game"), Words(partial(_keep, now), LONGEST_TITLE))
    options = [
        Option(show("what-stands"), in_force),
        Option(show("new-rule"), partial(new_rule, now)),
        Option(show("change-a-card"), which),
        Option(show("keep-the-game"), name),
    ]
    return Ask("cards", options=options)


def _card(now: Now, rank: str) -> Ask:
    """Each change is saved by itself, and comes back here."""
    card = now.state(RULES).coming.cards[rank]

    def change(new: Meaning) -> Result:
        return Then.BACK if new == card else (*_mean(now, rank, new), Then.BACK)

    def effect(name: str) -> Text:
        return term(f"effect-{name}", n=card.drinks)

    effects = [
        Option(effect(e), change(replace(card, effect=e)), name=e, chosen=e == card.effect)
        for e in EFFECTS
    ]
    title = Words(lambda text: change(card.worded(text, card.says)), LONGEST_TITLE)
    says = Words(lambda text: change(card.worded(card.title, text)), LONGEST_SAYING)
    nothing = [Option(show("says-nothing"), says.then(""))]
    drinks = Number(DRINKS, lambda n: change(replace(card, drinks=n)))
    options = [
        _part(Ask("title", show("card-title"), title), words(card.title)),
        _part(Ask("says", show("card-says"), says, nothing), "…" * bool(card.says), card.says),
        _part(Ask("effect", show("card-effect"), options=effects), effect(card.effect)),
    ]
    if card.effect in DRINKING:
        options.append(_part(Ask("drinks", show("card-drinks"), drinks), card.drinks))
    return Ask("meaning", show("card", card=rank.upper()), options=options, moment=rank)


def _part(ask: Ask, value: Value, about: str = "") -> Option:
    return Option(ask.prompt, ask, value=value, about=words(about) if about else "")


def _mean(now: Now, rank: str, card: Meaning) -> tuple[Result, ...]:
    """For this game if its first card is still to come, and otherwise from the next."""
    game, line = now.state(RULES).in_hand, card.line(rank)
    if game.drawn or game.turn is None:
        return line, Say(say("meaning-later")), Note(show("from-next-game"))
    since = now.since("game")
    rewrite = Rewrite(since[0], (line, *since), term("line-meaning"))
    return rewrite, Say(say("meaning-now")), Note(show("from-now"))


def _keep(now: Now, typed: str) -> Result:
    (name,) = read_name(Typed([typed]))
    path = files.path_for(now.data_dir, name)

    def write() -> Say:
        try:
            files.keep(path, replace(now.state(RULES).coming, name=name))
        except OSError:
            return Say(why("game-not-kept"), Priority.OWED)
        return Say(say("game-kept"))

    if path.exists():
        return confirm(show("replace-game"), name, Do(write), say("help-hold"), hold=True)
    return Do(write)
