"""The box's address on the network, and the sockets that it listens on."""

import errno
import re
import socket
from ipaddress import IPv4Address

from companion.core.errors import UserError

LOOPBACK = "127.0.0.1"

# The best first. Going by names leaves out tunnels and the bridges of containers.
_INTERFACES = (r"^u?ap\d", r"^wl|wi-?fi|wireless|802\.11", r"^(en|eth|usb)|\bethernet|\bgbe\b")
_NO_REAL_NETWORK = r"virtual|vpn|\btap\b|tunnel|loopback"
_CAUSES = {
    errno.EADDRINUSE: "is in use, perhaps by another copy of Table Companion",
    errno.EACCES: "is forbidden to this user, as those below 1024 usually are",
}


def own_address() -> str | None:
    """Where phones can reach the box: Wi-Fi, or else a cable, and never a public address.

    It asks the kernel, and sends nothing.
    """
    import ifaddr

    ranked = (
        (rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_local(IPv4Address(ip.ip))
        for rank, kind in enumerate(_INTERFACES)
        # Windows names an adapter by a GUID, and describes it in two other ways.
        if re.search(kind, label := f"{ip.nice_name} {adapter.nice_name}".lower())
        and not re.search(_NO_REAL_NETWORK, label)
    )
    return min(ranked, default=(0, None))[1]


def _is_local(address: IPv4Address) -> bool:
    return not (address.is_global or address.is_link_local)


def listen(address: str, port: int) -> socket.socket:
    """Browsers may connect from now on, and wait until the socket is served."""
    if 0 <= port <= 65535:
        try:
            return socket.create_server((address, port))
        except OSError as error:
            cause = _CAUSES.get(error.errno or 0, f"cannot be opened: {error.strerror}")
    else:
        cause = "is not between 0 and 65535"
    raise UserError(
        f"Port {port} {cause}. Choose another with --port, or do without the pages with --no-web."
    )
