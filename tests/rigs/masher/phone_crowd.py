"""A seeded crowd with phones, whose taps arrive late, twice or never, amid keys and restarts."""

import random
from dataclasses import dataclass

from companion.base.keys import Key
from tests.rigs.direct_pages import DirectPage, DirectPhone
from tests.rigs.masher.box import ODD_NAMES
from tests.rigs.masher.crowd import Crowd
from tests.rigs.phone import tap_on

_TYPED = ("Zed", "Yan", "No pointing", "7", "0", "²", " ", "\ud800", "x" * 300, None, *ODD_NAMES)
_RARE = {"seat": 0.06, "own": 0.1, "tcb": 0.1, "broke": 0.2, "decrees": 0.3, "drinks": 0.3}
_FOR_ANY_TURN = (
    *("seats", "newcomer", "name", "seat", "own", "drinks", "decrees", "broke", "swap", "away"),
    *("back", "by-rank", "news", "sound", "start-tour", "tour", "leave-tour"),
)
_NEW_TURN = ("players", "game", "flip", "play", "pass")
_OWN_LINES = ("token", "shot", "tcb", "limit", "out", "play", "pass", "drink", "leave", "rename")


@dataclass
class Sent:
    owner: str
    message: dict
    seat: int | None
    turn: object
    """The very entry that began the turn, since an undo can lead to an equal one."""
    applied: bool = False


class PhoneCrowd:
    def __init__(self, party, seed):
        self._party, self._keys = party, Crowd(party, seed)
        self._chance = random.Random(f"phones {seed}")
        self._owners = [f"phone {n}" for n in range(len(party.table.night.table.players) + 1)]
        self._sent = []
        self._sitting = None
        self._moves = {
            self._tap: 55,
            self._aim: 8,
            self._land_an_old_one: 14,
            self._keys.move: 14,
            lambda: party.tap(self._chance.choice((Key.UNDO, Key.DOME, Key.MENU))): 3,
            lambda: party.wait(self._chance.choice((0.5, 2.5, 6))): 5,
            self._reload: 1,
            self._name_a_host: 1,
            party.restart: 0.3,
            self._new_night: 0.15,
        }

    def play(self, moves):
        for move in self._chance.choices(list(self._moves), self._moves.values(), k=moves):
            self._connect()
            move()
            self._connect()
            for page in (self._tv, self._chance.choice(list(self._phones.values()))):
                stage = page.stage  # a missing phrase raises
                assert stage["headline"] or stage["detail"] or stage["lines"], "a page is blank"
            seats = [self._seat(owner) for owner in self._owners]
            assert all(seats.count(seat) == 1 for seat in seats if seat), "a seat has two phones"

    def _connect(self):
        if self._sitting is not self._party.sitting:
            self._sitting = sitting = self._party.sitting
            sitting.table.phones.on_switched = lambda: None
            self._phones = {owner: DirectPhone(sitting, owner) for owner in self._owners}
            self._tv = DirectPage(sitting)

    def _reload(self):
        owner = self._chance.choice(self._owners)
        seat = self._seat(owner)
        self._sitting.box.phones.unwatch(owner)
        self._phones[owner] = DirectPhone(self._sitting, owner)
        assert self._seat(owner) == seat, "a reload lost the seat"

    def _name_a_host(self):
        table = self._party.table
        player = table.phones.player(self._chance.choice(self._owners), table.night.table)
        table.act(lambda: table.phones.make_host(player))

    def _new_night(self):
        for key in ("menu", "7", "4", self._chance.choice("345"), self._chance.choice("123"), "go"):
            self._party.tap(Key(key))

    def _aim(self):
        chance = self._chance
        owner = chance.choice(self._owners)
        state = self._phones[owner].state
        groups = [
            group
            for group in state["view"]["groups"]
            if group["controls"] and chance.random() < _RARE.get(group["name"], 1)
        ]
        if not groups:
            return None
        group = chance.choice(groups)
        control, value = chance.choice(group["controls"]), None
        if control["kind"] == "field":
            value = chance.choice(_TYPED)
        elif control["kind"] == "shares":
            takers = chance.sample(
                control["takers"], min(2, len(control["takers"]), control["total"])
            )
            most = max(1, control["total"] // 2)
            value = {str(taker["player"]["id"]): chance.randint(1, most) for taker in takers}
        message = tap_on(state, group["name"], control["name"], value)
        message["tap"][1] = control["name"]  # an odd name may be another control's label
        self._sent = [*self._sent[-30:], Sent(owner, message, self._seat(owner), self._turn)]
        return self._sent[-1]

    def _tap(self):
        if sent := self._aim():
            self._land(sent)
            typed = sent.message["tap"][1] in ("name", "decree", "limit", "sound")
            typed = typed or sent.message["tap"][0].startswith("host-")  # the rules may refuse
            assert sent.applied or typed, f"refused: {self._phones[sent.owner].notice}"

    def _land_an_old_one(self):
        if self._sent:
            self._land(self._chance.choice(self._sent))

    def _land(self, sent):
        party, phone = self._party, self._phones[sent.owner]
        group, control = sent.message["tap"]
        party.log.append(
            f"{type(party.keypad.screens.top).__name__}:{sent.owner}:{group}:{control}"
        )
        taps, seat, turn = phone.state["taps"], self._seat(sent.owner), self._turn
        me = phone.registry.access.player(sent.owner, party.table.night.table)
        is_host = party.table.phones.host == sent.owner
        before = party.table.history.entries
        applied = phone.land(sent.message).state["taps"] != taps
        added = party.table.history.entries[len(before) :]
        party.wait(0)  # so that it notes what was saved
        party.seen[f"tap {group}" if applied else "tap not applied"] += 1
        if not applied:
            assert not added, "a refused tap changed the night"
            return
        assert not sent.applied, "a tap was applied twice"
        assert seat == sent.seat, "a tap was applied for another seat"
        sent.applied = True
        if group.startswith("host-"):
            assert is_host, "a phone that is not the host's used its power"
            return
        assert turn is sent.turn or group in _FOR_ANY_TURN, "a tap was applied to another turn"
        if added and added[0].action.verb in _OWN_LINES:
            assert added[0].action.words[0] == me.name, "a phone acted for somebody else"

    def _seat(self, owner):
        me = self._sitting.box.phones.access.player(owner, self._party.table.night.table)
        return me and me.id

    @property
    def _turn(self):
        entries = reversed(self._party.table.history.entries)
        return next((entry for entry in entries if entry.action.verb in _NEW_TURN), None)
