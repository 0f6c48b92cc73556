# shellcheck shell=bash disable=SC2154
# Changing files under $root: only when they differ, with a backup, and all or none.

backups=/var/backups/table-companion
changed=()

# Turns "write X" into "Writing X." In a dry run it says "Would write X." and fails, so that the
# caller leaves the step out.
doing() {
    local verb=${1%% *}
    if $dry_run; then
        say "Would $1."
        return 1
    fi
    verb=${verb%e}ing
    say "${verb^} ${1#* }."
}

has_changed() {
    [[ " ${changed[*]} " == *" $1 "* ]]
}

# Keeps a file as it is now: for good in $backups, and for undo_changes in $work.
remember() {
    if [[ -e $root$1 || -L $root$1 ]]; then
        mkdir -p "$work/before${1%/*}"
        cp -P --preserve=mode "$root$1" "$work/before$1"
    fi
    if [[ -f $root$1 ]]; then
        mkdir -p "$root$backups"
        cp --backup=numbered "$root$1" "$root$backups/${1##*/}"
    fi
    changed+=("$1")
}

# A power cut leaves the old file or the new one, never half of config.txt.
replace() {
    if ! { mkdir -p "${2%/*}" && rm -f "$2.new" && cp -PT "$1" "$2.new" &&
        { [[ -L $2.new ]] || sync "$2.new"; } && mv -T "$2.new" "$2"; }; then
        rm -f "$2.new" 2>/dev/null
        return 1
    fi
}

# put SOURCE PATH [MODE]
put() {
    cmp -s "$1" "$root$2" && return
    if ! doing "write $2"; then
        changed+=("$2")
        return
    fi
    remember "$2"
    # The checkout's own modes depend on the umask of whoever cloned it.
    install -m "${3:-644}" "$1" "$work/draft"
    replace "$work/draft" "$root$2"
}

# link TARGET PATH
link() {
    [[ $(readlink "$root$2") == "$1" ]] && return
    doing "link $2 to $1" || return 0
    remember "$2"
    ln -sfn "$1" "$work/link"
    replace "$work/link" "$root$2"
}

remove() {
    [[ -e $root$1 || -L $root$1 ]] || return 0
    doing "remove $1" || return 0
    remember "$1"
    rm "$root$1"
}

undo_changes() {
    local path status=0
    for path in "${changed[@]}"; do
        if [[ ! -L $root$path ]] && cmp -s "$work/before$path" "$root$path"; then
            continue
        elif [[ -e $work/before$path || -L $work/before$path ]]; then
            replace "$work/before$path" "$root$path" || status=1
        elif [[ -e $root$path || -L $root$path ]]; then
            rm "$root$path" || status=1
        fi
    done
    return $status
}
