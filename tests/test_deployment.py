"""The nginx configuration of docs/operators.md, run on loopback with TLS."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.live import Student, wait_for

MANUAL = Path(__file__).parents[1] / "docs" / "operators.md"
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost"
    " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
)


@pytest.fixture
def nginx():
    if path := shutil.which("nginx") or shutil.which("/usr/sbin/nginx"):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")


@pytest.fixture
def public_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def server(nginx, serve, public_port, tmp_path):
    env = {"TUTOR_PUBLIC_URL": f"https://127.0.0.1:{public_port}", "TUTOR_TRUSTED_PROXY": "127.0.0.1"}
    started = serve("--log-requests", env=env)
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    block = re.search(r"```nginx\n(.+?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{public_port}").replace(
        ":8000", f":{started.port}"
    )
    scratch = "".join(f"{use}_temp_path .;" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f" http {{ access_log off; {scratch} {block.replace('/etc/ssl/tutor', str(tmp_path))} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf"]) as proxy:
        try:
            wait_for(lambda: proxy.poll() is not None or (tmp_path / "nginx.pid").exists())
            yield started
        finally:
            proxy.terminate()


class SecureStudent(Student):
    def __init__(self, port, certificate):
        super().__init__(port)
        context = ssl.create_default_context(cafile=certificate)
        self.connection = http.client.HTTPSConnection("127.0.0.1", port, context=context, timeout=120)
        self.origin = f"https://127.0.0.1:{port}"

    def request(self, path, form=None, headers=None):
        return super().request(path, form, {"Referer": f"{self.origin}/", **(headers or {})})


def test_a_student_is_tutored_through_the_documented_proxy(server, public_port, tmp_path):
    student = SecureStudent(public_port, tmp_path / "cert.pem")
    home = student.request("/", headers={"X-Forwarded-For": "192.0.2.7"})
    assert {"Secure", "HttpOnly"} <= set(home.getheader("Set-Cookie").split("; "))
    assert home.getheader("Strict-Transport-Security")
    assert student.start("memory-basics", "why-ram").say("RAM is faster than a disk.")
    assert f"open {student.origin}/setup/" in server.log
    assert "192.0.2.7" not in server.log
