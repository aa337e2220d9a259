"""How a whole class stands on one assignment."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlalchemy.orm import Session

from tutor.classroom.classes.gradebook import Grades, graded, papers_of
from tutor.storage.models.classes import Assignment


@dataclass(frozen=True)
class Summary:
    """Numbers of students, and means over those who have begun."""

    students: int
    begun: int
    done: int
    late: int
    flagged: int
    mean: float | None
    question_means: dict[str, float]


def class_summaries(session: Session, assignments: Sequence[Assignment]) -> list[tuple[Assignment, Summary]]:
    """A summary has no grade by the due date, which takes reading the turns, so none is worked out."""
    grades = graded(assignments, papers_of(session, assignments), earned={})
    return [(each, summarise(grades[each.id])) for each in assignments]


def summarise(grades: Grades) -> Summary:
    begun = [grade for each in grades.values() if (grade := each.grade) is not None]
    by_question: dict[str, list[float]] = defaultdict(list)
    for student in grades.values():
        for question_id, question in student.questions.items():
            by_question[question_id].append(question.grade)
    return Summary(
        students=len(grades),
        begun=len(begun),
        done=sum(each.done for each in grades.values()),
        late=sum(each.late for each in grades.values()),
        flagged=sum(each.flagged for each in grades.values()),
        mean=fmean(begun) if begun else None,
        question_means={question_id: fmean(each) for question_id, each in by_question.items()},
    )
