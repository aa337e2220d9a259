"""Counting ideas by how well they are remembered."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

from tutor.assessment.rubric import ideas_needed
from tutor.classroom.daily.aiming import required_ids
from tutor.classroom.daily.memory import Memory
from tutor.script.model import Question

StrengthCounts = Counter[str]
"""This counts ideas by their strength, and under `unmet` those that have yet to come up."""


def tally(question: Question, memories: Mapping[str, Memory], today: date) -> StrengthCounts:
    counts = Counter[str](each.strength(today) for each in memories.values())
    required = len(required_ids(question))
    counts["unmet"] = max(min(required, ideas_needed(question)) - len(memories), 0)
    return counts
