"""Bring a file's questions into a new course or an existing draft, either all of them or none."""

from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from sqlalchemy.orm import Session

from tutor.authoring.background import request_rebuild
from tutor.authoring.course_zip import CourseZip
from tutor.authoring.drafts import by_id, editing, with_questions
from tutor.authoring.identity import fresh_id
from tutor.authoring.management import create_course
from tutor.authoring.splitting import can_split, with_idea_split
from tutor.classroom.courses import put_reading
from tutor.errors import TutorError
from tutor.files.corpus import bundled_files
from tutor.matchers.registry import local_matcher_names
from tutor.script.importers import Imported, import_course, language_notes
from tutor.script.model import Course, Expectation, Misconception, Question, Topic
from tutor.script.reading import read_reading
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.users import User

TargetT = TypeVar("TargetT", Expectation, Misconception)


def read_import(name: str, data: bytes) -> Imported:
    """Read an uploaded file, leaving out any path to a file on the server and any opening to guests."""
    packed = CourseZip.open(name, data)
    imported = import_course(*(packed.script_file() if packed else (name, data)))
    script = imported.course
    notes = language_notes(script)
    primers = tuple(each for each in script.reading if each in bundled_files())
    if missing := [each for each in script.reading if each not in primers]:
        notes.append(f"Reading is not part of this file. Upload it afterwards: {', '.join(missing)}.")
    if script.open:
        notes.append("The file opens the course to guests. That is left off; you can turn it on in Settings.")
    settings = script.settings
    if settings.matcher not in (None, *local_matcher_names()):
        notes.append(f"The matcher {settings.matcher!r} cannot judge a course here, so the default is used.")
        settings = settings.model_copy(update={"matcher": None, "threshold": None})
    # The pages name unfinished questions by their text, where the importer's notes name them by id.
    left_out = ("Cannot be published yet", *notes)
    notes += [note for note in imported.notes if not note.startswith(left_out)]
    safe = script.model_copy(update={"reading": primers, "open": False, "settings": settings})
    return replace(imported, course=safe, notes=notes)


def whole_answers(script: Course) -> set[str]:
    """Return the ids of the questions whose one idea is a model answer of several claims."""
    return {
        each.id
        for each in script.questions
        if len(each.expectations) == 1 and can_split(each, each.expectations[0])
    }


def with_answers_split(script: Course) -> Course:
    wanted = whole_answers(script)

    def split(question: Question) -> Question:
        if question.id in wanted:
            with suppress(TutorError):  # An answer of too many claims stays whole, and the checks say so.
                return with_idea_split(question, question.expectations[0].id)
        return question

    topics = tuple(with_questions(topic, map(split, topic.questions)) for topic in script.topics)
    return script.model_copy(update={"topics": topics})


def import_as_course(session: Session, owner: User, script: Course) -> StoredCourse:
    """Make a new course from the script. It gets a slug of its own, whatever course the script names."""
    reading = read_reading(script, None)
    course = create_course(session, owner, script.title or script.course)
    with editing(session, course) as edit:
        edit.script = script.model_copy(update={"course": course.slug, "title": course.title})
    for name, paragraphs in reading.items():
        put_reading(session, course, name, paragraphs, visible=True)
    request_rebuild(session, course, owner.id)
    return course


def counterparts(draft: Course, script: Course) -> dict[str, Question]:
    """Map the id of each question in the file to the same question in the draft, where there is one.

    Questions are matched by id only if the file was exported from this course, since two banks may each have
    a "question-1". Otherwise they are matched by their text.
    """
    known = by_id(draft) if script.course == draft.course else {}
    found = {each.id: known[each.id] for each in script.questions if each.id in known}
    by_text: dict[str, list[Question]] = {}
    for question in draft.questions:
        if question.id not in found:
            by_text.setdefault(question.text, []).append(question)
    for question in script.questions:
        if question.id not in found and by_text.get(question.text):
            found[question.id] = by_text[question.text].pop(0)
    return found


def differing(script: Course, existing: dict[str, Question]) -> set[str]:
    """Return the ids of the file's questions that would change their counterparts."""
    return {key for key, new in _among(script, existing) if _in_place_of(existing[key], new) != existing[key]}


def import_into(session: Session, course: StoredCourse, script: Course, *, replacing: bool) -> None:
    """Add the script's questions and glossary. Questions that the draft has are replaced or left alone."""
    with editing(session, course) as edit:
        existing = counterparts(edit.script, script)
        if replacing:
            pairs = [
                (_in_place_of(existing[key], each), existing[key]) for key, each in _among(script, existing)
            ]
            edit.set_aside((old for new, old in pairs if new != old), "Replaced by an import")
            edit.put(new for new, _ in pairs)
        topics = {topic.title or topic.id: topic.id for topic in edit.script.topics}
        for topic in script.topics:
            added = [_renamed(each) for each in topic.questions if each.id not in existing]
            title = topic.title or topic.id
            if added and title not in topics:
                topics[title] = fresh_id(title, "topic")
                edit.change(topics=(*edit.script.topics, Topic(id=topics[title], title=title)))
            if added:
                edit.put(added, topics[title])
        ours, theirs = edit.script.glossary, script.glossary
        edit.change(glossary=ours | theirs if replacing else theirs | ours)


def _among(script: Course, wanted: dict[str, Question]) -> list[tuple[str, Question]]:
    return [(each.id, each) for each in script.questions if each.id in wanted]


def _renamed(question: Question) -> Question:
    return question.model_copy(update={"id": fresh_id(question.text, "question")})


def _in_place_of(old: Question, new: Question) -> Question:
    same_ids = old.id == new.id
    return new.model_copy(
        update={
            "id": old.id,
            "expectations": _with_ids_of(old.expectations, new.expectations, same_ids, "idea"),
            "misconceptions": _with_ids_of(old.misconceptions, new.misconceptions, same_ids, "misconception"),
        }
    )


def _with_ids_of(
    old: tuple[TargetT, ...], new: tuple[TargetT, ...], same_ids: bool, kind: str
) -> tuple[TargetT, ...]:
    """Give each new part the id of the old one with the same first wording.

    Failing that, a part keeps its own id if the draft already uses it for that question, or gets a new one.
    """
    by_wording = {each.answers[:1]: each.id for each in old}
    ids = [by_wording.pop(each.answers[:1], "") for each in new]
    free = {each.id for each in old if same_ids} - set(ids)
    return tuple(
        each.model_copy(update={"id": found or (each.id if each.id in free else fresh_id("", kind))})
        for each, found in zip(new, ids, strict=True)
    )
