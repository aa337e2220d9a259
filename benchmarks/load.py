"""A class on a real `tutor serve`, over loopback: latency, errors, memory and the rate of saturation.

    python -m benchmarks.load DATA [--matcher lsa] [--postgres postgresql://postgres@127.0.0.1/postgres]

DATA holds ratings/ and corpora/. Students send real answers, none of them twice, as the chat page does.
A lone student goes first. Then each of a class sends a turn every 20 seconds, timed from when it was due.
Then 200 send at one moment, and last the class sends as fast as it is answered. Memory is the peak sum of
the resident sizes of servers and workers, without PostgreSQL's own. The students share the servers' cores.
"""

import argparse
import queue
import random
import resource
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import psutil
from sqlalchemy import make_url

from benchmarks.load_course import SLUG, Answers, install, read_course, scratch_postgres
from tests.live import CONNECTION_LOST, Refused, Server, Student

CLASS_SIZES = {"semantic": 100, "lsa": 1000}
SECONDS_BETWEEN_TURNS = 20
LONE_TURNS = 120
LONE_PAUSE = 0.1
BURST = 200
SENDERS_AT_SATURATION = 8
SATURATION_SECONDS = 15
PHASES = ("class", "burst", "saturation")


class Learner:
    """A student who moves to another question when a dialogue ends or its real answers run out."""

    def __init__(self, port, answers, errors):
        self.student, self.answers, self.errors = Student(port), answers, errors
        self.question = self.text = None

    def prepare(self):
        """Open a dialogue and choose what to say in it."""
        try:
            while not (self.question and not self.student.done and self._choose_text()):
                if not (question := self.answers.question()):
                    sys.exit("The real answers ran out. Run fewer students or seconds.")
                self.student.start(SLUG, question)
                self.question = question
        except (Refused, *CONNECTION_LOST) as error:
            self.errors.append(repr(error))
        return self

    def _choose_text(self):
        self.text = self.answers.take(self.question)
        return self.text

    def send(self, due=None):
        """Seconds from when the turn was due to its reply, or NaN."""
        due = due or time.perf_counter()
        time.sleep(max(0, due - time.perf_counter()))
        try:
            self.student.say(self.text)
        except (Refused, *CONNECTION_LOST) as error:
            self.errors.append(repr(error))
            return np.nan
        return time.perf_counter() - due


def side_by_side(work, items, threads=None):
    with ThreadPoolExecutor(threads or len(items)) as pool:
        return list(pool.map(work, items))


def lone(learners):
    """One turn at a time. Three learners take it in turn, to stay under one user's rate limit."""
    waits = []
    for turn in range(LONE_TURNS):
        waits.append(learners[turn % 3].send(time.perf_counter() + LONE_PAUSE))
        learners[turn % 3].prepare()
    return waits


def steady(learners, seconds):
    began, offsets = time.perf_counter() + 2, random.Random(0)
    firsts = {learner: offsets.uniform(0, SECONDS_BETWEEN_TURNS) for learner in learners}

    def attend(learner):
        waits = []
        for offset in np.arange(firsts[learner], seconds, SECONDS_BETWEEN_TURNS):
            waits.append(learner.send(began + offset))
            learner.prepare()
        return waits

    return [wait for waits in side_by_side(attend, learners) for wait in waits]


def burst(learners):
    moment = time.perf_counter() + 1
    waits = side_by_side(lambda learner: learner.send(moment), learners)
    side_by_side(Learner.prepare, learners, threads=4)
    return waits


def saturation(learners):
    """Turns a second, including the work of opening new dialogues."""
    idle, began = queue.SimpleQueue(), time.perf_counter()
    for learner in learners:
        idle.put(learner)

    def keep_sending(_):
        answered = 0
        while time.perf_counter() - began < SATURATION_SECONDS:
            learner = idle.get()
            answered += not np.isnan(learner.send())
            idle.put(learner.prepare())
        return answered

    return sum(side_by_side(keep_sending, range(SENDERS_AT_SATURATION))) / (time.perf_counter() - began)


