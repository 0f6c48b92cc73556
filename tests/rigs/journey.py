"""Seeded nights that are played from the asks themselves, so they know no game and no screen."""

import random
from contextlib import suppress

from companion.core.action import Action, Refusal
from companion.core.keys import Key
from companion.games import BOOK
from companion.live.asks import Answer, Number, Players, Words, unpack
from companion.live.steps import Mark, Rewrite
from companion.live.table import BOX
from companion.surfaces.keypad.slips import PLAY_KEYS
from tests.rigs.sitting import Sitting

MODES = tuple(BOOK.modes)
# They end the night, the phones' part in it or the run, and have tests of their own.
_LEFT_OUT = {"menu-off", "menu-nights", "new-night", "menu-phones", "menu-sound", "stand"}
_SHORT = {"max-seconds": "5", "deck-size": "32"}


def lines(box):
    """Those in force."""
    return [line.action for line in box.table.editor.lines]


def state(box):
    """All of the night that UNDO must bring back."""
    editor = box.table.editor
    return (
        lines(box),
        [line.action for line in editor.waiting],
        dict(editor.marks),
        box.table.turn.id,
    )


def intent(ask, answer):
    """What an answer would change in the night, or None if it would be refused."""
    try:
        steps, _ = unpack(ask.result(answer))
    except Refusal:
        return None
    found = set()
    for step in steps:
        if isinstance(step, Mark):
            found.add(step.key)
        elif isinstance(step, Action):
            found.add(step)
        elif isinstance(step, Rewrite):
            found.add(step.what.key)
    return found


class Journey:
    """A table whose first `phones` players have phones, the first of them the host's."""

    def __init__(self, folder, mode, seed, phones=0):
        self.chance = chance = random.Random(f"{mode} {seed}")
        self.box = box = Sitting(folder, chance.randint(3, 6), None)
        self.table = table = box.table
        table.settings.tips.choose("off")
        rules = BOOK.game_of(mode).house_rules
        for rule in rules:
            value = _SHORT.get(rule.name) or chance.choice(
                [rule.default] * 2 + [str(rule.allowed[0])]
            )
            box.submit("rule", rule.name, value)
        box.submit("game", mode)
        self.phones = [f"phone {n}" for n in range(phones)]
        for phone, player in zip(self.phones, table.night.seats.players, strict=False):
            table.phones.sit(phone, player.id, player.name)
            table.page_opened(phone)
        table.phones.make_host(next(iter(self.phones), None))
        box.press("wait")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.box.close()

    @property
    def screen(self):
        return self.box.keypad.screen

    def next_press(self):
        """A word of a key script that means something now. It mostly gets on with the game."""
        screen, chance = self.screen, self.chance
        if screen.dialogue.raised_by_the_box:
            other = chance.choices([None, "menu", "dome", "hold"], [24, 2, 2, 2])[0]
            if other == "hold" and self.hold_corrects(Key.ONE):
                return f"hold:{chance.choice(screen.seats.players).seat % 10}"
            if other in ("menu", "dome") and self.table.game:
                return other
        keys = [key for key in sorted(PLAY_KEYS) if self._is_taken(screen, key)]
        if not screen.dialogue.raised_by_the_box and (not keys or chance.random() < 0.08):
            return "menu" if screen.dialogue.slot == "menu" else "undo"
        weights = [len(keys) / 3 if key is Key.GO else 0.2 if key.button else 1 for key in keys]
        return chance.choices(keys, weights)[0].value if keys else "undo"

    def hold_corrects(self, key):
        screen, dialogues = self.screen, self.table.dialogues(BOX).values()
        may = screen.dialogue.raised_by_the_box and not screen.picked(key)
        return may and screen.seats.at(key.seat) and any(d.root.where == "hold" for d in dialogues)

    def _is_taken(self, screen, key):
        answer = screen.read(key, self.box.loop.now())
        if not isinstance(answer, Answer):
            return answer is not None
        return self._holds(screen.ask, answer) and not getattr(screen.option(key), "hold", False)

    def _holds(self, ask, answer):
        if answer.option in _LEFT_OUT:
            return False
        with suppress(Refusal):
            steps, _ = unpack(ask.result(answer))
            leaves = any(getattr(step, "verb", "") == "leave" for step in steps)
            self.table.editor.check(steps)
            return not (leaves and len(self.table.night.seats.players) <= 3)
        return False

    def next_tap(self):
        """A phone, one of its dialogues as it now shows, and an answer that would be taken."""
        taps, weights = [], []
        for phone in self.phones:
            for dialogue in self.table.dialogues(phone).values():
                answers = [a for a in self._answers(dialogue.ask) if a.option not in _LEFT_OUT]
                pressing = dialogue.root.where in ("turn", "main") or dialogue.answers
                weight = 0 if dialogue.root.name == "undo" else 12 if pressing else 1
                taps += [(phone, dialogue, answer) for answer in answers]
                weights += [weight / len(answers) for _ in answers]
        for tap in self.chance.choices(taps, weights, k=8) if any(weights) else ():
            if self._holds(tap[1].ask, tap[2]):
                return tap
        return None

    def _answers(self, ask):
        yield from (Answer(option.id) for option in ask.options if option.label)
        match ask.input:
            case Players(among):
                yield from (Answer(value=player.id) for player in among)
            case Number(allowed):
                yield Answer(value=self.chance.choice(allowed))
            case Words():
                yield Answer(value=f"Word {self.chance.randrange(1000)}")

    def tap(self, phone, dialogue, answer):
        """None if it is refused."""
        with suppress(Refusal):
            return self.table.answer(phone, dialogue.slot, dialogue.question, answer)
        return None

    def act(self):
        """One press or tap, with no waiting."""
        if self.phones and self.chance.random() < 0.5 and (tap := self.next_tap()):
            self.tap(*tap)
        else:
            self.box.press(self.next_press())
