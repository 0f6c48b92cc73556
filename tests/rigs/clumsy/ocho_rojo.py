"""A round of Ocho Rojo, as clumsy hands play it."""

from companion.games.ocho_rojo.rules import RULES

_DECK = ["dead"] * 12 + ["1", "2", "3", "5", "7"] * 2 + ["wild", "wild", "+4", "r8"]
_KEYS = {"dead": "0", "r8": "8", "+4": "plus4"}
_HALF_MADE = ("long pause", "pause past the lapse", "pick twice")


def play_round(hands):
    counting = 0
    while _round(hands).turns < _round(hands).last_turn:
        _flip(hands, counting)
        _split(hands)
        _tokens(hands)
        counting = _count(hands)
        if _round(hands).turn.to_finish:
            counting = 0
            _finish(hands)
    hands.listen()
    for line in (("end",), ("game", "ocho-rojo")):
        hands.begin("GO twice")
        hands.wait(1.1, 3)
        hands.go()
        hands.mean(*line)
        hands.listen()
        hands.check()


def _round(hands):
    return hands.meant.night.state(RULES).latest


def _flip(hands, counting):
    """`counting` is the length of a count that is still running."""
    phones, chance = hands.phones, hands.chance
    slips = ["tap twice", "wrong card", "late GO", "stale tap"] if phones else ["GO twice"]
    slips += ["late GO"] if counting and not phones else []
    hands.begin(*slips, *(["early cards"] if counting > 1 and not phones else []))
    if hands.slip == "early cards":
        hands.listen(until=lambda: hands.number == counting - 1)
    else:
        hands.listen(until=lambda: counting and not hands.sitting.table.counts.running)
        if hands.slip == "late GO" and not phones:
            hands.stray("go", within=0.85)
        hands.wait(0, 1.5)
    cards = {player: chance.choice(_DECK) for player in hands.players}
    if phones:
        _flip_with_phones(hands, cards)
    else:
        keys = [_KEYS.get(card, card) for card in cards.values()]
        while keys and keys[-1] == "0" and hands.slip != "early cards":
            keys.pop()
        hands.press(*keys)
        while hands.sitting.table.counts.running:  # they can hear that it is too soon for GO
            hands.wait(0.1)
        hands.go()
    hands.mean("flip", *cards.values())
    hands.check()


def _flip_with_phones(hands, cards):
    tappers = [player for player in cards if player.name in hands.phones]
    hands.chance.shuffle(tappers)
    hands.press(*(_KEYS.get(card, card) for player, card in cards.items() if player not in tappers))
    last = hands.phones[tappers[-1].name]
    stale = last.aim("cards", "7") if "cards" in last.offers else None
    for player in tappers:
        if hands.slip == "wrong card" and player == tappers[-1]:
            hands.tap(player, "cards", "wild" if cards[player] == "+4" else "+4")
        hands.tap(player, "cards", cards[player])
    hands.wait(2.01)
    if hands.slip == "late GO":
        hands.stray("go", within=2.4)
    elif hands.slip == "stale tap" and stale:
        last.land(stale)


def _split(hands):
    turn = _round(hands).turn
    if not turn.unshared:
        return
    drawer = hands.meant.night.table.player(turn.splitter)
    others = [player for player in hands.players if player != drawer]
    picks = hands.chance.sample(others, hands.chance.randint(1, min(2, len(others))))
    shares = {player: turn.unshared // len(picks) for player in picks}
    if drawer.name in hands.phones:
        hands.begin("tap twice")
        hands.tap(drawer, "split", "shares", {str(p.id): n for p, n in shares.items()})
    else:
        hands.begin(*_HALF_MADE, "GO twice")
        hands.wait(0.3, 3)
        for player in picks:
            hands.pick(player)
        if not hands.argue():
            hands.stray("go")
            hands.check()
            hands.wait(3)
            hands.press(*(f"seat{player.seat}" for player in picks))
        hands.go()
    for player, share in shares.items():
        hands.mean("give", player, share)
    hands.check()


def _tokens(hands):
    while spenders := hands.meant.night.table.each(_round(hands).spenders):
        giver = hands.chance.choice(spenders)
        victim = hands.chance.choice([player for player in hands.players if player != giver])
        if hands.chance.random() < 0.3:
            hands.begin("GO twice")
            hands.wait(1, 3)
            hands.go()
            return
        if giver.name in hands.phones:
            hands.begin("tap twice")
            hands.tap(giver, "token", victim.name)
        else:
            hands.begin("long pause", "pick twice", "GO out of habit")
            hands.wait(0.3, 3)
            hands.press("token")
            if len(spenders) > 1:
                hands.pick(giver)
            hands.argue()
            hands.pick(victim)
            hands.needs_no_go()
        hands.mean("token", giver, victim)
        hands.check()


def _count(hands):
    """Wait for the turn's count to start, and perhaps make calls in it. Returns its length."""
    if not any(_round(hands).turn.owed.values()):
        return 0
    seconds = hands.mean("count").night.state(RULES).latest.turn.latest_count
    hands.listen(until=lambda: hands.number)
    spared = {*seconds, *_round(hands).turn.finishers}
    suspects = [player for player in hands.players if player.id not in spared]
    if max(seconds.values()) < 3 or not suspects or hands.chance.random() < 0.75:
        return max(seconds.values())
    _call(hands, suspects, [player for player in hands.players if player.id in seconds])
    return 0


def _call(hands, suspects, drinkers):
    lazy = hands.chance.sample(suspects, hands.chance.randint(1, min(2, len(suspects))))
    hands.begin(*_HALF_MADE, "GO twice", "several calls", "a call on a drinker")
    callers = [p for p in hands.players if p.name in hands.phones and p not in lazy]
    if hands.slip == "several calls" and callers:
        hands.tap(callers[0], "lazy", lazy[-1].name)
    elif hands.slip == "several calls":
        hands.press("dome", f"seat{lazy[-1].seat}", "go")
    hands.press("dome")
    in_time = hands.argue()
    for player in lazy:
        hands.pick(player) if in_time else hands.stray(f"seat{player.seat}", within=0.6)
    if in_time:
        hands.go()
        hands.mean("penalty", "lazy", *sorted(lazy, key=lambda player: player.seat))
    else:
        hands.stray("go", within=0.6)
        hands.wait(3)
    if hands.slip == "a call on a drinker":
        hands.press("dome", f"seat{drinkers[0].seat}", "go")
    hands.listen()
    hands.check()


def _finish(hands):
    hands.listen()
    finishers = hands.meant.night.table.each(_round(hands).turn.to_finish)
    if all(player.name in hands.phones for player in finishers):
        hands.begin("tap twice", "late GO")
        for player in finishers:
            hands.tap(player, "finish", "finished")
        if hands.slip == "late GO":
            hands.stray("go", within=0.9)
    else:
        hands.begin("GO twice")
        hands.wait(0.5, 8)
        hands.go()
    hands.mean("finished")
    hands.check()
