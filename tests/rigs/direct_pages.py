"""Phones and a TV on a `Sitting`, with no server between them and the registry."""

import json

from companion.phones.phone import Tap
from companion.phones.registry import TABLE
from companion.phones.to_json import to_json, updated_json
from tests.rigs.phone import offers, tap_on


class DirectPage:
    def __init__(self, sitting, topic=TABLE):
        self.sitting, self.topic, self.registry = sitting, topic, sitting.box.phones
        self.registry.watch(topic)
        self._earlier = None

    @property
    def state(self):
        self.sitting.loop.run_for(0)
        view, wording = self.registry.views[self.topic], self.sitting.table.announcer.wording
        words, whole = (wording.pack, wording.roster), to_json(view, wording)
        if self._earlier and self._earlier[0] == words:
            assert updated_json(view, wording, *self._earlier[1:]) == whole
        self._earlier = words, view, whole
        return json.loads(json.dumps(whole))

    @property
    def stage(self):
        state = self.state
        return state.get("view", state)["stage"]

    @property
    def says(self):
        return f"{self.stage['headline']} | {self.stage['detail']}"

    def places(self, key):
        return {place["player"]["name"]: place[key] for place in self.state["places"]}


class DirectPhone(DirectPage):
    """The phone that `owner` carries."""

    @property
    def offers(self):
        return offers(self.state)

    @property
    def me(self):
        return self.state["me"] and self.state["me"]["name"]

    @property
    def notice(self):
        return self.state["notice"]

    @property
    def news(self):
        return self.group("news")["lines"] if "news" in self.offers else []

    def group(self, name):
        (found,) = (each for each in self.state["view"]["groups"] if each["name"] == name)
        return found

    def labels(self, group):
        return [control["label"] for control in self.group(group)["controls"]]

    def reload(self):
        self.registry.unwatch(self.topic)
        self.registry.watch(self.topic)
        return self

    def aim(self, group, control, value=None):
        """A tap that has left the phone, and has not reached the box."""
        return tap_on(self.state, group, control, value)

    def land(self, *messages):
        for message in messages:
            self.registry.tap(self.topic, Tap.read(message))
        self.sitting.loop.run_for(0)
        return self

    def tap(self, group, control, value=None):
        return self.land(self.aim(group, control, value))


def seated(sitting, *names):
    """A phone for each of these players, or for everyone."""
    names = names or [player.name for player in sitting.table.night.table.players]
    return [DirectPhone(sitting, name.lower()).tap("seats", name) for name in names]
