"""A progress bar on stderr, drawn only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tutor.progress import Progress, no_progress


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return

    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    with rich.progress.Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, share: bar.update(task, description=stage, completed=share)
