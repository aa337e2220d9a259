"""Each feature at its usual size and at ten times that, through commands, Python, the JSON API and the pages.

    python -m benchmarks.scale DATA [--part scoring] [--part marks] [--cpu]

DATA holds ratings/ and corpora/. Each part runs once at each size, in a fresh process and data folder, with
`lexical` unless a row names another matcher. A command is timed whole, with its own peak memory. Requests go
through Flask's test client; a page is timed at its second visit, when its template has been compiled.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import select

from benchmarks.scale_inputs import SLUG, Material, fill_class, write_csv
from benchmarks.space_speed import in_new_process
from tests.live import TUTOR, Server
from tutor import Conversation, Grader, cli
from tutor.classroom.authoring.identity import fingerprint
from tutor.classroom.authoring.publishing import Standing
from tutor.classroom.courses import store_script
from tutor.classroom.embedding.tokens import issue_token
from tutor.classroom.installation import open_installation
from tutor.classroom.tutoring import MAX_TURN_LENGTH
from tutor.classroom.warming import warm_up
from tutor.jobs.running import claim, execute
from tutor.progress import no_progress
from tutor.script.bundled import bundled_course_path
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import CourseStaff
from tutor.storage.models.marks import StoredMark
from tutor.storage.models.system import Job
from tutor.storage.models.users import User
from tutor.web.app import create_app

# A process inherits its parent's peak of memory, so a small one stands between this one and a command.
_LAUNCH = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(code)
"""


def cpu_seconds():
    ended = os.times()
    return time.process_time() + ended.children_user + ended.children_system


def checked(response):
    body = response.get_data()
    if response.status_code >= 400:
        raise RuntimeError(f"{response.request.path}: {response.status} {body[-2000:]}")


class Bench:
    """One part at one size."""

    def __init__(self, data, folder, times, clock):
        self.material, self.folder, self.times, self.clock = Material(data), folder, times, clock
        self.seconds, self.megabytes = {}, {}

    @contextmanager
    def timing(self, name):
        start = self.clock()
        yield
        self.seconds[name] = self.clock() - start

    def command(self, name, *arguments, stdin=""):
        with self.timing(name):
            launch = [sys.executable, "-S", "-c", _LAUNCH, *TUTOR, *arguments]
            run = subprocess.run(launch, input=stdin, capture_output=True, text=True)
        if run.returncode:
            raise RuntimeError(f"{name}: {run.stderr}")
        self.megabytes[name] = float(run.stdout)

    def request(self, name, send, path, **options):
        with self.timing(name):
            checked(send(path, **options))

    def pages(self, client, paths):
        for name, path in paths.items():
            for _ in range(2):
                self.request(name, client.get, path)

    def script_file(self, questions):
        path = self.folder / "course.yaml"
        path.write_text(dump_script(self.material.script(questions)), encoding="utf-8")
        return path


class Site:
    """An installation with an instructor and their course, warmed as `tutor serve` warms it."""

    def __init__(self, script):
        self.installation = open_installation()
        self.session = self.installation.database.session()
        self.course = store_script(self.session, script, {}).course
        self.teacher = User(role="instructor", name="Instructor A")
        self.session.add(self.teacher)
        self.session.flush()
        self.session.add(CourseStaff(course_id=self.course.id, user_id=self.teacher.id))
        token = issue_token(self.session, self.teacher, "scale")
        self.session.commit()
        warm_up(self.installation, no_progress)
        cli.main.callback()  # What every command sets up.
        gc.freeze()
        self.app = create_app(self.installation)
        self.app.config["WTF_CSRF_ENABLED"] = False
        self.api = self.app.test_client()
        self.api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    def browser(self, user):
        client = self.app.test_client()
        with client.session_transaction() as cookie:
            cookie["_user_id"] = user.session_token
        return client

    def run_jobs(self):
        for job_id in self.session.scalars(select(Job.id).filter_by(status="queued")).all():
            execute(self.installation, claim(self.installation.database, job_id))


