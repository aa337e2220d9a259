"""Turns derived from the written ones at training time: joined, mistyped, copied, shuffled and misplaced."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tutor.assessment.assess import targets_of
from tutor.lab.training.turns import LabelledTurn
from tutor.text.terms import terms

JOINED_SHARE = 0.15
MISTYPED_SHARE = 0.1
_JOINTS = (". ", ". ", ", ", " and ", ". Also ", "\n")
_SHORTEST_MISTYPED = 5


def varied(turns: Sequence[LabelledTurn], derived_share: float, rng: random.Random) -> Iterator[LabelledTurn]:
    for _, group in groupby(turns, lambda turn: (turn.question, turn.pending, turn.previous)):
        own = list(group)
        for turn in _some_joined(own, rng):
            yield (replace(turn, text=_mistyped(turn.text, rng)) if rng.random() < MISTYPED_SHARE else turn)
        stranger = rng.choice(turns)
        yield from (each for each in _derived(own[0], stranger, rng) if rng.random() < derived_share)


def _some_joined(turns: Sequence[LabelledTurn], rng: random.Random) -> list[LabelledTurn]:
    """Join some of the turns in pairs, so that the judge also learns to find an idea within a paragraph."""
    result: list[LabelledTurn] = []
    for turn in rng.sample(turns, len(turns)):
        if result and len(turn.labels) > 1 and _agree(result[-1], turn) and rng.random() < 2 * JOINED_SHARE:
            first = result.pop()
            labels = first.labels | {key: label for key, label in turn.labels.items() if label != "unsaid"}
            text = first.text.rstrip(".") + rng.choice(_JOINTS) + turn.text
            turn = replace(turn, text=text, labels=labels)
        result.append(turn)
    return result


def _agree(first: LabelledTurn, second: LabelledTurn) -> bool:
    pairs = ({label, second.labels[key]} - {"unsaid"} for key, label in first.labels.items())
    return all(len(pair) < 2 for pair in pairs)


def _mistyped(text: str, rng: random.Random) -> str:
    words = text.split(" ")
    long = [at for at, word in enumerate(words) if len(word) >= _SHORTEST_MISTYPED and word.isalpha()]
    for at in rng.sample(long, min(len(long), rng.randint(1, 3))):
        word, cut = words[at], rng.randrange(1, len(words[at]) - 1)
        dropped, swapped = word[cut + 1], word[cut + 1] + word[cut]
        words[at] = word[:cut] + rng.choice([dropped, swapped]) + word[cut + 2 :]
    return " ".join(words)


def _derived(turn: LabelledTurn, stranger: LabelledTurn, rng: random.Random) -> Iterator[LabelledTurn]:
    targets = targets_of(turn.question)
    target = rng.choice(targets)
    unsaid: dict[str, str | float] = dict.fromkeys(turn.labels, "unsaid")
    yield replace(turn, text=target.wordings[0], labels={target.id: "said"})
    yield replace(turn, text=turn.pending or turn.question.text, labels=unsaid)
    if stranger.question != turn.question and len(terms(stranger.text)) > 3:
        yield replace(turn, text=stranger.text, labels={target.id: "unsaid"})
    keywords = terms(" ".join([turn.question.text, *(each.wordings[0] for each in targets)]))
    if len(keywords) > 8:
        shuffled = rng.sample(keywords, rng.randint(6, min(len(keywords), 18)))
        yield replace(turn, text=rng.choice([" ", " ", ", "]).join(shuffled), labels=unsaid)
        words = target.wordings[0].rstrip(".").lower().split()
        start = rng.randrange(max(len(words) - 2, 1))
        refrain = " ".join(words[start : start + 2])
        yield replace(turn, text=f" {refrain} ".join(shuffled[:8]), labels=unsaid)
