"""One of each view that the TV and the phones come to in a seeded night of every game.

The players know no game: they give random answers to whatever they are asked. A view is kept if
some part of it has a shape that no earlier one had.
"""

from collections import Counter, deque
from dataclasses import dataclass, replace
from random import Random

from companion.core.action import Refusal, action
from companion.core.keys import Key
from companion.core.words import Player, Text
from companion.games import BOOK
from companion.live.asks import Answer, Number, Players, Words, unpack
from companion.live.dialogue import TURN
from companion.live.menu import MENU
from companion.live.phone_access import Invitation
from companion.live.setup import needed_rule
from companion.live.slides import LESSON, WHY
from companion.live.steps import Do
from companion.live.table import BOX
from companion.surfaces.web.open_pages import TV

_TYPED = ("Whoever says a first name owes the table a verse of a song. " * 4)[:200]
_INVITATION = Invitation("192.168.178.123:8088", "WWMMQQ", ("10" * 14 + "1",) * 29)
_MOVES_A_GAME = 80
_SHEETS = ("more", "host", "help", "tray")


@dataclass(frozen=True)
class View:
    """`sheet` is the place and the name of the group to open, if that is what is new."""

    page: str
    state: dict
    sheet: tuple[str, str] | None = None


def _shape(value):
    """Its phrases and its sizes, without the particulars."""
    match value:
        case Text(key, values):
            return key, *(min(len(v), 4) for v in values.values() if isinstance(v, tuple))
        case dict():
            return frozenset((k, _shape(v)) for k, v in value.items() if isinstance(v, Text))
        case list() | tuple():
            return len(value).bit_length(), frozenset(map(_shape, value))
        case str():
            return len(value) // 20
    return isinstance(value, Player)


def _words(stage):
    return [_shape(stage[part]) for part in ("headline", "detail", "footnote")]


def _tv_shapes(view):
    scene, stage = (view["scene"], len(view["places"])), view["stage"]
    beside = len(stage["cards"]).bit_length(), bool(view["lists"]), bool(view["status"])
    yield scene, *_words(stage), _shape(stage["lines"])
    yield scene, beside, _shape(view["awards"]), _shape(view["splash"])
    yield scene, sum(place["left"] is not None for place in view["places"]).bit_length()
    yield from ((scene, _shape(each.lines)) for each in view["lists"])
    yield from ((scene, _shape(p["status"]), _shape(p["badge"])) for p in view["places"])
    yield from ((scene, _shape(card["face"]), card["look"]) for card in stage["cards"])


def _group_shapes(group):
    yield _shape(group["title"]), len(group["controls"]).bit_length()
    yield from map(_shape, (*group["lines"], *group["controls"]))


