import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from tutor.matchers.semantic import runtime
from tutor.matchers.semantic.runtime import kept_session, session_of

WEIGHTS = np.arange(1000, dtype=np.float32)


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Opens and runs a small graph as a new process would, and gives the number of builds so far."""
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path))
    builds = []

    def build():
        builds.append(1)
        given, result = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in "xy")
        node, constant = helper.make_node("Add", ["x", "w"], ["y"]), numpy_helper.from_array(WEIGHTS, "w")
        graph = helper.make_graph([node], "tiny", given, result, [constant])
        return helper.make_model(
            graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8
        ).SerializeToString()

    def start(name="first"):
        [result] = kept_session(name, build).run(None, {"x": np.ones(1, np.float32)})
        assert np.array_equal(result, WEIGHTS + 1)
        return len(builds)

    return start


@pytest.mark.parametrize("damaged", ["graph.onnx", "graph.onnx.data", "checksum"])
def test_a_graph_is_built_once_and_again_only_if_a_file_is_damaged(start, tmp_path, damaged):
    assert start() == start() == 1
    file = tmp_path / "graphs" / "first" / damaged
    file.write_bytes(file.read_bytes()[:-1])
    assert start() == start() == 2


def test_a_graph_runs_when_the_cache_cannot_be_written(start, tmp_path):
    (tmp_path / "graphs").write_text("A file is in the folder's place.")
    assert (start(), start()) == (1, 2)


def test_an_older_graph_makes_room_for_a_new_one(start, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "MAX_BYTES", 1.5 * WEIGHTS.nbytes)
    assert (start(), start("second")) == (1, 2)
    assert [each.name for each in (tmp_path / "graphs").iterdir()] == ["second"]


@pytest.mark.parametrize("pruned", ["graph.onnx", "graph.onnx.data"])
def test_a_graph_runs_when_another_process_prunes_it_just_after_its_check(
    start, tmp_path, monkeypatch, pruned
):
    def open_too_late(graph):
        (tmp_path / "graphs" / "first" / pruned).unlink(missing_ok=True)
        return session_of(graph)

    start()
    monkeypatch.setattr(runtime, "session_of", open_too_late)
    assert start() == 2
