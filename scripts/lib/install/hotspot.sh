# shellcheck shell=bash disable=SC2154
# The box's own Wi-Fi network. NetworkManager finds the profile at the next boot, so nothing here
# can cut the connection over which the installer is being run.

hotspot_profile=/etc/NetworkManager/system-connections/table-companion.nmconnection
# Only root may read a profile, so the box shows the name and the password from this copy.
hotspot_copy=/etc/table-companion/hotspot.nmconnection

has_network_manager() {
    [[ -n $root ]] || dpkg_has network-manager
}

# Sets $hotspot if no option has: an upgrade keeps what there is, and a first installation asks.
choose_hotspot() {
    local answer=no
    if [[ -z $hotspot ]]; then
        if [[ -f $root$hotspot_copy ]]; then
            answer=yes
        elif [[ ! -f $root$settings && -t 0 ]] && ! $dry_run && has_network_manager; then
            say "Away from a Wi-Fi network that it knows, the box can make its own, for phones."
            read -rp "Set that hotspot up? [Y/n] " answer || answer=no
        fi
        if [[ $answer =~ ^([Yy]|$) ]]; then hotspot=true; else hotspot=false; fi
    fi
    if $hotspot; then
        has_network_manager ||
            die "The hotspot needs NetworkManager, which this system lacks. Use --no-hotspot."
        packages+=(dnsmasq-base) # which gives the phones their addresses
    fi
}

# The one that phones have already, or else ten letters, as many as fit beside the QR code.
hotspot_password() {
    grep -soP '^psk=\K[a-z]{10}$' "$root$hotspot_copy" || "$python" -Ic '
import secrets
print("".join(secrets.choice("abcdefghjkmnpqrstuvwxyz") for _ in range(10)))'
}

set_up_hotspot() {
    local template password
    if ! $hotspot; then
        remove $hotspot_profile
        remove $hotspot_copy
        return
    fi
    template=$(<"$checkout/hardware/pi/hotspot.nmconnection")
    password=$(hotspot_password)
    echo "${template/@PASSWORD@/$password}" >"$work/hotspot"
    put "$work/hotspot" $hotspot_profile 600
    put "$work/hotspot" $hotspot_copy
}

describe_hotspot() {
    if ! $hotspot; then
        say "For phones away from your own Wi-Fi, run this again with --hotspot."
    elif ! $dry_run; then
        say "When it starts with no known Wi-Fi in range, the box makes the network \"Companion\"," \
            "with the password $(hotspot_password). MENU and then 8 shows both."
    fi
}
