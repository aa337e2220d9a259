"""Running a native parser in a process of its own.

A few kilobytes of spreadsheet or PDF can ask such a parser for all of memory, and it answers by aborting.
PDFium is not thread-safe either. A child process keeps both away from the server.
"""

import contextlib
import importlib
import json
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from tutor.errors import InputError, TutorError

MAX_SECONDS = 120
MAX_MEMORY_GB = 1

Result = TypeVar("Result")


def run_isolated(parser: Callable[[bytes], Result], name: str, data: bytes) -> Result:
    """Call a module-level function whose result fits JSON. Its `TutorError` is reported against `name`."""
    command = [sys.executable, "-P", "-m", __name__, parser.__module__, parser.__name__]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        cause = f"Reading the file took over the limit of {MAX_SECONDS} seconds. Split it into smaller files."
        raise InputError.at(name, None, cause) from error
    if child.returncode:
        cause = f"The file is damaged, or reading it needs over the limit of {MAX_MEMORY_GB} GB of memory."
        raise InputError.at(name, None, cause) from RuntimeError(child.stderr.decode(errors="replace"))
    reply = json.loads(child.stdout)
    if "refusal" in reply:
        raise InputError.at(name, None, reply["refusal"])
    result: Result = reply["result"]
    return result


def _serve(module: str, function: str) -> None:
    parser = getattr(importlib.import_module(module), function)
    with contextlib.suppress(ImportError, ValueError):  # Windows and macOS have no such cap.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_GB << 30, MAX_MEMORY_GB << 30))
    try:
        reply = {"result": parser(sys.stdin.buffer.read())}
    except TutorError as error:
        reply = {"refusal": str(error)}
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
