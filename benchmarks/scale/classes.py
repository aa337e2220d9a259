"""A class of any size, with an assignment that every student has answered in words of their own."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import insert, select, update
from sqlalchemy.orm import aliased

from tutor.classroom.classes.assignments import CourseChoice, Terms, assign
from tutor.classroom.classes.manage import create_class
from tutor.classroom.dialogues import begin_or_resume, take_turn
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.marking import mark
from tutor.storage.models.base import now
from tutor.storage.models.classes import Assignment, Enrolment, SchoolClass
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.users import User

REAL_STUDENTS = 12
ANSWERS_IN_A_DIALOGUE = 2
GIVING_UP = "Skip this question.", "yes"


@dataclass
class FilledClass:
    school_class: SchoolClass
    assignment: Assignment
    students: list[User]


def enrolled_class(site, size, questions):
    """A class that is assigned the course's first questions, and has not begun."""
    session, school_class = site.session, create_class(site.session, site.teacher, "Scale", "UTC")
    terms = Terms("Week 1", [f"q{number}" for number in range(questions)], f"{now() + timedelta(7):%Y-%m-%d}")
    assignment = assign(session, site.teacher, school_class, CourseChoice(site.course, False), terms)
    students = [User(role="student", name=f"student-{number}") for number in range(size)]
    session.add_all(students)
    session.flush()
    session.add_all(
        Enrolment(class_id=school_class.id, user_id=each.id, student_number=str(number))
        for number, each in enumerate(students)
    )
    session.commit()
    return FilledClass(school_class, assignment, students)


def converse(site, student, question_id, texts):
    """Takes these turns, or as many as the dialogue lasts."""
    dialogue = begin_or_resume(site.installation, site.session, student, site.course.published, question_id)
    for text in texts:
        if not dialogue.done:
            take_turn(site.installation, site.session, dialogue, dialogue.turn_count + 1, text)
    return dialogue


def fill_class(site, material, size, questions):
    """A few students really take their turns. The others get copies of those dialogues, with other words."""
    filled = enrolled_class(site, size, questions)
    texts = {f"q{at}": iter(material.answers(at, ANSWERS_IN_A_DIALOGUE * size)) for at in range(questions)}
    for student in filled.students[:REAL_STUDENTS]:
        for question_id, own in texts.items():
            answers = [next(own) for _ in range(ANSWERS_IN_A_DIALOGUE)]
            converse(site, student, question_id, [*answers, *GIVING_UP])
    first_id = filled.students[0].id
    _copy_dialogues(site.session, first_id)
    copied = select(Turn.id, Dialogue.question_id).join(Dialogue).order_by(Turn.id)
    copied = copied.where(
        Dialogue.user_id >= first_id + REAL_STUDENTS, Turn.number.between(1, ANSWERS_IN_A_DIALOGUE)
    )
    rows = site.session.execute(copied).all()
    site.session.execute(update(Turn), [{"id": turn_id, "text": next(texts[key])} for turn_id, key in rows])
    site.session.commit()
    return filled


def mark_answers(site, count, question_id="q0", skipping=0):
    """Marks first answers to a question, each right or wrong by its length."""
    source = DialogueAnswers(site.session, site.teacher)
    firsts = select(Turn.id).join(Dialogue).where(Dialogue.question_id == question_id, Turn.number == 1)
    ids = site.session.scalars(firsts.order_by(Turn.id).offset(skipping).limit(count)).all()
    for answer in source.load(ids):
        mark(source, [answer.id], dict.fromkeys(answer.opinion, len(answer.text) % 2))
    site.session.commit()


def _copy_dialogues(session, first_id):
    """Students' ids run on from `first_id`, and each copies one of the real students in turn."""
    original, copy = aliased(Dialogue), aliased(Dialogue)

    def copies(student_id):
        is_real = student_id < first_id + REAL_STUDENTS
        return ~is_real & (original.user_id == first_id + (student_id - first_id) % REAL_STUDENTS)

    names = [each.name for each in Dialogue.__table__.c if each.name not in ("id", "user_id")]
    dialogues = select(User.id, *(getattr(original, name) for name in names)).join(original, copies(User.id))
    session.execute(insert(Dialogue).from_select(["user_id", *names], dialogues))
    turns = Turn.__table__
    columns = [each for each in turns.c if each.name not in ("id", "dialogue_id")]
    rows = (
        select(copy.id, *columns)
        .join_from(copy, original, copies(copy.user_id) & (original.question_id == copy.question_id))
        .join(turns, turns.c.dialogue_id == original.id)
        .order_by(copy.id, turns.c.number)
    )
    session.execute(insert(turns).from_select(["dialogue_id", *(each.name for each in columns)], rows))
