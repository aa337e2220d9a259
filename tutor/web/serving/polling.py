"""Keeps the cost of Waitress's loop to the connections that are in use.

At every pass it asks each connection whether it would read or write, and a class keeps a thousand open
while it thinks. Here the system watches the idle ones, and hands each back when something arrives on it.
"""

import logging
import selectors
import time
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer

_SORTING_SECONDS = 0.25

log = logging.getLogger(__name__)


class PatientChannel(HTTPChannel):  # type: ignore[misc]
    """Keeps Waitress's loop from spinning on a socket while another thread is sending on it."""

    _sending = False

    def writable(self) -> bool:
        return not self._sending and bool(super().writable())

    def _flush_some(self, do_close: bool = True) -> bool:
        """A thread that could not send everything wakes the loop afterwards."""
        self._sending = True
        try:
            return bool(super()._flush_some(do_close))
        finally:
            self._sending = False


def set_idle_connections_aside(server: BaseWSGIServer) -> None:
    """Only Linux's epoll can itself be polled. On macOS, poll() reports a kqueue as invalid."""
    if selectors.DefaultSelector is getattr(selectors, "EpollSelector", None):
        server.asyncore = _Loop()


class _Loop:
    """To the server, its `wasyncore` module. To that module, one socket that stands for all the idle ones."""

    accepting = False

    def __init__(self) -> None:
        self._selector: Any = selectors.DefaultSelector()
        self._idle: set[int] = set()

    def loop(self, timeout: float, map: dict[int, Any], use_poll: bool) -> None:
        sorted_at = time.monotonic()
        with self._selector:
            while map:
                if time.monotonic() - sorted_at > _SORTING_SECONDS:
                    self._sort(map)
                    sorted_at = time.monotonic()
                wasyncore.loop(timeout, use_poll, {**self._busy(map), self._selector.fileno(): self}, count=1)

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return False

    def handle_read_event(self) -> None:
        for key, _ in self._selector.select(0):
            self._wake(key.fd)
            if key.data.readable():
                wasyncore.read(key.data)

    def handle_error(self) -> None:
        """Waitress calls this when a handler fails. Without it, the failure would end the server."""
        log.exception("An idle connection could not be taken up again.")

    def _busy(self, sockets: dict[int, Any]) -> dict[int, Any]:
        found = ((number, sockets.get(number)) for number in sockets.keys() - self._idle)
        return {number: each for number, each in found if each is not None}

    def _sort(self, sockets: dict[int, Any]) -> None:
        """The server ends a connection that has timed out by marking it, so that too makes one busy."""
        for key in list(self._selector.get_map().values()):
            if not (key.data.connected and key.data.readable()):
                self._wake(key.fd)
        for number, channel in self._busy(sockets).items():
            # Once a connection has no request, no other thread gives it anything to send.
            if isinstance(channel, HTTPChannel) and not channel.requests and channel.readable():
                self._selector.register(number, selectors.EVENT_READ, channel)
                self._idle.add(number)

    def _wake(self, number: int) -> None:
        self._selector.unregister(number)
        self._idle.remove(number)
