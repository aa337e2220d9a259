import os

import numpy as np

from tutor.matchers.semantic import mark_store
from tutor.settings import marks_cache_folder


def test_the_least_recently_used_mark_makes_room(monkeypatch, tmp_path):
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path))
    monkeypatch.setattr(mark_store, "MAX_BYTES", 20_000)
    monkeypatch.setattr(mark_store, "WRITES_BETWEEN_PRUNINGS", 1)
    computed = []

    def use(*keys):
        for key in keys:
            mark_store.kept(key, lambda key=key: computed.append(key) or np.zeros(1000))

    use("used again", "unused")
    for file in marks_cache_folder().iterdir():
        os.utime(file, (1, 1))
    use("used again", "new", "used again", "new", "unused")
    assert computed == ["used again", "unused", "new", "unused"]


def test_a_mark_is_computed_when_the_cache_cannot_be_entered(monkeypatch, tmp_path):
    # Permissions do not stop the root user, but a name that is too long stops anyone.
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path / ("x" * 300)))
    monkeypatch.setattr(mark_store, "WRITES_BETWEEN_PRUNINGS", 1)
    assert mark_store.kept("key", lambda: np.ones(2)).tolist() == [1, 1]
