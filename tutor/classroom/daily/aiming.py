"""Turning a question into one that asks for only some of its ideas."""

from collections.abc import Collection
from typing import Any

from tutor.classroom.rewording import lasting_expectations
from tutor.dialogue.overlap import states
from tutor.dialogue.wording import as_sentence
from tutor.script.model import Expectation, Question
from tutor.storage.models.refreshers import Refresher

GIVE_AWAY_SHARE = 0.6
"""An idea with this share of another's terms is not shown while that one is asked for."""


class AimedDialogue:
    """The chat page takes a refresher in this form, whose question has only the ideas that are due."""

    def __init__(self, refresher: Refresher) -> None:
        self._refresher = refresher
        whole = question_of(refresher)
        wanted = tuple(each for each in whole.expectations if each.role == "required")
        self.question = whole.model_copy(update={"expectations": wanted})
        met = required_ids(refresher.dialogue.question).intersection(refresher.dialogue.outcomes)
        others = met - required_ids(whole)
        texts = (as_sentence(each.answers[0]) for each in whole.expectations if each.id in others)
        self.set_aside = [
            text for text in texts if not any(states(text, one, GIVE_AWAY_SHARE) for one in wanted)
        ]
        """The page shows these ideas, so that the student need not guess which others are due."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._refresher, name)


def required_ids(question: Question) -> set[str]:
    return {each.id for each in question.expectations if each.role == "required"}


def question_of(refresher: Refresher) -> Question:
    as_met = refresher.dialogue.question
    return aimed_at(refresher.version.script.question(as_met.id), refresher.idea_ids, as_met)


def aimed_at(question: Question, idea_ids: Collection[str], as_met: Question) -> Question:
    """Return the question with its other ideas made optional: still heard as right, but never asked for.

    An idea that was added or changed since the student met the question is left out, and so is the summary
    that would tell it. Where any few ideas will do, the summary has only those asked for: the student may
    never have met the others.
    """
    known = lasting_expectations(as_met, question).union(idea_ids)
    ideas: list[Expectation] = []
    is_wanted = False
    for each in reversed(question.expectations):  # Working comes before its result.
        if each.role == "required":
            is_wanted = each.id in idea_ids
        if each.id in known:
            ideas.insert(0, each if is_wanted else each.model_copy(update={"role": "optional"}))
    summary = question.summary if len(ideas) == len(question.expectations) else ""
    if question.ideas_needed:
        summary = " ".join(as_sentence(each.answers[0]) for each in ideas if each.id in idea_ids)
    return question.model_copy(update={"expectations": tuple(ideas), "summary": summary})
