"""Give a course the threshold that a comparison suggests."""

from collections.abc import Sequence

from pydantic import BaseModel, ValidationError
from sqlalchemy.orm import Session

from tutor.classroom.courses import publish
from tutor.errors import InputError, TutorError
from tutor.files.source import MEGABYTE, decode
from tutor.lab.comparison.results import ContenderResult, Curve
from tutor.lab.comparison.study import PAPER_MATCHERS
from tutor.lab.comparison.suggestions import with_sound_suggestions
from tutor.lab.dataset import InputFile
from tutor.lab.report.wording import suggestion
from tutor.matchers.registry import matcher_class
from tutor.script.model import Settings
from tutor.storage.models.courses import CourseVersion, StoredCourse

MAX_METRICS_BYTES = 200 * MEGABYTE
NOT_FOR_GRADING = (
    f"The 1999 paper’s matchers ({', '.join(PAPER_MATCHERS)}) ignore word order and negation, so they "
    "credit the opposite of a right answer. Do not grade with them. Their thresholds also hold only for the "
    "corpus that the comparison used."
)


class _StoredMetrics(BaseModel):
    curves: list[Curve]
    results: list[ContenderResult]


def read_curves(metrics: InputFile) -> list[Curve]:
    """Read the curves of a report's metrics.json.

    Their suggestions are checked again, because reports from before 0.4.0 suggest the best of any curve.
    """
    try:
        stored = _StoredMetrics.model_validate_json(decode(metrics.name, metrics.data))
        return with_sound_suggestions(stored.curves, stored.results)
    except (ValidationError, LookupError) as error:
        cause = "This file was not written by `tutor evaluate`, or has been changed since."
        raise InputError.at(metrics.name, None, cause) from error


def suggested_threshold(curves: Sequence[Curve], matcher: str) -> float:
    """Return the threshold that is suggested for a matcher, or raise an error that says why there is none."""
    curve = next((each for each in curves if each.matcher == matcher), None)
    if curve is None:
        compared = ", ".join(each.matcher for each in curves) or "no matcher"
        raise TutorError(f"This report has no threshold for {matcher}. It compared {compared}.")
    if curve.recommended_threshold is None:
        raise TutorError(f"{suggestion(curve)} The course is unchanged.")
    return curve.recommended_threshold


def apply_threshold(
    session: Session, course: StoredCourse, matcher: str, threshold: float, author_id: int | None = None
) -> CourseVersion:
    """Publish a version of a course with this matcher and threshold. A threshold suits only one matcher."""
    matcher_class(matcher)
    if not course.published:
        raise TutorError(f"The course {course.slug} has not been published yet. Publish it first.")
    script = course.published.script
    settings = Settings(**{**dict(script.settings), "matcher": matcher, "threshold": threshold})
    return publish(session, course, script.model_copy(update={"settings": settings}), author_id)
