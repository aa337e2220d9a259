"""Refuses an oversized body from its headers, where Waitress would store it all before the app saw it."""

import copy
from collections.abc import Callable, Mapping

from flask import Flask
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from tutor.web.protection import MAX_FORM_BYTES, body_limit
from tutor.web.serving.polling import PatientChannel


class _Connection:
    """What the requests of one connection share."""

    def __init__(self, limit_for: Callable[[Mapping[str, str]], int]) -> None:
        self.limit_for = limit_for
        self.unwanted_bytes = 0


class _Parser(HTTPRequestParser):  # type: ignore[misc]
    adj: Adjustments
    content_length: int
    expect_continue: bool

    def __init__(self, adj: Adjustments, connection: _Connection) -> None:
        super().__init__(adj)
        self._connection = connection

    def received(self, data: bytes) -> int:
        if dropped := min(self._connection.unwanted_bytes, len(data)):
            self._connection.unwanted_bytes -= dropped
            return dropped
        return int(super().received(data))

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        length = self.content_length
        if length <= MAX_FORM_BYTES:
            return
        if length <= self._connection.limit_for(self.headers):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = length + 1
            return
        # The app now gets the headers alone, and answers 413. A client that is already sending would miss
        # that answer if the connection closed, so the rest is read and dropped.
        self._connection.unwanted_bytes = length
        self.headers["CONNECTION"] = "close" if self.expect_continue else "keep-alive"
        self.body_rcv, self.content_length, self.expect_continue = None, 0, False


def guarded_channel(app: Flask) -> type[HTTPChannel]:
    def limit_for(headers: Mapping[str, str]) -> int:
        credentials = {name: headers[name] for name in ("COOKIE", "AUTHORIZATION") if name in headers}
        try:
            with app.test_request_context(headers=credentials):
                return body_limit()
        except Exception:  # The app meets the same trouble when it takes the request, and reports it.
            return MAX_FORM_BYTES

    class Channel(PatientChannel):
        def __init__(self, *arguments: object, **options: object) -> None:
            connection = _Connection(limit_for)
            self.parser_class = lambda adj: _Parser(adj, connection)
            super().__init__(*arguments, **options)

    return Channel
