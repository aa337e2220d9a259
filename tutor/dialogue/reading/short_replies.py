"""Reads short replies: the very word that was asked for, a bare yes or no, and consent to an offer."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from tutor.assessment.result import Assessment
from tutor.dialogue.cues import expected_polarity
from tutor.dialogue.state import OfferKind, Pending, TutorOffer
from tutor.matchers.marks import answer_key
from tutor.script.model import Question, alternatives
from tutor.text.act import Act
from tutor.text.english.conversation import SKIPPING_EVERYTHING
from tutor.text.english.data_file import any_of
from tutor.text.speech_acts import Intent, intent_of
from tutor.text.speech_acts.consent import Consent, consent_in

_ASKED_AGAIN: dict[OfferKind, Intent] = {
    "skip-idea": "skip", "skip-question": "skip", "tell": "tell", "passage": "tell",
    "hint": "hint", "dispute": "objection",
}  # fmt: skip
_WHOLE_QUESTION = re.compile(rf"\b{any_of(SKIPPING_EVERYTHING)}s?\b", re.IGNORECASE)


def is_sought(words: str, question: Question, cue: Pending | None) -> bool:
    """Tell whether a remark, such as "repeat" or "true", is the very word that was asked for."""
    sought = [text for each in question.expectations for text in each.answers]
    sought += alternatives(cue.answer) if cue and cue.answer and not expected_polarity(cue) else []
    return answer_key(words) in map(answer_key, sought)


def polarity_of(acts: Sequence[Act]) -> Literal["yes", "no"] | None:
    """Return the yes or no that the acts give, or None if they give neither or both."""
    intents = {intent_of(act) for act in acts}
    if "yes" in intents:
        return None if "no" in intents else "yes"
    return "no" if "no" in intents else None


def with_polarity_read(assessment: Assessment, polarity: str | None, cue: Pending | None) -> Assessment:
    """Make a yes or no to the pending cue an assertion, which counts for Compatibility alone."""
    expected = expected_polarity(cue)
    if not (polarity and expected):
        return assessment
    answer = next(act for act in assessment.acts if intent_of(act) == polarity)
    acts = tuple(replace(act, kind="assertion") if act is answer else act for act in assessment.acts)
    share = float(polarity == expected)
    return replace(assessment, acts=acts, act_support=(share,), compatibility=share)


def names_the_question(request: str) -> bool:
    """Tell whether a request to skip is for more than the idea at hand."""
    return bool(_WHOLE_QUESTION.search(request))


def consent_to(offer: TutorOffer, typed: str, acts: Sequence[Act]) -> Consent | None:
    """Return the turn's yes or no to the offer, or None if it does something else, such as answer."""
    consent = consent_in(typed, acts, _ASKED_AGAIN[offer.kind])
    asks_for_more = consent == "yes" and offer.kind == "skip-idea" and names_the_question(typed)
    return None if asks_for_more else consent
