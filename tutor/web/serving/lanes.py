"""Decides which waiting request gets a thread next.

Turns have threads of their own, so pages stay quick while a class waits for the matcher. Each caller has
only a few requests in the queues at once, so one who sends many delays nobody but themselves. A request that
waits for a language model gives up both of those places.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flask import Flask, Request
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher
from werkzeug.exceptions import HTTPException

from tutor.llm.errors import Unavailable
from tutor.llm.waiting import STAND_ASIDE

PAGE_THREADS = 8
TURN_THREADS = min((os.cpu_count() or 1) + 1, 8)
AT_ONCE_FOR_ONE_CALLER = 2
TURN_ENDPOINTS = frozenset({"chat.send", "daily.send", "api.put_turn"})
MOST_WAITING_IN_A_LANE = 64


class _Lane:
    """It has a further thread for each that is standing aside."""

    def __init__(self, dispatcher: ThreadedTaskDispatcher, threads: int) -> None:
        self.dispatcher, self._threads, self._aside = dispatcher, threads, 0
        self._lock = threading.Lock()
        dispatcher.set_thread_count(threads)

    @contextmanager
    def one_thread_more(self) -> Iterator[None]:
        self._resize(1)
        try:
            yield
        finally:
            self._resize(-1)

    def _resize(self, change: int) -> None:
        with self._lock:
            if self._aside + change > MOST_WAITING_IN_A_LANE:
                raise Unavailable("Too many requests are waiting for the language model.")
            self._aside += change
            self.dispatcher.set_thread_count(self._threads + self._aside)


@dataclass
class _Task:
    channel: HTTPChannel
    lane: _Lane
    free_place: Callable[[], None] | None = None

    def service(self) -> None:
        STAND_ASIDE.set(self._stand_aside)
        try:
            self.channel.service()
        finally:
            self._leave_place()

    @contextmanager
    def _stand_aside(self) -> Iterator[None]:
        with self.lane.one_thread_more():
            self._leave_place()  # One API token may speak for a whole class.
            yield

    def _leave_place(self) -> None:
        free_place, self.free_place = self.free_place, None
        if free_place:
            free_place()

    def cancel(self) -> None:
        self.channel.cancel()


class Lanes:
    """Stands in for Waitress's one first-come, first-served queue."""

    def __init__(self, app: Flask, pages: ThreadedTaskDispatcher) -> None:
        self._app = app
        self._routes = app.url_map.bind("")
        self._pages, self._turns = _Lane(pages, PAGE_THREADS), _Lane(ThreadedTaskDispatcher(), TURN_THREADS)
        self._lock = threading.Lock()
        self._admitted: dict[str, int] = {}
        self._held: dict[str, deque[HTTPChannel]] = {}

    def add_task(self, channel: HTTPChannel) -> None:
        caller = self._caller_of(channel)
        if caller is None:
            self._queue(channel)
            return
        with self._lock:
            if self._admitted.get(caller, 0) >= AT_ONCE_FOR_ONE_CALLER:
                self._held.setdefault(caller, deque()).append(channel)
                return
            self._admitted[caller] = self._admitted.get(caller, 0) + 1
        self._admit(caller, channel)

    def shutdown(self) -> None:
        self._turns.dispatcher.shutdown()
        self._pages.dispatcher.shutdown()

    def _admit(self, caller: str, channel: HTTPChannel) -> None:
        self._queue(channel, lambda: self._admit_next(caller))

    def _queue(self, channel: HTTPChannel, free_place: Callable[[], None] | None = None) -> None:
        lane = self._lane_of(channel)
        lane.dispatcher.add_task(_Task(channel, lane, free_place))

    def _admit_next(self, caller: str) -> None:
        with self._lock:
            if held := self._held.get(caller):
                self._admit(caller, held.popleft())
                return
            self._admitted[caller] -= 1
            if not self._admitted[caller]:
                del self._admitted[caller]
                self._held.pop(caller, None)

    def _lane_of(self, channel: HTTPChannel) -> _Lane:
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
