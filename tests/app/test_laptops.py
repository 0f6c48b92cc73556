"""The box on Windows and on a Mac, as far as Linux can stand in for them."""

import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from companion.audio.playback import RATE
from companion.audio.synthesizer import SpeechError, Synthesizer, voice_spec
from tests.audio.rig import is_hum
from tests.rigs.waiting import until

each_system = pytest.mark.parametrize("system", ["win32", "darwin"])


def pass_for(system):
    """The environment of a child on that system, where there is no apt."""
    folder = Path(__file__).parents[1] / "rigs/other_system"
    return {"OTHER_SYSTEM": system, "PYTHONPATH": str(folder), "PATH": str(folder)}


@each_system
def test_a_turn_is_played_and_stored(companion, system):
    (companion.folder / "keys").write_text("5 go wait")
    options = ("--players", "Ana,Ben", "--game", "ocho-rojo", "--keys", "keys", "--fast")
    assert companion("run", *options, "--port", 0, **pass_for(system)) == 0
    assert companion("export", **pass_for(system)) == 0
    assert companion.out.splitlines()[2:] == ["flip 5 dead", "count"]


@each_system
def test_the_doctor_hears_the_voice_and_names_no_debian_package(companion, system):
    companion("doctor", **pass_for(system))
    assert 'says "ready"' in companion.out
    assert "apt" not in companion.out.split()


def system_says(system, monkeypatch, language, *texts):
    with monkeypatch.context() as briefly:
        briefly.setattr(sys, "platform", system)
        engine = Synthesizer(voice_spec("espeak", 120, Path(), language))
    for name, value in pass_for(system).items():
        monkeypatch.setenv(name, value)
    try:
        return [engine.render(text) for text in texts]
    finally:
        engine.stop()


@each_system
def test_the_system_s_voice_follows_the_language(system, monkeypatch):
    (english,), (german,) = (system_says(system, monkeypatch, c, "Ana.") for c in ("en", "de"))
    assert len(german) == pytest.approx(2 * len(english), rel=0.02)
    with pytest.raises(SpeechError, match="Add a voice for Español"):
        system_says(system, monkeypatch, "es", "Ana.")


@each_system
def test_the_system_s_voice_says_each_text_whole(system, monkeypatch):
    clips = system_says(system, monkeypatch, "en", "Ana.", "Ana drinks, Ben.", "Ben.")
    assert all(map(is_hum, clips))
    short, long, again = (len(clip) / RATE for clip in clips)
    assert again == short > 0.45, "at the rate in the settings"
    assert long == pytest.approx(4 * short, rel=0.02)


def test_only_a_run_that_asks_for_it_opens_the_panel(companion):
    opened, browser = companion.folder / "opened", companion.folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >>"{opened}"\n')
    browser.chmod(0o755)
    (companion.folder / "keys").write_text("wait:1")
    assert companion("run", "--keys", "keys", "--port", 0, BROWSER=str(browser)) == 0
    assert not opened.exists()

    with companion.start("run", "--open", "--port", 0, BROWSER=str(browser)) as box:
        try:
            url = until(lambda: opened.exists() and opened.read_text().strip())
            with urlopen(url) as panel:
                assert b"panel/main.js" in panel.read()
        finally:
            box.terminate()
    assert companion("run", "--open", "--no-web") == 2
    assert "--open" in companion.err
