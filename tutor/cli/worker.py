"""`tutor worker`: run background jobs."""

import os

import click

from tutor.cli._supervision import stop_with_supervisor

NICENESS = 10


@click.command("worker")
@click.option("--supervised", is_flag=True, hidden=True)
def command(supervised: bool) -> None:
    """Run background jobs, at low priority.

    `tutor serve` starts one worker itself. Start more on any host that reaches the same database.

    \b
    Example:
      tutor worker
    """
    if hasattr(os, "nice"):
        os.nice(NICENESS)  # Before any thread starts, since each has its own priority.
    # Jobs make many small products, for which threads inside NumPy cost more time than they save.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if supervised:
        stop_with_supervisor()

    from tutor.classroom.installation import open_installation
    from tutor.cli._logs import start_logging
    from tutor.jobs.worker import Worker

    start_logging()
    installation = open_installation()
    worker = Worker(installation)
    if not supervised:
        click.echo(f"Waiting for jobs in {installation.database}. Press Ctrl+C to stop.", err=True)
    worker.run()
    os._exit(0)  # Its jobs are handed back, but their threads would run on into Python's shutdown and fail.
