"""Decides which waiting request gets a thread next.

Turns have threads of their own, so pages stay quick while a class waits for the matcher. Each caller has
only a few requests in the queues at once, so one who sends many delays nobody but themselves. A request that
waits for a language model gives up both of those places.
"""

import asyncio
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request
from werkzeug.exceptions import HTTPException

from tutor.llm.errors import Unavailable
from tutor.llm.waiting import STAND_ASIDE

PAGE_THREADS = 8
TURN_THREADS = min((os.cpu_count() or 1) + 1, 8)
AT_ONCE_FOR_ONE_CALLER = 2
TURN_ENDPOINTS = frozenset({"chat.send", "daily.send", "api.put_turn"})
MOST_WAITING_IN_A_LANE = 64

Result = TypeVar("Result")


class _Lane:
    """This is a queue of requests with its threads.

    It has spare threads for those that wait for a language model.
    """

    def __init__(self, places: int) -> None:
        self.places = asyncio.Semaphore(places)
        self.threads = ThreadPoolExecutor(places + MOST_WAITING_IN_A_LANE)
        self._room_aside = threading.Semaphore(MOST_WAITING_IN_A_LANE)

    @contextmanager
    def aside(self, loop: asyncio.AbstractEventLoop, held: ExitStack) -> Iterator[None]:
        if not self._room_aside.acquire(blocking=False):
            raise Unavailable("Too many requests are waiting for the language model.")
        try:
            with suppress(RuntimeError):  # The server has stopped, and its loop is closed.
                loop.call_soon_threadsafe(held.close)  # One API token may speak for a whole class.
            yield
        finally:
            self._room_aside.release()


class Lanes:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._routes = app.url_map.bind("")
        self._pages, self._turns = _Lane(PAGE_THREADS), _Lane(TURN_THREADS)
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, environ: WSGIEnvironment, work: Callable[[], Result]) -> Result:
        """Do some work for the request in a thread. While it waits for one, it holds none."""
        loop, lane, caller = asyncio.get_running_loop(), self._lane_of(environ), self._caller_of(environ)
        own = [self._places.setdefault(caller, asyncio.Semaphore(AT_ONCE_FOR_ONE_CALLER))] if caller else []
        held = ExitStack()

        def in_thread() -> Result:
            STAND_ASIDE.set(lambda: lane.aside(loop, held))
            return work()

        with held:
            for places in (*own, lane.places):
                await places.acquire()
                held.callback(places.release)
            return await loop.run_in_executor(lane.threads, in_thread)

    def shutdown(self) -> None:
        """Wait for the work that has begun."""
        self._turns.threads.shutdown(cancel_futures=True)
        self._pages.threads.shutdown(cancel_futures=True)

    def _lane_of(self, environ: WSGIEnvironment) -> _Lane:
        if environ["REQUEST_METHOD"] == "GET":
            return self._pages
        try:
            endpoint, _ = self._routes.match(environ["PATH_INFO"], environ["REQUEST_METHOD"])
        except HTTPException:
            return self._pages
        return self._turns if endpoint in TURN_ENDPOINTS else self._pages

    def _caller_of(self, environ: WSGIEnvironment) -> str | None:
        """Name the user or API token. Strangers get None, since a whole school may share one address."""
        session = self._app.session_interface.open_session(
            self._app, Request(environ, populate_request=False)
        )
        if session and "_user_id" in session:
            return str(session["_user_id"])
        authorization: str = environ.get("HTTP_AUTHORIZATION", "")
        return authorization if authorization.lower().startswith("bearer ") else None
