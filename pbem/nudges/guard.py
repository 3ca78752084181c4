"""Keeping a process from connecting to any but public addresses.

The check is made on the address that a socket is about to connect to. So it holds however that address came about:
by a name that resolves differently each time, an odd spelling, or a server that points to another, as Matrix's do.
"""

import ipaddress
import socket
from typing import Any

_CLOUD_INTERNAL = ipaddress.IPv4Address("168.63.129.16")  # Azure's, in a public range


def is_public(address: str) -> bool:
    """No IPv6 address counts, as the devices of a home network have global ones, and some stand for IPv4 addresses."""
    try:
        found = ipaddress.IPv4Address(address)
    except ValueError:
        return False
    return found.is_global and not found.is_multicast and found != _CLOUD_INTERNAL


class Guard:
    """An audit hook, for `sys.addaudithook`. It cannot be removed, so it is for a process of its own."""

    def __init__(self) -> None:
        self.refused = self.allowed = 0

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            return
        opened, address = arguments
        if address is None:
            return  # to where it is connected already
        if opened.family != socket.AF_INET or not is_public(address[0]):
            self.refused += 1
            raise PermissionError("Not a public address.")
        self.allowed += 1
