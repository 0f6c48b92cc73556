"""A seeded crowd with phones, whose taps arrive late, twice or never, amid keys and restarts."""

import random
from dataclasses import dataclass

from companion.core.keys import Key
from companion.live.phone_access import Invitation, WifiInvitation
from tests.rigs.direct_pages import DirectPage, DirectPhone
from tests.rigs.masher.box import ODD_NAMES
from tests.rigs.masher.crowd import Crowd

_WORDS = ("Zed", "Yan", "No pointing", "7", "²", " ", "\ud800", "x" * 300, None, *ODD_NAMES)
_NUMBERS = ("0", "1", "1", "2", "3", "5", "99", "²", "-1", "", None)
_SHARE = {"main": 10, "host": 6, "more": 0.3, "help": 0.3}
"""Of the taps, by where a group is on the page."""
_OWN_LINES = ("token", "shot", "tcb", "limit", "out", "play", "pass", "drink", "leave", "rename")
_QR = ("10" * 14 + "1",) * 29


@dataclass
class Sent:
    owner: str
    message: dict
    seat: int | None
    question: object
    applied: bool = False


class PhoneCrowd:
    def __init__(self, party, seed):
        self._party, self._keys = party, Crowd(party, seed)
        self._chance = random.Random(f"phones {seed}")
        self._owners = [f"phone {n}" for n in range(len(party.table.night.seats.players) + 1)]
        self._sent = []
        self._sitting = None
        self._moves = {
            self._tap: 62,
            self._aim: 5,
            self._land_an_old_one: 8,
            self._keys.move: 14,
            lambda: party.tap(self._chance.choice((Key.UNDO, Key.DOME, Key.MENU))): 2,
            lambda: party.wait(self._chance.choice((0.5, 2.5, 6))): 5,
            party.listen: 3,
            self._reload: 1,
            self._name_a_host: 1,
            self._find_the_network: 1,
            party.restart: 0.3,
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
            assert all(seats.count(s) == 1 for s in seats if s is not None), "a seat has two phones"

    def _connect(self):
        if self._sitting is not self._party.sitting:
            self._sitting = sitting = self._party.sitting
            sitting.table.phones.on_switched = lambda: None
            self._phones = {owner: DirectPhone(sitting, owner) for owner in self._owners}
            self._tv = DirectPage(sitting)

    def _reload(self):
        """Some come back only when the box has given them up."""
        owner = self._chance.choice(self._owners)
        seat = self._seat(owner)
        self._sitting.box.phones.unwatch(owner)
        self._sitting.loop.run_for(self._chance.choice((0, 0, 21)))
        self._phones[owner] = DirectPhone(self._sitting, owner)
        assert self._seat(owner) == seat, "a reload lost the seat"

    def _name_a_host(self):
        self._party.table.phones.make_host(self._chance.choice(self._owners))
        self._party.table.refresh()

    def _find_the_network(self):
        if code := self._party.table.phones.join_code:
            wifi = self._chance.choice((None, WifiInvitation("Companion", "1234 5678", _QR)))
            self._sitting.box.phones.reachable(Invitation("10.42.0.1", code.code, _QR, wifi))

    def _aim(self):
        chance = self._chance
        owner = chance.choice(self._owners)
        state = self._phones[owner].state
        groups = [group for group in state["view"]["groups"] if group["controls"]]
        shares = [8 if group["begun"] else _SHARE.get(group["place"], 1) for group in groups]
        if chance.random() * 8 >= sum(shares):
            return None
        (group,) = chance.choices(groups, shares)
        control = chance.choice(group["controls"])
        message = {
            "tap": [group["name"], control["name"]],
            "moment": group["moment"],
            "ticket": state["ticket"],
            "taps": state["taps"],
        }
        if control["kind"] == "field":
            message["value"] = chance.choice(_NUMBERS if control.get("digits") else _WORDS)
        sent = Sent(owner, message, self._seat(owner), self._question(owner, group["name"]))
        self._sent = [*self._sent[-30:], sent]
        return sent

    def _tap(self):
        if sent := self._aim():
            self._land(sent)
            if not sent.applied and self._sitting is self._party.sitting:
                refusal = self._sitting.box.phones.views[sent.owner]["notice"].key
                assert refusal != "why.moved-on", "a control that is showing has no question"
                self._party.seen[f"refused {sent.message['tap'][0]} {refusal}"] += 1

    def _land_an_old_one(self):
        if self._sent:
            self._land(self._chance.choice(self._sent))

    def _land(self, sent):
        party, phone = self._party, self._phones[sent.owner]
        group, control = sent.message["tap"]
        party.log.append(f"{party.showing}:{sent.owner}:{group}:{control}")
        taps, me = phone.state["taps"], party.table.player(sent.owner)
        is_host, question = party.table.phones.host == sent.owner, self._question(sent.owner, group)
        before = party.entries
        applied = phone.land(sent.message).state["taps"] != taps
        after = party.entries
        party.wait(0)  # so that it notes what was saved
        party.seen[f"tap {group}" if applied else "tap not applied"] += 1
        if not applied:
            assert after == before, "a refused tap changed the night"
            return
        assert not sent.applied, "a tap was applied twice"
        sent.applied = True
        assert (me and me.id) == sent.seat, "a tap was applied for another seat"
        assert group == "news" or question == sent.question, "a tap answered another question"
        if group in ("menu", "undo"):
            assert is_host, "a phone that is not the host's used its power"
        elif after[:-1] == before and after[-1].action.verb in _OWN_LINES and me:
            assert after[-1].action.words[0] == me.name, "a phone acted for somebody else"

    def _seat(self, owner):
        me = self._party.table.player(owner)
        return me and me.id

    def _question(self, owner, group):
        dialogues = self._party.table.dialogues(owner).values()
        return next((each.question for each in dialogues if each.root.name == group), None)
