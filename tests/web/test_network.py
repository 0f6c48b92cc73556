"""Who may do what from the network, against the box's own second listener."""

import json
import socket
from contextlib import ExitStack
from uuid import uuid4

import pytest
from ifaddr import IP, Adapter

from companion.audio.timed import TimedSpeaker
from companion.surfaces.web import hotspot_watch, limits, network_listener
from companion.surfaces.web.sockets import own_address
from tests.rigs.phone import Device, Phone, offers, tap_on
from tests.rigs.raw_websocket import UPGRADE
from tests.rigs.waiting import until

WRONG = "/AAAAAA"


@pytest.fixture
def box(host):
    return host(3).invite().press("go")


def refuses_connections(url):
    try:
        Device(url).connect().close()
    except ConnectionError:
        return True
    return False


def test_the_pages_are_on_loopback_until_phones_are_on_and_again_when_they_are_off(host):
    box = host(3)
    at_the_box = Device(box.pages.url)
    assert [at_the_box.get(path).status for path in ("/play", "/table", "/nights")] == [200] * 3
    assert Phone(at_the_box).sit("Ana").state["me"]["name"] == "Ana"
    assert refuses_connections(box.url)
    guest, code = box.invite().guest(), box.code
    with guest.watch() as tv:
        assert tv.state()["board"]["invitation"]["code"] == code
        box.press("3")
        until(lambda: refuses_connections(box.url))
        with pytest.raises((ValueError, ConnectionError)):
            tv.state_when(lambda state: False)
    box.invite()
    assert (guest.get("/nights").status, guest.get(f"/{code}").status) == (403, 403)


def is_in(device):
    return json.loads(device.get("/_/hello").text)["admitted"]


def new_night(box, keys):
    """The keys change the join code, for which the box opens its door afresh."""
    code = box.code
    box.press(keys)
    until(lambda: box.code != code and box.box.phones.access.invitation)


def test_a_guest_joins_by_the_code_from_an_address_of_their_own_and_plays(box):
    guest = Device(box.url, source="127.0.0.77")
    assert not is_in(guest)
    assert guest.get(f"/{box.code}").headers["Location"] == "/play"
    ben = Phone(guest).sit("Ben")
    ben.tap("flip", "7")
    assert box.press("0 wait:1 0 wait").results["counts"] == [{"Ben": 7}]


def test_a_guest_who_has_a_seat_cannot_quiet_the_box_as_a_tv_or_its_owner_can(box, monkeypatch):
    told = []
    monkeypatch.setattr(TimedSpeaker, "mute", lambda _, muted: told.append(muted))
    ben, owner = Phone(box.guest()).sit("Ben"), Phone(Device(box.pages.url)).sit("Ana")
    tv = box.guest("127.0.0.10")
    for device, quiets in (ben.device, False), (tv, True), (owner.device, True):
        with device.watch() as page:
            page.send({"sound": True})
            assert until(lambda: told) == [quiets]
        until(lambda: told == [quiets, False])  # noqa: B023
        told.clear()


def test_a_new_night_has_a_new_code_and_only_the_pages_that_are_open_stay_in(host):
    box = host(3).invite().press("go wait wild go wait")
    code, here, home, tv = box.code, Phone(box.guest()).sit("Ana"), box.guest(), box.guest()
    Phone(home).sit("Ben").close()
    until(lambda: len(box.box.phones.access.open) == 1)
    with tv.watch() as watching:
        watching.state()
        new_night(box, "menu 7 9 wait:1 go wait:1 go")
    assert [is_in(each) for each in (here.device, tv, home)] == [True, True, False]
    assert [home.get(path).status for path in ("/nights/2", "/_/play", f"/{code}")] == [403] * 3
    assert Phone(here.device).state["me"]["name"] == "Ana"

    box.press("wait wild go").close()
    box = host(port=box.port)
    until(lambda: box.box.phones.access.invitation)
    assert [is_in(each) for each in (here.device, tv, home)] == [True, True, False]
    new_night(box, "menu 2 wait:1 go wait:1 go")
    assert [is_in(each) for each in (here.device, tv, box.guest())] == [False, False, True]


def test_undoing_a_new_night_leaves_everyone_in(box):
    code, asleep = box.code, box.guest()
    Phone(asleep).sit("Ben").close()
    until(lambda: not box.box.phones.access.open)
    new_night(box, "wait wild go wait menu 7 9 wait:1 go wait:1 go")
    newcomer = box.guest()
    assert not is_in(asleep)
    new_night(box, "wait undo")
    assert (box.code, is_in(newcomer), Phone(asleep).state["me"]["name"]) == (code, True, "Ben")


