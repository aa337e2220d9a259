"""The socket that the server listens on."""

import errno
import os
import socket
from ipaddress import ip_address

from tutor.errors import TutorError


def reserve(host: str, port: int) -> socket.socket:
    """Bind now and listen later, so that a taken port is reported before the slow part of starting."""
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, _, _, address = min(addresses, key=lambda found: found[0] != socket.AF_INET)
        reserved = socket.socket(family, kind)
        if os.name == "posix":  # On Windows this option would take over a port that is in use.
            reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(address)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise TutorError(
                f"Port {port} is in use, perhaps by another Latent Tutor. Stop that program, or choose"
                " another port with --port."
            ) from error
        raise TutorError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    return reserved


def is_loopback(reserved: socket.socket) -> bool:
    return ip_address(reserved.getsockname()[0]).is_loopback


def address_of(reserved: socket.socket) -> str:
    """Return an address that a browser on this machine can open."""
    host, port = reserved.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
