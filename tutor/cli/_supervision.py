"""The processes that `tutor serve` keeps beside it, and that end when it does."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

SECONDS_BEFORE_RESTART = 2
SECONDS_TO_STOP = 10
# -P keeps a folder named `tutor` in the working directory from being imported in this package's place.
_TUTOR = [sys.executable, "-P", "-c", "from tutor.cli import main; main()"]

log = logging.getLogger(__name__)


@contextmanager
def supervised(*arguments: str, pass_fds: Sequence[int] = ()) -> Iterator[None]:
    """Keep a `tutor` command running. It must call `stop_with_supervisor`."""
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(arguments, pass_fds, stopping))
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def stop_with_supervisor() -> None:
    """End this process when its supervisor ends, even if that is killed.

    Stdin is a pipe from the supervisor, and it closes however the supervisor ends.
    """
    # On Windows, loading a library such as NumPy inspects stdin, and hangs while a thread is reading that.
    pipe, nothing = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)

    def wait() -> None:
        os.read(pipe, 1)
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()


def _supervise(arguments: Sequence[str], pass_fds: Sequence[int], stopping: threading.Event) -> None:
    while not stopping.is_set():
        with subprocess.Popen([*_TUTOR, *arguments], stdin=subprocess.PIPE, pass_fds=pass_fds) as child:
            while child.poll() is None and not stopping.wait(0.5):
                pass
            try:
                child.communicate(timeout=SECONDS_TO_STOP)  # This closes its stdin.
            except subprocess.TimeoutExpired:
                child.kill()
        if not stopping.wait(SECONDS_BEFORE_RESTART):
            log.warning("`tutor %s` ended with status %d. Starting another.", arguments[0], child.returncode)
