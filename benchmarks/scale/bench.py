"""Timing commands and requests, on an installation made for the purpose."""

import gc
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count

from bs4 import BeautifulSoup
from sqlalchemy import select
from werkzeug.datastructures import MultiDict

from benchmarks.scale.inputs import SLUG, Material
from tests.live import TUTOR
from tutor import cli
from tutor.accounts.api_tokens import issue_token
from tutor.classroom.courses import store_script
from tutor.classroom.installation import open_installation
from tutor.classroom.warming import warm_up
from tutor.jobs.running import claim, execute
from tutor.progress import no_progress
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import CourseStaff
from tutor.storage.models.system import Job
from tutor.storage.models.users import User
from tutor.web.app import create_app

ANSWERS_IN_A_BATCH = 500
STUDIO = f"/studio/courses/{SLUG}"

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
    return response


def expect(condition, what):
    """Stops a part whose work was not really done, since its time would mean nothing."""
    if not condition:
        raise RuntimeError(f"Expected that {what}.")


def offered_form(response, selector):
    """The address and fields that a page's form would send as it stands."""
    form = BeautifulSoup(checked(response).text, "lxml").select_one(selector)
    chosen = form.select("input[type=hidden], input[checked], option[selected]")
    fields = MultiDict(((each.find_parent("select") or each)["name"], each["value"]) for each in chosen)
    return form.get("action", response.request.path), fields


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
            env = {key: value for key, value in os.environ.items() if key != "OMP_NUM_THREADS"}
            run = subprocess.run(launch, input=stdin, capture_output=True, text=True, env=env)
        if run.returncode:
            raise RuntimeError(f"{name}: {run.stderr[-2000:]}")
        self.megabytes[name] = float(run.stdout)

    def request(self, name, send, path, **options):
        with self.timing(name):
            return checked(send(path, **options))

    def pages(self, client, paths):
        """The second visit's time replaces the first's."""
        for name, path in paths.items():
            for _ in range(2):
                self.request(name, client.get, path)

    def jobs(self, name, site):
        with self.timing(name):
            site.run_jobs()

    def script_file(self, script):
        path = self.folder / "course.yaml"
        path.write_text(dump_script(script), encoding="utf-8")
        return path


class Site:
    """An installation with an instructor and their course, warmed as `tutor serve` warms it."""

    def __init__(self, script, reading=None):
        self.installation = open_installation()
        self.session = self.installation.database.session()
        self.course = store_script(self.session, script, reading or {}).course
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
        self.session.commit()
        self.session.expire_all()
        failed = self.session.scalars(select(Job.error).filter_by(status="failed")).all()
        expect(not failed, f"no job failed: {failed}")

    def chat(self, client, question_id):
        """A function that takes the next turn of a new dialogue through its page."""
        address = checked(client.post(f"/courses/{SLUG}/start", data={"question": question_id})).location
        numbers = count(1)
        return lambda text: checked(
            client.post(address, data={"number": next(numbers), "text": text}, follow_redirects=True)
        )

    def api_chat(self, question_id):
        """A function that takes the next turn of a new dialogue through the JSON API."""
        body = {"course": SLUG, "question": question_id, "learner": "1"}
        address = f"/api/v1/dialogues/{checked(self.api.post('/api/v1/dialogues', json=body)).json['id']}"
        numbers = count(1)
        return lambda text: checked(self.api.put(f"{address}/turns/{next(numbers)}", json={"text": text}))

    def assess_in_batches(self, question_id, texts):
        for first in range(0, len(texts), ANSWERS_IN_A_BATCH):
            answers = texts[first : first + ANSWERS_IN_A_BATCH]
            body = {"question": {"course": SLUG, "id": question_id}, "answers": answers}
            checked(self.api.post("/api/v1/assess/batch", json=body))
