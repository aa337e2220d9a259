"""What the judge is trained on in each round, and in what order."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.lab.training.packs import Pack, packs_of
from tutor.lab.training.turns import LabelledTurn, read_turns
from tutor.lab.training.variations import varied
from tutor.matchers.semantic.tokens import Tokeniser


@dataclass(frozen=True)
class TrainingRound:
    folder: str
    """This is the name of the folder of the written turns that are new in this round."""
    replayed: float
    """This is the share of the earlier rounds' questions that it goes over again."""
    derived: float
    """This is the share of questions that get each kind of copied, shuffled or misplaced turn."""
    real_answers: dict[str, int]
    """For each rating set, this holds the most answers to one question."""
    rates: tuple[float, float]
    """This is the learning rate at its start and at its end."""


ROUNDS = (
    TrainingRound(
        "round-1", 0.0, 0.12, {"mohler": 40, "scientsbank": 40, "beetle": 70, "saf": 12}, (5e-4, 2.5e-4)
    ),
    TrainingRound(
        "round-2", 0.35, 0.25, {"mohler": 40, "scientsbank": 40, "beetle": 40, "saf": 6}, (3.5e-4, 0.0)
    ),
)
UNSAID_KEPT = 0.7
"""This share of unsaid pairs is trained on, since most teach little. Calibration restores the balance."""


def packs_for(
    index: int, data: Path, real: Sequence[LabelledTurn], tokeniser: Tokeniser, seed: int
) -> list[Pack]:
    """Return one round's packs, in the order of training."""
    rng, current = random.Random(f"{seed} {index}"), ROUNDS[index]
    earlier = [turn for each in ROUNDS[:index] for turn in read_turns(data / each.folder)]
    written = [turn for turns in _by_question(earlier) if rng.random() < current.replayed for turn in turns]
    written += read_turns(data / current.folder)
    turns = [_thinned(turn, rng) for turn in varied(written, current.derived, rng)]
    for answers in _by_question(real):
        turns += rng.sample(answers, min(len(answers), current.real_answers.get(answers[0].source, 0)))
    packs = list(packs_of([turn for turn in turns if turn.labels], tokeniser))
    rng.shuffle(packs)
    return packs


def _by_question(turns: Sequence[LabelledTurn]) -> list[list[LabelledTurn]]:
    groups = defaultdict(list)
    for turn in turns:
        groups[turn.source, turn.question.id].append(turn)
    return list(groups.values())


def _thinned(turn: LabelledTurn, rng: random.Random) -> LabelledTurn:
    if len(turn.labels) == 1:
        return turn
    kept = {
        key: label for key, label in turn.labels.items() if label != "unsaid" or rng.random() < UNSAID_KEPT
    }
    return replace(turn, labels=kept)