def start(bench):
    """Start-up, on the bundled course"""
    course = bundled_course_path()
    answers = write_csv(bench.folder / "a.csv", ["question_id", "answer"], [["why-ram", "RAM is fast."]])
    bench.command("`tutor --help`", "--help")
    for state in ("cold", "warm"):
        for matcher in ("lsa", "lexical", "semantic"):
            os.environ["TUTOR_HOME"] = str(bench.folder / matcher)
            choice = "--matcher", matcher
            bench.command(
                f"`tutor score`, one answer, `{matcher}`, {state}", "score", course, answers, *choice
            )
        chat = "chat", course, "--question", "why-ram"
        os.environ["TUTOR_HOME"] = str(bench.folder / "chat")
        bench.command(f"`tutor chat`, one turn, {state}", *chat, stdin="It holds the runing programs.\n")
        with bench.timing(f"`tutor serve`, start and stop, {state}"):
            server = Server("--no-worker", env={"TUTOR_HOME": str(bench.folder / "serve")})
            server.stop()


def course(bench):
    """36 and 360 questions"""
    path = bench.script_file(36 * bench.times)
    bench.command("`tutor curriculum check`", "curriculum", "check", path)
    bench.command("`tutor curriculum load`", "curriculum", "load", path)
    site = Site(bench.material.script(36 * bench.times))
    with bench.timing("Python: `Conversation`"):
        Conversation("q0", path)
    client, studio = site.browser(site.teacher), f"/studio/courses/{SLUG}"
    bench.pages(site.api, {"JSON: courses": "/api/v1/courses"})
    pages = {"home": "/", "questions": f"/courses/{SLUG}", "outline": studio}
    pages |= {"edit a question": f"{studio}/questions/q0", "export": f"{studio}/export"}
    bench.pages(client, {f"Page: {name}": path for name, path in pages.items()})
    question = site.course.published.script.question("q0")
    form = {"action": "save", "text": f"{question.text} Say why.", "began_with": fingerprint(question)}
    form |= {"expectations.0.id": "idea", "expectations.0.answers.0": question.expectations[0].answers[0]}
    bench.request("Page: save one question", client.post, f"{studio}/questions/q0", data=form)
    bench.pages(client, {"Page: look over the changes": f"{studio}/publish"})
    site.session.expire_all()
    reviewed = {"reviewed": Standing.of(site.session, site.course).fingerprint()}
    bench.request("Page: publish", client.post, f"{studio}/publish", data=reviewed)
    with bench.timing("Background work after publishing"):
        site.run_jobs()
    site.session.expire_all()
    if not site.course.published.script.question("q0").text.endswith("Say why."):
        raise RuntimeError("The edit was not published.")


