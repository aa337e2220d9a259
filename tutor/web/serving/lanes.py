"""Decides which waiting request gets a thread next.

Turns have threads of their own, so pages stay quick while a class waits for the matcher. Each caller has
only a few requests in the queues at once, so one who sends many delays nobody but themselves.
"""

import os
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from flask import Flask, Request
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher
from werkzeug.exceptions import HTTPException

PAGE_THREADS = 8
TURN_THREADS = min((os.cpu_count() or 1) + 1, 8)
AT_ONCE_FOR_ONE_CALLER = 2
TURN_ENDPOINTS = frozenset({"chat.send", "daily.send", "api.put_turn"})


@dataclass
class _Task:
    channel: HTTPChannel
    when_done: Callable[[], None]

    def service(self) -> None:
        try:
            self.channel.service()
        finally:
            self.when_done()

    def cancel(self) -> None:
        self.channel.cancel()


class Lanes:
    """Stands in for Waitress's one first-come, first-served queue."""

    def __init__(self, app: Flask, pages: ThreadedTaskDispatcher) -> None:
        self._app = app
        self._routes = app.url_map.bind("")
        self._pages, self._turns = pages, ThreadedTaskDispatcher()
        self._turns.set_thread_count(TURN_THREADS)
        self._lock = threading.Lock()
        self._admitted: dict[str, int] = {}
        self._held: dict[str, deque[HTTPChannel]] = {}

    def add_task(self, channel: HTTPChannel) -> None:
        caller = self._caller_of(channel)
        if caller is None:
            self._lane_of(channel).add_task(channel)
            return
        with self._lock:
            if self._admitted.get(caller, 0) >= AT_ONCE_FOR_ONE_CALLER:
                self._held.setdefault(caller, deque()).append(channel)
                return
            self._admitted[caller] = self._admitted.get(caller, 0) + 1
        self._admit(caller, channel)

    def shutdown(self) -> None:
        self._turns.shutdown()
        self._pages.shutdown()

    def _admit(self, caller: str, channel: HTTPChannel) -> None:
        self._lane_of(channel).add_task(_Task(channel, lambda: self._admit_next(caller)))

    def _admit_next(self, caller: str) -> None:
        with self._lock:
            if held := self._held.get(caller):
                self._admit(caller, held.popleft())
                return
            self._admitted[caller] -= 1
            if not self._admitted[caller]:
                del self._admitted[caller]
                self._held.pop(caller, None)

    def _lane_of(self, channel: HTTPChannel) -> ThreadedTaskDispatcher:
        request = channel.requests[0]
        if request.error or request.command == "GET":
            return self._pages
        try:
            endpoint, _ = self._routes.match(request.path, request.command)
        except HTTPException:
            return self._pages
        return self._turns if endpoint in TURN_ENDPOINTS else self._pages

    def _caller_of(self, channel: HTTPChannel) -> str | None:
        """A user or an API token. None for strangers, of whom a whole school may share one address."""
        headers = channel.requests[0].headers
        cookies = Request({"HTTP_COOKIE": headers.get("COOKIE", "")}, populate_request=False)
        session = self._app.session_interface.open_session(self._app, cookies)
        if session and "_user_id" in session:
            return str(session["_user_id"])
        authorization: str = headers.get("AUTHORIZATION", "")
        return authorization if authorization.lower().startswith("bearer ") else None
