"""Replies that need no matcher: the very word that was asked for, or a bare yes or no."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from tutor.assessment.result import Assessment
from tutor.dialogue.cues import expected_polarity, meets
from tutor.dialogue.state import Pending
from tutor.matchers.marks import answer_key
from tutor.script.model import Question, alternatives
from tutor.text.act import Act
from tutor.text.speech_acts import intent_of


def is_sought(words: str, question: Question, cue: Pending | None) -> bool:
    """Whether a remark, such as "repeat" or "true", is the very word that was asked for."""
    sought = [text for each in question.expectations for text in each.answers]
    sought += alternatives(cue.answer) if cue and cue.answer and not expected_polarity(cue) else []
    return answer_key(words) in map(answer_key, sought)


def given_outright(claim: str, question: Question, cue: Pending | None) -> set[str]:
    """The expectations that the claim gives as the pending cue's answer, or word for word."""
    key = answer_key(claim)
    given = {each.id for each in question.expectations if key in map(answer_key, each.answers)}
    if cue and meets(claim, cue, question.expectation(cue.expectation)):
        given.add(cue.expectation)
    return given


def polarity_of(acts: Sequence[Act]) -> Literal["yes", "no"] | None:
    intents = {intent_of(act) for act in acts}
    if "yes" in intents:
        return None if "no" in intents else "yes"
    return "no" if "no" in intents else None


def with_polarity_read(assessment: Assessment, polarity: str | None, cue: Pending | None) -> Assessment:
    """A yes or no that answers the pending cue is a proposition, though it covers nothing."""
    expected = expected_polarity(cue)
    if not (polarity and expected):
        return assessment
    answer = next(act for act in assessment.acts if intent_of(act) == polarity)
    acts = tuple(replace(act, kind="assertion") if act is answer else act for act in assessment.acts)
    share = float(polarity == expected)
    return replace(assessment, acts=acts, act_support=(share,), compatibility=share)
