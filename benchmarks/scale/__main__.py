"""Each feature at its usual size and at ten times that, through commands, Python, the JSON API and the pages.

    python -m benchmarks.scale DATA [--part scoring] [--part marks] [--cpu]

DATA holds ratings/ and corpora/. Each part runs once at each size, in a fresh process and data folder, with
`lexical` unless a row names another matcher. A command is timed whole, with its own peak memory. Requests go
through Flask's test client; a page is timed at its second visit, when its template has been compiled,
unless its row says "at first". Beyond the real answers, two are joined, so at ten times the size many are
longer too.
"""

import argparse
import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.scale.parts import PARTS, measure


def in_new_process(function, *arguments):
    # A fork server, because a process that is started directly inherits its parent's peak of memory.
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


def report(part, runs):
    print(f"| **{PARTS[part].__doc__}** | | | | |")
    for name in runs[0][0]:
        usual, *large = (seconds[name] for seconds, _ in runs)
        growth = f"{large[0]:.3f} | {large[0] / usual:.1f}" if large else " | "
        memory = ", ".join(f"{megabytes[name]:,.0f}" for _, megabytes in runs if name in megabytes)
        print(f"| {name} | {usual:.3f} | {growth} | {memory} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=PARTS, help="only this one; may be repeated")
    parser.add_argument("--cpu", action="store_true", help="count processor time, on a busy machine")
    options = parser.parse_args()
    print("| Work | Seconds, usual | Seconds, ten times | Growth | Peak MB |\n|---|--:|--:|--:|--:|")
    os.environ["OMP_NUM_THREADS"] = "1"  # As `tutor serve` sets it. Commands are started without it.
    failed = []
    for part in options.part or PARTS:
        sizes, began = (1,) if part == "start" else (1, 10), time.perf_counter()
        try:
            report(part, [in_new_process(measure, part, options.data, each, options.cpu) for each in sizes])
        except Exception:
            traceback.print_exc()
            failed.append(part)
        print(f"{part} took {time.perf_counter() - began:.0f} s", file=sys.stderr)
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
