import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tutor.accounts import passwords
from tutor.errors import TutorError


@pytest.mark.parametrize("password", ["short", "x" * 300, "Password", "aaaaaaaaa", "student a", " " * 9])
def test_a_weak_password_is_refused(password):
    with pytest.raises(TutorError):
        passwords.hash_password(password, "Student A")


def test_a_password_is_the_same_however_its_accents_are_encoded():
    stored = passwords.hash_password("caf\u00e9 au lait")
    assert stored.startswith("$argon2id$")
    assert passwords.is_password(stored, "cafe\u0301 au lait")
    assert not passwords.is_password(stored, "cafe au lait")


def test_an_account_without_a_password_accepts_none():
    assert not passwords.is_password(None, "")


def test_a_crowd_hashes_a_few_at_a_time(monkeypatch):
    inside, counts = set(), []

    def verify(*_):
        inside.add(threading.get_ident())
        time.sleep(0.005)
        counts.append(len(inside))
        inside.remove(threading.get_ident())

    monkeypatch.setattr(passwords, "_hasher", SimpleNamespace(verify=verify))
    with ThreadPoolExecutor(20) as pool:
        assert all(pool.map(passwords.is_password, ["hash"] * 40, ["password"] * 40))
    assert max(counts) <= passwords.HASHES_AT_ONCE
