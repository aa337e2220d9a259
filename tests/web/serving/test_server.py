"""The server's queues, connections and body limits, around routes that the tests control."""

import asyncio
import errno
import logging
import signal
import socket
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO

import pytest
from flask import request, url_for
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.live import Refused, Student, wait_for
from tests.stand_in_model import Held, grading
from tutor.web.app import create_app
from tutor.web.protection import MAX_FORM_BYTES, MAX_UPLOAD_BYTES
from tutor.web.rules import EVERYONE, allow
from tutor.web.serving.lanes import AT_ONCE_FOR_ONE_CALLER, PAGE_THREADS, TURN_THREADS
from tutor.web.serving.listening import reserve
from tutor.web.serving.server import Server


class Gate(threading.Event):
    def __init__(self):
        super().__init__()
        self.arrivals = []

    def hold(self, **_):
        self.arrivals.append(request.path)
        self.wait(120)
        return "through"


@pytest.fixture
def gate():
    return Gate()


@pytest.fixture
def running(app, gate, caplog):
    app.config["WTF_CSRF_ENABLED"] = False
    app.view_functions["chat.send"] = allow(EVERYONE)(gate.hold)
    app.add_url_rule("/slow", "slow", allow(EVERYONE)(gate.hold))
    app.add_url_rule(
        "/size", "size", allow(EVERYONE)(lambda: str(len(request.files["f"].read()))), methods=["POST"]
    )
    app.add_url_rule("/bytes/<int:size>", "bytes", allow(EVERYONE)(lambda size: b"x" * size))
    with reserve("127.0.0.1", 0) as reserved:
        server = Server(app, reserved)
        thread = threading.Thread(target=server.run)
        thread.start()
        yield server, reserved.getsockname()[1]
        gate.set()
        server.stop()
        thread.join()
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


@pytest.fixture
def port(running):
    return running[1]


@pytest.fixture
def impatient(monkeypatch):
    for module in ("server", "exchange"):
        monkeypatch.setattr(f"tutor.web.serving.{module}.IDLE_SECONDS", 0.5)


@pytest.fixture
def room_for_two(monkeypatch):
    monkeypatch.setattr("tutor.web.serving.server._connection_limit", lambda: 2)


@pytest.fixture
def pool(gate):
    with ThreadPoolExecutor(40) as threads:
        yield threads
        gate.set()


def send(port, cookie, size, in_chunks=False):
    student = Student(port)
    boundary, body = encode_multipart({"f": FileStorage(BytesIO(b"x" * size), "notes.txt")})
    headers = {"Cookie": cookie, "Content-Type": f"multipart/form-data; boundary={boundary}"}
    student.connection.request("POST", "/size", iter([body]) if in_chunks else body, headers)
    response = student.connection.getresponse()
    return student, response.status, response.read().decode()


def test_pages_are_served_while_turns_wait(port, gate, pool):
    turns = [pool.submit(Student(port).request, "/dialogues/1", {}) for _ in range(2 * PAGE_THREADS)]
    wait_for(lambda: len(gate.arrivals) >= TURN_THREADS)
    assert Student(port).request("/healthz").status == 200
    assert len(gate.arrivals) == TURN_THREADS
    gate.set()
    assert {turn.result().text for turn in turns} == {"through"}


def test_one_user_cannot_take_every_thread(port, gate, pool, make_user, cookie_of):
    cookie = cookie_of(make_user("researcher"))
    heavy = [pool.submit(Student(port, cookie).request, "/slow") for _ in range(2 * PAGE_THREADS)]
    wait_for(lambda: len(gate.arrivals) >= AT_ONCE_FOR_ONE_CALLER)
    assert Student(port, cookie_of(make_user())).request("/").status == 200
    assert len(gate.arrivals) == AT_ONCE_FOR_ONE_CALLER
    gate.set()
    assert {each.result().text for each in heavy} == {"through"}


@pytest.mark.parametrize("in_chunks", [False, True])
def test_only_staff_may_send_a_large_body(port, make_user, cookie_of, in_chunks):
    size = MAX_FORM_BYTES * 3
    assert send(port, cookie_of(make_user("instructor")), size, in_chunks)[1:] == (200, str(size))
    for cookie in ("", cookie_of(make_user("student"))):
        student, status, page = send(port, cookie, size, in_chunks)
        assert status == 413
        assert "signed-in staff may upload 100 MB" in page
        assert student.request("/healthz").status == 200


