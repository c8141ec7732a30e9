"""The port that the site listens on, and how other devices find it."""

import errno
import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.core.management import CommandError

# Adapters of containers, virtual machines and VPNs, which a phone in the same room cannot reach.
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vmnet|vbox|lx|cni|u?tun|tap|wg|tailscale|zt)|virtual", re.I)
_USUAL_HOME = IPv4Network("192.168.0.0/16")


def listen(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's delay only on sockets that name TCP as their protocol.
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or pick another: --port {port % 65535 + 1}"
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def listen_beside(host: str, port: int) -> socket.socket:
    """A port for HTTPS: 8443 beside 8000, and so on, so that it is the same at each start. Failing that, any."""
    if port + 443 <= 65535:
        with suppress(CommandError):
            return listen(host, port + 443)
    return listen(host, 0)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be on the home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                found.append((is_virtual, address not in _USUAL_HOME, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]
