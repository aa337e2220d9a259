import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tutor.errors import TutorError
from tutor.lsa.build import build_space
from tutor.lsa.space import SpaceSettings
from tutor.lsa.store import DamagedSpace, load_space, pack_space, save_space, unpack_space

CORPUS = ["RAM is fast, fast.", "The RAM is fast.", "A disk is fast.", "A disk, or mémoire."]
SPACE = build_space(CORPUS, SpaceSettings(dims=2, weighting="1997"))
FILES = ["space.json", "terms.json", *(f"{name}.npy" for name in SPACE.arrays())]


@pytest.fixture
def folder(tmp_path):
    save_space(SPACE, tmp_path / "spaces" / "one")
    return tmp_path / "spaces" / "one"


def test_a_saved_space_loads_the_same_and_mapped(folder):
    loaded = load_space(folder)
    assert (loaded.id, loaded.settings, list(loaded.passages)) == (SPACE.id, SPACE.settings, CORPUS)
    assert loaded.cosine("ram", "fast disk") == SPACE.cosine("ram", "fast disk")
    assert isinstance(loaded.u.base, np.memmap)
    assert json.loads((folder / "space.json").read_text())["corpus_hash"] == SPACE.corpus_hash


@pytest.mark.parametrize("space", [SPACE, build_space([]), SPACE.truncated(1)])
def test_packing_round_trips(space, tmp_path):
    unpack_space(pack_space(space), tmp_path / "out")
    assert pack_space(load_space(tmp_path / "out")) == pack_space(space)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("harm", ["remove", "empty", "cut", "flip", "header"])
def test_damage_is_found_and_can_be_mended(folder, name, harm):
    data = (folder / name).read_bytes()
    harmed = {
        "empty": b"",
        "cut": data[:-3],
        "flip": data[:-1] + bytes([data[-1] ^ 1]),
        "header": data[:10] + b'"' + data[11:],
    }
    (folder / name).unlink()
    if harm in harmed:
        (folder / name).write_bytes(harmed[harm])
    with pytest.raises(DamagedSpace, match="one"):
        load_space(folder)
    unpack_space(pack_space(SPACE), folder)
    assert load_space(folder).id == SPACE.id


def test_a_damaged_pack_leaves_nothing(tmp_path):
    with pytest.raises(DamagedSpace):
        unpack_space(pack_space(SPACE).replace(b"RAM is", b"ROM is"), tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "space.json").write_text('{"format_version": 2}')
    with pytest.raises(TutorError, match="Upgrade"):
        load_space(folder)


def test_replacing_a_space_leaves_an_open_one_usable(folder):
    opened, other = load_space(folder), build_space(CORPUS[1:])
    save_space(other, folder)
    assert load_space(folder).id == other.id
    assert opened.cosine("ram", "fast") == SPACE.cosine("ram", "fast")


@pytest.mark.parametrize("name", ["thesis.docx", "space.json", "weights.npy"])
def test_a_users_folder_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    for destination in (tmp_path, tmp_path / name):
        with pytest.raises(TutorError, match="Choose"):
            save_space(SPACE, destination)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_many_can_unpack_one_space_at_once(tmp_path):
    def unpack_and_load(_):
        unpack_space(pack_space(SPACE), tmp_path / "out")
        return load_space(tmp_path / "out").id

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(unpack_and_load, range(16))) == {SPACE.id}
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
