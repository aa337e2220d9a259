"""`tutor serve`: run the web server."""

import gc
import os
import signal
import socket
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from tutor import settings
from tutor.cli._progress import terminal_progress
from tutor.cli._supervision import stop_with_supervisor, supervised
from tutor.errors import TutorError

if TYPE_CHECKING:
    from tutor.classroom.installation import Installation


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets other machines connect.",
)
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="The port to listen on. 0 picks a free one.",
)
@click.option("--matcher", help="The matcher for courses that name none.  [default: semantic]")
@click.option(
    "--processes",
    default=1,
    show_default=True,
    type=click.IntRange(1, 64),
    help="The number of web processes.",
)
@click.option("--no-worker", is_flag=True, help="Leave background jobs to a separate `tutor worker`.")
@click.option("--log-requests", is_flag=True, help="Log a line for each request.")
@click.option("--shared-socket", type=int, hidden=True)
def command(
    host: str,
    port: int,
    matcher: str | None,
    processes: int,
    no_worker: bool,
    log_requests: bool,
    shared_socket: int | None,
) -> None:
    """Serve the tutor to browsers.

    \b
    Example:
      tutor serve --port 8080 --matcher lexical
    """
    # Requests already run side by side, so threads inside NumPy would only compete with them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if matcher:
        os.environ["TUTOR_MATCHER"] = matcher  # The other processes inherit it.
    if processes > 1 and os.name != "posix":
        raise TutorError("Processes cannot share a port on this system. Leave out --processes.")
    settings.public_url(), settings.trusted_proxy()  # A bad one is refused before any slow work.
    if shared_socket:
        stop_with_supervisor()

    from tutor.cli._logs import start_logging
    from tutor.web.app import create_app
    from tutor.web.serving.listening import reserve
    from tutor.web.serving.server import Server

    start_logging(log_requests)
    with ExitStack() as stack:
        port_socket = socket.socket(fileno=shared_socket) if shared_socket else reserve(host, port)
        stack.enter_context(port_socket)
        installation = _prepare()
        stack.enter_context(installation.database)
        server = Server(create_app(installation), port_socket)
        signal.signal(signal.SIGTERM, lambda *_: server.stop())
        if not shared_socket:
            if not no_worker:
                stack.enter_context(supervised("worker", "--supervised"))
            options = [f"--shared-socket={port_socket.fileno()}", *["--log-requests"] * log_requests]
            for _ in range(processes - 1):
                stack.enter_context(supervised("serve", *options, pass_fds=[port_socket.fileno()]))
            _announce(installation, port_socket)
        gc.freeze()  # Or each full collection would hold up every request, to search the libraries again.
        server.run()


def _prepare() -> "Installation":
    from tutor.classroom.courses import load_bundled_courses
    from tutor.classroom.installation import open_installation
    from tutor.classroom.warming import warm_up
    from tutor.llm.endpoint import endpoint_from_environment
    from tutor.matchers.registry import matcher_class, refuse_remote

    endpoint_from_environment()
    refuse_remote(settings.default_matcher())
    matcher_class(settings.default_matcher())
    installation = open_installation()
    with terminal_progress() as progress:
        progress("Loading the bundled course", 0)
        load_bundled_courses(installation)
        warm_up(installation, progress)
    return installation


def _announce(installation: "Installation", port_socket: socket.socket) -> None:
    from tutor.accounts.setup import setup_path
    from tutor.web.serving.listening import address_of, is_loopback

    address, public_url = address_of(port_socket), settings.public_url()
    lines = [f"Latent Tutor is at {address}" + (f" (for users: {public_url})" if public_url else "")]
    if not is_loopback(port_socket) and not public_url:
        lines.append("Other machines reach it by this machine's name, without encryption.")
    if setup := setup_path(installation.database):
        lines.append(f"To make the admin account, open {public_url or address}{setup}")
    click.echo("\n".join(lines), err=True)
