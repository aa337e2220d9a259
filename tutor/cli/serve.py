"""`tutor serve`."""

import os
import signal
import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from tutor.cli._progress import terminal_progress

if TYPE_CHECKING:
    from tutor.classroom.installation import Installation


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines connect.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks one.")
@click.option("--matcher", help="The matcher for courses that name none.  [default: semantic]")
@click.option("--no-worker", is_flag=True, help="Leave background jobs to a separate `tutor worker`.")
@click.option("--log-requests", is_flag=True, help="Log a line for each request.")
def command(host: str, port: int, matcher: str | None, no_worker: bool, log_requests: bool) -> None:
    """Serve the tutor to browsers.

    \b
    Example:
      tutor serve --port 8080 --matcher lexical
    """
    # Requests already run side by side, so threads inside NumPy would only compete with them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if matcher:
        os.environ["TUTOR_MATCHER"] = matcher  # The worker inherits it.

    from tutor import settings
    from tutor.classroom.accounts.setup import setup_path
    from tutor.cli._logs import start_logging
    from tutor.cli._supervision import supervised_worker
    from tutor.web.app import create_app
    from tutor.web.serving.listening import address_of, is_loopback, reserve
    from tutor.web.serving.server import create_server

    start_logging(log_requests)
    public_url, _ = settings.public_url(), settings.trusted_proxy()  # Refuses a bad one before any slow work.
    with reserve(host, port) as reserved:
        installation = _prepare()
        setup = setup_path(installation)
        server = create_server(create_app(installation), reserved)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with installation.database, nullcontext() if no_worker else supervised_worker():
            address = address_of(reserved)
            behind = f" (for users: {public_url})" if public_url else ""
            click.echo(f"Latent Tutor is at {address}{behind}", err=True)
            if not is_loopback(reserved) and not public_url:
                click.echo("Other machines reach it by this machine's name, without encryption.", err=True)
            if setup:
                click.echo(f"To make the admin account, open {public_url or address}{setup}", err=True)
            server.run()


def _prepare() -> "Installation":
    from tutor.classroom.courses import load_bundled_course
    from tutor.classroom.installation import open_installation
    from tutor.classroom.warming import warm_up
    from tutor.matchers.registry import matcher_class
    from tutor.settings import default_matcher

    matcher_class(default_matcher())
    installation = open_installation()
    with terminal_progress() as progress:
        progress("Loading the bundled course", 0)
        load_bundled_course(installation)
        warm_up(installation, progress)
    return installation
