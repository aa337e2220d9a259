"""An OpenAI-compatible endpoint on loopback, which answers or misbehaves as a test tells it to."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-stand-in-7f3a9c1e5b"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 20


@dataclass
class Raw:
    """A whole HTTP response, in place of a chat completion. A body that is not bytes is sent as JSON."""

    status: int
    body: object = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Held:
    """Waits until `release()`, and then gives the reply."""

    reply: object = ""


HANG = Held()
DROP = object()
TRICKLE = object()
RUBBISH = "Bananas are yellow, and I am happy to help."
UNSAID = {"quote": "", "verdict": "unsaid"}


def refusal(status=401, message="Incorrect API key."):
    return Raw(status, {"error": {"message": message}})


def rate_limit(seconds=0):
    return Raw(429, {"error": {"message": "Slow down."}}, {"Retry-After": str(seconds)})


def completion(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    return Raw(200, {"choices": [choice], "usage": usage})


class StandInModel:
    """`will(a, b)` queues the next replies, and `always(c)` sets the reply for when the queue is empty.

    A reply is the model's text, a dict (its JSON), a `Raw`, a `Held`, DROP, TRICKLE, or a function from the
    request's body to any of those. `requests` and `headers` hold what each call sent.
    """

    def __init__(self):
        self.requests, self.headers = [], []
        self._queued, self._usual = deque(), RUBBISH
        self._released, self._arrival = threading.Event(), threading.Condition()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def environment(self):
        return {"TUTOR_LLM_URL": self.url, "TUTOR_LLM_MODEL": "stand-in", "TUTOR_LLM_KEY": KEY}

    def will(self, *replies):
        self._queued.extend(replies)

    def always(self, reply):
        self._usual = reply

    def wait_for(self, calls):
        with self._arrival:
            assert self._arrival.wait_for(lambda: len(self.requests) >= calls, timeout=30)

    def release(self):
        self._released.set()

    def stop(self):
        """From now on, connections are refused."""
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def _reply_to(self, request, headers):
        with self._arrival:
            self.requests.append(request)
            self.headers.append(headers)
            reply = self._queued.popleft() if self._queued else self._usual
            self._arrival.notify_all()
        while callable(reply) or isinstance(reply, Held):
            if isinstance(reply, Held):
                self._released.wait()
                reply = reply.reply
            else:
                reply = reply(request)
        if isinstance(reply, dict):
            reply = json.dumps(reply)
        return completion(reply) if isinstance(reply, str) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        known = self.path == "/v1/chat/completions"
        reply = model._reply_to(request, dict(self.headers)) if known else Raw(404)
        with suppress(OSError):  # The client may have given up.
            if reply is TRICKLE:
                self._begin(200, {})
                while not model._released.wait(0.02):
                    self.wfile.write(b" ")
            elif reply is not DROP:
                body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
                self._begin(reply.status, {"Content-Length": str(len(body)), **reply.headers})
                self.wfile.write(body)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def task_in(request):
    """What a grading request says of the question, the rubric and the answer."""
    return json.loads(request["messages"][1]["content"])


def grading(verdict, quote=None, of="idea"):
    """Gives this verdict on each entry whose name starts with `of`. By default it quotes the whole answer."""

    def reply(request):
        task = task_in(request)
        given = {"quote": task["student_answer"] if quote is None else quote, "verdict": verdict}
        return {name: given if name.startswith(of) else UNSAID for name in task["rubric"]}

    return reply


def literal_grading(request):
    """Credits each wording that the answer has letter for letter."""
    task = task_in(request)

    def opinion(entry):
        found = [each for each in entry["wordings"] if each and each in task["student_answer"]]
        return {"quote": found[0], "verdict": "said"} if found else UNSAID

    return {name: opinion(entry) for name, entry in task["rubric"].items()}
