"""Shuffled rounds of Ocho Rojo, as the keys that enter them."""

PRIMES = ("1", "2", "3", "5", "7")
LIVE = [*PRIMES * 8, *["8"] * 2, *["wild"] * 4, *["plus4"] * 4]
"""The rest of the 108 are dead."""


def turns(players, chance):
    deck = chance.sample(LIVE + ["0"] * (108 - len(LIVE)), 108)
    return [deck[at : at + players] for at in range(0, 108, players)]
