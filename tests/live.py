"""A real `tutor serve` process, and a student who talks to it over HTTP. The load benchmark uses both."""

import http.client
import json
import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import psutil

TUTOR = [sys.executable, "-c", "from tutor.cli import main; main()"]
CONNECTION_LOST = (OSError, http.client.HTTPException)


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    def __init__(self, *options, port=0, env=None, before_exec=None):
        descriptor, name = tempfile.mkstemp(suffix=".log")
        self._log_file, self._last_log = Path(name), ""
        command = [*TUTOR, "serve", "--port", str(port), *options]
        self.process = psutil.Popen(
            command, stderr=descriptor, env={**os.environ, **(env or {})}, preexec_fn=before_exec
        )
        os.close(descriptor)
        try:
            self.port = wait_for(self._announced_port, seconds=600)
        except BaseException:
            self.stop()
            raise

    def _announced_port(self):
        assert self.process.poll() is None, self.log
        found = re.search(r"is at http://127\.0\.0\.1:(\d+)\s", self.log)
        return found and int(found[1])

    @property
    def log(self):
        return self._log_file.read_text() if self._log_file.exists() else self._last_log

    def processes(self):
        with suppress(psutil.NoSuchProcess):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def kill(self):
        """End the server and its worker at once, as a crash of the machine would."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.stop()

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
        self.process.wait(60)
        self._last_log = self.log
        self._log_file.unlink(missing_ok=True)


class Refused(Exception):
    def __init__(self, status, body):
        super().__init__(f"{status}: {body[:200]}")
        self.status, self.body = status, body


class Student:
    """Keeps a cookie and a connection, and sends turns as the chat page's script does."""

    def __init__(self, port, cookie=""):
        self.cookie = cookie
        self.use(port)

    def use(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)

    def request(self, path, form=None, headers=None):
        """Returns the response, with its text as `.text`."""
        headers = {"Cookie": self.cookie, **(headers or {})}
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        message = ("GET", path, None) if form is None else ("POST", path, urlencode(form).encode())
        was_open = self.connection.sock is not None
        try:
            self.connection.request(*message, headers)
            response = self.connection.getresponse()
            response.text = response.read().decode()
        except CONNECTION_LOST as error:
            self.connection.close()
            if was_open and isinstance(error, ConnectionError):  # Browsers also retry on a stale connection.
                return self.request(path, form, headers)
            raise
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        if response.status >= 400:
            raise Refused(response.status, response.text)
        return response

    def start(self, course, question):
        if not hasattr(self, "token"):
            self.token = re.search(r'name="csrf_token" value="(.+?)"', self.request("/").text)[1]
        started = self.request(f"/courses/{course}/start", {"csrf_token": self.token, "question": question})
        self.path = started.getheader("Location")
        self.dialogue_id = int(self.path.rpartition("/")[2])
        self.number = int(re.search(r'name="number" value="(\d+)"', self.request(self.path).text)[1])
        self.done = False
        return self

    def say(self, text):
        form = {"csrf_token": self.token, "number": self.number, "text": text}
        news = json.loads(self.request(self.path, form, {"Accept": "application/json"}).text)
        self.number, self.done = news["number"], news["done"]
        return news["reply"]
