"""One log line for a request. It names the route and not the path, which may hold a one-time token."""

import logging
import time

from flask import Flask, Response, g, request, request_finished, request_started

log = logging.getLogger("tutor.requests")


def route() -> str:
    return f"{request.method} {request.url_rule or '(no such page)'}"


def _begin(_: Flask) -> None:
    g.began = time.perf_counter()


def _end(_: Flask, response: Response) -> None:
    milliseconds = 1000 * (time.perf_counter() - g.get("began", time.perf_counter()))
    log.info("%s %s %d %.0f ms", request.remote_addr, route(), response.status_code, milliseconds)


def register(app: Flask) -> None:
    request_started.connect(_begin, app)
    request_finished.connect(_end, app)
