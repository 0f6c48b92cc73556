"""A feed without a WebSocket, behind the same guards and limits."""

import json
from contextlib import ExitStack

import pytest

from companion.surfaces.web import limits
from tests.rigs.phone import Device, tap_on
from tests.rigs.waiting import until

EVENTS = {"Accept": "text/event-stream"}


class Stream:
    """A page's end of an event stream, on a device that has been let in."""

    def __init__(self, device, path):
        self.device, self.path = device, path
        device.get("/_/hello")
        self.response = device.request("GET", path, **EVENTS)
        self.name = self.next("name")

    def next(self, wanted="message"):
        """The data of the next such event, or None once the box has hung up."""
        while event := self.response.readline():
            data, _ = self.response.readline(), self.response.readline()
            if event == f"event: {wanted}\n".encode():
                return data.decode().removeprefix("data: ").strip()
        return None

    def post(self, message, device=None, **headers):
        body = json.dumps(message) if isinstance(message, dict) else message
        path = f"{self.path}?stream={self.name}"
        with (device or self.device).request("POST", path, body, **headers) as response:
            return response.status, response.read().decode()

    def state_when(self, condition):
        while True:
            state = json.loads(self.next())
            self.post("")
            if condition(state):
                return state

    def is_cut_off(self):
        return self.next("no such event") is None and self.post("")[0] == 410


@pytest.fixture
def box(host):
    return host(3).invite().press("go")


def test_only_the_streams_own_phone_on_our_own_page_may_post_to_it(box):
    ana = Stream(box.guest(), "/_/play")
    sit = tap_on(ana.state_when(bool), "seats", "Ana")
    other, stranger = box.guest(), Device(box.url)
    for device in (other, stranger):
        device.get("/_/hello")
    assert ana.post(sit, other)[0] == 410
    assert ana.post(sit, stranger)[0] == 403
    assert ana.post(sit, Origin="http://other.example")[0] == 403
    assert ana.post(sit, Host="other.example")[0] == 403
    assert [stranger.get(path, **EVENTS).status for path in ("/_/play", "/_/table")] == [403] * 2
    assert not box.box.phones.access.people
    assert ana.post(sit)[0] == 204
    assert ana.state_when(lambda state: state["me"])["me"]["name"] == "Ana"


@pytest.mark.parametrize(
    ("path", "message", "reason"),
    [
        ("/_/table", {}, "The scoreboard only watches."),
        ("/_/play", {"down": "go"}, "That is not a tap."),
        ("/_/play", b"\xff", "A message is a JSON object."),
        ("/_/play", "{}".ljust(limits.MESSAGE_BYTES + 1), "That message is too long."),
    ],
    ids=["TV", "no tap", "no JSON", "too long"],
)
def test_a_message_that_our_pages_never_send_cuts_off_its_sender(box, path, message, reason):
    page = Stream(box.guest(), path)
    assert page.post(message) == (400, reason)
    assert page.is_cut_off()


def test_a_phone_that_posts_too_fast_is_cut_off(box, monkeypatch):
    monkeypatch.setattr(limits, "TAPS_A_SECOND", 0)
    page = Stream(box.guest(), "/_/play")
    tap = tap_on(page.state_when(bool), "seats", "Ana")
    assert {page.post(tap)[0] for _ in range(limits.TAPS_AT_ONCE)} == {204}
    assert page.post(tap) == (400, "Too many messages.")
    assert page.is_cut_off()


def test_streams_count_as_connections_and_one_that_hangs_up_is_forgotten(box):
    greedy = box.guest()
    with ExitStack() as stack:
        for _ in range(limits.CONNECTIONS_FROM_ONE):
            stack.enter_context(greedy.request("GET", "/_/table", **EVENTS))
        with greedy.connect() as late:
            assert b" 503 " in late.recv(100)
        until(lambda: box.box.phones.views)
    until(lambda: not box.box.phones.views)


def test_a_slow_page_skips_to_the_newest_state(table):
    page = Stream(Device(table.url), "/_/panel")
    assert json.loads(page.next())["said"] == 0
    for n in range(50):
        table.pages.caption(f"Sentence {n}")
    page.post("")
    assert json.loads(page.next())["said"] == 50


def test_a_page_that_freezes_with_a_key_down_is_pinged_and_then_dropped(table, monkeypatch):
    page = Stream(Device(table.url), "/_/panel")
    page.post({"down": "go"})
    until(lambda: table.key_is_down)
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.5)
    assert page.next("ping") == ""
    assert page.is_cut_off()
    until(lambda: not table.key_is_down)


def test_a_post_that_never_ends_loses_its_place(table, monkeypatch):
    page = Stream(Device(table.url), "/_/panel")
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 1.0)
    assert page.post("{", **{"Content-Length": "9"}) == (400, "That message did not arrive whole.")
