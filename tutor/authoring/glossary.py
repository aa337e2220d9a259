"""Add, change and remove the terms of a draft's glossary."""

from sqlalchemy.orm import Session

from tutor.authoring.drafts import Conflict, editing
from tutor.authoring.identity import fingerprint
from tutor.authoring.readiness import refuse_course_faults
from tutor.errors import TutorError
from tutor.script.checks import MAX_TITLE_LENGTH
from tutor.script.model import Course
from tutor.storage.models.courses import StoredCourse

MAX_GLOSSARY_TERMS = 5_000


def define_term(
    session: Session,
    course: StoredCourse,
    term: str,
    meaning: str,
    *,
    replaces: str = "",
    began_with: str = "",
) -> None:
    """Add a term, or change the term `replaces`, whose meaning had the fingerprint `began_with`."""
    term, meaning = " ".join(term.split()), meaning.strip()
    if not (term and meaning):
        raise TutorError("Give both a term and its meaning.")
    if len(term) > MAX_TITLE_LENGTH:
        raise TutorError(f"Keep the term within {MAX_TITLE_LENGTH} characters.")
    refuse_course_faults(Course(course=course.slug, glossary={term: meaning}))
    with editing(session, course) as edit:
        glossary = dict(edit.script.glossary)
        current = glossary.pop(replaces, None)
        if current not in (None, meaning) and fingerprint(current) != began_with:
            raise Conflict(f"Someone else has changed this meaning to “{current}” Save again to replace it.")
        if any(each.casefold() == term.casefold() and glossary[each] != meaning for each in glossary):
            raise TutorError(f"The glossary already has “{term}”. Edit it in the list.")
        if len(glossary) >= MAX_GLOSSARY_TERMS:
            raise TutorError(f"A glossary can hold {MAX_GLOSSARY_TERMS:,} terms.")
        edit.change(glossary=glossary | {term: meaning})


def remove_term(session: Session, course: StoredCourse, term: str) -> None:
    with editing(session, course) as edit:
        edit.change(glossary={key: value for key, value in edit.script.glossary.items() if key != term})
