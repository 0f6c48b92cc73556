"""Debian's WebKit and Firefox, which Playwright cannot drive, taking WebDriver's commands.

Each is a context manager that gives `send(command, **parameters)` for a browser of its own.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from tests.rigs.waiting import PATIENCE, until

# Firefox's names for the commands, and their routes in WebKit's driver.
_ROUTES = {
    "Navigate": "POST /url",
    "Refresh": "POST /refresh",
    "ExecuteScript": "POST /execute/sync",
    "PerformActions": "POST /actions",
    "SetWindowRect": "POST /window/rect",
    "TakeScreenshot": "GET /screenshot",
}
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # Left to itself Firefox calls home at every start, and the tests talk only to loopback.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.connectivity-service.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.notify.changed": False,
    # Fewer processes, for a quicker start.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
}


class WebDriverError(Exception):
    pass


@contextmanager
def _running(home, name, *arguments, stdout=subprocess.DEVNULL, **environment):
    """With nothing of the user's own: no profile, proxy, desktop or bus."""
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. scripts/test installs it."
    own = {"HOME": str(home), "PATH": os.environ["PATH"], "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    with subprocess.Popen(
        [path, *map(str, arguments)],
        env=own | environment,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                # Xvfb is given the chance to take its lock file away.
                os.killpg(process.pid, signal.SIGTERM if name == "Xvfb" else signal.SIGKILL)


def _connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), 2 * PATIENCE)
    return None


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def request(route, parameters):
        method, path = route.split()
        with closing(HTTPConnection("127.0.0.1", port, timeout=2 * PATIENCE)) as driver:
            driver.request(method, path, json.dumps(parameters) if method == "POST" else None)
            response = driver.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise WebDriverError(value)
        return value

    screen = ("-displayfd", 1, "-screen", 0, "2000x1300x24", "-nolisten", "tcp")
    with (
        _running(home, "Xvfb", *screen, stdout=subprocess.PIPE) as xvfb,
        _running(
            home,
            "WebKitWebDriver",
            f"--port={port}",
            DISPLAY=f":{int(xvfb.stdout.readline())}",
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        ),
    ):
        until(lambda: _connect(port), "WebKit's driver did not start").close()
        session = f" /session/{request('POST /session', {'capabilities': {}})['sessionId']}"
        yield lambda command, **given: request(_ROUTES[command].replace(" ", session), given)


@contextmanager
def firefox(home):
    """Through Marionette, its own protocol, since Debian has no geckodriver."""
    (home / "user.js").write_text(
        "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in _FIREFOX_PREFERENCES.items())
    )
    port = home / "MarionetteActivePort"
    name = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
    with _running(home, name, "--headless", "--marionette", "--no-remote", "--profile", home):
        number = until(lambda: port.exists() and port.read_text(), "Firefox did not start")
        with _connect(int(number)) as connection, connection.makefile("rb") as answers:

            def read():
                size = b""
                while (digit := answers.read(1)).isdigit():
                    size += digit
                return json.loads(answers.read(int(size)))

            def send(command, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
                connection.sendall(f"{len(message)}:{message}".encode())
                *_, error, result = read()
                if error:
                    raise WebDriverError(error)
                return (result or {}).get("value")

            read()  # its greeting
            send("NewSession")
            yield send
