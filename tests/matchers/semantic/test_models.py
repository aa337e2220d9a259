import hashlib

import huggingface_hub
import pytest
from click.testing import CliRunner

from tutor.cli.models import command
from tutor.matchers.semantic import manifest, models
from tutor.matchers.semantic.models import ModelsUnavailable

FILES = {"config.json": b"{}", "model.safetensors": b"weights"}
CHECKSUMS = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
TINY = manifest.MANIFEST.base.model_copy(
    update={"name": "maker/tiny", "megabytes": 7, "checksums": CHECKSUMS}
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
    monkeypatch.setattr(
        manifest,
        "MANIFEST",
        manifest.MANIFEST.model_copy(update={"base": TINY, "embedding": TINY, "reranker": TINY}),
    )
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
