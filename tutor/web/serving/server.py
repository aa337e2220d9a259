"""Waitress, set up for a school."""

import socket
import sys

import waitress
from flask import Flask
from waitress.server import BaseWSGIServer

from tutor.settings import public_url, trusted_proxy
from tutor.web.protection import MAX_FORM_BYTES
from tutor.web.serving.bodies import guarded_channel
from tutor.web.serving.lanes import PAGE_THREADS, Lanes
from tutor.web.serving.listening import is_loopback
from tutor.web.serving.polling import set_idle_connections_aside

MAX_CONNECTIONS = 4000
MAX_HEADER_BYTES = 64 * 2**10
IDLE_SECONDS = 30
_OPEN_FILES_FOR_A_CONNECTION = 2


def create_server(app: Flask, reserved: socket.socket) -> BaseWSGIServer:
    """A server that is listening. Its `run` serves until SystemExit or KeyboardInterrupt."""
    app.config["LISTENS_ON_LOOPBACK"] = is_loopback(reserved)
    app.config["LOOPBACK_ONLY"] = is_loopback(reserved) and not public_url()
    proxy = trusted_proxy()
    server = waitress.create_server(
        app,
        sockets=[reserved],
        ident="",
        threads=PAGE_THREADS,
        connection_limit=_connection_limit(),
        backlog=MAX_CONNECTIONS,
        asyncore_use_poll=True,  # select() cannot watch more than 1,024 sockets.
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=5,
        recv_bytes=2**16,
        max_request_header_size=MAX_HEADER_BYTES,
        max_request_body_size=MAX_FORM_BYTES + 1,
        **({"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}),
    )
    server.channel_class = guarded_channel(app)
    server.task_dispatcher = Lanes(app, server.task_dispatcher)
    set_idle_connections_aside(server)
    return server


def _connection_limit() -> int:
    if sys.platform == "win32":
        return 500  # It has no poll(), and its select() watches 512 sockets.
    import resource

    wanted = MAX_CONNECTIONS * _OPEN_FILES_FOR_A_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // _OPEN_FILES_FOR_A_CONNECTION
