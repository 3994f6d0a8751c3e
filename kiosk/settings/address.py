"""Where the pages are served, and how a phone reaches them."""

import re
import socket
from dataclasses import dataclass
from ipaddress import ip_address

from kiosk.faults import FaultError, explained

_EVERYWHERE = "0.0.0.0"
_HOTSPOT = "10.42.0.1"  # the installer's


@dataclass(frozen=True)
class Address:
    """A host and a port on which the pages can be served."""

    host: str
    port: int

    def listen(self) -> socket.socket:
        with explained(f"Pages cannot be served at {self.host}:{self.port}"):
            listener = socket.create_server((self.host, self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener

    @property
    def url(self) -> str:
        return f"http://{_on_the_network() if self.host == _EVERYWHERE else self.host}:{self.port}"


def _on_the_network() -> str:
    import ifaddr

    found = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return min(
        found,
        key=lambda ip: (ip != _HOTSPOT, ip_address(ip).is_loopback, ip_address(ip).is_link_local),
        default="localhost",
    )


def parse_address(text: str) -> Address:
    found = re.fullmatch(r"\s*([a-z0-9.-]{1,60})?\s*:\s*([0-9]{1,5})\s*", text.lower())
    if not found or int(found[2]) > 65535 or re.search(r"^\.|\.\.", found[1] or ""):
        raise FaultError(f"'{text[:40]}' is not an address: write HOST:PORT, as in 0.0.0.0:8080")
    return Address(found[1] or _EVERYWHERE, int(found[2]))
