import logging
import socket
import subprocess

import pytest
from sqlalchemy import select

from tests.live import TUTOR, Refused, Student, has_ended, wait_for
from tutor.cli._logs import DiscreetFormatter
from tutor.storage.jobs import request_job
from tutor.storage.models.courses import CourseVersion


def failed_start(*options):
    result = subprocess.run([*TUTOR, "serve", *options], capture_output=True, text=True, timeout=300)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "is at" not in result.stderr
    return result.stderr


def test_a_dialogue_goes_on_after_a_restart_which_rebuilds_nothing(serve, session, home, make_user):
    server = serve("--log-requests")
    assert Student(server.port).request("/healthz").text == "ok\n"
    setup_path = "/setup/" + server.log.partition("/setup/")[2].split()[0]
    student = Student(server.port).start("memory-basics", "why-ram")
    student.request(setup_path)
    pending = student.say("RAM is faster than a zebra's disk.")
    server.stop()
    assert server.process.returncode == 0
    assert "POST /dialogues/<int:dialogue_id> 200" in server.log
    assert server.log.count(setup_path) == 1
    assert "zebra" not in server.log

    make_user("admin")
    built = {file: file.stat().st_mtime_ns for file in (home / "spaces").rglob("*")}
    server = serve()
    student.use(server.port)
    page = student.request(student.path).text
    assert "zebra" in page
    assert max(pending.replace("'", ".").split("."), key=len).strip() in page
    assert "/setup/" not in server.log
    assert built == {file: file.stat().st_mtime_ns for file in (home / "spaces").rglob("*")} != {}
    assert len(session.scalars(select(CourseVersion)).all()) == 1


def test_the_worker_yields_the_processor_is_restarted_and_dies_with_the_server(serve, session, course):
    server = serve(worker=True)
    (first,) = wait_for(server.process.children)
    first.kill()
    job = request_job(session, "rebuild_space", {"course_id": course.id}, None)
    session.commit()
    wait_for(lambda: session.refresh(job) or job.status == "done")
    (second,) = server.process.children()
    assert second.nice() > server.process.nice() or second.nice() == 19
    server.process.kill()
    wait_for(lambda: has_ended(second))


def test_a_server_on_loopback_answers_only_to_its_own_names(serve):
    student = Student(serve().port)
    for name in ("localhost:8000", "127.0.0.1", "[::1]:8000"):
        assert student.request("/", headers={"Host": name}).status == 200
    for name in ("school.example", "localhost.school.example", "[::1"):
        with pytest.raises(Refused, match="TUTOR_PUBLIC_URL"):
            student.request("/", headers={"Host": name})


def test_a_proxys_headers_count_only_when_it_is_trusted(serve):
    for env, logged in (({}, "127.0.0.1"), ({"TUTOR_TRUSTED_PROXY": "127.0.0.1"}, "192.0.2.7")):
        server = serve("--log-requests", env=env)
        Student(server.port).request("/healthz", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.7"})
        assert f"{logged} GET /healthz" in server.log


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in failed_start("--port", port)


def test_a_mistyped_matcher_is_refused():
    assert "Choose from" in failed_start("--port", "0", "--matcher", "lexicon")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TUTOR_PUBLIC_URL", "school.example/tutor"),
        ("TUTOR_TRUSTED_PROXY", "nginx"),
        ("TUTOR_DATABASE_URL", "x"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert name in failed_start("--port", "0", "--matcher", "keyword")


def test_missing_models_stop_the_start_and_name_the_way_on(monkeypatch, tmp_path):
    monkeypatch.setenv("TUTOR_MODELS", str(tmp_path))
    assert "--matcher lexical" in failed_start("--port", "0")


def test_the_log_shows_where_an_error_arose_but_not_what_it_quotes():
    typed = "-".join(["my", "answer"])
    try:
        try:
            int(typed)
        except ValueError as error:
            raise KeyError(typed) from error
    except KeyError as error:
        failure = (KeyError, error, error.__traceback__)
    record = logging.LogRecord("tutor", 40, "", 0, "A request could not be answered.", (), failure)
    line = DiscreetFormatter().format(record)
    assert all(part in line for part in ("ValueError", "KeyError", "test_serve.py"))
    assert typed not in line


def test_a_second_process_answers_on_the_same_port_and_dies_with_the_first(serve):
    server = serve("--processes", "2")
    student = Student(server.port).start("memory-basics", "why-ram")
    (second,) = wait_for(server.process.children)
    server.process.suspend()
    try:
        student.use(server.port)
        assert student.say("RAM is faster than a disk.")
    finally:
        server.process.kill()
    wait_for(lambda: has_ended(second))
