"""Which Host headers to answer, and which addresses to tell the GM."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::\d+)?")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def is_welcome(header: str, bound: str) -> bool:
    """Turns away DNS rebinding, where a web page reaches this server under a name of its own.

    That takes a name, so a server that is open to the network answers to any bare address.
    """
    match = _HOST.fullmatch(header.lower())
    if match is None:
        return False
    asked = match["ipv6"] or match["name"]
    if is_loopback(asked) or is_loopback(bound):
        return is_loopback(asked)
    machine = socket.gethostname().lower()
    own_names = (bound.lower(), machine, f"{machine.partition('.')[0]}.local")
    return asked in own_names or _address(asked) is not None


def urls(bound: str, port: int) -> list[str]:
    """For a server on all interfaces: this machine's own, then those that a phone can reach."""
    address = _address(bound)
    hosts = [bound]
    if address and address.is_unspecified:
        reachable = (str(one) for one in _interfaces() if one.version == address.version)
        hosts = ["localhost", *reachable]
    return [
        f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/" for host in hosts
    ]


def _interfaces() -> list[IPv4Address | IPv6Address]:
    ips = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    addresses = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in ips)
    return [one for one in addresses if not (one.is_loopback or one.is_link_local)]


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
