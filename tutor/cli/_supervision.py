"""The worker process that `tutor serve` keeps beside it."""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

SECONDS_BEFORE_RESTART = 2
SECONDS_TO_STOP = 5
# -P keeps a folder named `tutor` in the working directory from being imported in this package's place.
_COMMAND = [
    sys.executable,
    "-P",
    "-c",
    "from tutor.cli import main; main()",
    "worker",
    "--until-stdin-closes",
]

log = logging.getLogger(__name__)


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(stopping,))
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(stopping: threading.Event) -> None:
    while not stopping.is_set():
        with subprocess.Popen(_COMMAND, stdin=subprocess.PIPE) as worker:
            while worker.poll() is None and not stopping.wait(1):
                pass
            try:
                worker.communicate(timeout=SECONDS_TO_STOP)  # This closes its stdin, which tells it to stop.
            except subprocess.TimeoutExpired:
                worker.kill()
        if not stopping.wait(SECONDS_BEFORE_RESTART):
            log.warning("The worker ended with status %d. Starting another.", worker.returncode)
