"""`tutor worker`."""

import os
import signal
import sys
import threading

import click

NICENESS = 10


@click.command("worker")
@click.option("--until-stdin-closes", is_flag=True, hidden=True)
def command(until_stdin_closes: bool) -> None:
    """Run background jobs, at low priority.

    `tutor serve` starts one worker itself. Start more on any host that reaches the same database.

    \b
    Example:
      tutor worker
    """
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # Before any thread starts, since each has its own priority.
    if until_stdin_closes:
        threading.Thread(target=_stop_with_stdin, daemon=True).start()

    from tutor.classroom.installation import open_installation
    from tutor.cli._logs import start_logging
    from tutor.jobs.worker import Worker

    start_logging()
    installation = open_installation()
    worker = Worker(installation)
    if not until_stdin_closes:
        click.echo(f"Waiting for jobs in {installation.database}. Press Ctrl+C to stop.", err=True)
    worker.run()


def _stop_with_stdin() -> None:
    """The pipe from the server closes however the server ends, even when it is killed."""
    os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGTERM)
