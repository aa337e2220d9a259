"""Running a parser in a process of its own, under limits of time and memory.

A few kilobytes of spreadsheet or PDF can ask a native parser for all of memory, and it answers by aborting.
PDFium is not thread-safe either. A child process keeps both away from the server.
"""

import contextlib
import importlib
import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import astuple
from typing import TypeVar

from tutor.errors import InputError, Problem

MAX_SECONDS = 120
MAX_MEMORY_GB = 1

Result = TypeVar("Result")


def run_isolated(parser: Callable[[str, bytes], Result], name: str, data: bytes) -> Result:
    """Call a module-level parser in a child process. Its result must fit JSON. Its errors are re-raised."""
    command = [sys.executable, "-P", "-m", __name__, parser.__module__, parser.__name__, json.dumps(name)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        cause = f"Reading the file took over the limit of {MAX_SECONDS} seconds. Split it into smaller files."
        raise InputError.at(name, None, cause) from error
    if child.returncode:
        cause = f"The file is damaged, or reading it needs over the limit of {MAX_MEMORY_GB} GB of memory."
        raise InputError.at(name, None, cause) from RuntimeError(child.stderr.decode(errors="replace"))
    reply = json.loads(child.stdout)
    if "problems" in reply:
        raise InputError(Problem(*problem) for problem in reply["problems"])
    result: Result = reply["result"]
    return result


def _serve(module: str, function: str, name: str) -> None:
    parser = getattr(importlib.import_module(module), function)
    with contextlib.suppress(ImportError, ValueError):  # Windows and macOS have no such cap.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_GB << 30, MAX_MEMORY_GB << 30))
    try:
        reply = {"result": parser(json.loads(name), sys.stdin.buffer.read())}
    except InputError as error:
        reply = {"problems": [astuple(problem) for problem in error.problems]}
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
