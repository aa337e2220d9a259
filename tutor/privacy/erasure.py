"""Erasing what is stored about one person. Foreign keys that cascade from a user do most of it."""

import shutil
from collections.abc import Collection

from sqlalchemy import Select, delete, select, text
from sqlalchemy.orm import Session

from tutor.accounts.access import is_supervised_by, taught_class_ids
from tutor.accounts.authority import has_charge_of
from tutor.accounts.consent import drop_outdated_reports
from tutor.accounts.learners import learner_ids
from tutor.classroom.classes.leaving import unenrol
from tutor.classroom.moving_work import guest_has_work
from tutor.errors import NotFound, TutorError
from tutor.privacy.sheet_rows import has_rows_of_former_instructors, is_own_row, loose_rows
from tutor.settings import marks_cache_folder, regrades_cache_folder, replies_cache_folder
from tutor.storage.models.api import Learner
from tutor.storage.models.classes import CarriedAttempt, Enrolment, GivenGrade, SchoolClass
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.llm import LlmReply
from tutor.storage.models.lti import LtiContext, ResourceLink, SentScore
from tutor.storage.models.marks import Review
from tutor.storage.models.sheets import SheetRow
from tutor.storage.models.users import User

TickedRows = Collection[int]
"""These are the groups of the student's `loose_rows` to erase, each named by its first row's id."""


def erases_whole_account(session: Session, actor: User, student: User) -> bool:
    if student.role != "student" or not has_charge_of(session, actor, student):
        return False
    return actor.role == "admin" or not has_rows_of_former_instructors(session, student)


def erase_student(session: Session, actor: User, enrolment: Enrolment, ticked: TickedRows = ()) -> None:
    """Erase and commit. An account with work for other instructors stays, with that work."""
    student = enrolment.user
    if erases_whole_account(session, actor, student):
        erase_account(session, actor, student, ticked)
        return
    _erase_loose_rows(session, actor, student, ticked)
    others = select(Enrolment.class_id).where(Enrolment.user_id == student.id, Enrolment.id != enrolment.id)
    needed_elsewhere = Dialogue.class_id.is_not(None) & Dialogue.class_id.in_(others)
    ours = is_supervised_by(actor) if student.role == "student" else Dialogue.class_id == enrolment.class_id
    session.execute(delete(Dialogue).where(Dialogue.user_id == student.id, ours, ~needed_elsewhere))
    classes = taught_class_ids(actor).where(
        SchoolClass.id.not_in(others) if student.role == "student" else SchoolClass.id == enrolment.class_id
    )
    _erase_grades(session, student, classes)
    session.execute(delete(SheetRow).where(SheetRow.user_id == student.id, is_own_row(actor)))
    unenrol(session, enrolment)
    commit_erasure(session)


def erase_account(session: Session, actor: User, user: User, ticked: TickedRows = ()) -> None:
    """Erase and commit. Courses and classes that the user taught stay, for an admin to hand on."""
    if user.id == actor.id:
        raise TutorError("You cannot erase your own account. Ask another admin.")
    _erase_loose_rows(session, actor, user, ticked)
    # Only this user's API tokens knew who these guests are, so nobody could ask for their erasure later.
    session.execute(delete(User).where(User.id.in_(select(Learner.user_id).filter_by(owner_id=user.id))))
    session.execute(delete(User).where(User.id == user.id))
    commit_erasure(session)


def erase_guest(session: Session, guest: User) -> None:
    """Erase and commit. Anyone can be a guest, so a cache or log is cleared only if it may quote them."""
    has_typed = guest_has_work(session, guest)
    marked = select(Review.id).join(Turn, Turn.id == Review.turn_id).join(Turn.dialogue)
    was_marked = session.scalar(marked.where(Dialogue.user_id == guest.id).limit(1)) is not None
    session.execute(delete(User).where(User.id == guest.id, User.role == "guest"))
    if has_typed:
        commit_erasure(session, was_marked=was_marked, all_replies=was_marked)
    else:
        session.commit()


def erase_learner(session: Session, owner: User, key: str) -> None:
    if not session.scalar(delete(User).where(User.id.in_(learner_ids(owner, key))).returning(User.id)):
        raise NotFound("learner")
    commit_erasure(session)


def commit_erasure(session: Session, *, was_marked: bool = True, all_replies: bool = True) -> None:
    """Commit an erasure, and clear the reports, caches and log that may still hold the erased text.

    A language model's replies about a dialogue are erased with it. Its other replies may quote an answer that
    was marked or uploaded, but they cost tokens to get again. So `all_replies` is false for an erasure that
    anyone can ask for at will.
    """
    drop_outdated_reports(session)
    if all_replies:
        session.execute(delete(LlmReply))
    session.commit()
    shutil.rmtree(regrades_cache_folder(), ignore_errors=True)
    if was_marked:
        shutil.rmtree(marks_cache_folder(), ignore_errors=True)
    if all_replies:
        shutil.rmtree(replies_cache_folder(), ignore_errors=True)
    if session.get_bind().dialect.name == "sqlite":  # Its log would keep the erased text until it is reused.
        session.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))


def _erase_grades(session: Session, student: User, class_ids: Select[int]) -> None:
    for model in (CarriedAttempt, GivenGrade):
        session.execute(delete(model).where(model.user_id == student.id, model.class_id.in_(class_ids)))
    # A record of a score that was sent would make the student's next launch clear their grade there.
    links = select(ResourceLink.id).join(LtiContext).where(LtiContext.class_id.in_(class_ids))
    session.execute(delete(SentScore).where(SentScore.user_id == student.id, SentScore.link_id.in_(links)))


def _erase_loose_rows(session: Session, actor: User, student: User, ticked: TickedRows) -> None:
    for each in loose_rows(session, actor, student) if ticked else ():
        if each.ids[0] in ticked:
            session.execute(delete(SheetRow).where(SheetRow.id.in_(each.ids)))
