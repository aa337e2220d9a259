"""What `manifest.json` says of the judge's models. No other file names their labels or their widths."""

from pathlib import Path

from pydantic import BaseModel

FOLDER = Path(__file__).parent


class Model(BaseModel, frozen=True):
    """A pretrained model on Hugging Face."""

    name: str
    revision: str
    licence: str
    megabytes: int
    checksums: dict[str, str]
    """The SHA-256 of each file, as it was when the judge was trained."""

    @property
    def version(self) -> str:
        return f"{self.name}@{self.revision[:12]}"

    def folder_in(self, parent: Path) -> Path:
        return parent / self.name.partition("/")[2]


class Classifier(Model, frozen=True):
    """A DeBERTa-v3 entailment model."""

    labels: tuple[str, ...]
    layers: int
    width: int
    heads: int
    outlier_dimensions: tuple[int, ...]
    """Those of a token's state that grow many times larger than the rest."""
    outlier_neurons: tuple[tuple[int, ...], ...]
    """For each layer, the feed-forward neurons that do."""
    position_buckets: int
    farthest_position: int
    epsilon: float


class EmbeddingModel(Model, frozen=True):
    width: int
    longest_text: int
    """In tokens. The rest of a longer text is not read."""


class Manifest(BaseModel, frozen=True):
    base: Classifier
    embedding: EmbeddingModel
    labels: tuple[str, ...]
    """What the adapted model can find of a wording in a turn, in the order of its outputs."""
    separate_layers: int
    """In this many of the first layers a wording does not see the turn, so it is read once for all turns."""

    @property
    def models(self) -> tuple[Model, ...]:
        return self.base, self.embedding


MANIFEST = Manifest.model_validate_json((FOLDER / "manifest.json").read_bytes())
SAID, PARTIAL, CONTRADICTED, UNSAID = map(
    MANIFEST.labels.index, ("said", "partial", "contradicted", "unsaid")
)
ADAPTER_FILE = FOLDER / "trained" / "adapter.safetensors"
CALIBRATION_FILE = FOLDER / "trained" / "calibration.json"
