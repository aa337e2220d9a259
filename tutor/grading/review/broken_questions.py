"""Signs that the fault lies with a question or its key, and not with the students."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from sqlalchemy import case, func, select

from tutor.classroom.points import rounded
from tutor.grading.answers import AnswerSource, Asked
from tutor.storage.models.answers import StoredAnswer

FEWEST_STUDENTS = 12
FAILING = 0.5
SMALLEST_LEAD = 0.1
"""On a question that is only hard, the strongest third still lead the others by this much."""
FEWEST_DISPUTES = 3
DISPUTED_SHARE = 0.15

_ByQuestion = Mapping[str, float]


def signs_of_fault(source: AnswerSource, questions: Sequence[Asked]) -> dict[Asked, list[str]]:
    """For each question that has any, a sentence on each sign. Students are ranked on the source's others."""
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
        (fmean(grade for other, grade in each.items() if other != key), each[key])
        for each in students
        if key in each and len(each) > 1
    ]
    if len(pairs) < FEWEST_STUDENTS:
        return
    pairs.sort(key=lambda pair: -pair[0])
    strong, others = pairs[: len(pairs) // 3], pairs[len(pairs) // 3 :]
    elsewhere, here = (fmean(column) for column in zip(*strong, strict=True))
    if here < FAILING <= elsewhere and here < fmean(grade for _, grade in others) + SMALLEST_LEAD:
        yield (
            f"The strongest third of the students average {rounded(100 * elsewhere):.0f}% on the other"
            f" questions but {rounded(100 * here):.0f}% on this one, about as badly as the rest or worse."
        )


def _much_disputed(source: AnswerSource) -> Iterator[str]:
    answers = source.placed(StoredAnswer.disputed_at).subquery()
    disputing = case((answers.c.disputed_at.is_not(None), answers.c.student))
    counts = select(func.count(disputing.distinct()), func.count(answers.c.student.distinct()))
    disputers, students = source.session.execute(counts).one()
    if disputers >= max(FEWEST_DISPUTES, DISPUTED_SHARE * students):
        yield f"{disputers} of {students} students disputed how an answer to it was judged."
