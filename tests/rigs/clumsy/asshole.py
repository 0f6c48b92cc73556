"""A game of Asshole in either mode, as clumsy hands play it."""

from companion.engine.action import Refusal, action
from companion.games.asshole.rules import RULES

_RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "2")
_KEYS = {"10": "0", "a": "1", "j": "wild", "q": "plus4", "k": "token"}


def play_game(hands):
    while game := _state(hands).game:
        if _state(hands).ranks and hands.chance.random() < (0.4 if not game.refereed else 0.04):
            hands.chance.choice([_drink, _drink, _broken_decree])(hands)
        elif not game.refereed:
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
        hands.press(*(["token"] if not _state(hands).game.refereed else ["menu", "3"]))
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
    player, cards = _completion(hands, game) or _play_in_turn(hands, game)
    hands.wait(0, 1.5)
    if player.name in hands.phones:
        _tap_a_play(hands, player, cards, leads=not game.trick)
    else:
        _key_a_play(hands, game, player, cards)
    hands.seen["plays out of turn"] += player.id != game.turn
    hands.mean("play" if cards else "pass", player, *cards)


def _completion(hands, game):
    """Somebody may try to make four, in turn or not."""
    player = hands.meant.night.table.player(hands.chance.choice(list(game.hands)))
    if game.completion and hands.chance.random() < 0.25:
        cards = _group(hands, game, *game.completion)
        return (player, cards) if _is_legal(hands, player, cards) else None
    return None


def _play_in_turn(hands, game):
    chance, trick = hands.chance, game.trick
    due = chance.choice(list(game.hands)) if game.turn is None else game.turn
    player = hands.meant.night.table.player(due)
    size = trick.size + (chance.random() < 0.2) if trick else chance.choice((1, 1, 2, 2, 3))
    plays = [["4"], *(_group(hands, game, rank, size) for rank in _RANKS)]
    plays = [cards for cards in plays if _is_legal(hands, player, cards)]
    return player, [] if trick and chance.random() < 0.4 else chance.choice(plays[:6])


def _group(hands, game, rank, size):
    wild = hands.chance.randrange(size) if game.is_on("twos-wild") else 0
    return ["2"] if rank == "2" else [rank] * (size - wild) + ["2"] * wild


def _tap_a_play(hands, player, cards, *, leads):
    hands.begin("tap twice", "late GO", *(["a key for the same play"] if cards else []))
    if cards:
        _tap_cards(hands, player, cards, *(("ranks", "plays") if leads else ("plays", "sizes")))
    else:
        hands.tap(player, "pass", "pass")
    if hands.slip == "late GO":
        hands.stray("go", within=0.9)
    elif hands.slip == "a key for the same play":
        hands.stray(_KEYS.get(cards[0], cards[0]), within=0.9)


def _tap_cards(hands, player, cards, pad, sizes):
    """The button for just these cards if there is one, or else their rank and then how many."""
    wild = 0 if cards[0] == "2" else cards.count("2")
    button = f"{len(cards)} {cards[0]}" + (f" {wild}" if wild else "")
    groups = hands.phones[player.name].state["view"]["groups"]
    offered = [g["name"] for g in groups if any(c["name"] == button for c in g["controls"])]
    if not offered:
        hands.tap(player, pad, cards[0])
        for _ in range(wild):
            hands.tap(player, sizes, "wild")
    hands.tap(player, offered[0] if offered else sizes, button)


def _key_a_play(hands, game, player, cards):
    """They hear whether the first key has played the cards, and type on if it has not."""
    keys = [_KEYS.get(card, card) for card in hands.chance.sample(cards, len(cards))]
    if not cards:
        hands.begin("a bouncing pass")
        hands.press("go")
        if hands.slip:
            hands.stray("go", within=0.28)
        return
    table = hands.sitting.table
    before = table.history.latest
    hands.press(keys[0])
    if table.history.latest is not before:
        hands.begin(*([] if cards == ["2"] else ["a follow typed as a lead"]), "GO out of habit")
        if hands.slip == "a follow typed as a lead":
            for key in [*keys[1:], *hands.chance.choice([[], ["go"]])]:
                hands.stray(key, within=0.7)
        hands.needs_no_go()
        return
    hands.begin("GO twice", "long pause")
    hands.press(*keys[1:])
    hands.argue()
    hands.go()
    if table.history.latest is before:  # the box has asked who played
        hands.begin("pick twice", "GO out of habit", "long pause")
        hands.argue()
        if player.id == game.turn and hands.chance.random() < 0.5:
            hands.press("go")
        else:
            hands.pick(player)
        hands.needs_no_go()
