"""The box's address on the network, and the sockets that it listens on."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

from companion.base.errors import UserError

LOOPBACK = "127.0.0.1"

# By their names, which leaves out tunnels and the bridges of containers.
_INTERFACES = (("ap", "uap"), ("wl",), ("en", "eth", "usb"))
_CAUSES = {
    errno.EADDRINUSE: "is in use, perhaps by another copy of Table Companion",
    errno.EACCES: "is forbidden to this user, as those below 1024 usually are",
}


def own_address() -> str | None:
    """Where phones can reach the box. It asks the kernel, and sends nothing."""
    import ifaddr

    return best_address(
        (adapter.name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def best_address(found: Iterable[tuple[str, str]]) -> str | None:
    """Of these interfaces and their IPv4 addresses: Wi-Fi, or else a cable. Never a public one."""
    ranked = (
        (rank, address)
        for name, address in found
        for rank, prefixes in enumerate(_INTERFACES)
        if name.startswith(prefixes)
        and not (IPv4Address(address).is_global or IPv4Address(address).is_link_local)
    )
    return min(ranked, default=(0, None))[1]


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
