"""Signs that the fault lies with a question or its key, and not with the students."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from statistics import fmean

from sqlalchemy import ColumnElement, func, select

from tutor.classroom.points import rounded
from tutor.grading.answers import AnswerSource, Asked
from tutor.storage.models.answers import StoredAnswer

FEWEST_STUDENTS = 12
FAILING_GRADE = 0.5
SMALLEST_LEAD = 0.1
"""On a question that is only hard, the strongest third still lead the others by this much."""
FEWEST_DISPUTES = 3
DISPUTED_SHARE = 0.15

_ByQuestion = Mapping[str, float]


def signs_of_fault(source: AnswerSource, questions: Sequence[Asked]) -> dict[Asked, list[str]]:
    """Describe each question's signs of a fault. Students are ranked by their other questions' grades."""
    grades: dict[int | None, dict[int, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for course_id, key, student, grade in source.grades():
        grades[course_id][student][key] = grade
    signs = {
        each: [
            *_failed_by_the_strong(each.key, list(grades[each.course.id if each.course else None].values())),
            *_much_disputed(source.narrowed(each)),
        ]
        for each in questions
    }
    return {each: own for each, own in signs.items() if own}


def _failed_by_the_strong(key: str, students: Sequence[_ByQuestion]) -> Iterator[str]:
    pairs = [
        ((fsum(each.values()) - each[key]) / (len(each) - 1), each[key])
        for each in students
        if key in each and len(each) > 1
    ]
    if len(pairs) < FEWEST_STUDENTS:
        return
    pairs.sort(key=lambda pair: -round(pair[0], 9))  # Rounding keeps equal students in their order.
    strong, others = pairs[: len(pairs) // 3], pairs[len(pairs) // 3 :]
    elsewhere, here = (fmean(column) for column in zip(*strong, strict=True))
    if here < FAILING_GRADE <= elsewhere and here < fmean(grade for _, grade in others) + SMALLEST_LEAD:
        yield (
            f"The strongest third of the students average {rounded(100 * elsewhere):.0f}% on the other"
            f" questions but {rounded(100 * here):.0f}% on this one, about as badly as the rest or worse."
        )


def _much_disputed(source: AnswerSource) -> Iterator[str]:
    def students_with(*which: ColumnElement[bool]) -> int:
        answers = source.placed().where(*which).subquery()
        return source.session.scalars(select(func.count(answers.c.student.distinct()))).one()

    disputed = select(StoredAnswer.id).where(StoredAnswer.disputed_at.is_not(None)).correlate(None)
    disputers = students_with(StoredAnswer.id.in_(disputed))
    if disputers >= FEWEST_DISPUTES and disputers >= DISPUTED_SHARE * (students := students_with()):
        yield f"{disputers} of {students} students disputed how an answer to it was judged."
