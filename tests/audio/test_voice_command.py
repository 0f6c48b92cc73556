"""`companion voice`, with the hub's real client and a hub of our own on loopback."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from companion.app.commands.main import main
from companion.app.doctor.checks import run_checks
from companion.app.doctor.speech import check_speech
from companion.app.voice_setup import VoiceSetup
from companion.core.errors import UserError
from companion.settings.model import Settings, VoiceSettings
from companion.storage.data_folder import FolderLock
from tests.audio.rig import FAKE_PIPER, put_voice
from tests.rigs.sink import cached_clip
from tests.rigs.sitting import Sitting

NAME = "en_US-ljspeech-medium"
PATH = f"/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/{NAME}.onnx"
BRISK = {"drawl": 0.02}
"""A voice that gets through every phrase in a second or two."""
PIP = """
import os, shutil, sys
print("pip", *sys.argv[1:])
if os.environ.get("OFFLINE"):
    sys.exit(1)
shutil.copy(os.environ["PIPER"], os.path.dirname(__file__))
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "cache" / "table-companion"


@pytest.fixture
def few_phrases(monkeypatch):
    monkeypatch.setattr(VoiceSetup, "phrases", lambda *_: ["Paused."])


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = json.dumps(BRISK).encode() if self.path in (PATH, f"{PATH}.json") else b""
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", len(body))
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha1(self.path.encode()).hexdigest())
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def fetch(piper, tmp_path):
    """In a process of its own, since the client reads its environment only once."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.02,)).start()
        env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HOME": str(tmp_path / "home"),
            "XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"],
            "PYTHONPATH": os.environ["PYTHONPATH"],
        }
        yield lambda *name, **more: subprocess.run(
            [sys.executable, "-m", "companion", "voice", "add", *name, "--data-dir", tmp_path],
            env=env | more,
            capture_output=True,
            text=True,
        )
        hub.shutdown()


def voice(data_dir, *arguments):
    return CliRunner().invoke(main, ["voice", *map(str, arguments), "--data-dir", str(data_dir)])


def kept(data_dir):
    return sorted(path.name for path in (data_dir / "voices").glob("*"))


def voice_of_a_box(data_dir):
    box = Sitting(data_dir)
    box.close()
    return box.speaker.voice


def test_one_command_brings_piper_and_a_voice_renders_it_and_chooses_it(fetch, tmp_path, cache):
    if find_spec("onnxruntime"):
        pytest.skip("the real Piper is installed")
    (site := tmp_path / "site").mkdir()
    (site / "pip.py").write_text(PIP)
    bare = {"PYTHONPATH": str(site), "PIPER": str(FAKE_PIPER / "piper.py")}
    assert "pip" not in fetch("../mistyped", **bare).stdout
    assert "pip could not install Piper" in fetch(OFFLINE="1", **bare).stderr

    run = fetch(**bare)
    assert run.returncode == 0, run.stderr
    assert "piper-tts[alignment]" in run.stdout
    assert "Clips to render: " in run.stdout
    assert kept(tmp_path) == [f"{NAME}.onnx", f"{NAME}.onnx.json"]
    assert voice(tmp_path, "list").output == f"natural\nespeak\n{NAME}\n"
    assert voice_of_a_box(tmp_path) == (NAME, "en")
    speech = next(check for check in run_checks(None, tmp_path) if check.subject == "Speech")
    assert speech.text.startswith(f"{NAME} says")
    for text in ("30.", "140,", "Teal,", "Paused."):
        assert cached_clip(cache, text, voice=NAME, data_dir=tmp_path) is not None, text

    again = fetch("en_us-ljspeech-MEDIUM", HF_HUB_OFFLINE="1", **bare)
    assert again.stdout == f"Added {NAME}.\nThe box now speaks English with {NAME}.\n"


def test_only_what_is_new_is_rendered_later(piper, tmp_path, cache):
    assert "nothing to render" in voice(tmp_path, "render").output
    voice(tmp_path, "add", put_voice(tmp_path / "stick", mute=["Hush!"], **BRISK))
    (tmp_path / "mine.toml").write_text('[say]\npaused = ["Hold it!", "Hush!"]')
    (settings := tmp_path / "settings.toml").write_text('[voice]\npack = "mine.toml"')
    said = voice(tmp_path, "render", "--config", settings).output
    assert "Clips to render: 2." in said
    assert 'cannot say "Hush!"' in said
    assert cached_clip(cache, "Hold it!", voice="hum", data_dir=tmp_path) is not None


def test_the_doctor_misses_an_added_voice_s_clips(piper, tmp_path):
    put_voice(tmp_path / "voices")
    with pytest.raises(UserError, match="Run: companion voice render"):
        check_speech(Settings(voice=VoiceSettings(name="hum")), tmp_path)


def test_a_voice_is_chosen_for_its_own_language_alone(piper, few_phrases, tmp_path):
    put_voice(tmp_path / "stick", "de_DE-hum-low", **BRISK)
    put_voice(tmp_path / "stick", "fi_FI-hum-low")
    said = voice(tmp_path, "add", tmp_path / "stick").output
    assert "now speaks Deutsch with de_DE-hum-low" in said
    assert "no phrases in its language" in said
    assert voice_of_a_box(tmp_path) == ("natural", "en")
    assert voice(tmp_path, "render").output == "de_DE-hum-low is up to date.\n"


def test_a_running_box_keeps_its_choice(piper, few_phrases, tmp_path):
    (running := FolderLock(tmp_path)).take()
    said = voice(tmp_path, "add", put_voice(tmp_path / "stick", **BRISK)).output
    running.release()
    assert "choose the voice in its menu" in said
    assert voice_of_a_box(tmp_path) == ("natural", "en")


def test_a_cache_that_takes_nothing_stops_the_rendering(piper, tmp_path, caplog):
    (tmp_path / "cache").touch()
    result = voice(tmp_path, "add", put_voice(tmp_path / "stick"))
    assert result.exit_code == 1
    assert "Speech cannot be kept" in caplog.text
    assert voice_of_a_box(tmp_path) == ("natural", "en")


@pytest.mark.parametrize(
    ("name", "env", "message"),
    [
        ("en_GB-nobody-low", {}, "has no voice named en_GB-nobody-low"),
        (NAME, {"HF_HUB_OFFLINE": "1"}, "Check the network"),
    ],
)
def test_a_fetch_that_fails_says_why_and_leaves_nothing(fetch, tmp_path, name, env, message):
    run = fetch(name, **env)
    assert run.returncode == 1
    assert message in run.stderr
    assert "Traceback" not in run.stderr
    assert kept(tmp_path) == []


def test_voices_are_copied_from_a_stick(piper, few_phrases, tmp_path):
    put_voice(tmp_path / "stick", "alto", **BRISK)
    bass = put_voice(tmp_path / "stick", "bass", **BRISK)
    assert voice(tmp_path, "add", bass).exit_code == 0
    assert voice(tmp_path, "list").output == "natural\nespeak\nbass\n"
    assert voice(tmp_path, "add", tmp_path / "stick").exit_code == 0
    assert voice(tmp_path, "list").output == "natural\nespeak\nalto\nbass\n"
    assert bass.exists()


def test_a_damaged_voice_does_not_replace_one_that_works(piper, tmp_path):
    good = put_voice(tmp_path / "voices")
    put_voice(tmp_path / "stick").write_text("half a model")
    result = voice(tmp_path, "add", tmp_path / "stick")
    assert result.exit_code == 1
    assert "It was not added" in result.output
    assert good.read_text() == "{}"
    assert kept(tmp_path) == ["hum.onnx", "hum.onnx.json"]


def test_a_mistake_is_named(piper, tmp_path):
    assert "There is no voice in" in voice(tmp_path, "add", tmp_path).output
    assert "neither a folder nor a voice's name" in voice(tmp_path, "add", "../../lj").output
    model = put_voice(tmp_path / "stick")
    assert "cannot be added: Not a directory" in voice(model, "add", model).output
