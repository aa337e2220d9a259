"""Give a course the threshold that a comparison suggests."""

from pathlib import Path

from pydantic import BaseModel, ValidationError
from sqlalchemy.orm import Session

from tutor.classroom.courses import publish
from tutor.errors import InputError, TutorError
from tutor.files.source import MEGABYTE, read_bytes
from tutor.lab.comparison.results import METRICS_FILE, Curve
from tutor.lab.comparison.study import PAPER_MATCHERS
from tutor.matchers.registry import matcher_class
from tutor.script.model import Settings
from tutor.storage.models.courses import Course, CourseVersion

MAX_METRICS_BYTES = 200 * MEGABYTE
NOT_FOR_GRADING = (
    f"The 1999 paper’s matchers ({', '.join(PAPER_MATCHERS)}) ignore word order and negation, so they "
    "credit the opposite of a right answer. Do not grade with them."
)


class _Curves(BaseModel):
    curves: list[Curve]


def suggested_threshold(report: Path, matcher: str) -> float:
    """From a report's folder."""
    file = report / METRICS_FILE
    try:
        curves = _Curves.model_validate_json(read_bytes(file, MAX_METRICS_BYTES)).curves
    except ValidationError as error:
        raise InputError.at(str(file), None, "This file was not written by `tutor evaluate`.") from error
    curve = next((each for each in curves if each.matcher == matcher), None)
    if curve is None:
        compared = ", ".join(each.matcher for each in curves) or "no matcher"
        raise TutorError(f"This report has no threshold for {matcher}. It compared {compared}.")
    if curve.recommended_threshold is None:
        raise TutorError(f"This report has no threshold for {matcher}: {curve.points[0].reason}.")
    return curve.recommended_threshold


def apply_threshold(
    session: Session, course: Course, matcher: str, threshold: float, author_id: int | None = None
) -> CourseVersion:
    """Publish a version with both, since a threshold means nothing to another matcher."""
    matcher_class(matcher)
    if not course.published:
        raise TutorError(f"The course {course.slug} has not been published yet. Publish it first.")
    script = course.published.script
    settings = Settings(**{**dict(script.settings), "matcher": matcher, "threshold": threshold})
    return publish(session, course, script.model_copy(update={"settings": settings}), author_id)
