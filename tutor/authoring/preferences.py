"""Change a draft's title and settings."""

from sqlalchemy.orm import Session

from tutor.authoring.drafts import Conflict, editing
from tutor.authoring.identity import fingerprint
from tutor.authoring.management import title_from
from tutor.authoring.readiness import refuse_course_faults
from tutor.errors import TutorError
from tutor.matchers.registry import matcher_class, refuse_remote
from tutor.script.model import Course
from tutor.storage.models.courses import StoredCourse

_FIELDS = ("title", "description", "open", "settings")


def preferences_of(script: Course) -> Course:
    """Return the script with nothing but what the settings page changes."""
    return Course(course=script.course, **{name: getattr(script, name) for name in _FIELDS})


def save_preferences(session: Session, course: StoredCourse, wanted: Course, began_with: str) -> None:
    wanted = wanted.model_copy(update={"title": title_from(wanted.title, "course")})
    if wanted.settings.matcher:
        refuse_remote(wanted.settings.matcher)
        matcher_class(wanted.settings.matcher)
    refuse_course_faults(wanted)
    with editing(session, course) as edit:
        current = preferences_of(edit.script)
        if current != wanted and fingerprint(current) != began_with:
            raise Conflict("Someone else has changed these settings since you opened them.")
        old, new = current.settings, wanted.settings
        if new.matcher != old.matcher and new.threshold is not None and new.threshold == old.threshold:
            raise TutorError("The threshold was set for another matcher. Clear it, or give a new one.")
        edit.change(**{name: getattr(wanted, name) for name in _FIELDS})
