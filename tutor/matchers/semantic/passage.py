"""The part of a turn that the judge reads, and which of its speech acts a wording attends to."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from tutor.matchers.protocol import Case
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.tokens import Tokeniser, Tokens
from tutor.text.pronouns import resolved, subject_of

_LONGEST_LINK = 3
"""Up to this many words between two assertions are a conjunction or a "yes", and belong to the answer."""
_TOKENS_ALWAYS_READ = 512
_MOST_TOKENS_A_CHARACTER = 0.35
"""This bounds the cost of a long run of symbols. Prose has about .2 tokens a character."""


@dataclass(frozen=True)
class JudgedText:
    text: str
    tokens: Tokens
    act_ends: Array
    """For each assertion, this holds about where it ends among the tokens."""

    @classmethod
    def of(cls, case: Case, tokeniser: Tokeniser) -> Self:
        """Return the whole turn, without the questions and remarks in it, which claim nothing."""
        starts = [0, *(act.end for act in case.acts)]
        parts = [
            _link(case.text[start : act.start]) + act.text
            for start, act in zip(starts, case.acts, strict=False)
        ]
        parts[-1] += _link(case.text[starts[-1] :])
        if not case.pending:
            # The model alone is too ready to take "it" for whatever would make the claim true.
            parts[0] = resolved(parts[0].lstrip(), subject_of(case.previous)) or parts[0]
        text = "".join(parts)
        tokens = turn_tokens(text, tokeniser)
        ends = np.cumsum([len(tokeniser.sentence(each)) for each in parts] if len(parts) > 1 else [1])
        return cls(text, tokens, np.rint(ends * (len(tokens) - 1) / ends[-1]).astype(int))

    def act_shares(self, attention: Array) -> Array:
        """Return, for each assertion, its attention as a share of the most that any assertion has."""
        spans = (attention[start:end] for start, end in pairwise([0, *self.act_ends]))
        # A plain sum would favour a long act for its length.
        weights = np.array([span.sum() / max(len(span), 1) ** 0.5 for span in spans])
        return np.asarray(weights / max(weights.max(), 1e-9))


def turn_tokens(text: str, tokeniser: Tokeniser) -> Tokens:
    """Return the turn's tokens. Spelling is corrected towards English, so that no wording affects another."""
    *words, end = tokeniser.turn(tokeniser.speller.correct(text))
    return *words[: max(_TOKENS_ALWAYS_READ, int(len(text) * _MOST_TOKENS_A_CHARACTER))], end


def _link(between: str) -> str:
    return between if len(between.split()) <= _LONGEST_LINK and "?" not in between else " "
