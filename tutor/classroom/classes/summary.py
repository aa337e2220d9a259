"""How a whole class stands on one assignment."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlalchemy.orm import Session

from tutor.classroom.classes.gradebook import Grades, grades_from, student_work
from tutor.storage.models.classes import Assignment


@dataclass(frozen=True)
class AssignmentSummary:
    """This counts the students at each stage of an assignment, and averages those who have begun."""

    students: int
    begun: int
    done: int
    late: int
    flagged: int
    mean: float | None
    question_means: dict[str, float]


def class_summaries(
    session: Session, assignments: Sequence[Assignment]
) -> list[tuple[Assignment, AssignmentSummary]]:
    """Summarise each assignment. Grades by the due date need the turns to be read, and so are left out."""
    grades = grades_from(assignments, student_work(session, assignments), earned={})
    return [(each, summary_of(grades[each.id])) for each in assignments]


def summary_of(grades: Grades) -> AssignmentSummary:
    begun = [grade for each in grades.values() if (grade := each.grade) is not None]
    by_question: dict[str, list[float]] = defaultdict(list)
    for student in grades.values():
        for question_id, question in student.questions.items():
            by_question[question_id].append(question.grade)
    return AssignmentSummary(
        students=len(grades),
        begun=len(begun),
        done=sum(each.done for each in grades.values()),
        late=sum(each.late for each in grades.values()),
        flagged=sum(each.flagged for each in grades.values()),
        mean=fmean(begun) if begun else None,
        question_means={question_id: fmean(each) for question_id, each in by_question.items()},
    )
