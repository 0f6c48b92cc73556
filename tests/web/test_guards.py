"""Each guard, against the box's own server."""

from contextlib import ExitStack

import pytest

from companion.core.keys import Key
from companion.surfaces.web import limits
from tests.rigs.raw_websocket import BINARY, PING, UPGRADE
from tests.rigs.waiting import until
from tests.web.client import Client, connect, get


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "localhost:{}", "LOCALHOST:9000", "[::1]"])
def test_the_box_answers_to_its_own_names_and_through_a_tunnel(table, host):
    host = host.format(table.port)
    assert get(table, Host=host, Origin=f"http://{host}").status == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.example", "127.0.0.1.example:80", "a@localhost", ""]
)
def test_a_foreign_host_is_refused(table, host):
    assert get(table, Host=host).status in (400, 403)
    assert get(table, "/_/panel", Host=host, **UPGRADE).status in (400, 403)


@pytest.mark.parametrize(
    "origin", ["http://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1:{}.example"]
)
def test_another_site_cannot_reach_the_keys(table, origin):
    refused = get(table, "/_/panel", Origin=origin.format(table.port), **UPGRADE)
    assert (refused.status, refused.text) == (403, "Only the box's own pages may talk to it.")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/_/panel/main.js", 200),
        ("/_/panel", 400),
        ("/_/panel/index.html", 404),
        ("/_/../pages.py", 404),
        ("/_/%2e%2e/pages.py", 404),
    ],
)
def test_only_our_own_files_are_served_and_every_answer_has_the_policy(table, path, status):
    response = get(table, path)
    policy = response.headers["Content-Security-Policy"]
    assert (response.status, response.will_close) == (status, True)
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


def test_nonsense_on_the_port_is_turned_away_with_no_traceback(table):
    assert get(table).status == 200
    for nonsense in (b"\x16\x03\x01 hello\r\n\r\n", b"GET / HTTP/1.1\r\nHost localhost\r\n\r\n"):
        with connect(table) as stranger:
            stranger.sendall(nonsense)
            assert b" 400 " in stranger.recv(100)


@pytest.mark.parametrize(
    "message",
    ["go", "[]", "[" * 2000, {}, {"down": "seat11"}, {"down": ["go"]}, {"up": 5}, b"\xff"],
    ids=lambda message: repr(message)[:20],
)
def test_a_message_that_means_nothing_cuts_off_only_its_sender(table, message):
    with Client(table) as sender, Client(table) as other:
        sender.send(message, kind=BINARY if isinstance(message, bytes) else 1)
        assert sender.refusal()[0] == 1008
        other.send({"down": "5"}, {"up": "5"})
        until(lambda: table.presses == [Key.FIVE])


def test_a_message_that_is_too_long_is_refused(table):
    with Client(table) as page:
        page.send('{"down": "1"}'.ljust(limits.MESSAGE_BYTES - 1))
        until(lambda: table.presses)
        page.send('{"down": "2"}'.ljust(limits.MESSAGE_BYTES + 1))
        assert page.refusal()[0] == 1009
    until(lambda: not table.key_is_down)
    assert table.presses == [Key.ONE]


@pytest.mark.parametrize(("message", "kind"), [({"up": "go"}, 1), ("", PING)])
def test_a_page_that_sends_too_fast_is_cut_off_and_its_key_let_go(table, message, kind):
    with Client(table) as page:
        page.send({"down": "dome"})
        until(lambda: table.key_is_down)
        page.send(*[message] * 4 * limits.MESSAGES_AT_ONCE, kind=kind)
        assert page.refusal() == (1008, "Too many messages.")
        until(lambda: not table.key_is_down)


def test_keeping_up_with_a_busy_box_is_not_sending_too_fast(table):
    with Client(table) as page:
        for n in range(3 * limits.MESSAGES_AT_ONCE):
            table.pages.number(n)
            assert page.state_when(lambda state, n=n: state["number"] == n)


def test_one_connection_too_many_is_refused_until_a_page_closes(table):
    with ExitStack() as stack:
        pages = [stack.enter_context(Client(table)) for _ in range(limits.CONNECTIONS)]
        with connect(table) as late:
            assert b" 503 " in late.recv(100)
        pages[0].send({"down": "go"})
        until(lambda: table.key_is_down)
        pages[0].__exit__()
        until(lambda: not table.key_is_down)
        assert get(table).status == 200


def test_a_connection_that_never_asks_for_anything_loses_its_place(serve, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 1.0)
    table = serve()
    with Client(table) as page, connect(table) as idler:
        idler.sendall(b"GET / HT")
        assert idler.recv(100) == b""
        table.pages.number(7)
        assert page.state_when(lambda state: state["number"] == 7)


def test_a_page_that_freezes_with_a_key_down_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.5)
    table = serve()
    with Client(table) as page:
        page.send({"down": "go"})
        until(lambda: table.presses)
        until(lambda: not table.key_is_down)


def test_a_slow_page_holds_up_nobody_and_skips_to_the_newest_state(table):
    with Client(table) as slow, Client(table) as quick:
        assert slow.state()["said"] == 0
        for n in range(1, 201):
            table.pages.caption(f"Sentence {n}")
            quick.state_when(lambda state, n=n: state["said"] == n)
        slow.send("")
        assert slow.state()["captions"] == [f"Sentence {n}" for n in range(197, 201)]


def test_a_real_box_takes_no_keys_from_a_page(serve):
    with Client(serve(real=True)) as page:
        assert page.state()["box"] is None
        page.send({"down": "go"})
        assert page.refusal() == (1008, "The box's own keys are in use.")


def test_a_page_that_asks_whether_the_box_is_there_is_answered(table):
    with Client(table) as page:
        page.state_when(lambda state: True)
        page.send("")
        assert page.read() == (1, b"")
