"""The address that a phone's camera reads."""

from companion.live.phone_access import Invitation


def invitation(address: str, code: str) -> Invitation:
    """`address` is an IPv4 address and a port."""
    import segno  # only a box with phones on pays for the import

    # In capitals, a QR code packs 11 bits to two characters. The longest address then takes 25
    # modules, which at two pixels each leave the OLED room for the margin that a camera needs.
    qr = segno.make_qr(f"HTTP://{address}/{code}", version=2)
    return Invitation(address, code, tuple("".join(map(str, row)) for row in qr.matrix))
