"""The key that a past answer is judged by again, when its question has been edited since."""

from functools import lru_cache

from tutor.classroom.rewording import lasting_expectations
from tutor.script.model import Expectation, Question
from tutor.storage.models.courses import StoredCourse


def as_published(asked: Question, course: StoredCourse | None) -> Question:
    """Return the question as the course has it now, or as it was asked if it has left the course."""
    questions = course.published.script.questions if course and course.published else []
    return next((each for each in questions if each.id == asked.id), asked)


def corrections(asked: Question, now: Question) -> dict[str, Expectation]:
    """Map the id of each asked idea whose meaning has since changed to the idea that replaced it.

    Ideas that were deleted and typed anew have other ids. They are paired in order, if as many came as went.
    """
    if asked == now:
        return {}
    successors, asked_ids = (
        {each.id: each for each in now.expectations},
        [each.id for each in asked.expectations],
    )
    gone = [key for key in asked_ids if key not in successors]
    come = [each for each in now.expectations if each.id not in asked_ids]
    if len(gone) == len(come):
        successors |= {key: each.model_copy(update={"id": key}) for key, each in zip(gone, come, strict=True)}
    lasting = lasting_expectations(asked, now)
    return {
        each.id: successors[each.id]
        for each in asked.expectations
        if each.id in successors and each.id not in lasting and successors[each.id].answers != each.answers
    }


@lru_cache(maxsize=512)
def key_for(asked: Question, now: Question, corrected: bool) -> Question:
    """Return the question as students had it, with today's wordings of the ideas whose meaning has not
    changed.

    With `corrected`, the other ideas take today's wordings too, and are still worth what they were.
    """
    lasting, replaced = lasting_expectations(asked, now), corrections(asked, now) if corrected else {}
    expectations = tuple(
        each.model_copy(update={"answers": now.expectation(each.id).answers})
        if each.id in lasting
        else replaced.get(each.id, each).model_copy(update={"weight": each.weight, "role": each.role})
        for each in asked.expectations
    )
    current = replaced or len(lasting) == len(asked.expectations)
    misconceptions = now.misconceptions if current else asked.misconceptions
    return asked.model_copy(update={"expectations": expectations, "misconceptions": misconceptions})
