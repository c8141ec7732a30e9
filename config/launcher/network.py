"""The port that the site listens on, and how other devices find it."""

import errno
import os
import socket

from django.core.management import CommandError

# Set aside for documentation. Connecting a UDP socket only picks a route; nothing is sent.
_ANYWHERE_ELSE = ("192.0.2.1", 9)


def listen(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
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


def lan_address() -> str | None:
    """This computer's address on the home network, if it is on one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ANYWHERE_ELSE)
        except OSError:
            return None
        return str(probe.getsockname()[0])
