import subprocess
import sys
from pathlib import Path

from tutor.accounts.api_tokens import issue_token


def test_the_api_does_what_its_description_says(site, session, course, make_user, monkeypatch, tmp_path):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    monkeypatch.setattr("tutor.web.protection.REQUESTS_A_MINUTE", 10**6)
    token = issue_token(session, make_user("admin"), "schemathesis")
    session.commit()
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("--config-file", Path(__file__).with_name("schemathesis.toml")),
        *("run", f"{site}/api/v1/openapi.json", "--header", f"Authorization: Bearer {token}"),
    ]
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=900)
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr
