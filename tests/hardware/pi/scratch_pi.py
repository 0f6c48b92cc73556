"""A scratch root for scripts/install, and a checkout to upgrade from.

pip is a stand-in that copies the program, so nothing needs the network. scripts/check-install
does the same with the real pip, apt and systemd.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[3]
STOCK_CONFIG = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n"

_PYTHON = """#!/bin/sh
[ "$1 $2" = "-Im venv" ] || exec "$REAL_PYTHON" -S "$@"
for venv; do :; done
rm -rf "$venv"; mkdir -p "$venv/bin"
cp "$HOME/pip" "$venv/bin/pip"
"""
_PIP = """#!/bin/sh
[ -e "$HOME/offline" ] && exit 1
release=${0%/bin/pip}
if [ "$1" = wheel ]; then
    touch "$release/program.whl"
else
    echo "$*" >>"$HOME/pip.log"
    cp "$HOME/checkout/companion/program" "$release/bin/companion"
    case $* in *piper*) mkdir -p "$release/lib/python3/site-packages/piper" ;; esac
fi
"""
REAL_PROGRAM = f'exec "{sys.executable}" -m companion "$@"'


class ScratchPi:
    def __init__(self, home):
        self.home = home
        self.root = home / "scratch root"
        self.checkout = home / "checkout"
        self.config = self.root / "boot/firmware/config.txt"
        self.settings = self.root / "etc/table-companion/settings.toml"
        for folder in ("scripts", "config", "hardware/pi"):
            shutil.copytree(PROJECT / folder, self.checkout / folder)
        for name in ("pyproject.toml", "requirements.lock"):
            shutil.copy(PROJECT / name, self.checkout)
        _write_program(home / "bin/python3", _PYTHON)
        _write_program(home / "pip", _PIP)
        self.config.parent.mkdir(parents=True)
        self.config.write_text(STOCK_CONFIG)
        self.pull('echo "version 1: $*"')

    def pull(self, program):
        """A new version arrives, whose `companion` is this shell code."""
        _write_program(self.checkout / "companion/program", f"#!/bin/sh\n{program}\n")

    def install(self, *options, status=0, stdin=subprocess.DEVNULL):
        command = [self.checkout / "scripts/install", "--root", self.root, *options]
        return self._run(command, status, stdin)

    def companion(self, *arguments):
        return self._run([self.root / "usr/local/bin/companion", *arguments], 0).stdout

    def files(self, *, times=False):
        """Each file's contents and each link's target."""
        return {
            str(path.relative_to(self.root)): (
                path.readlink() if path.is_symlink() else path.read_bytes(),
                path.lstat().st_mode,
                times and path.lstat().st_mtime_ns,
            )
            for path in self.root.rglob("*")
            if (path.is_symlink() or path.is_file())
            and "shadow" not in path.name  # only root may read
        }

    def _run(self, command, status, stdin=subprocess.DEVNULL):
        path = f"{self.home / 'bin'}:{os.environ['PATH']}"
        environment = {"HOME": self.home, "PATH": path, "REAL_PYTHON": sys.executable}
        # The real doctor must find no sound card, rather than open this machine's.
        environment["ALSA_CONFIG_PATH"] = os.devnull
        result = subprocess.run(
            command, cwd=self.home, env=environment, stdin=stdin, capture_output=True, text=True
        )
        assert result.returncode == status, result.stderr
        return result


def _write_program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