class Night:
    """Only the phone in hand is watched, since making every phone's view would take too long."""

    def __init__(self, sitting, seed, *, phones):
        self.views = []
        self._sitting, self._table, self._chance = sitting, sitting.table, Random(seed)
        self._seen, self._tried, self._shunned = set(), Counter(), {}
        self._answered, self._browsed = {}, set()
        self._pages, self._in_hand = sitting.box.phones, None
        table = self._table
        table.watchers[:] = [
            job for job in table.watchers if job.__self__ is self._pages
        ]  # no OLED
        table.phones.on_switched = lambda: None
        table.phones.switch_on()
        self._pages.reachable(replace(_INVITATION, code=table.phones.join_code.code))
        self._pages.watch(TV)
        self._watching = phones
        self._take("guest")
        self._phones = deque()
        for player in table.night.seats.players[:-1]:
            self._phones.append(phone := f"phone {player.seat}")
            table.phones.sit(phone, player.id, player.name)
            table.page_opened(phone)
        table.phones.make_host(self._phones[0])

    def play(self):
        """The first game comes round again, to be seen beside what the others leave behind."""
        table, modes = self._table, list(BOOK.modes)
        for mode, moves in (*((each, _MOVES_A_GAME) for each in modes), (modes[0], 15)):
            self._deal(mode)
            self._show(LESSON)
            for move in range(moves):
                if move % 12 == 0:  # or no card would ever be rare, and every trick be short
                    self._shunned = {}
                if move % 20 == 19:
                    self._show(WHY)
                if move % 15 == 14:
                    self._aside()
                if table.turn.summary:
                    break
                self._move()
            self._take(table.phones.host)
            self._browse()
            self._end()
            for _ in range(4):
                self._aside()
        table.follow(Do(lambda: table.counts.start_timer(15)))
        self._move()
        table.open(MENU)
        self._answer(BOX, table.showing, Answer("menu-phones"))
        self._look()
        return self.views

    def _take(self, phone):
        if self._watching and phone not in (BOX, self._in_hand):
            if self._in_hand:
                self._pages.unwatch(self._in_hand)
                self._table.page_opened(self._in_hand)
            self._pages.watch(phone)
            self._in_hand = phone
        self._look()

    def _deal(self, mode):
        need = needed_rule(self._table, mode, len(self._table.night.seats.players))
        self._table.follow((need.remedy if need else (), action("game", mode)))
        self._look()

    def _end(self):
        """Try the lines that random play is slow to reach: a count for all, and a game's end."""
        table = self._table
        players = self._chance.sample(table.night.seats.players, len(table.night.seats.players))
        outs = (action("out", player) for player in players)
        for line in (action("penalty", "delay", *players), action("end"), *outs):
            while table.editor.waiting or table.counts.due:
                self._move()
            if not table.night.objection(line):
                table.follow(line)
                self._take(self._chance.choice(self._phones))

    def _show(self, slides):
        self._table.open(slides if self._watching else None)
        while self._table.opened:
            self._look()
            self._answer(BOX, self._table.showing, Answer("next"))

    def _move(self):
        """The next phone that is asked answers, and the keys do when each has had a go."""
        table = self._table
        self._phones.rotate(-1)
        if automatic := table.turn.automatic:
            self._take(self._phones[0])
            self._answer(BOX, table.dialogues(BOX)[TURN], Answer(automatic.option))
        elif table.counts.running:
            self._take(self._phones[0])
            self._sitting.loop.run_for(9)
        else:
            asked = (each for each in self._phones if TURN in table.dialogues(each))
            fresh = (each for each in asked if self._answered.get(each) != table.turn.id)
            viewer = next(fresh, BOX)
            self._answered[viewer] = table.turn.id
            self._converse(viewer, TURN)
        self._look()

    def _converse(self, viewer, slot):
        """From a dialogue's start to its end, or for as long as seems reasonable."""
        table = self._table
        self._take(viewer)
        for _ in range(4):
            self._answer_anyhow(viewer, table.dialogues(viewer)[slot])
            self._look()
            if not (slot in table.dialogues(viewer) and table.dialogues(viewer)[slot].answers):
                return
        table.close(viewer, slot)

    def _aside(self):
        """Something that can be done at any time, the least tried first, from start to finish."""
        table = self._table
        offers = [
            (viewer, slot)
            for viewer in (BOX, *self._phones)
            for slot, each in table.dialogues(viewer).items()
            if each.root.where in ("dome", "main", "tray", "news")
        ]
        self._chance.shuffle(offers)
        for viewer, slot in sorted(offers, key=lambda offer: self._tried[offer[1]])[:1]:
            self._tried[slot] += 1
            if viewer == BOX:
                table.open(slot)
                self._look()
            self._converse(viewer, slot)
            table.open(None)

    def _browse(self):
        """Every page of the host's menus that can be reached without changing anything."""
        table, opened, viewer = self._table, self._browsed, self._in_hand

        def descend(slot):
            for answer in self._answers(table.dialogues(viewer)[slot].ask):
                dialogue = table.dialogues(viewer)[slot]
                try:
                    steps, ask = unpack(dialogue.ask.result(answer))
                except Refusal:
                    continue
                shape = ask and (ask.name, _shape(ask.prompt), _shape(ask.lines))
                if ask and not steps and shape not in opened:
                    opened.add(shape)
                    self._answer(viewer, dialogue, answer)
                    self._look()
                    descend(slot)
                    table.back(viewer, slot)

        for slot in list(table.dialogues(viewer)) if viewer else ():
            descend(slot)

    def _answers(self, ask):
        answers = [Answer(option.id) for option in ask.options]
        match ask.input:
            case Players(among):
                answers += [Answer(value=player.id) for player in among]
            case Number(allowed):
                answers.append(Answer(value=self._chance.choice(allowed)))
            case Words(longest=longest):
                answers.append(Answer(value=_TYPED[:longest].strip()))
        return answers

    def _answer_anyhow(self, viewer, dialogue):
        def shunned(answer):
            return self._shunned.setdefault(answer, self._chance.random() < 0.5)

        answers = self._answers(dialogue.ask)
        self._chance.shuffle(answers)
        answers.sort(key=shunned)
        if viewer == BOX and self._chance.random() < 0.8:  # it keeps the game moving
            answers[:0] = [Answer(each.id) for each in dialogue.ask.options if Key.GO in each.keys]
        any(self._answer(viewer, dialogue, answer) for answer in answers)

    def _answer(self, viewer, dialogue, answer):
        try:
            return self._table.answer(viewer, dialogue.slot, dialogue.question, answer)
        except Refusal:
            return None

    def _look(self):
        self._sitting.loop.run_for(0)
        for topic, state in self._pages.views.items():
            if topic == TV:
                self._keep(View("table", state), _tv_shapes(state))
                continue
            view, whole = state["view"], View("play", state)
            shown = [group for group in view["groups"] if group["place"] not in _SHEETS]
            sizes = [(group["place"], len(group["controls"]).bit_length()) for group in shown]
            shapes = [(*_words(view["stage"]), *sizes), _shape(view["badge"])]
            self._keep(whole, [*shapes, *(each for g in shown for each in _group_shapes(g))])
            for group in view["groups"]:
                if group["place"] in _SHEETS:
                    sheet = group["place"], group["name"]
                    self._keep(replace(whole, sheet=sheet), _group_shapes(group))

    def _keep(self, view, shapes):
        if new := set(shapes) - self._seen:
            self._seen |= new
            self.views.append(view)
