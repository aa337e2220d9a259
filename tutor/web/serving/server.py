"""Tornado's HTTP server, set up for a school."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from tornado.http1connection import HTTP1Connection, HTTP1ConnectionParameters, HTTP1ServerConnection
from tornado.httputil import HTTPConnection, HTTPServerConnectionDelegate
from tornado.iostream import IOStream
from tornado.netutil import add_accept_handler

from tutor.settings import public_url
from tutor.web.serving.exchange import IDLE_SECONDS, MAX_HEADER_BYTES, Exchange
from tutor.web.serving.lanes import Lanes
from tutor.web.serving.listening import is_loopback

MAX_CONNECTIONS = 4000
SECONDS_TO_FINISH = 5
_STOP_POLL_SECONDS = 0.1
_OPEN_FILES_FOR_A_CONNECTION = 2
_READ_AHEAD_BYTES = 2**20


class Server(HTTPServerConnectionDelegate):
    """The server listens as soon as it is made. Past its limit, connections wait in the system's queue."""

    def __init__(self, app: Flask, reserved: socket.socket) -> None:
        app.config["LISTENS_ON_LOOPBACK"] = is_loopback(reserved)
        app.config["LOOPBACK_ONLY"] = is_loopback(reserved) and not public_url()
        self._app, self._socket, self._lanes = app, reserved, Lanes(app)
        self._limit = _connection_limit()
        self._connections: set[HTTP1ServerConnection] = set()
        self._stop_accepting: Callable[[], None] | None = None
        self._answering: set[asyncio.Task[None]] = set()
        self._is_stopped = False
        # Tornado hangs up at its own limits, so they lie beyond those that are answered with a message.
        self._parameters = HTTP1ConnectionParameters(
            header_timeout=IDLE_SECONDS, max_header_size=2 * MAX_HEADER_BYTES, max_body_size=sys.maxsize
        )
        reserved.setblocking(False)
        reserved.listen(MAX_CONNECTIONS)

    def run(self) -> None:
        """Serve until `stop` or Ctrl-C, and then give the requests under way a little time to finish."""
        with suppress(KeyboardInterrupt):
            asyncio.run(self._serve())
        self._lanes.shutdown()

    def stop(self) -> None:
        """Any thread or signal handler may call this."""
        self._is_stopped = True

    def start_request(self, server_conn: object, request_conn: HTTPConnection) -> Exchange:
        assert isinstance(request_conn, HTTP1Connection)
        return Exchange(self._app, self._lanes, request_conn, self._answering)

    def on_close(self, server_conn: object) -> None:
        self._connections -= {server_conn}
        self._accept_if_there_is_room()

    async def _serve(self) -> None:
        self._accept_if_there_is_room()
        try:
            # A signal that another thread receives does not wake this one, which alone runs its handler.
            while not self._is_stopped:
                await asyncio.sleep(_STOP_POLL_SECONDS)
        finally:
            self._limit = 0
            self._accept_if_there_is_room()
            if self._answering:
                await asyncio.wait(self._answering, timeout=SECONDS_TO_FINISH)
            await asyncio.gather(*(each.close() for each in self._connections))

    def _accept_if_there_is_room(self) -> None:
        if len(self._connections) < self._limit:
            self._stop_accepting = self._stop_accepting or add_accept_handler(self._socket, self._take)
        elif self._stop_accepting:
            self._stop_accepting()
            self._stop_accepting = None

    def _take(self, accepted: socket.socket, address: Any) -> None:
        host, port = self._socket.getsockname()[:2]
        ends = {"REMOTE_ADDR": address[0] if address else "", "SERVER_NAME": host, "SERVER_PORT": str(port)}
        stream = IOStream(accepted, max_buffer_size=_READ_AHEAD_BYTES)
        connection = HTTP1ServerConnection(stream, self._parameters, ends)
        self._connections.add(connection)
        connection.start_serving(self)
        self._accept_if_there_is_room()


def _connection_limit() -> int:
    if sys.platform == "win32":
        return 500  # Tornado uses select() there, which watches 512 sockets.
    import resource

    wanted = MAX_CONNECTIONS * _OPEN_FILES_FOR_A_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // _OPEN_FILES_FOR_A_CONNECTION
