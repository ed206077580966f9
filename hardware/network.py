"""The names and addresses by which this machine is known."""

import contextlib
import fcntl
import ipaddress
import socket
import struct

SIOCGIFADDR = 0x8915
EVERYWHERE = ("0.0.0.0", "::")


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, less loopback. It asks Linux, and sends nothing."""
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            with contextlib.suppress(OSError):
                reply = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", interface.encode()))
                found.append(socket.inet_ntoa(reply[20:24]))
    return [address for address in found if not is_loopback(address)]


def local_name() -> str:
    return socket.gethostname().lower().partition(".")[0] + ".local"


def own_names() -> set[str]:
    return {"localhost", socket.gethostname().lower(), local_name(), local_name().removesuffix(".local")}


def as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = as_address(host)
    return address.is_loopback if address else host == "localhost"


def urls(host: str, port: int) -> list[str]:
    """Where a table that listens on `host` is found, the surest first: not every device knows `.local`."""
    hosts = [*own_addresses(), local_name()] if host in EVERYWHERE else [host]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]
