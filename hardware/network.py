"""The names and addresses by which this machine is known."""

import ipaddress
import re
import socket

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|cni|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|veth|virbr|vmnet|vnic|wg|zt)"
    r"|anyconnect|docker|nordlynx|tailscale|tunnel|vbox|virtual|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
"""What Linux, macOS and Windows call the adapters of VPNs, containers and virtual machines."""
HOME_NETWORKS = [ipaddress.IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
"""The ranges that home routers hand out, the most usual first."""


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, first the one that a phone on the home network most likely reaches.

    Loopback is left out, and so is link-local, which Windows gives to every unplugged adapter.
    """
    doubts = {}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if not each.is_IPv4:
                continue
            address = ipaddress.IPv4Interface((each.ip, each.network_prefix))
            if not (address.ip.is_loopback or address.ip.is_link_local):
                doubts[str(address.ip)] = _doubts(adapter.nice_name, address)
    return sorted(doubts, key=doubts.__getitem__)


def _doubts(adapter: str, address: ipaddress.IPv4Interface) -> list[bool]:
    """The signs that a phone cannot reach this address, the strongest first."""
    return [
        bool(VIRTUAL.search(adapter)),
        address.network.num_addresses <= 4,  # one end of a VPN
        address.ip.packed[-1] == 1,  # at home that is the router, so this machine made the network itself
        *(address.ip not in network for network in HOME_NETWORKS),
    ]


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
