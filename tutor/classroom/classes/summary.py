"""How a whole class stands on one assignment."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from tutor.classroom.classes.gradebook import Grades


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
