"""Try one answer or a whole dialogue on a draft. Nothing is stored but the answers that are kept."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.authoring.drafts import hold_course
from tutor.authoring.parts import targets
from tutor.authoring.questions import tidied
from tutor.authoring.readiness import flaws_of
from tutor.classroom.installation import Installation
from tutor.classroom.marks import VersionedMarks, versioned_marks
from tutor.classroom.tutoring import MAX_TURN_LENGTH, Step, Tutor
from tutor.dialogue.state import State
from tutor.errors import TutorError
from tutor.matchers.protocol import Matcher
from tutor.script.model import Course, Question, Topic
from tutor.storage.models.courses import Reading, StoredCourse
from tutor.storage.models.drafts import KeptAnswer

MAX_KEPT_ANSWERS = 50
"""The limit is for each question."""


@dataclass(frozen=True)
class Rehearsal:
    """This tutors one question as students would meet it, whether or not it has been saved."""

    tutor: Tutor
    question: Question
    marked: VersionedMarks

    def begin(self) -> Step:
        return self.tutor.begin(self.question.id)

    def respond(self, text: str, state: State | None = None) -> Step:
        """Take a turn. Without a state, the text is the student's first answer."""
        state, (marks, cues, _) = state or self.begin().state, self.marked
        return self.tutor.respond(self.question.id, state, text, marks=marks, marked_cues=cues)


def rehearse(
    installation: Installation,
    session: Session,
    course: StoredCourse,
    draft: Course,
    question: Question,
    *,
    with_reading: bool = True,
) -> Rehearsal:
    question = tidied(question)
    if flaws := flaws_of(question):
        raise TutorError(f"Finish the question before you try it. {flaws[0]}")
    visible = select(Reading.name, Reading.paragraphs).where(Reading.course_id == course.id, Reading.visible)
    reading = dict(session.execute(visible.order_by(Reading.id)).all()) if with_reading else {}
    script = draft.model_copy(update={"topics": (Topic(id="trial", questions=(question,)),)})
    tutor = Tutor(script, matcher_of(installation, course, draft), reading)
    return Rehearsal(tutor, question, versioned_marks(session, course.id, question))


def kept_answers(session: Session, course: StoredCourse, question_id: str) -> Sequence[KeptAnswer]:
    kept = select(KeptAnswer).filter_by(course_id=course.id, question_id=question_id)
    return session.scalars(kept.order_by(KeptAnswer.id)).all()


def keep_answer(
    session: Session, course: StoredCourse, question: Question, text: str, should_match: Collection[str]
) -> None:
    """Keep an answer as a check. Keeping the same text again replaces what it should match."""
    text = text.strip()
    if not 0 < len(text) <= MAX_TURN_LENGTH:
        raise TutorError(f"An answer to keep has from 1 to {MAX_TURN_LENGTH:,} characters.")
    hold_course(session, course)
    session.execute(delete(KeptAnswer).filter_by(course_id=course.id, question_id=question.id, text=text))
    if len(kept_answers(session, course, question.id)) >= MAX_KEPT_ANSWERS:
        raise TutorError(f"A question can have {MAX_KEPT_ANSWERS} kept answers. Drop one first.")
    judged = [each.id for each in targets(question)]
    wanted = [each for each in judged if each in should_match]
    session.add(
        KeptAnswer(
            course_id=course.id, question_id=question.id, text=text, should_match=wanted, judged=judged
        )
    )


def drop_answer(session: Session, course: StoredCourse, kept_id: int) -> None:
    session.execute(delete(KeptAnswer).filter_by(id=kept_id, course_id=course.id))


def matcher_of(installation: Installation, course: StoredCourse, script: Course) -> Matcher:
    assert course.space_id is not None, "A course has a space from the start."
    return installation.matcher(script.settings.matcher_in_use, course.space_id)
