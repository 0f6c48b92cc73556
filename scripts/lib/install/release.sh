# shellcheck shell=bash disable=SC2154
# A release is one version of the program in a virtual environment of its own. It is built and
# tried beside the one in use, which it replaces by the change of one link.

releases=/opt/table-companion

# A name that changes with anything that goes into the release.
release_name() {
    {
        "$python" -Ic 'import sys; print(sys.version_info[:2])'
        cd "$checkout" &&
            find companion pyproject.toml requirements.lock -type f -not -path '*/__pycache__/*' \
                -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
    } | sha256sum | cut -c 1-12
}

# /tmp is in memory on Trixie, and a Zero 2 W has little.
release_pip() {
    TMPDIR=/var/tmp "$1/bin/pip" "${@:2}" --quiet --no-cache-dir --disable-pip-version-check \
        </dev/null >&2
}

has_a_voice() {
    compgen -G "$root$data/voices/*.onnx" >/dev/null
}

build_release() {
    local folder=$root$releases/$1 wheel extras=''
    [[ -e $folder/complete ]] && return
    doing "build this version in $releases/$1" || return 0
    if has_a_voice; then
        extras='[piper]'
    fi
    # lgpio and evdev come from the system. All else is the release's own, so apt cannot change it.
    "$python" -Im venv --clear --system-site-packages "$folder" >&2
    install -m 644 "$lock" "$folder"
    release_pip "$folder" wheel --no-deps --wheel-dir "$folder" "$checkout" ||
        die "pip could not build the program. Is the network up?"
    wheel=("$folder"/*.whl)
    release_pip "$folder" install --ignore-installed --only-binary :all: --constraint "$lock" \
        "${wheel[0]}$extras" || die "pip could not install the program. Is the network up?"
    sync -f "$folder"
    touch "$folder/complete"
}

# try_release NAME SETTINGS
try_release() {
    doing "play a trial turn on simulated wires" || return 0
    echo '2 3 5 go wait' >"$work/keys"
    XDG_CACHE_HOME=$work "$root$releases/$1/bin/companion" run --simulate --fast --no-web \
        --config "$2" --data-dir "$work/data" --keys "$work/keys" \
        --players Ana,Ben,Cy --game ocho-rojo </dev/null >/dev/null ||
        die "This version cannot play a turn with the settings in $2."
}

remove_unused_releases() {
    local folder
    for folder in "$root$releases"/*/; do
        if [[ -d $folder && ! $folder -ef $root$releases/current ]]; then
            rm -rf "${folder%/}"
        fi
    done
}
