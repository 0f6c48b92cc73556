# shellcheck shell=bash
# The tools that render and listen to voices. Their models are far too large for the project's venv.
# shellcheck source=scripts/lib/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

run_voice_tool() {
    local own_venv=${XDG_CACHE_HOME:-$HOME/.cache}/table-companion/voice-tools python wanted
    cd "$checkout" || exit
    need_packages espeak-ng
    wanted=$(cat pyproject.toml scripts/lib/voices.sh | cksum)
    if ! grep -qsxF "$wanted" "$own_venv/installed"; then
        say "Installing the recogniser and the speech models in $own_venv."
        python=$(find_python) || die "Python 3.11 or later is needed, and there is none on the PATH."
        "$python" -m venv "$own_venv"
        "$own_venv/bin/pip" install --quiet --editable '.[piper]' \
            faster-whisper onnx py-nanotts torch==2.13.0 transformers
        echo "$wanted" >"$own_venv/installed"
    fi
    OPENBLAS_NUM_THREADS=1 exec "$own_venv/bin/python" -m "$1" --data-dir "$own_venv/data" "${@:2}"
}
