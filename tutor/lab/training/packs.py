"""Lay several turns and wordings of one question out as one sequence, so that shared text is read once.

Masks make each pair's result what it is at run time. A turn sees the context and itself. A wording sees the
context and itself, and after the separate layers also its turn.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tutor.assessment.assess import targets_of
from tutor.lab.training.turns import LabelledTurn
from tutor.matchers.semantic.checkpoint import Array, position_rows
from tutor.matchers.semantic.tokens import Tokeniser, Tokens

PACK_TOKENS = 180
"""A pack has about this many tokens beside its context, since attention costs the square of its length."""


@dataclass(frozen=True)
class Pair:
    """This is a turn against one target."""

    wordings: tuple[Tokens, ...]
    label: str | float
    source: str


@dataclass(frozen=True)
class Layout:
    visible: Array
    """For each pair of tokens, this says whether the first attends to the second."""
    position_rows: Array


@dataclass(frozen=True)
class Pack:
    context: Tokens
    turns: tuple[tuple[Tokens, tuple[Pair, ...]], ...]

    @property
    def pairs(self) -> list[Pair]:
        return [pair for _, pairs in self.turns for pair in pairs]

    def __len__(self) -> int:
        return len(self.context) + sum(_length(*each) for each in self.turns)

    def laid_out(self) -> tuple[Tokens, Layout, Array, Layout, Array]:
        """Return the tokens and their layout in the separate layers.

        Then come the rows of those that the later layers read, their layout, and which are classified.
        """
        apart, together = _Tree(len(self.context)), _Tree(len(self.context))
        tokens, rows, classified = list(self.context), list(range(len(self.context))), []
        rows_of: dict[Tokens, range] = {}

        def place(text: Tokens, is_wording: bool) -> None:
            if text not in rows_of:
                rows_of[text] = range(len(tokens), len(tokens) + len(text))
                tokens.extend(text)
                apart.add(len(text), 0, is_wording)
            rows.extend(rows_of[text])

        for turn, pairs in self.turns:
            place(turn, False)
            parent = together.add(len(turn), 0, False)
            for wording in (each for pair in pairs for each in pair.wordings):
                classified.append(len(rows))
                place(wording, True)
                together.add(len(wording), parent, True)
        return tuple(tokens), apart.layout(), np.array(rows), together.layout(), np.array(classified)


class _Tree:
    """This holds texts, each of which follows its parent and sees its ancestors. The context is text 0."""

    def __init__(self, context_length: int) -> None:
        self._parents, self._ends = [0], [context_length]
        self._texts, self._positions = [0] * context_length, list(range(context_length))
        self._in_wording = [False] * context_length

    def add(self, length: int, parent: int, is_wording: bool) -> int:
        # A wording's first token takes the place of the context's, where the base model expects it.
        start = self._ends[parent]
        self._positions += (
            [0, *range(start, start + length - 1)] if is_wording else range(start, start + length)
        )
        self._texts += [len(self._parents)] * length
        self._in_wording += [is_wording] * length
        self._parents.append(parent)
        self._ends.append(start + length)
        return len(self._parents) - 1

    def layout(self) -> Layout:
        texts, positions = np.array(self._texts), np.array(self._positions)
        parents = np.array(self._parents)[texts]
        visible = (texts[:, None] == texts) | (parents[:, None] == texts) | (texts == 0)
        visible[self._in_wording, 0] = False
        return Layout(visible, position_rows(positions, positions))


def packs_of(turns: Sequence[LabelledTurn], tokeniser: Tokeniser) -> Iterator[Pack]:
    by_context: dict[Tokens, list[tuple[Tokens, tuple[Pair, ...]]]] = defaultdict(list)
    for turn in turns:
        pairs = tuple(
            Pair(tuple(map(tokeniser.wording, target.wordings)), turn.labels[target.id], turn.source)
            for target in targets_of(turn.question)
            if target.id in turn.labels
        )
        context = tokeniser.context(turn.question.text, turn.pending, turn.previous)
        by_context[context].append((tokeniser.turn(turn.text), pairs))
    for context, members in by_context.items():
        count = min(max(round(sum(_length(*each) for each in members) / PACK_TOKENS), 1), len(members))
        for index in range(count):
            yield Pack(context, tuple(members[index::count]))


def _length(turn: Tokens, pairs: Sequence[Pair]) -> int:
    return len(turn) + sum(len(wording) for pair in pairs for wording in pair.wordings)
