# shellcheck shell=bash disable=SC2154
# The box's own Wi-Fi network. NetworkManager finds the profile at the next boot, so nothing here
# can cut the connection over which the installer is being run.

hotspot_profile=/etc/NetworkManager/system-connections/table-companion.nmconnection
# Only root may read a profile, so the box shows the name and the password from this copy.
hotspot_copy=/etc/table-companion/hotspot.nmconnection
wifi_firmware=cyfmac43455-sdio.bin

# As Raspberry Pi OS leaves it until it is told the country.
wifi_is_blocked() {
    local switch
    for switch in "$root"/sys/class/rfkill/*; do
        [[ $(cat "$switch/type" "$switch/soft" 2>/dev/null) == $'wlan\n1' ]] && return
    done
    return 1
}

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
        ! wifi_is_blocked ||
            die "Wi-Fi is blocked, so there would be no hotspot. Use --no-hotspot, or first set" \
                "your country, as in: sudo raspi-config nonint do_wifi_country GB"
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

# The stock firmware of a 3B+, 4 or 5 takes 7 to 10 devices. Its "minimal" one takes 19, and gives
# up roaming and radar channels. Other models load neither. The change counts from the next boot.
choose_wifi_firmware() {
    local in_use roomy choose=(update-alternatives --quiet ${root:+--root "$root"})
    in_use=$(readlink "$root/etc/alternatives/$wifi_firmware") || return 0
    roomy=$("${choose[@]}" --list $wifi_firmware | grep minimal) || return 0
    if [[ $hotspot == true && $in_use != "$roomy" ]]; then
        doing "choose the Wi-Fi firmware that takes 19 phones" || return 0
        choose+=(--set "$wifi_firmware" "$roomy")
    elif [[ $hotspot != true && $in_use == "$roomy" ]] && has_changed $hotspot_profile; then
        doing "restore the stock Wi-Fi firmware" || return 0
        choose+=(--auto "$wifi_firmware")
    else
        return 0
    fi
    "${choose[@]}" || say "The Wi-Fi firmware could not be changed, and stays as it was."
}

describe_hotspot() {
    if ! $hotspot; then
        say "For phones away from your own Wi-Fi, run this again with --hotspot."
    elif ! $dry_run; then
        say "When it starts with no known Wi-Fi in range, the box makes the network \"Companion\"," \
            "with the password $(hotspot_password). MENU and then 8 shows both."
    fi
}