def test_without_the_code_nothing_of_the_game_is_told(box):
    stranger = Device(box.url)
    for path in ("/play", "/table", "/_/hello", WRONG):
        assert not any(secret in stranger.get(path).text for secret in ("Ana", box.code))
    for stamp in ("", "0" * 32, box.code, "é"):
        stranger.cookies["companion-stamp"] = stamp
        for path in ("/_/table", "/_/play", "/nights", "/nights/1", "/_/sound/1"):
            assert stranger.get(path, **UPGRADE).status == 403


def test_the_virtual_panel_is_closed_even_to_a_guest(box):
    guest = box.guest()
    assert guest.get("/").headers["Location"] == "/play"
    assert [guest.get(path, **UPGRADE).status for path in ("/_/panel", "/_/panel/main.js")] == [
        404
    ] * 2
    phone = Phone(guest)
    phone.wire.send({"down": "go"})
    assert phone.wire.refusal() == (1008, "That is not a tap.")


def test_a_phone_acts_only_for_its_own_seat_and_the_tv_for_none(box):
    ana, ben = (Phone(box.guest()).sit(name) for name in ("Ana", "Ben"))
    anas = tap_on(ana.state, "seat", "leave")
    ben.wire.send(anas)
    assert ben.until(lambda state: state["notices"])["me"]["name"] == "Ben"
    with box.guest().watch() as tv:
        tv.send(anas)
        assert tv.refusal() == (1008, "The scoreboard only watches.")
    assert box.guest().get("/_/play", **UPGRADE).status == 403
    assert len(box.record) == 2
    assert (
        ana.device.cookies["companion-phone"] not in (box.data_dir / "preferences.json").read_text()
    )


def test_guessing_is_throttled_for_the_guesser_and_then_for_all_but_those_already_in(
    box, monkeypatch
):
    monkeypatch.setattr(limits, "SECONDS_A_GUESS", 3600)
    inside = box.press("wait menu 8 3").invite().guest()
    for n in range(limits.GUESSERS):
        box.guest("127.0.0.8")
        guesser = Device(box.url, source=f"127.0.0.{20 + n}")
        tries = [guesser.get(WRONG).status for _ in range(limits.GUESSES_AT_ONCE + 1)]
        assert tries == [403] * limits.GUESSES_AT_ONCE + [429]
        assert guesser.get(f"/{box.code}").status == 429
    assert Device(box.url, source="127.0.0.99").get(f"/{box.code}").status == 429
    assert (inside.get(f"/{box.code}").status, "seats" in offers(Phone(inside).state)) == (
        303,
        True,
    )


