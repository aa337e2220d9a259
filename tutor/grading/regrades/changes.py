"""Asking for a regrade, reading what it would change, and applying exactly that."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, Select, delete, func, select, update
from sqlalchemy.orm import Session, selectinload, undefer

from tutor.accounts.access import is_supervised_by, managed_course_ids, taught_class_ids
from tutor.classroom.grade_changes import grades_changed, is_frozen, refuse_any_archived
from tutor.classroom.outcomes import ideas_found, opinions_of
from tutor.errors import NotFound, TutorError
from tutor.grading.dialogues.answers import load_dialogues, lock_dialogues, settle_dialogues
from tutor.grading.dialogues.transcripts import student_name
from tutor.grading.missing_stakes import forget_stakes
from tutor.grading.sheets.store import lock_sheet
from tutor.storage.jobs import request_job
from tutor.storage.models.base import Json, now
from tutor.storage.models.classes import Assignment, SchoolClass
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.regrades import Regrade, RegradeChange
from tutor.storage.models.sheets import Sheet, SheetAnswer, SheetRow
from tutor.storage.models.users import User

CHANGES_AT_ONCE = 200


@dataclass(frozen=True)
class ChangeCounts:
    rising: int
    falling: int
    ticked: int
    applied: int

    @property
    def total(self) -> int:
        return self.rising + self.falling


def reviewed_courses(user: User) -> Select[StoredCourse]:
    """Return the published courses that the user manages or has assigned."""
    managed = managed_course_ids(user)
    assigned = select(Assignment.course_id).where(Assignment.class_id.in_(taught_class_ids(user)))
    courses = select(StoredCourse).where(
        StoredCourse.version_number > 0, StoredCourse.id.in_(managed) | StoredCourse.id.in_(assigned)
    )
    return courses.order_by(StoredCourse.title, StoredCourse.id)


def reviewed_course(session: Session, user: User, slug: str) -> StoredCourse:
    if course := session.scalar(reviewed_courses(user).where(StoredCourse.slug == slug)):
        return course
    raise NotFound("course")


def request_regrade(
    session: Session,
    user: User,
    of: StoredCourse | Sheet,
    question_id: str | None = None,
    *,
    corrected_key: bool = False,
) -> Regrade:
    """Queue a preview, which replaces the user's earlier previews of the same course or sheet."""
    if isinstance(of, Sheet) and not of.graded:
        raise TutorError("This spreadsheet has not been graded yet.")
    scope = {"owner_id": user.id, "sheet_id" if isinstance(of, Sheet) else "course_id": of.id}
    session.execute(delete(Regrade).filter_by(**scope, applied_at=None))
    regrade = Regrade(**scope, question_id=question_id, corrected_key=corrected_key)
    session.add(regrade)
    session.flush()
    regrade.job_id = request_job(session, "preview_regrade", {"regrade_id": regrade.id}, user.id).id
    return regrade


def own_regrade(session: Session, user: User, regrade_id: int) -> Regrade:
    if regrade := session.scalar(select(Regrade).filter_by(id=regrade_id, owner_id=user.id)):
        return regrade
    raise NotFound("regrade")


def recent_regrades(session: Session, user: User) -> Sequence[Row[Regrade, str]]:
    named = select(Regrade, func.coalesce(StoredCourse.title, Sheet.name)).where(Regrade.owner_id == user.id)
    joined = named.outerjoin(StoredCourse, StoredCourse.id == Regrade.course_id).outerjoin(
        Sheet, Sheet.id == Regrade.sheet_id
    )
    return session.execute(joined.order_by(Regrade.id.desc()).limit(20)).all()


def count_changes(session: Session, user: User, regrade: Regrade) -> ChangeCounts:
    change = RegradeChange
    kinds = (
        change.after > change.before,
        change.after < change.before,
        change.ticked.is_(True),
        change.applied.is_(True),
    )
    counts = select(*(func.count().filter(each) for each in kinds)).where(_is_of(user, regrade))
    rising, falling, ticked, applied = list(session.execute(counts).one())
    return ChangeCounts(rising, falling, ticked, applied)


