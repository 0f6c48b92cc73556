"""`companion voice`, with the hub's real client and a hub of our own on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from tests.audio.rig import put_voice

NAME = "en_GB-hum-low"
PATH = f"/rhasspy/piper-voices/resolve/main/en/en_GB/hum/low/{NAME}.onnx"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = b"{}" if self.path in (PATH, f"{PATH}.json") else b""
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
            "PYTHONPATH": os.environ["PYTHONPATH"],
        }
        yield lambda name, **more: subprocess.run(
            [sys.executable, "-m", "companion", "voice", "add", name, "--data-dir", tmp_path],
            env=env | more,
            capture_output=True,
            text=True,
        )
        hub.shutdown()


def voice(data_dir, *arguments):
    return CliRunner().invoke(main, ["voice", *map(str, arguments), "--data-dir", str(data_dir)])


def kept(data_dir):
    return sorted(path.name for path in (data_dir / "voices").glob("*"))


def test_a_voice_is_fetched_by_name_and_listed(fetch, tmp_path):
    run = fetch("en_gb-hum-LOW")
    assert run.returncode == 0, run.stderr
    assert f"Added {NAME}." in run.stdout
    assert kept(tmp_path) == [f"{NAME}.onnx", f"{NAME}.onnx.json"]
    assert voice(tmp_path, "list").output == f"espeak\n{NAME}\n"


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


def test_voices_are_copied_from_a_stick(piper, tmp_path):
    put_voice(tmp_path / "stick", "alto")
    bass = put_voice(tmp_path / "stick", "bass")
    assert voice(tmp_path, "add", bass).exit_code == 0
    assert voice(tmp_path, "list").output == "espeak\nbass\n"
    assert voice(tmp_path, "add", tmp_path / "stick").exit_code == 0
    assert voice(tmp_path, "list").output == "espeak\nalto\nbass\n"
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


def test_the_extra_is_asked_for_exactly_when_it_is_missing(tmp_path):
    asked = 'pip install -e ".[piper]"' in voice(tmp_path, "add", tmp_path).output
    assert asked == (find_spec("piper") is None)
