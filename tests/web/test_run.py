"""A phone at the real command, in real time."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.rigs.phone import Device, Phone
from tests.rigs.waiting import until


@contextmanager
def running(folder, *options):
    """Ends as a pulled plug does. It has no sound card."""
    (folder / "asoundrc").touch()
    places = {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME")}
    command = [sys.executable, "-m", "companion", "run", "--simulate", "--data-dir", folder]
    env = os.environ | places | {"ALSA_CONFIG_PATH": str(folder / "asoundrc")}
    with subprocess.Popen([*command, *options], env=env, stderr=subprocess.PIPE, text=True) as box:
        try:
            yield next(
                found for line in box.stderr if (found := re.search(r"http://\S+:(\d+)/", line))
            )
        finally:
            box.kill()


def test_a_phone_gets_its_seat_back_after_the_plug_is_pulled(tmp_path):
    with running(tmp_path, "--port", "0", "--players", "Ana,Ben", "--game", "ocho-rojo") as url:
        device = Device(url[0])
        phone = Phone(device).sit("Ben")
        with device.watch() as tv:
            phone.tap("flip", "7")
            assert tv.state_when(lambda state: state["board"]["stage"]["headline"] == "Sum 7")
        phone.close()
        until(
            lambda: "Ben" in device.get("/nights").text and (tmp_path / "preferences.json").exists()
        )
    with running(tmp_path, "--port", url[1]):
        assert Phone(device).state["me"]["name"] == "Ben"