@pytest.mark.parametrize("extra", ["", "Expect: 100-continue\r\n"])
def test_an_oversized_upload_is_refused_before_any_of_it_is_sent(port, make_user, cookie_of, extra):
    head = f"Content-Length: {MAX_UPLOAD_BYTES + 1}\r\nCookie: {cookie_of(make_user('admin'))}\r\n{extra}"
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(f"POST /size HTTP/1.1\r\nHost: localhost\r\n{head}\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_oversized_headers_are_refused(port):
    with pytest.raises(Refused, match="431"):
        Student(port).request("/", headers={"X-Padding": "x" * 2**16})


def test_idle_connections_starve_nobody_and_can_be_used_again(port):
    idle = [Student(port) for _ in range(200)]
    with ExitStack() as stack:
        for each in idle:
            each.request("/bytes/1")
            stack.callback(each.connection.close)
            stack.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(b"GET / HT")
        sockets, began = [each.connection.sock for each in idle], time.monotonic()
        assert Student(port).request("/healthz").status == 200
        assert time.monotonic() - began < 5
        assert {each.request("/bytes/2").text for each in idle} == {"xx"}
        assert [each.connection.sock for each in idle] == sockets


@pytest.mark.parametrize(
    "sent",
    [
        "",
        "GET /bytes/1 HTTP/1.1\r\nHost: loc",
        "GET /bytes/1 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "POST /size HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf",
    ],
)
def test_a_connection_that_falls_silent_is_closed(impatient, port, sent):
    with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
        connection.sendall(sent.encode())
        with connection.makefile("rb") as reply:
            assert reply.read().endswith(b"x") == sent.endswith("\n")


def test_a_connection_that_falls_silent_after_its_413_is_closed(impatient, port):
    size = MAX_FORM_BYTES + 2**16
    head = f"POST /size HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n{size:x}\r\n"
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(head.encode() + b"x" * size)
        with connection.makefile("rb") as reply:
            assert reply.read().startswith(b"HTTP/1.1 413")


def test_a_request_under_way_is_answered_when_the_server_stops(running, gate, pool):
    server, port = running
    turn = pool.submit(Student(port).request, "/dialogues/1", {})
    wait_for(lambda: gate.arrivals)
    server.stop()
    time.sleep(0.5)
    gate.set()
    assert turn.result(20).text == "through"


def test_an_idle_server_stops_on_a_signal_that_another_thread_receives(app):
    """A further web process learns in this way that the first has ended."""
    with reserve("127.0.0.1", 0) as reserved, ExitStack() as stack:
        # After a browser test, Playwright's loop counts as running in the thread that handles signals.
        stack.callback(asyncio._set_running_loop, asyncio._get_running_loop())
        asyncio._set_running_loop(None)
        server, began = Server(app, reserved), time.monotonic()
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, lambda *_: server.stop()))
        threading.Timer(0.3, signal.raise_signal, [signal.SIGTERM]).start()
        last_resort = threading.Timer(10, server.stop)
        last_resort.start()
        server.run()
        last_resort.cancel()
    assert time.monotonic() - began < 10


def test_a_request_that_waits_for_the_app_is_not_idle(impatient, port, gate, pool):
    slow = pool.submit(Student(port).request, "/slow")
    time.sleep(1.2)
    gate.set()
    assert (slow.result().text, gate.arrivals) == ("through", ["/slow"])


def test_slow_readers_hold_no_thread_and_get_all_of_a_large_reply(port):
    size, readers = 8 * 2**20, [Student(port).connection for _ in range(PAGE_THREADS + 1)]
    for each in readers:
        each.request("GET", f"/bytes/{size}")
    assert Student(port).request("/healthz").status == 200
    assert {len(each.getresponse().read()) for each in readers} == {size}


