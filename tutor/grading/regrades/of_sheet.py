"""What a regrade would change in a spreadsheet."""

from functools import cache

from sqlalchemy import select

from tutor.assessment.assess import Answer
from tutor.grading.answer_keys import as_published, key_for
from tutor.grading.regrades.cache import digest_of, judging_basis
from tutor.grading.regrades.run import PreviewRun
from tutor.grading.sheets.plan import plan_of
from tutor.grading.sheets.scoring import marks_of_slot, scores_for, script_and_space
from tutor.matchers.protocol import Mark
from tutor.script.model import Question
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.regrades import RegradeChange
from tutor.storage.models.sheets import Sheet, SheetAnswer

SMALLEST_CHANGE = 0.01


def sheet_changes(run: PreviewRun) -> tuple[int, list[RegradeChange]]:
    """Return the number of unmarked answers, and their changes."""
    session, kept, progress = run.session, run.cache, run.progress
    sheet = session.get_one(Sheet, run.regrade.sheet_id)
    course = session.get(StoredCourse, sheet.course_id) if sheet.course_id else None
    slots, (script, space_id) = plan_of(sheet).slots, script_and_space(session, sheet, progress)
    matcher = run.installation.matcher(script.settings.matcher_in_use, space_id)
    basis = judging_basis(script, matcher, space_id)

    @cache
    def judged_by(at: int, is_corrected: bool) -> tuple[Question, tuple[Mark, ...], bytes]:
        slot = slots[at]
        published = as_published(slot.question, course if slot.in_course else None)
        key = key_for(slot.question, published, is_corrected)
        marks = marks_of_slot(session, sheet, slot, key)
        return key, marks, digest_of((basis, key.model_dump_json(), marks))

    wanted = select(SheetAnswer.id, SheetAnswer.slot, SheetAnswer.text, SheetAnswer.score)
    rows = session.execute(wanted.filter_by(sheet_id=sheet.id, mark=None).order_by(SheetAnswer.id)).all()
    due, answers, changes = [], [], []
    for row in rows:
        key, marks, digest = judged_by(row.slot, run.uses_corrected_key(row.id))
        # A change needs the whole assessment, which quotes the student and so is not in the cache.
        if not (known := kept.get((digest, row.text))) or _differ(float(known), row.score):
            due.append((row, digest))
            answers.append(Answer(row.text, key, marks=marks))
    scores = scores_for(kept.serving(matcher), script, answers, progress)
    for (row, digest), new in zip(due, scores, strict=True):
        kept.put((digest, row.text), str(new["score"]).encode())
        if _differ(new["score"], row.score):
            detail = {"format": 1, "scored": new}
            changes.append(
                RegradeChange(sheet_answer_id=row.id, before=row.score, after=new["score"], detail=detail)
            )
    return len(rows), changes


def _differ(score: float, other: float) -> bool:
    return abs(score - other) >= SMALLEST_CHANGE
