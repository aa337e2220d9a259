import socket
import sys

import pytest

from tutor.errors import TutorError
from tutor.storage.database import Database


@pytest.mark.parametrize(
    "url", ["tutor.db", "mysql://u:hunter2@localhost/d", "postgresql://u:hunter2@localhost:x/d", "sqlite://"]
)
def test_a_bad_address_is_explained_without_its_password(url):
    with pytest.raises(TutorError, match="TUTOR_DATABASE_URL") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


def test_a_server_that_is_down_is_named_without_its_password():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(TutorError, match=f"school on {place} cannot be opened") as refusal:
            Database(f"postgres://u:hunter2@{place}/school").connect()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(TutorError, match=r"pip install .*psycopg"):
        Database("postgresql://localhost/school")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(TutorError, match=r"missing/tutor\.db cannot be opened"):
        Database(f"sqlite:///{tmp_path}/missing/tutor.db").connect()
