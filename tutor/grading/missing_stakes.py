"""Working out the stakes of answers that lack them, after an upgrade or a regrade."""

from collections.abc import Sequence

from sqlalchemy import exists, select, update
from sqlalchemy.orm import Session

from tutor.classroom.outcomes import judged_turns
from tutor.classroom.stakes import note_stakes
from tutor.grading.dialogues.answers import load_dialogues, lock_dialogues
from tutor.grading.sheets.answers import ASSESSMENT, stakes_of_whole
from tutor.grading.sheets.store import lock_sheet
from tutor.progress import Progress
from tutor.storage.database import Database
from tutor.storage.jobs import request_job
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.sheets import Sheet, SheetAnswer
from tutor.storage.models.system import UNFINISHED, Job

ROWS_IN_A_TRANSACTION = 50
"""A transaction takes this many at most, so that a student's turn never waits long for the write lock."""
_JOB_KIND = "weigh_answers"


def request_missing_stakes(session: Session) -> None:
    if not session.scalar(select(exists().where(Job.kind == _JOB_KIND, Job.status.in_(UNFINISHED)))):
        request_job(session, _JOB_KIND, {}, None)


def forget_stakes(session: Session, dialogue_ids: Sequence[int]) -> None:
    """Leave these dialogues' stakes to the job, which is quicker than working them out under a write lock.

    Until it has run, the queue takes every doubt in them to bear on a grade.
    """
    if dialogue_ids:
        outdated = update(Turn).where(Turn.dialogue_id.in_(dialogue_ids), Turn.number > 0)
        session.execute(outdated.values(stakes=None, moot=False))
        request_job(session, _JOB_KIND, {}, None, unless_queued=True)


def fill_missing_stakes(database: Database, progress: Progress) -> None:
    """Work out the missing stakes, starting with the newest answers. No grade changes."""
    with database.reading() as session:
        lacking = select(Turn.dialogue_id).where(Turn.stakes.is_(None), Turn.number > 0).distinct()
        dialogue_ids = session.scalars(lacking.order_by(Turn.dialogue_id.desc())).all()
        in_sheets = select(SheetAnswer.id).where(SheetAnswer.stakes.is_(None)).order_by(SheetAnswer.id.desc())
        answer_ids = session.scalars(in_sheets).all()
    for ids, fill in ((dialogue_ids, _fill_in_dialogues), (answer_ids, _fill_in_sheets)):
        for start in range(0, len(ids), ROWS_IN_A_TRANSACTION):
            progress("Reading earlier answers", start / len(ids))
            with database.writing() as session:
                fill(session, list(ids[start : start + ROWS_IN_A_TRANSACTION]))


def _fill_in_dialogues(session: Session, ids: list[int]) -> None:
    lock_dialogues(session, Dialogue.id.in_(ids))
    dialogues = load_dialogues(session, Dialogue.id.in_(ids))
    turns = judged_turns(session, dialogues)
    for each in dialogues:
        note_stakes(each, turns[each.id])


def _fill_in_sheets(session: Session, ids: list[int]) -> None:
    theirs = select(SheetAnswer.sheet_id).where(SheetAnswer.id.in_(ids))
    for sheet in session.scalars(select(Sheet).where(Sheet.id.in_(theirs)).order_by(Sheet.id)).all():
        lock_sheet(session, sheet)
    for each in session.scalars(select(SheetAnswer).where(SheetAnswer.id.in_(ids))).all():
        assessment = ASSESSMENT.validate_python(each.assessment)
        each.stakes = stakes_of_whole(assessment, each.score, each.confidence or 0.0)
