"""Changes to a draft that come from elsewhere: a student's answer, or a threshold that the lab found."""

from sqlalchemy.orm import Session

from tutor.classroom.authoring.drafts import Edit, by_id, editing
from tutor.classroom.authoring.identity import fresh_id
from tutor.classroom.authoring.readiness import refuse_faults
from tutor.errors import TutorError
from tutor.matchers.marks import answer_key
from tutor.matchers.registry import matcher_class
from tutor.script.model import Misconception, Question, Settings
from tutor.storage.models.courses import Course


def add_wording(session: Session, course: Course, question_id: str, target_id: str, text: str) -> bool:
    """Make an answer one more wording of an expectation or misconception. False if it already is one."""
    with editing(session, course) as edit:
        question, wording = _question(edit, question_id), _wording(text)
        parts = question.model_dump(mode="json")
        targets = [
            each for each in parts["expectations"] + parts["misconceptions"] if each["id"] == target_id
        ]
        if not targets:
            raise TutorError("That idea has been removed from the course's draft.")
        if answer_key(wording) in map(answer_key, targets[0]["answers"]):
            return False
        targets[0]["answers"].append(wording)
        _put(edit, Question(**parts))
        return True


def add_misconception(
    session: Session, course: Course, question_id: str, text: str, correction: str = ""
) -> bool:
    """Make an answer a new misconception. False if it already is one."""
    with editing(session, course) as edit:
        question, wording = _question(edit, question_id), _wording(text)
        known = {answer_key(answer) for each in question.misconceptions for answer in each.answers}
        if answer_key(wording) in known:
            return False
        added = Misconception(id=fresh_id("", "misconception"), answers=(wording,), correction=correction)
        _put(edit, question.model_copy(update={"misconceptions": (*question.misconceptions, added)}))
        return True


def set_threshold(session: Session, course: Course, matcher: str, threshold: float) -> None:
    """Sets both, since a threshold means nothing to another matcher."""
    matcher_class(matcher)
    if not 0 <= threshold <= 1:
        raise TutorError("A threshold is a number from 0 to 1.")
    with editing(session, course) as edit:
        edit.change(
            settings=Settings(**dict(edit.script.settings) | {"matcher": matcher, "threshold": threshold})
        )


def _question(edit: Edit, question_id: str) -> Question:
    if question := by_id(edit.script).get(question_id):
        return question
    raise TutorError("That question has been removed from the course's draft.")


def _wording(text: str) -> str:
    if not text.strip():
        raise TutorError("That answer is blank.")
    # Code or maths makes a wording Markdown, and a student must not put a link in the tutor's mouth.
    wording = " ".join(text.split()).replace("`", "'")
    return wording.replace("$", "\N{FULLWIDTH DOLLAR SIGN}") if wording.count("$") > 1 else wording


def _put(edit: Edit, question: Question) -> None:
    refuse_faults(question)
    edit.put([question])