def changes_page(session: Session, user: User, regrade: Regrade, offset: int, limit: int) -> Sequence[Any]:
    """List a page of changes, falling grades first, each with its dialogue and student or answer and line."""
    changes: Select[Any, Any, Any]
    if regrade.sheet_id:
        changes = select(RegradeChange, SheetAnswer, SheetRow.line).select_from(RegradeChange)
        changes = changes.join(SheetAnswer).join(SheetRow)
    else:
        changes = select(RegradeChange, Dialogue, student_name(user)).select_from(RegradeChange)
        changes = changes.join(Dialogue).options(selectinload(Dialogue.version), selectinload(Dialogue.turns))
    order = RegradeChange.after - RegradeChange.before, RegradeChange.id
    ordered = changes.where(_is_of(user, regrade)).order_by(*order)
    return session.execute(ordered.offset(offset).limit(limit)).all()


def tick(session: Session, regrade: Regrade, change_ids: Collection[int] | None, *, ticked: bool) -> None:
    """Choose or leave out these changes of a preview, or with None all of them."""
    if regrade.applied_at is None:
        changes = update(RegradeChange).filter_by(regrade_id=regrade.id).values(ticked=ticked)
        session.execute(changes if change_ids is None else changes.where(RegradeChange.id.in_(change_ids)))


def apply_regrade(session: Session, user: User, regrade: Regrade) -> None:
    """Make the ticked changes. A grade that a turn or a mark has moved since the preview is left as it is."""
    if regrade.examined is None:
        raise TutorError("The preview is not ready yet.")
    if (changes := count_changes(session, user, regrade)).total and not changes.ticked:
        raise TutorError("Tick at least one grade to change.")
    unapplied = update(Regrade).filter_by(id=regrade.id, applied_at=None)
    if not session.scalar(unapplied.values(applied_at=now()).returning(Regrade.id)):
        return
    apply = _apply_to_sheet if regrade.sheet_id else _apply_to_dialogues
    _in_batches(session, regrade, _is_of(user, regrade) & RegradeChange.ticked, apply)


def undo_regrade(session: Session, user: User, regrade: Regrade) -> None:
    """Take the regrade back. Turns, marks and regrades that came after it stand."""
    applied = _is_of(user, regrade) & RegradeChange.applied
    classes = select(Dialogue.class_id).join(RegradeChange).where(applied)
    refuse_any_archived(session, SchoolClass.id.in_(classes))
    standing = update(Regrade).filter_by(id=regrade.id, undone_at=None).where(Regrade.applied_at.is_not(None))
    if session.scalar(standing.values(undone_at=now()).returning(Regrade.id)):
        _in_batches(session, regrade, applied, _undo_in_sheet if regrade.sheet_id else _undo_in_dialogues)


def _in_batches(
    session: Session,
    regrade: Regrade,
    which: ColumnElement[bool],
    act: Callable[[Session, Sequence[RegradeChange]], None],
) -> None:
    in_order = select(RegradeChange.id).where(which)
    ids = session.scalars(in_order.order_by(RegradeChange.dialogue_id, RegradeChange.id)).all()
    if regrade.sheet_id:
        lock_sheet(session, session.get_one(Sheet, regrade.sheet_id))
    for start in range(0, len(ids), CHANGES_AT_ONCE):
        batch = select(RegradeChange).where(RegradeChange.id.in_(ids[start : start + CHANGES_AT_ONCE]))
        act(session, session.scalars(batch).all())
        session.flush()
    if regrade.course_id:
        grades_changed(session, regrade.course_id)


def _apply_to_dialogues(session: Session, changes: Sequence[RegradeChange]) -> None:
    by_dialogue = {each.dialogue_id or 0: each for each in changes}
    lock_dialogues(session, Dialogue.id.in_(by_dialogue))
    dialogues = load_dialogues(session, Dialogue.id.in_(by_dialogue), ~is_frozen())
    opinions = opinions_of(session, by_dialogue)
    for dialogue in dialogues:
        change = by_dialogue[dialogue.id]
        if _stands_as_previewed(dialogue, opinions[dialogue.id], change, "before"):
            change.applied = True
            _set_outcomes(dialogue, change.detail["after"], change.after)
    session.flush()
    forget_stakes(session, [each.dialogue_id or 0 for each in changes if each.applied])


