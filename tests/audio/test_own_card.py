"""An installed box, which has a sound card of its own among others."""

import os
import subprocess
from pathlib import Path

import pytest

from companion.app.doctor.sound import check_sound
from companion.app.doctor.system_info import SystemInfo
from companion.audio.alsa import explain_absence
from companion.core.errors import UserError
from companion.settings.model import SoundSettings
from tests.audio.speaker_process import SpeakerProcess
from tests.rigs.waiting import until

ASOUNDRC = Path(__file__).parents[2] / "hardware/pi/asoundrc"
INSTALLED = ASOUNDRC.read_text().replace("@CARD@", "CompanionUSB")
ANOTHER_CARD = "pcm.sysdefault { type pulse }\n"
# The sink stands in for the card, and its volume for the card's mixer.
PLUGGED_IN = """
pcm.!default { type pulse }
ctl.hw { @args [ CARD ] @args.CARD { type string } type pulse }
"""


def pactl(sink, *words):
    return subprocess.check_output(["pactl", *words], env=sink.env, text=True)


@pytest.mark.sink
@pytest.mark.parametrize("device", ["", "Default"])
def test_it_waits_for_its_own_card_and_then_turns_it_up(sink, tmp_path, device):
    sink.alsa_config.write_text(ANOTHER_CARD + INSTALLED)
    pactl(sink, "set-sink-volume", "table", "46%")
    pactl(sink, "set-sink-mute", "table", "1")
    with SpeakerProcess(sink.env, tmp_path, {"device": device}) as box:
        assert '"CompanionUSB", is missing' in box.wait("report", part="speaker")["problem"]
        assert not box.call("audible")["result"]

        plugged_in = tmp_path / "asound.conf"
        plugged_in.write_text(ANOTHER_CARD + INSTALLED + PLUGGED_IN)
        plugged_in.replace(sink.alsa_config)
        box.wait("report", problem=None)
        assert "100%" in pactl(sink, "get-sink-volume", "table")
        assert "no" in pactl(sink, "get-sink-mute", "table")


@pytest.mark.sink
def test_another_output_is_used_if_the_settings_name_it(sink, tmp_path):
    sink.alsa_config.write_text(ANOTHER_CARD + INSTALLED)
    with SpeakerProcess(sink.env, tmp_path, {"device": "sysdefault"}) as box:
        until(lambda: box.call("audible")["result"])


@pytest.mark.sink
def test_the_doctor_is_not_content_with_another_card(sink, tmp_path, monkeypatch):
    for name, value in sink.env.items():
        monkeypatch.setenv(name, value)
    sink.alsa_config.write_text(ANOTHER_CARD + "pcm.default { type hw card 31 }")
    assert "opens" in check_sound(SoundSettings(), SystemInfo(tmp_path))
    sink.alsa_config.write_text(ANOTHER_CARD + INSTALLED)
    with pytest.raises(UserError, match='"CompanionUSB", is missing'):
        check_sound(SoundSettings(), SystemInfo(tmp_path))


def test_a_missing_permission_is_named(tmp_path, monkeypatch):
    for name in ("proc/asound/card1", "proc/asound/card2", "dev/snd"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "proc/asound/Headphones").symlink_to("card1")
    (tmp_path / "proc/asound/CompanionUSB").symlink_to("card2")
    for node in ("controlC1", "pcmC1D0p", "controlC2", "pcmC2D0p"):
        (tmp_path / "dev/snd" / node).touch()
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != "pcmC2D0p")  # root may all

    explain_absence("Headphones", tmp_path)
    for card in ("CompanionUSB", None):
        with pytest.raises(UserError, match=r"no permission to use .*pcmC2D0p.*audio group"):
            explain_absence(card, tmp_path)
