"""A phone or a TV without a browser: it joins, watches and taps as the pages do.

    ana = Phone(Device("http://127.0.0.1:8088/"))
    ana.sit("Ana")
    ana.tap("flip", "7")
    tv = Device("http://127.0.0.1:8088/").watch()
    tv.state_when(lambda state: state["board"]["stage"]["headline"] == "Sum 7")

Each call blocks, so give a page that must keep up a thread of its own. One that reads nothing for
7.5 s is dropped, as a page that has frozen would be.
"""

import json
import socket
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from operator import itemgetter
from urllib.parse import urlsplit

from tests.rigs.raw_websocket import RawWebSocket
from tests.rigs.waiting import PATIENCE


def offers(state):
    """What can be tapped on a phone's page, by group: a player's name, or an option's id."""
    groups = state["view"]["groups"]
    return {group["name"]: list(map(_called, group["controls"])) for group in groups}


def _called(control):
    return control["label"] if "player" in control else control["name"].split(" ", 1)[-1]


def tap_on(state, group, control, value=None):
    """The message for a tap on this page. The control goes as in `offers`, or by its label."""
    assert group in offers(state), f"no {group} among {offers(state)}"
    (found,) = (each for each in state["view"]["groups"] if each["name"] == group)
    names = (
        each["name"]
        for called in (_called, itemgetter("label"))
        for each in found["controls"]
        if called(each) == control
    )
    return {
        "tap": [group, next(names, control)],
        "moment": found["moment"],
        "ticket": state["ticket"],
        "taps": state["taps"],
        "value": value,
        "news": next((g["moment"] for g in state["view"]["groups"] if g["name"] == "news"), []),
    }


class Device:
    """A browser's cookies, at the address `source`. With a `code`, it has scanned the QR code."""

    def __init__(self, url, code=None, source="127.0.0.1", languages=None):
        self.cookies = {}
        self._languages = {"Accept-Language": languages} if languages else {}
        self._place = urlsplit(url)
        self._source = source
        if code:
            assert self.get(f"/{code}").status == 303

    def connect(self):
        address = (self._place.hostname, self._place.port)
        connected = socket.create_connection(address, PATIENCE, (self._source, 0))
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connected

    def request(self, method, path, body=None, **headers):
        """The response, not yet read. Closing it hangs up."""
        connection = HTTPConnection(self._place.netloc)
        connection.sock = self.connect()
        connection.request(method, path, body, self._headers() | headers)
        with connection.sock:
            return connection.getresponse()

    def get(self, path, **headers):
        with self.request("GET", path, **headers) as response:
            response.body = response.read()
        response.text = response.body.decode(errors="replace")
        for line in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(line).items()}
        return response

    def watch(self, feed="/_/table"):
        assert json.loads(self.get("/_/hello").text)["admitted"]
        return RawWebSocket(self.connect(), feed, **self._headers())

    def _headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Host": self._place.netloc, "Cookie": cookies, **self._languages}


class Phone:
    """/play, open on a device. `state` is the latest that it has read."""

    def __init__(self, device):
        self.device = device
        self.wire = device.watch("/_/play")
        self.until(lambda state: True)

    def until(self, condition):
        """Read on until a new state meets the condition."""
        self.state = self.wire.state_when(condition)
        return self.state

    def tap(self, group, control, value=None):
        """Wait for the group to be offered, tap, and wait for the box to take it or refuse it."""
        if group not in offers(self.state):
            self.until(lambda state: group in offers(state))
        answers = (self.state["taps"], self.state["notices"])
        self.wire.send(tap_on(self.state, group, control, value))
        return self.until(lambda state: (state["taps"], state["notices"]) != answers)

    def sit(self, name):
        self.tap("seats", name)
        return self

    def close(self):
        self.wire.__exit__()
