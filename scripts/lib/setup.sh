# shellcheck shell=bash
# Gives a checkout what it lacks: system packages, and a virtual environment in .venv.

# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

venv=$checkout/.venv

# Packages go by their Debian names, but count as present however they were installed.
present() {
    case $1 in
    chromium) has chromium || has chromium-browser || has google-chrome ;;
    firefox-esr) has firefox-esr || has firefox ;;
    e2fsprogs) has mkfs.ext4 ;;
    graphviz) has dot ;;
    libasound2-plugins)
        compgen -G '/usr/lib*/alsa-lib/*_pcm_pulse.so' >/dev/null || dpkg_has "$1"
        ;;
    libnm0) dpkg_has "$1" || compgen -G '/usr/lib*/libnm.so.0' >/dev/null ;;
    libportaudio2)
        dpkg_has "$1" || "$venv/bin/python" -Ic \
            'import ctypes.util, sys; sys.exit(not ctypes.util.find_library("portaudio"))'
        ;;
    nodejs) has node ;;
    pulseaudio-utils) has parec ;;
    libelf1 | python3*-*) dpkg_has "$1" ;;
    qemu-system-x86) has qemu-system-x86_64 ;;
    qemu-user-static) has qemu-aarch64-static ;;
    systemd) has systemd-analyze ;;
    systemd-container) has systemd-nspawn ;;
    webkit2gtk-driver) has WebKitWebDriver ;;
    xvfb) has Xvfb ;;
    *) has "$1" ;;
    esac
}

# Fails, having said why, if one of these packages is still lacking.
need_packages() {
    local package lacking=()
    for package; do
        present "$package" || lacking+=("$package")
    done
    [[ ${#lacking[@]} == 0 ]] && return
    if ! has apt-get; then
        say "There is no apt here, so install these yourself (by their Debian names): ${lacking[*]}"
        return 1
    elif ! apt_install "${lacking[@]}"; then
        say "These could not be installed. As root, try: apt install ${lacking[*]}"
        return 1
    fi
}

# What the box itself runs on, and any others that are named.
need_box_packages() {
    if on_a_pi; then
        set -- python3-lgpio python3-evdev "$@"
    fi
    need_packages espeak-ng libportaudio2 "$@"
}

find_python() {
    local python candidates=(python3 python3.{14,13,12,11})
    if on_a_pi; then
        candidates=(/usr/bin/python3) # the one that the system's lgpio is built for
    fi
    for python in "${candidates[@]}"; do
        if "$python" -Ic 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

# Not half made, not copied from another folder, and its Python has not been upgraded away.
venv_is_sound() {
    grep -qsF "$venv/bin/python" "$venv/bin/pip" &&
        "$venv/bin/python" -Ic 'import pip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
        { ! on_a_pi || grep -q 'system-site-packages = true' "$venv/pyvenv.cfg"; }
}

make_venv() {
    local python options=(--clear)
    if ! has python3 && has apt-get; then
        need_packages python3 python3-venv || exit 1
    fi
    python=$(find_python) || die "Python 3.11 or later is needed, and there is none on the PATH."
    if ! "$python" -Ic 'import ensurepip' 2>/dev/null; then # Debian packs it apart
        need_packages "${python##*/}-venv" || exit 1
    fi
    if on_a_pi; then
        options+=(--system-site-packages)
    fi
    say "Making a virtual environment in $venv."
    "$python" -Im venv "${options[@]}" "$venv" >&2 || die "Could not make $venv."
}

need_uv() {
    venv_is_sound || make_venv
    "$venv/bin/pip" install --quiet --disable-pip-version-check uv
}

# need_venv run|dev. A stamp, written last, holds what the packages were installed from.
need_venv() {
    local stamp=$venv/installed-for-$1 project=$checkout wanted
    wanted=$(cat "$checkout/pyproject.toml" "$lock" | cksum)
    venv_is_sound || make_venv
    if [[ -x $venv/bin/companion ]] && grep -qsxF "$wanted" "$stamp"; then
        return
    fi
    [[ $1 == dev ]] && project+='[dev]'
    say "Installing Python packages into $venv."
    rm -f "$stamp"
    # As a constraint, the lock pins what it lists and lets a newer dependency through.
    "$venv/bin/python" -Im pip install --quiet --disable-pip-version-check --prefer-binary \
        --constraint "$lock" --editable "$project" </dev/null >&2 ||
        die "pip failed. Check the network or, if versions conflict, run scripts/lock."
    echo "$wanted" | tee "$stamp" >"$venv/installed-for-run"
}
