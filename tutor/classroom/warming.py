"""Loads what a first turn needs, so that no student waits for it and a missing model shows at start-up."""

from sqlalchemy import func, select

from tutor.assessment.checkers.units import load_units
from tutor.classroom.dialogues import tutor_for
from tutor.classroom.installation import Installation
from tutor.matchers.embeddings import reranker_for
from tutor.progress import Progress
from tutor.settings import default_matcher
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.dialogues import Dialogue

COURSES_WARMED = 4
# An answer, a misspelling, a question and gibberish each load something that the others do not.
_WARM_UP_TURNS = (
    "They all work together.",
    "It is becuase of the memroy.",
    "What is a whole made of?",
    "jkl qqq",
)


def warm_up(installation: Installation, progress: Progress) -> None:
    """Load the units, and take a few unstored turns in each of the courses that were last published."""
    load_units()
    latest = (
        select(StoredCourse)
        .join(CourseVersion)
        .group_by(StoredCourse.id)
        .order_by(func.max(CourseVersion.id).desc())
    )
    with installation.database.reading() as session:
        courses = session.scalars(latest.limit(COURSES_WARMED)).all()
        for done, course in enumerate(courses):
            if not (version := course.published) or not version.script.questions:
                continue
            matcher = version.script.settings.matcher_in_use
            if matcher != default_matcher():
                continue  # A course's own choice of a matcher that cannot be had must not stop the server.
            progress(f"Loading the {matcher} matcher", done / len(courses))
            trial = Dialogue(
                course_id=course.id, version_id=version.id, space_id=course.space_id, matcher=matcher
            )
            tutor, question = tutor_for(installation, session, trial), version.script.questions[0]
            reranker_for(tutor.matcher)
            for text in _WARM_UP_TURNS:
                tutor.respond(question.id, tutor.begin(question.id).state, text)
