"""A fresh clone on a bare machine, where apt, sudo, Python and pip are stand-ins."""

import shutil
import subprocess
from pathlib import Path

PROJECT = Path(__file__).parents[2]
_REAL_TOOLS = "bash sh cat cksum chmod cp dirname env grep mkdir readlink rm tee touch"

_STAND_INS = {
    "id": 'echo "${USER_ID:-0}"',
    "sudo": 'echo sudo >>"$HOME/log"; exec "$@"',
    "dpkg-query": '[ -e "$HOME/packages/$3" ] && echo installed',
    "apt-get": """
        echo "apt talks"
        case "$*" in *update*) exit ;; esac
        [ -e "$HOME/offline" ] && exit 100
        while [ "$1" != --no-remove ]; do shift; done; shift
        echo "apt $*" >>"$HOME/log"
        for package; do
            touch "$HOME/packages/$package"
            case $package in
            pulseaudio-utils) package=parec ;;
            systemd) package=systemd-analyze ;;
            webkit2gtk-driver) package=WebKitWebDriver ;;
            xvfb) package=Xvfb ;;
            esac
            cp "$HOME/program" "$HOME/bin/$package"
        done
    """,
    "python3": """
        case "$*" in
        *version_info*) [ ! -e "$HOME/old-python" ] ;;
        *ensurepip*) [ -e "$HOME/packages/python3-venv" ] ;;
        *portaudio*) false ;;
        "-Im venv"*)
            for venv; do :; done
            echo venv >>"$HOME/log"
            rm -rf "$venv"; mkdir -p "$venv/bin"
            cp "$0" "$venv/bin/python"
            echo "#!$venv/bin/python" >"$venv/bin/pip" ;;
        "-Im pip"*)
            echo "pip talks"
            [ -e "$HOME/offline" ] && exit 1
            echo pip >>"$HOME/log"
            cp "$HOME/program" "${0%/*}/companion"
            grep '^companion = ' "${0%/.venv/*}/pyproject.toml" >"${0%/*}/../entry-point"
            cp "$HOME/program" "${0%/*}/pytest" ;;
        esac
    """,
}


class Laptop:
    def __init__(self, home):
        self.home = home
        self.clone = home / "my clone"
        shutil.copytree(PROJECT / "scripts", self.clone / "scripts")
        (self.clone / "tests/core").mkdir(parents=True)
        for name in ("pyproject.toml", "requirements.lock"):
            shutil.copy(PROJECT / name, self.clone)
        for folder in ("bin", "packages"):
            (home / folder).mkdir()
        for tool in _REAL_TOOLS.split():
            (home / "bin" / tool).symlink_to(shutil.which(tool))
        for name, body in _STAND_INS.items():
            _write_program(home / "bin" / name, body)
        _write_program(
            home / "program", 'printf "%s\\n" "${0##*/}" "$PWD" "$@"; exit "${STATUS:-0}"'
        )

    def run(self, script, *arguments, **environment):
        """Afterwards `did` lists what was installed."""
        log = self.home / "log"
        log.write_text("")
        result = subprocess.run(
            [self.clone / "scripts" / script, *arguments],
            cwd=self.home,
            env={"HOME": self.home, "PATH": self.home / "bin"}
            | {"BOARD_MODEL_FILE": self.home / "model"}
            | environment,
            capture_output=True,
            text=True,
        )
        self.did = log.read_text().splitlines()
        return result


def _write_program(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
