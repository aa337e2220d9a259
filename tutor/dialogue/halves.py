"""A claim that is made in two halves, a turn or more apart."""

from tutor.assessment.result import Assessment
from tutor.dialogue.judgement import claims_in, seems_denied
from tutor.dialogue.state import State
from tutor.script.model import Question
from tutor.text.terms import all_stems, stems

MOST_HALVES = 2
"""Earlier half-claims tried with one turn. Each costs the matcher one more case."""


def halves_completed_by(assessment: Assessment, question: Question, state: State) -> dict[str, str]:
    """By expectation, its earlier fragment joined with this turn, where the turn could complete it."""
    findings = assessment.expectations + assessment.misconceptions
    if any(each.status in ("matched", "contradicted") for each in findings):
        return {}
    claim = " ".join(claims_in(assessment))
    closed = {*state.outcomes, *(each.target for each in findings if seems_denied(each, state))}

    def adds(key: str) -> int:
        wanted = all_stems(question.expectation(key).answers) - stems(question.text)
        return len((stems(claim) - stems(state.fragments[key])) & wanted)

    keys = sorted((key for key in state.fragments if key not in closed and adds(key)), key=adds)
    return {key: joined(state.fragments[key], claim) for key in keys[-MOST_HALVES:]}


def joined(first: str, second: str) -> str:
    """Two halves of a claim as one."""
    return first if second in first else f"{first.rstrip(' .!?')} {second}".strip()
