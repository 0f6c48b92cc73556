"""The QR codes that a phone's camera reads: one for the page, and one for the box's hotspot."""

from companion.live.phone_access import Invitation, WifiInvitation
from companion.settings.hotspot import Hotspot


def invitation(address: str, code: str, hotspot: Hotspot | None = None) -> Invitation:
    """`address` is an IPv4 address and a port. The hotspot is offered only if it is up."""
    from segno.helpers import make_wifi_data  # only a box with phones on pays for the import

    wifi = None
    if hotspot and address.startswith(f"{hotspot.address}:"):
        joining = make_wifi_data(hotspot.name, hotspot.password, "WPA")
        wifi = WifiInvitation(hotspot.name, hotspot.password, _modules(joining))
    # Some scanners open only a lower-case scheme. The rest is a part of its own, because digits and
    # capitals pack tighter: the longest address then takes 25 modules, which at two pixels each
    # leave the OLED room for the margin that a camera needs.
    return Invitation(address, code, _modules("http", f"://{address}/{code}"), wifi)


def _modules(*parts: str) -> tuple[str, ...]:
    import segno

    qr = segno.make_qr(parts)  # type: ignore[arg-type]  # its stubs leave out content in parts
    return tuple("".join(map(str, row)) for row in qr.matrix)
