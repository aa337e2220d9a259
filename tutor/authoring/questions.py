"""Save one question of a draft. Two people collide only if they change the same question."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from tutor.authoring.drafts import Conflict, by_id, editing
from tutor.authoring.identity import fingerprint
from tutor.authoring.readiness import refuse_faults
from tutor.errors import TutorError
from tutor.script.model import Cue, Expectation, Misconception, Question
from tutor.storage.models.courses import StoredCourse


def save_question(
    session: Session, course: StoredCourse, question: Question, seen: Iterable[str], topic_id: str = ""
) -> Question:
    """Save a question, unless someone else has changed it meanwhile.

    `seen` holds the fingerprint that the form began with, and then that of any text which the author agreed
    to overwrite. With `topic_id`, the question goes to the end of that topic.
    """
    question = tidied(question)
    if not (question.text or question.expectations):
        raise TutorError("Write the question first.")
    refuse_faults(question)
    began_with, *overruled = seen
    with editing(session, course) as edit:
        current = by_id(edit.script).get(question.id)
        if current and collides(current, question, began_with):
            if fingerprint(current) not in overruled:
                raise Conflict("Someone else has saved this question since you opened it.")
            edit.set_aside([current], "Written over in a conflict")
        elif current and fingerprint(question) == began_with:
            question = current  # Nothing was typed, so whatever has been saved meanwhile stands.
        if topic_id:
            edit.drop(question.id)
        edit.put([question], topic_id)
    return question


def collides(current: Question, mine: Question, began_with: str) -> bool:
    """Say whether two people have both changed the question, and in different ways."""
    return current != mine and began_with not in (fingerprint(current), fingerprint(mine))


def tidied(question: Question) -> Question:
    """Return the question without the rows that were left blank."""
    ideas = [
        each.model_copy(
            update={
                "answers": _filled(each.answers),
                "hints": _filled_cues(each.hints),
                "prompts": _filled_cues(each.prompts),
                "elaboration": each.elaboration.strip(),
                "tolerance": each.tolerance.strip(),
            }
        )
        for each in question.expectations
    ]
    misconceptions = [
        Misconception(id=each.id, answers=_filled(each.answers), correction=each.correction.strip())
        for each in question.misconceptions
    ]
    return Question(
        id=question.id,
        text=question.text.strip(),
        summary=question.summary.strip(),
        ideas_needed=question.ideas_needed,
        expectations=tuple(each for each in ideas if each != Expectation(id=each.id, answers=())),
        misconceptions=tuple(each for each in misconceptions if each.answers or each.correction),
    )


def _filled(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, texts)))


def _filled_cues(cues: Iterable[Cue]) -> tuple[Cue, ...]:
    stripped = (Cue(text=cue.text.strip(), answer=cue.answer.strip()) for cue in cues)
    return tuple(cue for cue in stripped if cue.text or cue.answer)
