"""One request and its response, between Tornado and the app.

Tornado's own WSGI container has one queue, and holds a whole body in memory before anyone has seen who
sends it. Here a body's size is judged from the headers, and no thread ever waits for a slow client.
"""

import asyncio
import logging
import re
import sys
import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from io import SEEK_END, BytesIO
from typing import IO
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from tornado.http1connection import HTTP1Connection
from tornado.httputil import HTTPHeaders, HTTPMessageDelegate, RequestStartLine, ResponseStartLine
from tornado.iostream import StreamClosedError
from werkzeug.datastructures import Headers
from werkzeug.http import http_date
from werkzeug.test import run_wsgi_app

from tutor.web.protection import MAX_FORM_BYTES, body_limit
from tutor.web.serving.lanes import Lanes

MAX_HEADER_BYTES = 64 * 2**10
IDLE_SECONDS = 30
_BODY_IN_MEMORY = 512 * 2**10
_SENT_AT_ONCE = 64 * 2**10
_LARGE_HEADERS = "The request's headers are over the limit of 64 KB. Clear this site's cookies.\n"

log = logging.getLogger(__name__)


class Exchange(HTTPMessageDelegate):
    def __init__(
        self, app: Flask, lanes: Lanes, connection: HTTP1Connection, answering: set[asyncio.Task[None]]
    ) -> None:
        """Once the request has wholly arrived, the task that answers it is in `answering` until it ends."""
        self._app, self._lanes, self._connection, self._answering = app, lanes, connection, answering
        self._application: WSGIApplication = app
        self._body = tempfile.SpooledTemporaryFile(_BODY_IN_MEMORY)  # noqa: SIM115
        self._limit = MAX_FORM_BYTES
        self._is_answered = self._is_closed = False
        self._stalled: asyncio.TimerHandle | None = None

    async def headers_received(
        self, start_line: RequestStartLine | ResponseStartLine, headers: HTTPHeaders
    ) -> None:
        assert isinstance(start_line, RequestStartLine)
        self._environ = _environ_of(start_line, headers) | self._connection.context  # type: ignore[operator]
        if sum(map(len, start_line)) + len(str(headers)) > MAX_HEADER_BYTES:
            self._application = Response(_LARGE_HEADERS, 431, mimetype="text/plain")
        stated = headers.get("Content-Length", "")
        length = int(stated[:20]) if stated.isdecimal() else 0
        if length > MAX_FORM_BYTES or "Transfer-Encoding" in headers:
            self._limit = await self._lanes.run(self._environ, self._body_limit)
        if length > self._limit:
            await self._respond(length)
            if "Expect" in headers:
                self._connection.finish()
        self._await_client()

    async def data_received(self, chunk: bytes) -> None:
        """A client that is still sending would miss its 413 if the connection closed, so the rest is read."""
        if not self._is_answered:
            self._body.write(chunk)
            if self._body.tell() > self._limit:
                await self._respond(self._body.tell())
        self._await_client()

    def finish(self) -> None:
        self._stop_awaiting()
        task = asyncio.create_task(self._finish())
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def on_connection_close(self) -> None:
        self._stop_awaiting()
        self._body.close()

    async def _finish(self) -> None:
        self._connection.set_close_callback(self._abandon)
        try:
            if not self._is_answered:
                await self._respond(self._body.tell())
            self._connection.finish()
        except Exception:
            log.exception("A request could not be answered.")
            self._connection.close()
        finally:
            self.on_connection_close()

    def _abandon(self) -> None:
        self._is_closed = True

    def _body_limit(self) -> int:
        credentials = {key: self._environ.get(key, "") for key in ("HTTP_COOKIE", "HTTP_AUTHORIZATION")}
        try:
            with self._app.test_request_context(environ_overrides=credentials):
                return body_limit()
        except Exception:  # The app meets the same trouble when it takes the request, and reports it.
            return MAX_FORM_BYTES

    async def _respond(self, length: int) -> None:
        """Over the limit, the app gets the length alone, and answers 413."""
        self._is_answered = True
        self._stop_awaiting()
        self._body.seek(0)
        body = self._body if length <= self._limit else BytesIO()
        environ = self._environ | {"CONTENT_LENGTH": str(length), "wsgi.input": body}
        if response := await self._lanes.run(environ, partial(self._run_app, environ)):
            reply, status, fields = response
            try:
                with reply:
                    await self._send(reply, status, fields)
            except (StreamClosedError, TimeoutError):
                self._connection.close()

    def _run_app(self, environ: WSGIEnvironment) -> tuple[IO[bytes], str, Headers] | None:
        if self._is_closed:
            return None
        chunks, status, fields = run_wsgi_app(self._application, environ, buffered=True)
        return _kept_for_sending(b"".join(chunks)), status, fields

    async def _send(self, body: IO[bytes], status: str, fields: Headers) -> None:
        headers = HTTPHeaders({"Date": http_date()})
        for name, value in fields:
            headers.add(name, value)
        if length := body.seek(0, SEEK_END):
            headers["Content-Length"] = str(length)
        body.seek(0)
        code, _, reason = status.partition(" ")
        start_line = ResponseStartLine("HTTP/1.1", int(code), reason)
        for start in range(0, length or 1, _SENT_AT_ONCE):
            piece = body.read(_SENT_AT_ONCE)
            write = (
                self._connection.write
                if start
                else partial(self._connection.write_headers, start_line, headers)
            )
            async with asyncio.timeout(IDLE_SECONDS):
                await write(piece)

    def _await_client(self) -> None:
        """Tornado times the wait for a request's headers. This times a body that stalls."""
        self._stop_awaiting()
        self._stalled = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._connection.close)

    def _stop_awaiting(self) -> None:
        if self._stalled:
            self._stalled.cancel()


def _kept_for_sending(body: bytes) -> IO[bytes]:
    """A large body waits on disk, since thousands of slow clients may each be reading one."""
    if len(body) > _BODY_IN_MEMORY:
        with suppress(OSError), ExitStack() as on_failure:  # With a full disk, it is sent from memory.
            file = on_failure.enter_context(tempfile.TemporaryFile())
            file.write(body)
            file.flush()
            on_failure.pop_all()
            return file
    return BytesIO(body)


def _environ_of(start_line: RequestStartLine, headers: HTTPHeaders) -> WSGIEnvironment:
    path, _, query = start_line.path.partition("?")
    # With an underscore, one header could pose as another that a proxy has set.
    fields = {
        f"HTTP_{name.upper().replace('-', '_')}": value
        for name, value in headers.items()
        if "_" not in name and name not in ("Content-Type", "Content-Length", "Transfer-Encoding")
    }
    return fields | {
        "REQUEST_METHOD": start_line.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(re.sub(r"^https?://[^/]*", "", path), "latin-1"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": headers.get("Content-Type", ""),
        "SERVER_PROTOCOL": start_line.version,
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
