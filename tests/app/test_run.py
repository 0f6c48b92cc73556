import itertools
import json
import socket
from pathlib import Path

import pytest

from companion.core.ports import EFFECT_SECONDS, Effect

NIGHT = ("--fast", "--players", "Ana, Ben,Cy Twombly", "--game", "ocho-rojo")


def test_a_scripted_turn_is_traced_exported_and_refereed(companion):
    assert companion.play("2 0 1 # a comment\nGO wait dome seat2 go hold:go wait:2.5", *NIGHT) == 0
    assert len(companion.traced("ready")) == len(companion.traced("buzz")) == 1
    keys = companion.traced("key")
    assert [key["key"] for key in keys[:4]] == ["2", "0", "1", "go"]
    gaps = [later["t"] - key["t"] for key, later in itertools.pairwise(keys[:4])]
    assert gaps == pytest.approx([0.35] * 3, abs=0.005)
    verdict, one = companion.traced("say")[0], companion.traced("number")[0]
    before_one = 0.06 * len(verdict["text"]) + EFFECT_SECONDS[Effect.CUPS]
    assert one["t"] - verdict["t"] == pytest.approx(before_one, abs=0.005)
    assert "Turn 1/36" in companion.traced("screen")[0]["text"]

    assert companion("export") == 0
    assert companion.out.splitlines() == [line["line"] for line in companion.traced("saved")]
    (companion.folder / "night").write_text(companion.out)
    assert companion("referee", "--json", "night") == 0
    assert json.loads(companion.out)["counts"] == [{"Ana": 3, "Cy Twombly": 3}, {"Ben": 5}]


@pytest.mark.parametrize("build", ["no-solder", "standard", "full"])
def test_each_builds_settings_play_a_round(companion, build):
    config = Path(__file__).parents[2] / "config" / f"{build}.toml"
    keys = "wild 3 go wait dome 1 go wait " + "go wait " * 36 + "wait"
    assert companion.play(keys, *NIGHT, "--config", config) == 0
    assert companion.traced("saved")[-1]["line"] == "end"
    assert len(companion.traced("number")) == 3 + 5 + 15


@pytest.mark.parametrize(
    ("keys", "args", "cause"),
    [
        ("5\ngoo", NIGHT, 'line 2: "goo" is not a key. Did you mean go?'),
        ("wait:soon", NIGHT, "seconds"),
        ("wait:nan", NIGHT, "seconds"),
        ("", ["--players", "Ana,ANA"], "already a player called Ana"),
        ("", ["--players", "Ana,,Ben"], "cannot be empty"),
        ("", ["--players", "Ana,Ben", "--game", "asshole"], "3 to 8 players"),
        ("", ["--game", "asshole"], "--game needs --players"),
        ("", [*NIGHT, "--config", "absent.toml"], "absent.toml"),
        ("", [*NIGHT, "--trace", "absent/trace"], "Cannot write the trace"),
    ],
)
def test_a_mistake_is_named_and_starts_no_night(companion, keys, args, cause):
    assert companion.play(keys, *args) in (1, 2)
    assert cause in companion.err
    assert not (companion.folder / "XDG_DATA_HOME").exists()


def test_a_busy_port_is_named_and_the_stored_night_stays_the_latest(companion):
    companion.play("wild go", *NIGHT)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert companion("run", "--port", port, "--players", "Di,Ed", "--game", "ocho-rojo") == 1
    assert str(port) in companion.err
    companion("export")
    assert "flip wild" in companion.out


def test_the_trace_opens_with_ready_when_a_night_is_offered_too(companion):
    companion.play("wild go", *NIGHT)
    companion.play("go", "--fast")
    assert '"ready"' in (companion.folder / "trace").read_text().splitlines()[0]


def test_export_with_nothing_saved_says_so(companion):
    assert companion("export") == 1
    assert "no night" in companion.err


@pytest.mark.parametrize(("flags", "asked"), [(["--power-off"], "poweroff\n"), ([], "")])
def test_switching_off_shuts_the_computer_down_only_when_asked_to(companion, flags, asked):
    fake, told = companion.folder / "systemctl", companion.folder / "told"
    told.touch()
    fake.write_text(f'#!/bin/sh\necho "$@" > {told}\n')
    fake.chmod(0o755)
    assert companion.play("menu 9 wait go 5 go", *NIGHT, *flags, PATH=str(companion.folder)) == 0
    assert told.read_text() == asked
    assert companion.traced("key")[-1]["key"] == "go"
    assert len(companion.traced("saved")) == 2
