"""What a spreadsheet's set-up offers: the class and course that it seems to be of, and their questions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.accounts.access import unarchived_classes
from tutor.accounts.names import id_key
from tutor.files.tables import Table
from tutor.grading.sheets.plan import OF_COURSE, OWN, Plan, QuestionChoice
from tutor.grading.sheets.reading import SheetQuestion, as_asked
from tutor.script.model import Question
from tutor.storage.models.classes import Enrolment, SchoolClass
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.users import User
from tutor.text.terms import tokens


def likely_class(session: Session, user: User, table: Table, plan: Plan) -> int | None:
    """Find the user's class whose roster has most of the sheet's student ids, if that is over half."""
    ids = {id_key(text) for at in plan.columns("student") for text in table.texts(at) if text}
    rosters: dict[int, set[str]] = defaultdict(set)
    enrolled = select(Enrolment.class_id, Enrolment.student_number)
    for class_id, number in session.execute(
        enrolled.where(Enrolment.class_id.in_(unarchived_classes(user).with_only_columns(SchoolClass.id)))
    ):
        rosters[class_id] |= {id_key(number)} & ids
    best = max(rosters, key=lambda class_id: (len(rosters[class_id]), class_id), default=None)
    return best if best and 2 * len(rosters[best]) > len(ids) else None


def likely_course(courses: Iterable[StoredCourse], table: Table, plan: Plan) -> StoredCourse | None:
    """Find the course that has most of the sheet's questions, unless the sheet has its own references."""
    if plan.columns("reference") or plan.key_line:
        return None
    names = {table.columns[at] for at in plan.columns("answer")}
    names |= {text for at in plan.columns("question") for text in table.texts(at)}
    # An id such as "q1" may be any course's, so only words count here.
    asked = set(map(_words, names))
    shared = {course: len(asked & _ids_by_words(course).keys()) for course in courses}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None


def suggest(
    table: Table, plan: Plan, found: Sequence[SheetQuestion], course: StoredCourse | None
) -> dict[str, QuestionChoice]:
    """Suggest a choice for each question: the earlier one, or else the course's of the same id or text."""
    by_words = _ids_by_words(course)
    by_id = {each.id.casefold(): each.id for each in _questions(course)}
    earlier = {each.key: each for each in plan.slots}
    choices = {}
    for each in found:
        slot = earlier.get(each.key)
        names = [slot.question.id] if slot and slot.in_course else each.names
        named = (by_id.get(name.casefold()) or by_words.get(_words(name)) for name in names)
        question_id = next(filter(None, named), None)
        typed = slot.question.expectations if slot and not slot.in_course else ()
        out_of = slot.out_of if slot else each.out_of(table)
        choices[each.key] = QuestionChoice(
            against=OF_COURSE + question_id if question_id else OWN,
            reference="\n".join(idea.answers[0] for idea in typed if idea.answers != tuple(each.references)),
            out_of=f"{out_of:g}" if out_of else "",
            asked=slot.question.text if slot and typed and slot.question.text != each.asked else "",
        )
    return choices


def _questions(course: StoredCourse | None) -> list[Question]:
    return course.published.script.questions if course and course.published else []


def _ids_by_words(course: StoredCourse | None) -> dict[tuple[str, ...], str]:
    return {words: each.id for each in _questions(course) if (words := _words(each.text))}


def _words(question: str) -> tuple[str, ...]:
    return tuple(tokens(as_asked(question)))
