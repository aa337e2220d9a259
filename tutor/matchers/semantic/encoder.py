"""Runs a stack of the judge's layers on texts, by preparing the inputs that `graph.py` describes."""

from collections.abc import Mapping, Sequence

import numpy as np

from tutor.matchers.semantic.checkpoint import Array, Checkpoint, position_rows
from tutor.matchers.semantic.manifest import MANIFEST
from tutor.matchers.semantic.runtime import kept_session

Past = Sequence[Array]
"""Each layer's keys and values for the tokens read so far are heads by 1 by tokens by head width."""

_BASE = MANIFEST.base
_PADDING_STEP = 8


def padded_length(tokens: int) -> int:
    """Return a wording's length in attention.

    It depends on no other wording, so neither does any rounding.
    """
    return -(-tokens // _PADDING_STEP) * _PADDING_STEP


class Encoder:
    def __init__(
        self, checkpoint: Checkpoint, adapter: Mapping[str, Array], layers: range, version: str
    ) -> None:
        def build() -> bytes:
            from tutor.matchers.semantic.graph import layers_graph  # Importing ONNX is slow.

            return layers_graph(checkpoint, adapter, layers)

        self._session = kept_session(f"{version}-from-layer-{layers.start}", build)
        names = [each.name for each in self._session.get_outputs()]
        self._wording_outputs, self._text_outputs = names[:2], [names[0], *names[2:]]
        self._no_past = [np.zeros((_BASE.heads, 1, 0, _BASE.width // _BASE.heads), np.float32)] * (
            2 * len(layers)
        )

    def read(self, states: Array, past: Past = ()) -> tuple[Array, Past]:
        """Return the new states of a context or a turn, and the past with its own keys and values added."""
        past = past or self._no_past
        positions = np.arange(past[0].shape[2] + len(states))
        inputs = _inputs([states], past, positions, first_visible=0)
        new_states, *own = self._session.run(self._text_outputs, inputs)
        return new_states, [np.concatenate(each, axis=2) for each in zip(past, own, strict=True)]

    def read_wordings(self, wordings: Sequence[Array], past: Past) -> tuple[Array, list[Array]]:
        """Read the states of wordings that have one `padded_length`. Each sees the past and itself.

        The first result is their new states, one wording after another. The model's last layer gives only
        each first token's. The second is each wording's attention to the past, as layers by tokens.
        """
        before, length = past[0].shape[2], padded_length(len(wordings[0]))
        # A wording's first token takes the place of the past's, where the base model expects it.
        positions = np.insert(np.arange(before + length - 1), before, 0)
        inputs = _inputs(wordings, past, positions, first_visible=1)
        new_states, attention = self._session.run(self._wording_outputs, inputs)
        return new_states, [attention[:, at, : len(each)].mean(axis=1) for at, each in enumerate(wordings)]


def _inputs(texts: Sequence[Array], past: Past, positions: Array, first_visible: int) -> dict[str, Array]:
    """`positions` are those of the past's tokens, followed by those of one padded text."""
    before, lengths = past[0].shape[2], np.array([len(each) for each in texts])[:, None]
    offsets, keys = np.arange(len(positions) - before), np.arange(len(positions))
    is_visible = (keys >= first_visible) & (keys < before + lengths)
    rows = position_rows(positions[before:], positions)
    first, by_text = rows.min(), (_BASE.heads, len(texts), 1, 1)
    return {
        "states": np.concatenate(texts),
        "padded": lengths.cumsum(axis=0) - lengths + np.minimum(offsets, lengths - 1),
        "unpadded": np.flatnonzero(offsets < lengths),
        "mask": np.where(is_visible, np.float32(0), np.float32(-np.inf))[:, None],
        "past_length": np.array([before]),
        "first_position": np.array([first]),
        "end_position": np.array([rows.max() + 1]),
        "query_positions": np.tile(rows - first, by_text),
        "past_key_positions": np.tile(rows.T[:before] - first, (_BASE.heads, 1, 1, 1)),
        "own_key_positions": np.tile(rows.T[before:] - first, by_text),
        **{f"past{at}": each for at, each in enumerate(past)},
    }
