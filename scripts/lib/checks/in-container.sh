# shellcheck shell=bash
# The steps of scripts/check-install, which runs this inside its container and nowhere else.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "$0")/../common.sh"
# shellcheck source=scripts/lib/checks/round.sh
source "$checkout/scripts/lib/checks/round.sh"
[[ $checkout == /srv/checkout && $(systemd-detect-virt) == systemd-nspawn ]] ||
    die "Run scripts/check-install instead."

export SYSTEMD_PAGER=cat
trap 'say "Line $LINENO failed: $BASH_COMMAND"; journalctl -n 30 -u table-companion' ERR
installer=$checkout/scripts/install
settings=/etc/table-companion/settings.toml
hotspot=/etc/NetworkManager/system-connections/table-companion.nmconnection

step() {
    printf '\n== %s\n' "$*"
}

fails() {
    if "$@"; then die "This should have failed: $*"; fi
}

as_builder() {
    runuser -u builder -- env -C /home/builder "$@"
}

every_file() {
    find /boot /etc /opt /usr/local /var/backups -printf '%p %m %u %T@ %s\n' | sort
}

box_is_up() {
    local answer="import urllib.request as r; r.urlopen('http://127.0.0.1:$port/')"
    for _ in {1..60}; do
        python3 -c "$answer" 2>/dev/null && return
        sleep 1
    done
    return 1
}

runs_version() {
    [[ $(as_builder companion --version) == *"$1" ]]
}

set_version() {
    sed -i "s/^__version__ = .*/__version__ = \"$1\"/" "$checkout/companion/__init__.py"
}

stand_in_for() {
    mkdir -p "/tmp/$1/DEBIAN"
    printf '%s\n' "Package: $1" 'Version: 99' 'Architecture: all' 'Maintainer: none' \
        'Description: empty stand-in' >"/tmp/$1/DEBIAN/control"
    dpkg-deb --build "/tmp/$1" "/tmp/$1.deb" >/dev/null && dpkg --install "/tmp/$1.deb" >/dev/null
}

# Presses these keys on the box, and prints the last volume that its screen showed.
volume_after() {
    echo "$1" >/srv/volume.keys
    companion run --fast --no-web --keys /srv/volume.keys --trace /var/cache/table-companion/volume
    grep -oP 'Louder\D+\K\d+' /var/cache/table-companion/volume | tail -n 1
}

step "Dress Debian as Raspberry Pi OS"
mkdir -p /boot/firmware
printf 'dtparam=audio=on\n[cm4]\notg_mode=1\n' | tee /srv/config.txt >/boot/firmware/config.txt
# Only Raspberry Pi's own archive has lgpio, and off a Pi nothing imports it.
stand_in_for python3-lgpio
# The real one would take over the host's network, which the container shares.
stand_in_for network-manager
useradd --create-home builder && chmod 700 /home/builder
echo 'builder ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/builder
# The container shares the host's loopback.
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
printf '\n[web]\nport = %s\n' "$port" | tee -a /srv/{checkout,release}/config/standard.toml >/dev/null

step "A dry run changes nothing"
every_file >/srv/before
as_builder "$installer" --build standard --dry-run
every_file | diff /srv/before -

step "Install, with no compiler"
as_builder sudo "$installer" --build standard --hotspot
has dnsmasq
[[ $(stat -c '%U %a' $hotspot) == 'root 600' ]]
runuser -u table-companion -- grep -q psk= /etc/table-companion/hotspot.nmconnection
fails has cc
systemd-analyze verify --recursive-errors=no table-companion.service
systemctl is-enabled table-companion
box_is_up
[[ $(stat -c %U "/proc/$(systemctl show -P MainPID table-companion)") == table-companion ]]
rm /run/table-companion-needs-reboot # as the reboot would

step "A second run changes nothing"
every_file >/srv/before
"$installer" --build standard
every_file | diff /srv/before -

step "The service comes back after a crash"
box_is_up
kill -KILL "$(systemctl show -P MainPID table-companion)"
box_is_up

step "A round played from the builder's prompt is the service's night"
play_round as_builder companion
[[ -z $(find /var/lib/table-companion /var/cache/table-companion -not -user table-companion) ]]
box_is_up

step "The box starts again when the self-test is interrupted"
companion run --self-test --port 0 --trace /var/cache/table-companion/trace &
until grep -qs ready /var/cache/table-companion/trace; do
    kill -0 $!
    sleep 1
done
fails systemctl is-active table-companion
kill $!
wait $! || true
box_is_up

step "Uninstall"
"$installer" --uninstall
cmp /srv/config.txt /boot/firmware/config.txt
fails systemctl is-active table-companion
[[ ! -e /opt/table-companion && ! -e /usr/local/bin/companion && ! -e $hotspot ]]

step "Installing again finds the night"
"$installer"
expect_round as_builder companion

step "Start afresh with the last release, play a round and change some settings"
"$installer" --uninstall
rm -r /etc/table-companion /var/lib/table-companion
/srv/release/scripts/install --build standard
rm /run/table-companion-needs-reboot
play_round as_builder companion
companion export >/srv/night
echo '# my own note' >>$settings
cp $settings /srv/settings
volume=$(volume_after 'go menu 6 1')
[[ $volume != 8 ]] # which the settings file has

step "An upgrade that passes its trial but dies as a service is taken back"
box_is_up
set_version 99.1
printf '\nimport sys\nif "--power-off" in sys.argv:\n    sys.exit("broken")\n' >>"$checkout/companion/__init__.py"
fails "$installer" --hotspot
fails runs_version 99.1
[[ ! -e $hotspot ]]
box_is_up
companion export | cmp /srv/night -
sed -i '/^import sys$/,$d' "$checkout/companion/__init__.py"

step "An upgrade from the release keeps the night, the settings and the menu's choices"
"$installer"
runs_version 99.1
box_is_up
companion export | cmp /srv/night -
cmp /srv/settings $settings
[[ $(volume_after 'go menu 6') == "$volume" ]]

step "The service's account may switch off, and no more; others may not"
fails systemd-run --quiet --wait --pipe --uid nobody systemctl poweroff
fails systemd-run --quiet --wait --pipe --uid table-companion systemctl reboot
mkdir /etc/systemd/system/table-companion.service.d
echo 'menu 9 wait:2 go wait:20' >/srv/switch-off.keys
cat >/etc/systemd/system/table-companion.service.d/keys.conf <<'END'
[Service]
ExecStart=
ExecStart=/usr/local/bin/companion run --power-off --keys /srv/switch-off.keys --players Ana,Ben --game ocho-rojo
END
systemctl daemon-reload
# TERM comes as the system shuts down, and would kill a touch too.
trap ': >/srv/passed; exit' TERM
systemctl restart table-companion
sleep 60 || true
journalctl -n 30 -u table-companion
die "The menu did not switch the system off."