def scoring(bench):
    """5,000 and 50,000 answers to 100 questions"""
    path, material, each = bench.script_file(100), bench.material, 50 * bench.times
    rows = [(f"q{n}", text, len(text) % 6) for n in range(100) for text in material.answers(n, each)]
    columns = "question_id", "answer", "rater_1"
    answers = write_csv(bench.folder / "answers.csv", columns, rows)
    for matcher in ("lsa", "vectors", "keyword", "keyword-weighted"):
        bench.command(f"`tutor score`, `{matcher}`", "score", path, answers, "--matcher", matcher)
    sample = write_csv(bench.folder / "sample.csv", columns, rows[::10])
    bench.command("`tutor score`, `lexical`, a tenth of them", "score", path, sample)
    report = "--matcher", "lsa,keyword", "--out", bench.folder / "report"
    bench.command("`tutor evaluate`, `lsa` and `keyword`", "evaluate", path, answers, *report)
    question = material.script(1).questions[0]
    grader = Grader(question.text, question.expectations[0].answers, matcher="lsa")
    with bench.timing("Python: `assess_all`, `lsa`"):
        grader.assess_all(text for _, text, _ in rows)
    site, asked = Site(material.script(1, "lsa")), {"course": SLUG, "id": "q0"}
    with bench.timing("JSON: batches of 500, `lsa`, a tenth of them"):
        for first in range(0, len(rows) // 10, 500):
            body = {"question": asked, "answers": [text for _, text, _ in rows[first : first + 500]]}
            checked(site.api.post("/api/v1/assess/batch", json=body))


def turn(bench):
    """A turn of 500 and of 5,000 characters"""
    texts = bench.material.long_turns(MAX_TURN_LENGTH * bench.times // 10)
    path = bench.script_file(1)
    for matcher in ("lsa", "lexical", "semantic"):
        tutor = Conversation("q0", path, matcher).tutor
        Conversation("q0", tutor).say("It is becuase of the gap.")
        text = next(texts)
        with bench.timing(f"Python: `say`, `{matcher}`"):
            Conversation("q0", tutor).say(text)
    site = Site(bench.material.script(1))
    client = site.browser(site.teacher)
    chat = client.post(f"/courses/{SLUG}/start", data={"question": "q0"}).location
    client.post(chat, data={"number": 1, "text": "It is becuase of the bulb."})
    bench.request("Page: send", client.post, chat, data={"number": 2, "text": next(texts)})
    bench.pages(client, {"Page: the dialogue": chat})
    begun = site.api.post("/api/v1/dialogues", json={"course": SLUG, "question": "q0", "learner": "1"})
    address = f"/api/v1/dialogues/{begun.json['id']}/turns/1"
    bench.request("JSON: a turn", site.api.put, address, json={"text": next(texts)})


def marks(bench):
    """200 and 2,000 marks on a question"""
    script = bench.material.script(1)
    question, texts = script.questions[0], bench.material.answers(0, 200 * bench.times + 3)
    given, fresh = [(text, len(text) % 2) for text in texts[:-3]], texts[-3:]
    grader = Grader(question.text, question.expectations[0].answers)
    grader.assess(fresh[0])
    with bench.timing("Python: give them, and assess an answer"):
        for text, value in given[1:]:
            grader.mark(text, value)
        grader.assess(fresh[0])
    with bench.timing("Python: the next answer"):
        grader.assess(fresh[1])
    with bench.timing("Python: one more mark, and an answer"):
        grader.mark(*given[0])
        grader.assess(fresh[2])
    site = Site(script)
    where = {"course_id": site.course.id, "question_id": "q0"}
    site.session.add_all(StoredMark(**where, answer=text, value=value) for text, value in given)
    site.session.commit()
    for name, text in zip(("JSON: the first answer", "JSON: the next answer"), fresh, strict=False):
        body = {"question": {"course": SLUG, "id": "q0"}, "answer": text}
        bench.request(name, site.api.post, "/api/v1/assess", json=body)


def students(bench):
    """500 and 5,000 students, with two dialogues each"""
    site = Site(bench.material.script(36))
    school_class, assignment, student = fill_class(
        site.installation, site.session, site.teacher, site.course, bench.material, 500 * bench.times
    )
    room, work = f"/classes/{school_class.id}", f"/classes/assignments/{assignment.id}"
    pages = {"class": room, "students": f"{room}/students", "gradebook": f"{room}/gradebook"}
    pages |= {"gradebook as XLSX": f"{room}/gradebook.xlsx", "assignment": work, "ideas": f"{work}/ideas"}
    pages |= {"grades as CSV": f"{work}/grades.csv", "review queue": "/review"}
    bench.pages(site.browser(site.teacher), {f"Page: {name}": path for name, path in pages.items()})
    bench.pages(site.browser(student), {"Page: a student's home": "/"})
    grades = f"/api/v1/assignments/{assignment.id}/grades"
    bench.pages(site.api, {"JSON: grades": grades, "JSON: 200 dialogues": "/api/v1/dialogues"})


def corpus(bench):
    """4.6 and 46 million words"""
    texts, space = bench.material.write_corpus(bench.folder / "corpus", bench.times), bench.folder / "space"
    bench.command("`tutor space build`", "space", "build", texts, "--out", space)
    bench.command("`tutor space neighbors`", "space", "neighbors", space, "memory")


PARTS = {part.__name__: part for part in (start, course, scoring, turn, marks, students, corpus)}


def measure(part, data, times, cpu):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            TUTOR_HOME=str(Path(folder, "home")), TUTOR_MATCHER="lexical", TUTOR_DATABASE_URL=""
        )
        bench = Bench(data, Path(folder), times, cpu_seconds if cpu else time.perf_counter)
        PARTS[part](bench)
        return bench.seconds, bench.megabytes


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
    for part in options.part or PARTS:
        sizes = (1,) if part == "start" else (1, 10)
        report(part, [in_new_process(measure, part, options.data, times, options.cpu) for times in sizes])


if __name__ == "__main__":
    main()