def _apply_to_sheet(session: Session, changes: Sequence[RegradeChange]) -> None:
    by_answer = {each.sheet_answer_id: each for each in changes}
    answers = select(SheetAnswer).where(SheetAnswer.id.in_(by_answer)).options(undefer(SheetAnswer.stakes))
    for answer in session.scalars(answers.execution_options(populate_existing=True)).all():
        change = by_answer[answer.id]
        if answer.mark is None and answer.score == change.before:
            replaced = {column: getattr(answer, column) for column in change.detail["scored"]}
            change.applied, change.detail = True, {**change.detail, "replaced": replaced}
            _rescore(answer, change.detail["scored"])


def _undo_in_dialogues(session: Session, changes: Sequence[RegradeChange]) -> None:
    """Put back the earlier grades. Only a dialogue that has changed since has its turns read again."""
    by_dialogue = {each.dialogue_id or 0: each for each in changes}
    lock_dialogues(session, Dialogue.id.in_(by_dialogue))
    for change in changes:
        change.applied = False
    session.flush()
    opinions, restored, changed_since = opinions_of(session, by_dialogue), [], []
    for dialogue in load_dialogues(session, Dialogue.id.in_(by_dialogue)):
        change = by_dialogue[dialogue.id]
        is_recorded = "opinions" in change.detail  # The earliest regrades did not note what they rested on.
        if is_recorded and _stands_as_previewed(dialogue, opinions[dialogue.id], change, "after"):
            _set_outcomes(dialogue, change.detail["before"], change.before)
            restored.append(dialogue.id)
        else:
            changed_since.append(dialogue)
    formerly = {key: ideas_found(each.detail["turns"], supplied=True) for key, each in by_dialogue.items()}
    settle_dialogues(session, changed_since, formerly)
    forget_stakes(session, restored)


def _stands_as_previewed(
    dialogue: Dialogue, opinions: list[str], change: RegradeChange, side: Literal["before", "after"]
) -> bool:
    """Tell whether the dialogue has this side's outcomes, and no turn, mark or other regrade came or went."""
    shown = change.detail
    basis = shown["turn_count"], shown[side], shown.get("opinions", [])
    return (dialogue.turn_count, dialogue.outcomes, opinions) == basis


def _set_outcomes(dialogue: Dialogue, outcomes: Json, grade: float) -> None:
    own = dialogue.state["outcomes"]
    dialogue.overrides = {key: each for key, each in outcomes.items() if each != own.get(key)}
    dialogue.outcomes, dialogue.grade = outcomes, grade


def _undo_in_sheet(session: Session, changes: Sequence[RegradeChange]) -> None:
    by_answer = {each.sheet_answer_id: each for each in changes}
    answers = select(SheetAnswer).where(SheetAnswer.id.in_(by_answer)).options(undefer(SheetAnswer.stakes))
    for answer in session.scalars(answers.execution_options(populate_existing=True)).all():
        change = by_answer[answer.id]
        change.applied = False
        if answer.score == change.after:
            # A regrade from before revision 0003 kept only the score that it replaced.
            _rescore(answer, change.detail.get("replaced", {"score": change.before}))


def _rescore(answer: SheetAnswer, columns: Json) -> None:
    """Set the answer's scored columns. If an earlier release's regrade lacks the stakes, a job adds them."""
    for column, value in {"stakes": None, **columns}.items():
        setattr(answer, column, value)


def _is_of(user: User, regrade: Regrade) -> ColumnElement[bool]:
    its_own = RegradeChange.regrade_id == regrade.id
    supervised = select(Dialogue.id).where(Dialogue.course_id == regrade.course_id, is_supervised_by(user))
    return (
        its_own if regrade.sheet_id else its_own & RegradeChange.dialogue_id.in_(supervised.correlate(None))
    )
