"""The four simple matchers at every threshold in one `tutor evaluate`, against one `tutor score` of each.

    python benchmarks/evaluate_speed.py DATA

DATA holds ratings/ and corpora/. Each command is timed whole, as a user runs it: `evaluate` includes its
bootstrap, its figures and its report. The fastest run counts, so all find their space built.
The target is at most 1.5 times the four `score` runs together.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

MATCHERS = ("lsa", "vectors", "keyword-weighted", "keyword")
SETS = (
    ("mohler", "data-structures", "rater_1,rater_2"),
    ("scientsbank", "school-science", "label"),
    ("beetle", "school-science", "label"),
    ("saf", "computer-literacy", "rater_1"),
)
TARGET = 1.5


def seconds(*arguments):
    start = time.perf_counter()
    command = [Path(sysconfig.get_path("scripts")) / "tutor", *arguments]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return time.perf_counter() - start


def measure(data, ratings, corpus, raters, out):
    folder = data / "ratings" / ratings
    inputs = [folder / "questions.csv", folder / "answers.csv", "--corpus", data / "corpora" / corpus]
    scoring = sum(seconds("score", *inputs, "--matcher", name) for name in MATCHERS)
    return scoring, seconds(
        "evaluate", *inputs, "--raters", raters, "--matcher", ",".join(MATCHERS), "--out", out
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the fastest of this many counts")
    options = parser.parse_args()
    print("| Ratings | Four `score` runs | `evaluate` | Ratio |\n|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as out, tempfile.TemporaryDirectory() as cache:
        os.environ["TUTOR_CACHE"] = cache
        for each in SETS:
            runs = [measure(options.data, *each, out) for _ in range(options.runs)]
            scoring, evaluating = map(min, zip(*runs, strict=True))
            ratios.append(evaluating / scoring)
            print(f"| {each[0]} | {scoring:.1f} s | {evaluating:.1f} s | {ratios[-1]:.2f} |", flush=True)
    if max(ratios) > TARGET:
        sys.exit(f"The worst ratio is over the target of {TARGET}.")


if __name__ == "__main__":
    main()
