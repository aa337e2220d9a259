"""The marks that have been given: a user's own, and those that an edit of the course has set aside."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session, selectinload

from tutor.accounts.access import managed_courses
from tutor.classroom.marks import MarkCarryOver
from tutor.errors import TutorError
from tutor.grading.answers import AnswerSource, Reviewable
from tutor.grading.review.marking import Given, source_of
from tutor.script.model import Question
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.marks import Marking, Review, StoredMark
from tutor.storage.models.users import User


@dataclass(frozen=True)
class PastMarking:
    marking: Marking
    answers: int
    example: Reviewable
    given: Given


@dataclass(frozen=True)
class LapsedMarks:
    """This holds marks on an expectation, or on whole answers, that was reworded to mean something else."""

    course: StoredCourse
    question: Question
    expectation_id: str | None
    before: tuple[str, ...]
    after: tuple[str, ...]
    version_ids: list[int]
    counts: list[int]


def count_markings(session: Session, user: User) -> int:
    return session.scalars(select(func.count(Marking.id)).where(_is_by(user))).one()


def past_markings(
    session: Session, user: User, offset: int, limit: int, *which: ColumnElement[bool]
) -> list[PastMarking]:
    """Return one page of the user's markings, newest first."""
    newest = select(Marking).where(_is_by(user), *which).order_by(Marking.id.desc())
    markings = {each.id: each for each in session.scalars(newest.offset(offset).limit(limit))}
    sizes = select(func.min(Review.id).label("first"), func.count().label("size"))
    groups = sizes.where(Review.marking_id.in_(markings)).group_by(Review.marking_id).subquery()
    firsts = session.execute(select(Review, groups.c.size).join(groups, groups.c.first == Review.id)).all()
    found = []
    for sheet_id in {each.sheet_id for each in markings.values()}:
        source = source_of(session, user, sheet_id)
        here = [(review, size) for review, size in firsts if markings[review.marking_id].sheet_id == sheet_id]
        examples = {each.id: each for each in source.load([one.turn_id for one, _ in here])}
        found += [
            PastMarking(markings[review.marking_id], size, example, review.given)
            for review, size in here
            if (example := examples.get(review.turn_id))
        ]
    return sorted(found, key=lambda each: -each.marking.id)


def is_within(source: AnswerSource) -> ColumnElement[bool]:
    """Match the markings whose answers are all the source's, so that undoing one changes nothing unseen."""
    among = source.select(StoredAnswer.id).where(StoredAnswer.id == Review.turn_id).correlate(Review).exists()
    return ~select(Review.id).where(Review.marking_id == Marking.id, ~among).correlate(Marking).exists()


def lapsed_marks(session: Session, user: User) -> list[LapsedMarks]:
    """List the lapsed marks in the user's courses, except those on a part that was removed."""
    courses = {
        each.id: each
        for each in session.scalars(managed_courses(user).options(selectinload(StoredCourse.published)))
    }
    keys = StoredMark.version_id, StoredMark.question_id, StoredMark.expectation_id
    counted = select(*keys, func.count()).where(StoredMark.course_id.in_(courses)).group_by(*keys)
    rows = session.execute(counted.order_by(*keys)).all()
    marked_on = select(CourseVersion).where(CourseVersion.id.in_({row.version_id for row in rows}))
    versions: dict[int | None, CourseVersion] = {each.id: each for each in session.scalars(marked_on)}
    lapsed: dict[object, LapsedMarks] = {}
    for version_id, question_id, key, count in rows:
        version = versions.get(version_id)
        new = version and _published_question(courses[version.course_id], question_id)
        if not (version and new and _wordings(new, key)):
            continue
        old, course = version.script.question(question_id), courses[version.course_id]
        if key not in MarkCarryOver.between(old, new).holding:
            entry = LapsedMarks(course, new, key, _wordings(old, key), _wordings(new, key), [], [])
            entry = lapsed.setdefault((course.id, question_id, key, entry.before), entry)
            entry.version_ids.append(version.id)
            entry.counts.append(count)
    return list(lapsed.values())


def keep_marks(
    session: Session,
    course: StoredCourse,
    question_id: str,
    expectation_id: str | None,
    version_ids: list[int],
) -> None:
    """Let marks given on earlier wordings hold for the published one."""
    if not (course.published and _published_question(course, question_id)):
        raise TutorError("That question is no longer in the course.")
    marks = update(StoredMark).filter_by(
        course_id=course.id, question_id=question_id, expectation_id=expectation_id
    )
    session.execute(
        marks.where(StoredMark.version_id.in_(version_ids)).values(version_id=course.published.id)
    )


def _is_by(user: User) -> ColumnElement[bool]:
    """Match the user's markings, except those whose answers have all been erased."""
    return (Marking.author_id == user.id) & select(Review.id).filter_by(marking_id=Marking.id).exists()


def _published_question(course: StoredCourse, question_id: str) -> Question | None:
    questions = course.published_questions
    return next((each for each in questions if each.id == question_id), None)


def _wordings(question: Question, expectation_id: str | None) -> tuple[str, ...]:
    return tuple(each.answers[0] for each in question.expectations if expectation_id in (None, each.id))