class PeakMemory(threading.Thread):
    def __init__(self, servers):
        super().__init__(daemon=True)
        self.processes = [process for server in servers for process in server.processes()]
        self.megabytes, self.ended = 0, threading.Event()
        self.start()

    def run(self):
        while not self.ended.wait(0.5):
            with suppress(psutil.NoSuchProcess):
                resident = sum(process.memory_info().rss for process in self.processes)
                self.megabytes = max(self.megabytes, resident // 10**6)


def measure(servers, answers, students, options):
    errors, row = [], {"Students": students}

    def enter(number):
        return Learner(servers[number % len(servers)].port, answers, errors).prepare()

    learners = side_by_side(enter, range(students), threads=4)
    memory = PeakMemory(servers)
    if "class" in options.phase:
        alone = np.nanpercentile(lone(learners), 95)
        median, together = np.nanpercentile(waits := steady(learners, options.seconds), [50, 95])
        row |= {"Turns": len(waits), "Median": f"{median * 1000:.0f} ms", "p95": f"{together * 1000:.0f} ms"}
        row |= {"p95 alone": f"{alone * 1000:.0f} ms", "Ratio": f"{together / alone:.1f}"}
    if "burst" in options.phase:
        waits = burst(learners[:BURST])
        row["At once"] = f"{np.isfinite(waits).sum()} of {len(waits)} in {np.nanmax(waits):.1f} s"
    if "saturation" in options.phase:
        row["Saturates at"] = f"{saturation(learners):.0f} turns/s"
    memory.ended.set()
    for error in sorted(set(errors))[:5]:
        print(error, file=sys.stderr)
    return row | {"Errors": len(errors), "Memory": f"{memory.megabytes:,} MB"}


def run(matcher, database, script, answers, options):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = f"sqlite:///{folder}/tutor.db"
        if database == "postgres":
            url = stack.enter_context(scratch_postgres(options.postgres))
        install(url, script, options.data)
        servers, processes = [], options.processes if database == "sqlite" else 1
        for number in range(2 if database == "postgres" else 1):
            env = {"TUTOR_HOME": str(folder / str(number)), "TUTOR_DATABASE_URL": url, "TUTOR_PUBLIC_URL": ""}
            servers.append(Server("--matcher", matcher, "--processes", str(processes), env=env))
            stack.callback(servers[-1].stop)
        students = options.students or CLASS_SIZES.get(matcher, BURST)
        label = "PostgreSQL, 2 servers" if database == "postgres" else f"SQLite, --processes {processes}"
        return {
            "Matcher": matcher,
            "Database": label,
            **measure(servers, Answers(answers), students, options),
        }


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--matcher", nargs="+", default=list(CLASS_SIZES))
    parser.add_argument("--postgres", metavar="URL", help="a server on loopback, for a scratch database")
    parser.add_argument("--no-sqlite", action="store_true")
    parser.add_argument("--processes", type=int, choices=range(1, 9), default=1, help="on SQLite")
    parser.add_argument("--phase", nargs="+", choices=PHASES, default=PHASES)
    parser.add_argument("--students", type=int, help="10 to 2,000 (default: 1,000 on lsa, 100 on semantic)")
    parser.add_argument("--seconds", type=int, default=60, help="how long the class lasts, 20 to 600")
    options = parser.parse_args()
    if options.postgres and make_url(options.postgres).host not in ("127.0.0.1", "localhost", "::1"):
        parser.error("--postgres must be on loopback")
    if not (10 <= (options.students or 10) <= 2000 and 20 <= options.seconds <= 600):
        parser.error("--students or --seconds is out of range")
    return options


def main():
    options = read_options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    script, answers = read_course(options.data)
    databases = ["sqlite"] * (not options.no_sqlite) + ["postgres"] * bool(options.postgres)
    for number, (database, matcher) in enumerate((d, m) for d in databases for m in options.matcher):
        row = run(matcher, database, script, answers, options)
        if number == 0:
            print(f"| {' | '.join(row)} |\n|{'---|' * len(row)}")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)


if __name__ == "__main__":
    main()
