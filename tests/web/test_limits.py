"""Input past each limit of a request, sent to a real server whose memory and processor time are capped."""

import itertools
import sys

import psutil
import pytest

from tests.live import Refused, Student
from tutor.classroom.tutoring import MAX_TURN_LENGTH
from tutor.web.protection import MAX_FORM_BYTES, MAX_FORM_FIELDS, MAX_UPLOAD_BYTES
from tutor.web.student.chat import TURNS_A_MINUTE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap a running process.")

MORE_MEMORY = 100 * 2**20
MORE_SECONDS = 20
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"


def cap(process, limit, value):
    process.rlimit(limit, (value, process.rlimit(limit)[1]))


@pytest.fixture
def server(serve):
    return serve(env={"MALLOC_ARENA_MAX": "2"})


@pytest.fixture
def student(server):
    started = Student(server.port).start("memory-basics", "why-ram")
    started.say("RAM is faster than a disk.")
    return started


def post(student, content_type, body, length=None):
    headers = {"Cookie": student.cookie, "Content-Type": content_type, "Content-Length": length or len(body)}
    student.connection.request("POST", student.path, body, headers)
    response = student.connection.getresponse()
    return response.status, "too much to send" in response.read().decode()


def test_oversized_and_too_frequent_requests_are_refused_and_the_server_goes_on(
    server, student, make_user, cookie_of
):
    cap(server.process, psutil.RLIMIT_DATA, server.process.memory_info().data + MORE_MEMORY)
    cap(server.process, psutil.RLIMIT_CPU, int(sum(server.process.cpu_times()[:2])) + MORE_SECONDS)
    cap(server.process, psutil.RLIMIT_FSIZE, 2 * MAX_FORM_BYTES)

    admin = Student(server.port, cookie_of(make_user("admin")))
    admin.path, megabytes = student.path, 3 * MAX_UPLOAD_BYTES // 2**20
    assert post(admin, MULTIPART, itertools.repeat(b"x" * 2**20, megabytes), megabytes * 2**20) == (413, True)
    assert post(student, FORM, b"text=" + b"x" * MAX_FORM_BYTES) == (413, True)
    assert post(student, FORM, b"a&" * (MAX_FORM_BYTES // 2)) == (413, True)
    part = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n\r\n'
    assert post(student, MULTIPART, part * 10 * MAX_FORM_FIELDS + b"--b--") == (413, True)
    with pytest.raises(Refused, match="422") as refusal:
        student.say("word " * 100 * MAX_TURN_LENGTH)
    assert f"{MAX_TURN_LENGTH:,}" in refusal.value.body

    assert student.say("RAM holds the programs that are running.")
    with pytest.raises(Refused, match="Wait a minute"):
        for _ in range(TURNS_A_MINUTE + 1):
            student.number = 2
            student.say("RAM holds the programs that are running.")
    assert Student(server.port).start("memory-basics", "why-ram").say("RAM is faster than a disk.")


def test_a_disk_that_takes_no_more_bytes_loses_nothing(server, student):
    cap(server.process, psutil.RLIMIT_FSIZE, 4096)
    with pytest.raises(Refused, match=r"503.*disk"):
        student.say("RAM holds the programs that are running.")
    cap(server.process, psutil.RLIMIT_FSIZE, psutil.RLIM_INFINITY)
    assert student.say("RAM holds the programs that are running.")
    assert student.number == 3
