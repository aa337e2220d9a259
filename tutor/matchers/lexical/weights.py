"""The fitted weights: one small network for all subjects, kept as JSON."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import numpy as np

from tutor.errors import TutorError
from tutor.files.output import write_whole
from tutor.lsa.space import Doubles
from tutor.matchers.marks import fingerprint

FORMAT = 1
FOLDER = Path(str(files(__package__) / "fitted"))
OUTCOMES = ("correct", "partial", "contradictory", "irrelevant")
"""The network's first outputs are the logits of these. The last is the logit of the mark."""
_LARGEST_Z_SCORE = 4.0
"""Features are clipped here, so that one beyond all that was fitted on cannot decide a grade alone."""


@dataclass(frozen=True, eq=False)
class Weights:
    """Features feed one hidden layer. They also feed the outputs directly."""

    features: tuple[str, ...]
    centre: Doubles
    spread: Doubles
    hidden: Doubles
    hidden_bias: Doubles
    output: Doubles
    """Its rows are for the hidden units, then the features."""
    output_bias: Doubles
    kernel: Doubles
    """These weigh the kernels by which marks on similar answers count, for the score and for support."""

    def inputs(self, features: Mapping[str, float]) -> Doubles:
        return standardised(np.array([features[name] for name in self.features]), self.centre, self.spread)

    def logits(self, inputs: Doubles) -> Doubles:
        units = np.tanh(inputs @ self.hidden + self.hidden_bias)
        return np.asarray(np.concatenate([units, inputs], axis=-1) @ self.output + self.output_bias)

    def as_json(self) -> dict[str, Any]:
        arrays = {each.name: getattr(self, each.name).round(5).tolist() for each in fields(self)[1:]}
        return {"features": self.features, **arrays}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(tuple(stored["features"]), *(np.array(stored[each.name]) for each in fields(cls)[1:]))


@dataclass(frozen=True)
class Folds:
    """These are the weights as they are when fitted without each fifth of the questions."""

    weights: list[Weights]
    questions: Mapping[str, Mapping[str, int]]
    """This gives the fold that left a question out, by the fingerprints of it and of one of its wordings."""

    def without(self, question: str, wording: str) -> Weights | None:
        folds = self.questions.get(fingerprint(question))
        return self.weights[folds.get(fingerprint(wording), min(folds.values()))] if folds else None


def standardised(values: Doubles, centre: Doubles, spread: Doubles) -> Doubles:
    return np.clip((values - centre) / spread, -_LARGEST_Z_SCORE, _LARGEST_Z_SCORE)


@cache
def shipped() -> tuple[Weights, str]:
    """Return the weights, and a hash of them."""
    data = (FOLDER / "lexical.json").read_bytes()
    return Weights.from_json(_parsed(data)), hashlib.sha256(data).hexdigest()[:12]


@cache
def shipped_folds() -> Folds:
    stored = _parsed((FOLDER / "lexical-folds.json").read_bytes())
    return Folds([Weights.from_json(each) for each in stored["weights"]], stored["questions"])


def save(folder: Path, weights: Weights, folds: Folds) -> None:
    held_out = {"questions": folds.questions, "weights": [each.as_json() for each in folds.weights]}
    contents = {}
    for name, content in [("lexical", weights.as_json()), ("lexical-folds", held_out)]:
        text = json.dumps({"format": FORMAT, **content}, separators=(",", ":"))
        contents[folder / f"{name}.json"] = f"{text}\n".encode()
    write_whole(contents)


def _parsed(data: bytes) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(data)
    if stored.get("format") != FORMAT:
        raise TutorError(f"The weights in {FOLDER} are of another format. Install Latent Tutor again.")
    return stored
