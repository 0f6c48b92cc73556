"""Phones and a TV on a `Sitting`, with no server between them and the open pages.

ana, ben, cy = seated(sitting)
ana.tap("flip", "7")            # a group is its ask's name; `offers` lists what there is
ana.tap("seat", "field", "Anna")
ana.walk("menu", "Players", "Rename", "Ben")
"""

import json

from companion.surfaces.web.open_pages import TV, Tap
from companion.surfaces.web.to_json import to_json
from tests.rigs.phone import offers, tap_on


class DirectPage:
    def __init__(self, sitting, topic=TV):
        self.sitting, self.topic, self.registry = sitting, topic, sitting.box.phones
        self.registry.watch(topic)

    @property
    def state(self):
        self.sitting.loop.run_for(0)
        view, wording = self.registry.views[self.topic], self.sitting.table.announcer.wording
        return json.loads(json.dumps(to_json(view, wording)))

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
    """A phone, which its `topic` tells from any other."""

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

    def close(self):
        self.registry.unwatch(self.topic)

    def reload(self):
        self.close()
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

    def walk(self, group, *controls):
        """One tap after another in a dialogue, none of which may be refused."""
        for control in controls:
            assert not self.tap(group, control).notice, (control, self.notice)
        return self


def seated(sitting, *names):
    """A phone for each of these players, or for everyone."""
    names = names or [player.name for player in sitting.table.night.seats.players]
    return [DirectPhone(sitting, name.lower()).tap("seats", name) for name in names]


def hosting(phone):
    """The same phone, made the host's."""
    phone.sitting.table.phones.make_host(phone.topic)
    phone.sitting.table.refresh()
    return phone
