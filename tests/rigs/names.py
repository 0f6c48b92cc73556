"""The keys that somebody presses to name a table from the box's predictions."""

from companion.core.keys import Key
from companion.surfaces.keypad.letters import Letters, keys_of


def presses_for(name, likely, language, *, watching=True):
    """Its letters, then WILD until it shows, and GO. Whoever is `watching` stops when it shows."""
    letters, presses = Letters(language.keypad_letters, likely), []
    digits = list(keys_of(name, language.keypad_letters))
    while letters.text != name or (digits and not watching):
        presses.append(digits.pop(0) if digits else "wild")
        letters = letters.after(Key(presses[-1]), 0)
    return [*presses, "go"]


def presses_for_a_table(names, language, *, saved=(), watching=True):
    """From TOKEN, which opens naming, to the GO after the last name."""
    presses = ["token"]
    for place, name in enumerate(names):
        likely = [each for each in (*saved, *language.first_names) if each not in names[:place]]
        presses += presses_for(name, likely, language, watching=watching)
    return presses
