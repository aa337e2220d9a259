"""What Windows would trip over, as far as it can be shown on any system."""

import mimetypes
import signal
import subprocess
import sys

from tutor.web.app import create_app

SUPERVISED = """
import os, time
from tutor.cli._supervision import stop_with_supervisor
stop_with_supervisor()
print(os.path.samestat(os.fstat(0), os.stat(os.devnull)), flush=True)
time.sleep(60)
"""


def test_scripts_are_served_as_scripts_whatever_the_system_says(installation, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("chat.js")[0] == "text/plain"
    assert create_app(installation).test_client().get("/static/chat.js").mimetype == "text/javascript"


def test_a_supervised_process_leaves_stdin_free_and_still_ends_with_its_pipe():
    command = [sys.executable, "-c", SUPERVISED]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "True\n"
        child.stdin.close()
        assert child.wait(20) == -signal.SIGTERM
