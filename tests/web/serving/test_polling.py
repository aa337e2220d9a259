"""Connections that have been set aside as idle behave like any other."""

import http.client
import selectors
import socket
import threading
import time
from contextlib import closing

import pytest
import waitress

from tests.live import wait_for
from tutor.web.serving.polling import PatientChannel, set_idle_connections_aside

LARGE = 30 * 2**20


def as_many_bytes_as_the_path_says(environ, start_response):
    size = int(environ["PATH_INFO"][1:])
    start_response("200 OK", [("Content-Length", str(size))])
    return [b"x" * size]


@pytest.fixture
def server():
    made = waitress.create_server(
        as_many_bytes_as_the_path_says, host="127.0.0.1", port=0, asyncore_use_poll=True, cleanup_interval=1
    )
    made.channel_class = PatientChannel
    set_idle_connections_aside(made)
    thread = threading.Thread(target=made.run, daemon=True)
    thread.start()
    yield made
    made.trigger.pull_trigger(lambda: waitress.wasyncore.close_all(made._map))
    thread.join(10)
    made.task_dispatcher.shutdown()


def fetch(connection, size):
    connection.request("GET", f"/{size}")
    return len(connection.getresponse().read())


@pytest.fixture
def idle(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.effective_port, timeout=30)
    assert fetch(connection, 1) == 1
    wait_for(lambda: server.pull_trigger() or server.asyncore._idle, seconds=20)
    yield connection
    connection.close()


def test_an_idle_connection_takes_another_request(idle):
    before = idle.sock
    assert fetch(idle, 5) == 5
    assert idle.sock is before


def test_a_slow_reader_gets_the_whole_of_a_large_reply(idle):
    idle.request("GET", f"/{LARGE}")
    time.sleep(0.6)
    assert len(idle.getresponse().read()) == LARGE


def test_an_idle_connection_still_times_out(server, idle):
    server.adj.channel_timeout = 0
    assert idle.sock.recv(1) == b""


def test_a_client_that_leaves_while_idle_frees_its_place(server, idle):
    idle.sock.shutdown(socket.SHUT_RDWR)
    wait_for(lambda: not server.active_channels, seconds=20)
    assert not server.asyncore._idle


def test_a_kqueue_is_never_polled(monkeypatch, request):
    monkeypatch.setattr(
        selectors, "DefaultSelector", type("Kqueue", (selectors.SelectSelector,), {"fileno": None})
    )
    server = request.getfixturevalue("server")
    with closing(http.client.HTTPConnection("127.0.0.1", server.effective_port, timeout=5)) as connection:
        assert fetch(connection, 1) == 1
        time.sleep(0.6)
        assert fetch(connection, 5) == 5


def test_a_failure_to_wake_a_connection_does_not_end_the_server(server, idle):
    def fail_once(_):
        del server.asyncore._wake
        raise RuntimeError

    server.asyncore._wake = fail_once
    idle.sock.settimeout(5)
    assert fetch(idle, 5) == 5
