"""A draft's title, settings and glossary."""

from sqlalchemy.orm import Session

from tutor.classroom.authoring.drafts import Conflict, editing
from tutor.classroom.authoring.identity import fingerprint
from tutor.classroom.authoring.management import title_from
from tutor.errors import TutorError
from tutor.matchers.registry import matcher_class
from tutor.script.checks import MAX_TITLE_LENGTH, structure_problems
from tutor.script.model import Course as Script
from tutor.storage.models.courses import Course

MAX_GLOSSARY_TERMS = 5_000

_FIELDS = ("title", "description", "open", "settings")


def preferences_of(script: Script) -> Script:
    """The script with nothing but what the settings page changes."""
    return Script(course=script.course, **{name: getattr(script, name) for name in _FIELDS})


def save_preferences(session: Session, course: Course, wanted: Script, began_with: str) -> None:
    wanted = wanted.model_copy(update={"title": title_from(wanted.title, "course")})
    if wanted.settings.matcher:
        matcher_class(wanted.settings.matcher)
    _refuse_faults(wanted)
    with editing(session, course) as edit:
        current = preferences_of(edit.script)
        if current != wanted and fingerprint(current) != began_with:
            raise Conflict("Someone else has changed these settings since you opened them.")
        old, new = current.settings, wanted.settings
        if new.matcher != old.matcher and new.threshold is not None and new.threshold == old.threshold:
            raise TutorError("The threshold was set for another matcher. Clear it, or give a new one.")
        edit.change(**{name: getattr(wanted, name) for name in _FIELDS})


def define_term(
    session: Session, course: Course, term: str, meaning: str, *, replaces: str = "", began_with: str = ""
) -> None:
    """Add a term, or change the term `replaces`, whose meaning had the fingerprint `began_with`."""
    term, meaning = " ".join(term.split()), meaning.strip()
    if not (term and meaning):
        raise TutorError("Give both a term and its meaning.")
    if len(term) > MAX_TITLE_LENGTH:
        raise TutorError(f"Keep the term within {MAX_TITLE_LENGTH} characters.")
    _refuse_faults(Script(course=course.slug, glossary={term: meaning}))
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


def remove_term(session: Session, course: Course, term: str) -> None:
    with editing(session, course) as edit:
        edit.change(glossary={key: value for key, value in edit.script.glossary.items() if key != term})


def _refuse_faults(script: Script) -> None:
    if faults := [flaw.message for flaw in structure_problems(script) if not flaw.unfinished]:
        raise TutorError("\n".join(faults))
