"""A spreadsheet's own scores as marks.

There may be 100,000, and no student's turn can be stored meanwhile, so they come and go in a few statements.
"""

from sqlalchemy import Integer, delete, exists, func, insert, literal, select, update
from sqlalchemy.orm import Session

from tutor.grading.answers import WHOLE
from tutor.grading.sheets.answers import SheetAnswers
from tutor.grading.sheets.store import lock_sheet
from tutor.storage.models.marks import Marking, Review, StoredMark
from tutor.storage.models.sheets import Sheet, SheetAnswer


def record_scores(source: SheetAnswers) -> None:
    """Make one marking of the marks with which a sheet's answers have just been stored."""
    session, sheet = source.session, source.sheet
    scored = select(SheetAnswer.id, SheetAnswer.mark).filter_by(sheet_id=sheet.id)
    scored = scored.where(SheetAnswer.mark.is_not(None)).order_by(SheetAnswer.id)
    if not (marks := session.execute(scored).all()):
        return
    marking = Marking(author_id=sheet.owner_id, sheet_id=sheet.id, imported=True)
    session.add(marking)
    session.flush()
    reviews = [{"turn_id": id, "marking_id": marking.id, "given": {WHOLE: mark}} for id, mark in marks]
    session.connection().execute(insert(Review), reviews)
    columns = ["turn_id", "value", "answer", "question_id", "course_id", "version_id", "author_id"]
    for at, slot in enumerate(source.plan.slots):
        ids = (literal(each, Integer) for each in (*source.course_and_version(slot), sheet.owner_id))
        stored = scored.add_columns(SheetAnswer.text, literal(slot.question.id), *ids)
        answered = stored.where(SheetAnswer.slot == at, SheetAnswer.text != "")
        session.execute(insert(StoredMark).from_select(columns, answered))


def undo_scores(session: Session, sheet: Sheet, marking: Marking) -> tuple[int, int]:
    """Undo the imported scores, keeping later marks. Return the numbers of answers and of changed grades."""
    lock_sheet(session, sheet)
    answers = session.scalars(select(func.count()).where(Review.marking_id == marking.id)).one()
    session.execute(delete(Marking).filter_by(id=marking.id))
    unmarked = select(SheetAnswer.id).where(
        SheetAnswer.sheet_id == sheet.id, ~exists().where(Review.turn_id == SheetAnswer.id)
    )
    changing = unmarked.where(SheetAnswer.mark != SheetAnswer.score)
    changed = session.scalars(changing.with_only_columns(func.count(SheetAnswer.id))).one()
    session.execute(delete(StoredMark).where(StoredMark.turn_id.in_(unmarked)))
    session.execute(update(SheetAnswer).where(SheetAnswer.id.in_(unmarked.correlate(None))).values(mark=None))
    return answers, changed