def test_a_guesser_who_waits_may_try_again(host, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_A_GUESS", 0.3)
    box = host(3).invite()
    guesser = Device(box.url)
    until(lambda: guesser.get(WRONG).status == 429)
    until(lambda: guesser.get(f"/{box.code.lower()}").status == 303)


def test_a_foreign_host_or_origin_is_refused_even_with_the_code(box):
    guest = box.guest()
    for headers in (
        {"Host": "other.example"},
        {"Host": "localhost"},
        {"Origin": "http://other.example"},
    ):
        for path in ("/play", "/_/table", "/nights", f"/{box.code}"):
            assert guest.get(path, **headers).status == 403
    assert guest.get("/play", Host=f"{socket.gethostname().partition('.')[0]}.local").status == 200


def test_a_phone_that_sends_too_much_or_too_fast_is_cut_off_and_keeps_its_seat(box):
    ana = Phone(box.guest()).sit("Ana")
    ana.wire.send(tap_on(ana.state, "seat", "field", "x" * limits.MESSAGE_BYTES))
    assert ana.wire.refusal()[0] == 1009
    ana = Phone(ana.device)
    ana.wire.send(*[tap_on(ana.state, "flip", "7")] * 4 * limits.TAPS_AT_ONCE)
    assert ana.wire.refusal() == (1008, "Too many messages.")
    assert Phone(ana.device).state["me"]["name"] == "Ana"


def test_one_device_cannot_take_every_connection(box):
    greedy = box.guest()
    with ExitStack() as stack:
        for _ in range(limits.CONNECTIONS_FROM_ONE):
            stack.enter_context(greedy.connect())
        with greedy.connect() as late:
            assert b" 503 " in late.recv(100)
        assert Phone(box.guest("127.0.0.10")).sit("Ana").state["me"]


def test_a_frozen_phone_and_a_vanished_one_hold_up_nobody(box):
    ana, _frozen, cy = (Phone(box.guest()).sit(name) for name in ("Ana", "Ben", "Cy"))
    cy.close()
    ana.tap("flip", "2")
    box.press("3 go wait")
    assert [event["n"] for event in box.trace.events if event["event"] == "number"] == [
        1,
        2,
        3,
        4,
        5,
    ]
    assert ana.until(lambda state: state["view"]["stage"]["headline"] == "Turn 2 of 36")


def test_the_box_waits_for_a_network_and_follows_its_address(host, monkeypatch):
    monkeypatch.setattr(network_listener, "LOOK_AGAIN_SECONDS", 0.02)
    box = host(3)
    box.address = None
    box.press("menu 8")
    until(lambda: "No network yet" in box.screen)
    with socket.create_server(("127.0.0.3", box.port)):
        box.address = "127.0.0.3"
        until(lambda: f"Port {box.port} is taken" in box.screen)
    until(lambda: box.code in box.screen)
    old, box.address = box.url, "127.0.0.4"
    until(lambda: box.box.phones.access.invitation.address == f"127.0.0.4:{box.port}")
    assert (refuses_connections(old), box.guest().get("/play").status) == (True, 200)


@pytest.fixture
def neighbours(monkeypatch, tmp_path):
    """A hotspot at 127.0.0.5, and a function that fills the kernel's table of neighbours."""
    profile = tmp_path / "hotspot.nmconnection"
    profile.write_text(
        "[wifi]\nssid=Companion\n[wifi-security]\npsk=abcdefghjk\n[ipv4]\naddress1=127.0.0.5/24\n"
    )
    monkeypatch.setattr(network_listener, "default_hotspot_path", lambda: profile)
    monkeypatch.setattr(network_listener, "LOOK_AGAIN_SECONDS", 0.02)
    monkeypatch.setattr(hotspot_watch, "ROOT", tmp_path)
    (tmp_path / "proc/net").mkdir(parents=True)

    def fill(*hosts):
        rows = [(f"127.0.0.{n}", 2) for n in hosts] + [("127.0.0.99", 0), ("192.168.1.1", 2)]
        (tmp_path / "arp").write_text(
            "IP address       HW type     Flags       HW address            Mask     Device\n"
            + "".join(f"{ip}  0x1  0x{flags}  02:00:00:00:00:01  *  wlan0\n" for ip, flags in rows)
        )
        (tmp_path / "arp").replace(tmp_path / "proc/net/arp")

    return fill


def hears(box, words):
    def said():
        box.press("wait:2")
        return [e for e in box.trace.events if e["event"] == "say" and words in e["text"]]

    return len(until(said))


def test_the_table_hears_of_a_full_hotspot_and_of_a_phone_that_opens_no_page(
    host, neighbours, monkeypatch, caplog
):
    box = host(3)
    box.address = "127.0.0.5"
    box.invite()
    neighbours(*range(10, 17))
    assert hears(box, "may be full") == 1
    neighbours(*range(10, 16))
    assert hears(box, "has room again") == 1
    for n in range(10, 15):
        box.guest(f"127.0.0.{n}")
    assert box.box.table.announcer.failing == set()
    monkeypatch.setattr(hotspot_watch, "LOST_SECONDS", 0)
    hears(box, "mobile data")
    box.guest("127.0.0.15")
    assert (hears(box, "No phone is left"), hears(box, "mobile data")) == (1, 1)
    assert len(caplog.records) == 4
    caplog.clear()


def test_the_wifi_code_shows_only_while_the_box_is_on_its_own_hotspot(host, neighbours):
    box = host(3).invite()
    assert "Wi-Fi" not in box.screen
    box.address = "127.0.0.5"
    until(lambda: "abcdefghjk" in box.screen)
    assert box.guest().get("/play").status == 200


def unix(**addresses):
    return [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]


def windows(*found):
    """As ifaddr gives them there: a GUID, the driver's description, and a translated name."""
    return [
        Adapter(f"{{{uuid4()}}}", driver, [IP(("fe80::1", 0, 7), 64, name), IP(ip, 24, name)])
        for name, driver, ip in found
    ]


NO_NETWORKS = windows(
    ("Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "127.0.0.1"),
    ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
    ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("Ethernet 3", "TAP-Windows Adapter V9", "10.8.0.2"),
    ("Tailscale", "Tailscale Tunnel", "100.64.0.2"),
    ("Local Area Connection* 1", "Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
)
CABLE = windows(("以太网", "Realtek PCIe GbE Family Controller", "192.168.1.5"))
WIFI = windows(("WLAN", "Killer AX1650i 160MHz Network Adapter", "192.168.178.9"))


@pytest.mark.parametrize(
    ("found", "best"),
    [
        (unix(lo="127.0.0.1", eth0="10.0.0.9", wlan0="10.42.0.1"), "10.42.0.1"),
        (unix(docker0="172.17.0.1", tun0="10.8.0.2", enp3s0="192.168.1.9"), "192.168.1.9"),
        (unix(lo0="127.0.0.1", utun3="10.8.0.2", en0="192.168.1.9"), "192.168.1.9"),
        (unix(lo="127.0.0.1", eth0="93.184.216.34", wlan0="169.254.3.4"), None),
        (NO_NETWORKS, None),
        (NO_NETWORKS + CABLE, "192.168.1.5"),
        (NO_NETWORKS + CABLE + WIFI, "192.168.178.9"),
    ],
)
def test_phones_are_offered_wifi_or_else_a_cable_and_never_a_public_address(
    found, best, monkeypatch
):
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert own_address() == best