def test_replies_that_wait_for_slow_readers_are_not_held_in_memory(port):
    size, readers = 8 * 2**20, [Student(port).connection for _ in range(10)]
    tracemalloc.start()
    try:
        for each in readers:
            each.request("GET", f"/bytes/{size}")
        begun = [each.getresponse() for each in readers]
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < size
    assert {len(each.read()) for each in begun} == {size}


def test_a_large_reply_is_sent_though_the_disk_is_full(port, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.TemporaryFile", no_room)
    assert len(Student(port).request(f"/bytes/{2**21}").text) == 2**21


def test_a_reader_that_stops_gives_up_its_place(impatient, room_for_two, port):
    readers = [Student(port).connection for _ in range(2)]
    for each in readers:
        each.request("GET", f"/bytes/{30 * 2**20}")
    assert Student(port).request("/healthz").status == 200


def test_past_the_limit_a_connection_waits_for_a_place(room_for_two, port, pool):
    first, second = Student(port), Student(port)
    assert first.request("/healthz").status == second.request("/healthz").status == 200
    third = pool.submit(Student(port).request, "/healthz")
    time.sleep(0.3)
    assert not third.done()
    first.connection.close()
    assert third.result(20).status == 200


def test_head_and_an_unchanged_file_have_no_body(port):
    student = Student(port)
    tag = student.request("/static/site.css").getheader("ETag")
    assert student.request("/static/site.css", headers={"If-None-Match": tag}).status == 304
    student.connection.request("HEAD", "/bytes/5")
    response = student.connection.getresponse()
    assert (response.getheader("Content-Length"), response.read()) == ("5", b"")
    assert student.request("/bytes/5").text == "xxxxx"


@pytest.mark.parametrize(
    ("proxy", "header", "address"),
    [
        ("*", "192.0.2.1, 192.0.2.7:4711", "192.0.2.7"),
        ("127.0.0.1", "[2001:db8::7]:4711", "2001:db8::7"),
        ("127.0.0.1", "2001:db8::7", "2001:db8::7"),
        ("192.0.2.9", "192.0.2.7", "127.0.0.1"),
    ],
)
def test_the_caller_s_address_is_the_trusted_proxy_s_word(installation, monkeypatch, proxy, header, address):
    monkeypatch.setenv("TUTOR_TRUSTED_PROXY", proxy)
    app = create_app(installation)
    app.add_url_rule("/me", "me", allow(EVERYONE)(lambda: request.remote_addr))
    assert app.test_client().get("/me", headers={"X-Forwarded-For": header}).text == address


def test_the_public_url_makes_links_and_secure_cookies(installation, course, monkeypatch):
    monkeypatch.setenv("TUTOR_PUBLIC_URL", "https://Tutor.example.edu/")
    app = create_app(installation)
    app.add_url_rule("/link", "link", allow(EVERYONE)(lambda: url_for("healthz", _external=True)))
    client = app.test_client()
    assert client.get("/link", headers={"Host": "other.example"}).text == "https://tutor.example.edu/healthz"
    home = client.get("/")
    assert "; Secure" in home.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in home.headers


def test_turns_that_wait_for_a_language_model_hold_up_no_other(
    advised, llm, app, request, pool, converse, make_user, cookie_of, monkeypatch
):
    crowd = TURN_THREADS + 2
    monkeypatch.setenv("TUTOR_LLM_AT_ONCE", str(crowd))
    monkeypatch.setattr("tutor.classroom.second_opinions.asking.SECONDS_IN_A_TURN", 100)
    llm.always(Held(grading("said", of="idea_3")))
    real_view = app.view_functions["chat.send"]
    port = request.getfixturevalue("port")
    app.view_functions["chat.send"] = real_view

    def say(dialogue, text):
        student, form = Student(port, cookie_of(dialogue.user)), {"number": 1, "text": text}
        return pool.submit(student.request, f"/dialogues/{dialogue.id}", form, {"Accept": "application/json"})

    waiting = [say(converse(make_user()), f"RAM is quick for {n} reasons.") for n in range(crowd)]
    try:
        llm.wait_for(crowd)
        assert say(converse(make_user()), "RAM is faster than a disk.").result(30).status == 200
        assert not any(each.done() for each in waiting)
    finally:
        llm.release()
    assert {each.result().status for each in waiting} == {200}
