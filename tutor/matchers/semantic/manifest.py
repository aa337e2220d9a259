"""What `manifest.json` says of the pretrained models. No other file names their labels or their widths."""

from pathlib import Path

from pydantic import BaseModel

FOLDER = Path(__file__).parent


class Model(BaseModel, frozen=True):
    """This is a pretrained model on Hugging Face."""

    name: str
    revision: str
    licence: str
    megabytes: int
    checksums: dict[str, str]
    """This is the SHA-256 of each file, as it was when the judge was trained."""

    @property
    def version(self) -> str:
        return f"{self.name}@{self.revision[:12]}"

    def folder_in(self, parent: Path) -> Path:
        return parent / self.name.partition("/")[2]


class Classifier(Model, frozen=True):
    """This is a DeBERTa-v3 entailment model."""

    labels: tuple[str, ...]
    layers: int
    width: int
    heads: int
    outlier_dimensions: tuple[int, ...]
    """These dimensions of a token's state grow many times larger than the rest."""
    outlier_neurons: tuple[tuple[int, ...], ...]
    """For each layer, these feed-forward neurons grow many times larger than the rest."""
    position_buckets: int
    farthest_position: int
    epsilon: float

    @property
    def attention_scale(self) -> float:
        """Return what attention logits are multiplied by.

        Each is a sum of three products as wide as a head.
        """
        return float((3 * self.width / self.heads) ** -0.5)


class EmbeddingModel(Model, frozen=True):
    width: int
    longest_text: int
    """Only this many tokens of a text are read."""


class CrossEncoder(Model, frozen=True):
    """This is a BERT that scores a pair of texts."""

    layers: int
    heads: int
    epsilon: float


class Manifest(BaseModel, frozen=True):
    base: Classifier
    embedding: EmbeddingModel
    reranker: CrossEncoder
    labels: tuple[str, ...]
    """This is what the adapted model can find of a wording in a turn, in the order of its outputs."""
    separate_layers: int
    """In this many of the first layers a wording does not see the turn, so it is read once for all turns."""

    @property
    def models(self) -> tuple[Model, ...]:
        return self.base, self.embedding, self.reranker


MANIFEST = Manifest.model_validate_json((FOLDER / "manifest.json").read_bytes())
SAID, PARTIAL, CONTRADICTED, UNSAID = map(
    MANIFEST.labels.index, ("said", "partial", "contradicted", "unsaid")
)
ADAPTER_FILE = FOLDER / "trained" / "adapter.safetensors"
CALIBRATION_FILE = FOLDER / "trained" / "calibration.json"
