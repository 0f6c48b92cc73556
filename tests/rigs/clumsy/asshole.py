"""A game of Asshole in either mode, as clumsy hands play it."""

from companion.engine.action import Refusal, action
from companion.games.asshole.rules import RULES

_RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "2")
_KEYS = {"10": "0", "a": "1", "j": "wild", "q": "plus4", "k": "token"}


def play_game(hands):
    while game := _state(hands).game:
        if _state(hands).ranks and hands.chance.random() < (0.4 if game.turn is None else 0.04):
            hands.chance.choice([_drink, _drink, _broken_decree])(hands)
        elif game.turn is None:
            _go_out(hands, game)
        else:
            _play(hands, game)
        hands.check()
    hands.begin("late GO", "GO twice")
    if hands.slip == "late GO":
        hands.stray("go", within=0.9)
        hands.check()
    hands.wait(1, 6)
    hands.go()
    hands.mean("game", hands.meant.night.mode)
    hands.check()


def _state(hands):
    return hands.meant.night.state(RULES)


def _is_legal(hands, player, cards):
    try:
        hands.meant.night.apply(action("play", player, *cards))
    except Refusal:
        return False
    return True


def _go_out(hands, game):
    player = hands.meant.night.table.player(hands.chance.choice(list(game.hands)))
    hands.wait(0, 4)
    if player.name in hands.phones:
        hands.begin("tap twice")
        hands.tap(player, "out", "out")
    else:
        hands.begin("pick twice", "GO out of habit")
        hands.pick(player)
        hands.needs_no_go()
    hands.mean("out", player)


def _drink(hands):
    ranks = _state(hands).ranks
    places = sorted(hands.chance.sample(range(len(ranks)), 2))
    giver, victim = hands.meant.night.table.each(ranks[place] for place in places)
    hands.wait(0, 2)
    if giver.name in hands.phones:
        hands.begin("tap twice")
        hands.tap(giver, "drinks", victim.name)
    else:
        slips = ("long pause", "pause past the lapse", "pick twice", "GO out of habit")
        hands.begin(*slips, "a number of drinks")
        hands.press(*(["token"] if _state(hands).game.turn is None else ["menu", "3"]))
        hands.pick(giver)
        if not hands.argue():
            hands.stray(victim.seat % 10)
            hands.wait(3)
            if hands.sitting.table.distraction:
                hands.press("menu")
            return
        hands.pick(victim)
        hands.needs_no_go()
        if hands.slip == "a number of drinks":
            hands.stray(hands.chance.randint(2, 3), within=1.2)
    hands.mean("drink", giver, victim)


def _broken_decree(hands):
    player = hands.chance.choice(hands.players)
    callers = [other for other in hands.players if other.name in hands.phones and other != player]
    hands.wait(5.1)  # so that it is not the last breach again
    hands.begin("long pause", "pick twice", "GO twice", *(["several calls"] if callers else []))
    if hands.slip == "several calls":
        hands.tap(callers[0], "broke", player.name)
    hands.press("dome")
    hands.argue()
    hands.pick(player)
    hands.go()
    hands.mean("broke", player)


def _play(hands, game):
    chance, player, trick = hands.chance, hands.meant.night.table.player(game.turn), game.trick
    size = trick.size if trick else chance.choice((1, 1, 2, 2, 3))
    plays = [[rank] * (1 if rank == "2" else size) for rank in _RANKS]
    plays = [cards for cards in plays if _is_legal(hands, player, cards)]
    cards = [] if trick and chance.random() < 0.4 else chance.choice(plays[:6])
    hands.wait(0, 1.5)
    if player.name in hands.phones:
        _tap_a_play(hands, player, cards, leads=not trick)
    else:
        _key_a_play(hands, cards, leads=not trick)
    hands.mean("play" if cards else "pass", player, *cards)


def _tap_a_play(hands, player, cards, *, leads):
    hands.begin("tap twice", "late GO", *(["a key for the same play"] if cards else []))
    if leads:
        hands.tap(player, "ranks", cards[0])
    hands.tap(player, *(("plays", f"{len(cards)} {cards[0]}") if cards else ("pass", "pass")))
    if hands.slip == "late GO":
        hands.stray("go", within=0.9)
    elif hands.slip == "a key for the same play":
        hands.stray(_KEYS.get(cards[0], cards[0]), within=0.9)


def _key_a_play(hands, cards, *, leads):
    keys = [_KEYS.get(card, card) for card in cards]
    if not cards:
        hands.begin("a bouncing pass")
        hands.press("go")
        if hands.slip:
            hands.stray("go", within=0.28)
    elif cards == ["2"]:
        hands.begin("GO out of habit")
        hands.press("2")
        hands.needs_no_go()
    elif leads:
        hands.begin("GO twice", "long pause")
        hands.press(*keys)
        hands.argue()
        hands.go()
    else:
        hands.begin("a follow typed as a lead", "GO out of habit")
        hands.press(keys[0])
        if hands.slip == "a follow typed as a lead":
            for key in [*keys[1:], *hands.chance.choice([[], ["go"]])]:
                hands.stray(key, within=0.7)
        hands.needs_no_go()
