"""Runs the judge only on the pairs of a turn and a wording that a store does not hold yet."""

import io
from dataclasses import fields

import numpy as np

from tutor.matchers.keeping import ResultStore
from tutor.matchers.semantic.judge import Inference, Judge
from tutor.matchers.semantic.tokens import Tokens


def infer_missing(
    judge: Judge, store: ResultStore, context: Tokens, turn: Tokens, wordings: tuple[Tokens, ...]
) -> list[Inference]:
    """Do what `Judge.infer` does. No wording affects another, so a new one leaves the others valid."""
    keys = {each: (judge.version, context, turn, each) for each in wordings}
    found = {each: _unpacked(kept) for each, key in keys.items() if (kept := store.get(key))}
    if missing := tuple(each for each in keys if each not in found):
        for wording, inference in zip(missing, judge.infer(context, turn, missing), strict=True):
            store.put(keys[wording], _packed(inference))
            found[wording] = inference
    return [found[each] for each in wordings]


def _packed(inference: Inference) -> bytes:
    buffer = io.BytesIO()
    for each in fields(inference):
        np.save(buffer, getattr(inference, each.name))
    return buffer.getvalue()


def _unpacked(packed: bytes) -> Inference:
    buffer = io.BytesIO(packed)
    return Inference(*(np.load(buffer) for _ in fields(Inference)))
