"""Running the application as a server: its socket, queues, addresses and log."""

from flask import Flask

from tutor.web.serving import addresses, request_log


def register(app: Flask) -> None:
    addresses.register(app)
    request_log.register(app)
