"""What a class finds hard in an assignment: the ideas that it misses and the misconceptions that it holds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, and_, exists, select
from sqlalchemy.orm import Session

from tutor.classroom.rewording import shares_a_meaning
from tutor.matchers.marks import answer_key
from tutor.script.model import Expectation, Misconception, Question
from tutor.storage.models.classes import Assignment, Enrolment
from tutor.storage.models.courses import CourseVersion
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import Review

MOST_EXAMPLES = 3


@dataclass(frozen=True)
class MissedIdea:
    """This is an idea, with the numbers of students whose first attempt met it alone or with help."""

    question: Question
    expectation: Expectation
    students: int
    alone: int
    helped: int

    @property
    def missed(self) -> int:
        return self.students - self.alone - self.helped


@dataclass(frozen=True)
class StudentExample:
    text: str
    dialogue_id: int


@dataclass
class HeldMisconception:
    question: Question
    misconception: Misconception
    user_ids: set[int] = field(default_factory=set)
    examples: dict[str, StudentExample] = field(default_factory=dict)
    """These are a few of its wordings, which differ from one another and are each by a different student."""


def missed_ideas(session: Session, assignment: Assignment, questions: Sequence[Question]) -> list[MissedIdea]:
    """List the ideas, most missed first. Only first attempts count, since a later one has seen the answer."""
    unchanged = _unchanged_parts(session, assignment, questions)
    outcomes = select(Dialogue.version_id, Dialogue.question_id, Dialogue.outcomes).where(
        Dialogue.done, Dialogue.attempt == 1
    )
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for version_id, question_id, by_expectation in session.execute(outcomes.where(_is_work_on(assignment))):
        for expectation_id, outcome in by_expectation.items():
            if (version_id, question_id, expectation_id) in unchanged:
                tallies[question_id, expectation_id][outcome] += 1
    ideas = [
        MissedIdea(question, each, tally.total(), tally["unaided"], tally["hint"] + tally["prompt"])
        for question in questions
        for each in question.expectations
        if (tally := tallies[question.id, each.id]).total() > tally["unaided"]
    ]
    return sorted(ideas, key=lambda idea: (-idea.missed, -idea.helped))


def held_misconceptions(
    session: Session, assignment: Assignment, questions: Sequence[Question]
) -> list[HeldMisconception]:
    """List the misconceptions, most widely held first, without answers that an instructor credited more."""
    held = {
        (question.id, each.id): HeldMisconception(question, each)
        for question in questions
        for each in question.misconceptions
    }
    unchanged = _unchanged_parts(session, assignment, questions)
    overruled = exists().where(Review.turn_id == Turn.id, Review.credits_more)
    turns = (
        select(
            Dialogue.id, Dialogue.user_id, Dialogue.version_id, Dialogue.question_id, Turn.text, Turn.reply
        )
        .join(Turn)
        .where(
            _is_work_on(assignment), Turn.reply[("misconceptions", 0)].as_string().is_not(None), ~overruled
        )
    )
    for dialogue_id, user_id, version_id, question_id, text, reply in session.execute(
        turns.order_by(Turn.id)
    ):
        for misconception_id in reply["misconceptions"]:
            found = held.get((question_id, misconception_id))
            if (
                found
                and user_id not in found.user_ids
                and (version_id, question_id, misconception_id) in unchanged
            ):
                found.user_ids.add(user_id)
                if len(found.examples) < MOST_EXAMPLES:
                    found.examples.setdefault(answer_key(text), StudentExample(text, dialogue_id))
    return sorted((each for each in held.values() if each.user_ids), key=lambda each: -len(each.user_ids))


def _unchanged_parts(
    session: Session, assignment: Assignment, questions: Sequence[Question]
) -> set[tuple[int, str, str]]:
    """Return the version, question and id of each idea or misconception whose meaning has not changed."""
    wordings = {
        (question.id, part.id): part.answers
        for question in questions
        for part in question.expectations + question.misconceptions
    }
    used = CourseVersion.id.in_(select(Dialogue.version_id).where(_is_work_on(assignment)))
    return {
        (version.id, question.id, part.id)
        for version in session.scalars(select(CourseVersion).where(used))
        for question in version.script.questions
        for part in question.expectations + question.misconceptions
        if shares_a_meaning(part.answers, wordings.get((question.id, part.id), ()))
    }


def _is_work_on(assignment: Assignment) -> ColumnElement[bool]:
    return and_(
        Dialogue.user_id.in_(select(Enrolment.user_id).where(Enrolment.class_id == assignment.class_id)),
        Dialogue.class_id == assignment.class_id,
        Dialogue.course_id == assignment.course_id,
        Dialogue.question_id.in_(assignment.question_ids),
    )
