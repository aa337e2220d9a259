"""Make a student's answer part of the course, from outside the editor."""

from collections.abc import Callable

from sqlalchemy.orm import Session

from tutor.authoring.background import request_rebuild
from tutor.authoring.drafts import Edit, by_id, editing, published_script
from tutor.authoring.identity import fresh_id
from tutor.authoring.readiness import refuse_faults
from tutor.classroom.courses import publish
from tutor.errors import TutorError
from tutor.matchers.marks import answer_key
from tutor.script.model import Misconception, Question
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.users import User


def add_wording(
    session: Session,
    course: StoredCourse,
    question_id: str,
    target_id: str,
    text: str,
    author: User | None = None,
) -> bool:
    """Make an answer one more wording of an idea or misconception. Return False if it already is one.

    It joins the draft. With an author it is also published at once, and nothing else of the draft is.
    """
    wording = _wording(text)

    def extended(question: Question) -> Question | None:
        parts = question.model_dump(mode="json")
        for target in parts["expectations"] + parts["misconceptions"]:
            if target["id"] == target_id:
                if answer_key(wording) not in map(answer_key, target["answers"]):
                    target["answers"].append(wording)
                return Question(**parts)
        return None

    return _change(session, course, question_id, extended, author)


def add_misconception(
    session: Session,
    course: StoredCourse,
    question_id: str,
    text: str,
    correction: str = "",
    author: User | None = None,
) -> bool:
    """Make an answer a new misconception, which is saved and published as `add_wording` describes."""
    wording = _wording(text)
    added = Misconception(id=fresh_id("", "misconception"), answers=(wording,), correction=correction.strip())

    def extended(question: Question) -> Question:
        if answer_key(wording) in {
            answer_key(text) for each in question.misconceptions for text in each.answers
        }:
            return question
        return question.model_copy(update={"misconceptions": (*question.misconceptions, added)})

    return _change(session, course, question_id, extended, author)


def _change(
    session: Session,
    course: StoredCourse,
    question_id: str,
    change: Callable[[Question], Question | None],
    author: User | None,
) -> bool:
    with editing(session, course) as draft:
        live = Edit(session, course, published_script(course))
        found, changed = False, []
        for edit in (draft, live) if author else (draft,):
            old = by_id(edit.script).get(question_id)
            new = old and change(old)
            found = found or new is not None
            if old and new and new != old:
                _refuse_right_and_wrong(old, new)
                refuse_faults(new)
                edit.put([new])
                changed.append(edit)
        if not found:
            raise TutorError("That part of the question has been removed from the course.")
        if author and live.script != published_script(course):
            publish(session, course, live.script, author.id)
            request_rebuild(session, course, None, if_outgrown=True)
    return bool(changed)


def _refuse_right_and_wrong(old: Question, new: Question) -> None:
    def in_both(question: Question) -> set[str]:
        right = {answer_key(text) for each in question.expectations for text in each.answers}
        return right & {answer_key(text) for each in question.misconceptions for text in each.answers}

    if in_both(new) - in_both(old):
        raise TutorError(
            "Those words would be both a wording of an idea and a misconception."
            " Remove them from the question in the editor first."
        )


def _wording(text: str) -> str:
    if not text.strip():
        raise TutorError("That answer is blank.")
    # A wording with code or maths is shown as Markdown, in which a student could plant a link.
    wording = " ".join(text.split()).replace("`", "'")
    return wording.replace("$", "\N{FULLWIDTH DOLLAR SIGN}") if wording.count("$") > 1 else wording
