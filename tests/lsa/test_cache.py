import os
import stat
import threading

import pytest

from tutor.errors import InputError
from tutor.lsa import cache
from tutor.lsa.build import build_space
from tutor.lsa.cache import space_of
from tutor.lsa.settings import SpaceSettings

PARAGRAPHS = ["The cell has a wall.", "The wall of a cell is rigid.", "A rigid wall holds water."]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "cells.txt"
    path.write_text("\n\n".join(PARAGRAPHS))
    return path


@pytest.fixture
def spaces(tmp_path, monkeypatch):
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "spaces"


def test_the_second_start_neither_reads_the_paragraphs_nor_builds(corpus, spaces, monkeypatch):
    first = space_of([corpus], ["Water is wet."])
    monkeypatch.delattr(cache, "build_space")
    monkeypatch.delattr(cache, "read_corpus")
    assert (
        space_of([corpus], ["Water is wet."]).id == first.id == build_space([*PARAGRAPHS, "Water is wet."]).id
    )
    assert stat.S_IMODE(spaces.stat().st_mode) == 0o700


def test_other_documents_settings_or_file_contents_give_another_space(corpus, spaces):
    ids = {space_of([corpus]).id, space_of([corpus], ["Water is wet."]).id}
    ids.add(space_of([corpus], settings=SpaceSettings(dims=1)).id)
    written = corpus.stat()
    corpus.write_text(corpus.read_text().replace("wall", "skin"))
    os.utime(corpus, ns=(written.st_atime_ns, written.st_mtime_ns))
    assert len({*ids, space_of([corpus]).id}) == 4


def test_a_damaged_copy_is_replaced(corpus, spaces):
    first = space_of([corpus]).id
    (damaged,) = spaces.glob("*/u.npy")
    damaged.write_bytes(b"")
    assert space_of([corpus]).id == first
    assert damaged.stat().st_size


def test_a_cache_that_cannot_be_written_stops_nothing(corpus, monkeypatch):
    monkeypatch.setenv("TUTOR_CACHE", str(corpus / "below a file"))
    assert space_of([corpus]).id == build_space(PARAGRAPHS).id


def test_a_space_in_a_read_only_cache_is_not_built_again(corpus, spaces, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    first = space_of([corpus])
    monkeypatch.setattr(os, "utime", refuse)
    monkeypatch.delattr(cache, "build_space")
    assert space_of([corpus]).id == first.id


def test_the_least_recently_used_space_makes_room(corpus, spaces, monkeypatch):
    space_of([corpus], ["a"])
    (used_again,) = spaces.iterdir()
    monkeypatch.setattr(
        cache, "MAX_CACHE_BYTES", 2.5 * sum(file.stat().st_size for file in used_again.iterdir())
    )
    space_of([corpus], ["b"])
    (unused,) = set(spaces.iterdir()) - {used_again}
    os.utime(used_again, (1, 1))
    os.utime(unused, (2, 2))
    space_of([corpus], ["a"])
    space_of([corpus], ["c"])
    assert used_again.exists() and not unused.exists() and len(list(spaces.iterdir())) == 2


def test_a_pipe_is_read_once(tmp_path, spaces):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=["\n\n".join(PARAGRAPHS)], daemon=True).start()
    assert space_of([pipe]).id == build_space(PARAGRAPHS).id


def test_a_missing_file_is_named(tmp_path, spaces):
    with pytest.raises(InputError, match="absent"):
        space_of([tmp_path / "absent.txt"])
