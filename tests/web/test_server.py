"""Starting and stopping the pages."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from companion.core.errors import UserError
from companion.core.loop import Loop
from companion.surfaces.web import PageServer, sockets
from tests.rigs.waiting import until
from tests.web.client import Client, get
from tests.web.served import pages_with_no_game

NOBODY = 65534


def test_a_busy_port_is_named_with_the_remedy(table):
    with pytest.raises(UserError, match=rf"Port {table.port} is in use.*--port.*--no-web"):
        PageServer(table.port, Loop())


def test_a_port_that_only_root_may_have_is_named_with_the_remedy():
    lowest = Path("/proc/sys/net/ipv4/ip_unprivileged_port_start")
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        if lowest.exists() and int(lowest.read_text()) > 1:
            with pytest.raises(UserError, match=r"Port 1 is forbidden.*--port"):
                PageServer(1, Loop())
        else:  # as in many containers, where no port is
            with closing(PageServer(1, Loop())) as pages:
                assert pages.url == "http://127.0.0.1:1/"
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_number_that_is_no_port_is_named(port):
    with pytest.raises(UserError, match=f"Port {port} is not between"):
        PageServer(port, Loop())


def test_the_pages_are_on_loopback_only(table):
    listening = [
        row.split()[1]
        for row in Path("/proc/net/tcp").read_text().splitlines()
        if row.split()[3] == "0A" and row.split()[1].endswith(f":{table.port:04X}")
    ]
    assert listening == [f"0100007F:{table.port:04X}"]


def test_the_box_starts_without_waiting_for_aiohttp():
    script = (
        "import sys; from companion.core.loop import Loop;"
        "from companion.surfaces.web import PageServer;"
        "pages = PageServer(0, Loop()); pages.caption('Hello'); pages.close();"
        "print({'aiohttp', 'asyncio', 'PIL'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root) == b"set()\n"


def test_what_was_said_before_the_server_was_up_is_not_lost():
    pages = pages_with_no_game(0, Loop())
    pages.caption("Welcome.")
    pages.warn("speaker", "No sound.")
    pages.start(None)
    with Client(urlsplit(pages.url)) as page:
        state = page.state()
    pages.close()
    assert (state["captions"], state["warnings"]) == (["Welcome."], {"speaker": "No sound."})


@pytest.mark.parametrize("started", [False, True])
def test_switching_off_at_once_frees_the_port(started, caplog):
    pages = pages_with_no_game(0, Loop())
    if started:
        pages.start(None)
    pages.close()
    pages.close()
    pages.caption("Too late.")
    socket.create_server((sockets.LOOPBACK, urlsplit(pages.url).port)).close()
    assert caplog.records == []


def test_switching_off_lets_go_of_the_keys_and_a_restart_gets_the_same_port(table, serve):
    with Client(table) as page:
        page.send({"down": "go"})
        until(lambda: table.key_is_down)
        table.pages.close()
        until(lambda: not table.key_is_down)
        assert get(serve(port=table.port)).status == 200
