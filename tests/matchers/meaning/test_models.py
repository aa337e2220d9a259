import hashlib

import huggingface_hub
import numpy as np
import pytest
from click.testing import CliRunner

from tutor.cli.models import command
from tutor.matchers.meaning import graph, models, neural
from tutor.matchers.meaning.encoder import kept_graph, overflows
from tutor.matchers.meaning.models import Model, ModelsUnavailable
from tutor.matchers.meaning.neural import WINDOW, shared_networks

FILES = {"config.json": b"{}", "model.safetensors": b"weights"}
TINY = Model(
    "maker/tiny", "0" * 40, 7, {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A stand-in for Hugging Face, and the files that it was asked for."""
    asked = []

    def fetch(name, file, *, local_dir, **options):
        asked.append(file)
        folder = local_dir or models.folder_of(TINY, None)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(FILES[file])

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(models, "MODELS", (TINY,))
    monkeypatch.delenv("TUTOR_MODELS", raising=False)
    return asked


def test_a_model_downloads_once_with_its_size_stated(hub, caplog):
    assert models.obtain(TINY) == models.obtain(TINY)
    assert hub == list(FILES)
    assert caplog.text.count("maker/tiny (7 MB)") == 1


def test_a_half_finished_file_is_fetched_again(hub):
    (models.obtain(TINY) / "model.safetensors").write_bytes(b"wei")
    assert (models.obtain(TINY) / "model.safetensors").read_bytes() == b"weights"
    assert hub[2:] == ["model.safetensors"]


def test_a_download_with_another_checksum_is_refused(hub, monkeypatch):
    monkeypatch.setitem(FILES, "model.safetensors", b"other weights")
    with pytest.raises(ModelsUnavailable, match="checksum"):
        models.obtain(TINY)


def test_with_no_connection_the_message_names_the_way_on(hub, monkeypatch):
    def unreachable(*arguments, **options):
        raise OSError("No route to host")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    with pytest.raises(ModelsUnavailable, match=r"No route to host.*--matcher lexical"):
        models.obtain(TINY)


def test_a_named_folder_is_never_filled_unasked(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("TUTOR_MODELS", str(tmp_path / "models"))
    with pytest.raises(ModelsUnavailable, match="is missing"):
        models.obtain(TINY)
    assert isinstance(CliRunner().invoke(command, ["check"]).exception, ModelsUnavailable)
    assert not hub
    assert CliRunner().invoke(command, ["download", "--to", str(tmp_path / "models")]).exit_code == 0
    assert models.obtain(TINY) == tmp_path / "models" / "tiny"
    assert "checksums match" in CliRunner().invoke(command, ["check"]).output


@pytest.fixture(scope="module")
def networks():
    try:
        return shared_networks()
    except ModelsUnavailable as error:
        pytest.skip(str(error))


def test_the_graphs_give_what_pytorch_gives(networks):
    """The figures are from sentence-transformers, in 32-bit floats."""
    assert networks.infer("RAM is fast.", "RAM is not fast.").logits == pytest.approx(
        [4.302, -2.745, -1.752], abs=0.25
    )
    first, second = networks.embed("The cat sat on the mat."), networks.embed("A kitten lies on a rug.")
    assert first.text @ second.text == pytest.approx(0.562, abs=0.02)


def test_a_text_longer_than_the_window_is_read_to_its_end(networks):
    filler = "we walked along the river and " * WINDOW
    assert len(networks.embed(filler).tokens) > 5 * WINDOW
    said = [
        networks.infer(f"{filler[:1500]}. The door is {state}.", "The door is open.")
        for state in ("open", "shut")
    ]
    assert np.argmax(said[0].logits) != np.argmax(said[1].logits)


def test_a_graph_is_built_once_and_again_only_if_its_file_is_damaged(monkeypatch, tmp_path):
    built = []
    monkeypatch.setenv("TUTOR_CACHE", str(tmp_path))
    monkeypatch.setitem(graph.GRAPHS, "tiny", lambda *_: built.append(1) or b"a graph")

    def start():
        return kept_graph("tiny", TINY.checksums), len(built)

    assert start() == start() == (b"a graph", 1)
    file = tmp_path / "graphs" / "tiny"
    file.write_bytes(file.read_bytes()[:-1])
    assert start() == (b"a graph", 2)


def test_widened_products_are_exact():
    assert not overflows(widened=True)


def test_a_processor_whose_products_overflow_gets_the_same_results(networks, monkeypatch):
    monkeypatch.setattr(neural, "overflows", lambda: True)
    pair = "RAM loses its contents when the power is off.", "Memory is wiped without electricity."
    assert type(networks)().infer(*pair).state == pytest.approx(networks.infer(*pair).state, abs=1e-4)
