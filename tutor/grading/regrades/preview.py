"""Judging past answers again, with today's marks, wordings and settings. No grade changes here."""

from collections.abc import Iterator, Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tutor.classroom.installation import Installation
from tutor.grading.answer_keys import as_published, corrections
from tutor.grading.regrades.cache import preview_cache
from tutor.grading.regrades.of_dialogues import dialogue_changes, dialogues_in
from tutor.grading.regrades.of_sheet import sheet_changes
from tutor.grading.regrades.run import PreviewRun
from tutor.grading.sheets.plan import plan_of
from tutor.progress import Progress
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.regrades import Regrade, RegradeChange
from tutor.storage.models.sheets import Sheet, SheetAnswer
from tutor.storage.models.users import User


def prepare_regrade(installation: Installation, regrade_id: int, progress: Progress) -> None:
    """Work out and store what the regrade would change, unless that has been done."""
    with installation.database.writing() as session:
        regrade = session.get(Regrade, regrade_id)
        if regrade is None or regrade.owner_id is None or regrade.examined is not None:
            return
        find_changes = sheet_changes if regrade.sheet_id else dialogue_changes
        corrected = _corrected_before(session, regrade)
        with preview_cache(regrade) as cache:
            run = PreviewRun(installation, session, regrade, cache, corrected, progress)
            examined, changes = find_changes(run)
        unprepared = update(Regrade).filter_by(id=regrade_id, examined=None)
        if session.scalar(unprepared.values(examined=examined).returning(Regrade.id)):
            session.add_all(_still_there(session, regrade, changes))


def rewritten_ideas(session: Session, owner: User, regrade: Regrade) -> list[tuple[str, str]]:
    """Return the old and new wording of each idea that means something else than when it was answered."""
    if regrade.sheet_id:
        sheet = session.get_one(Sheet, regrade.sheet_id)
        course_id, asked = sheet.course_id, [each.question for each in plan_of(sheet).slots if each.in_course]
    else:
        pairs = (
            select(Dialogue.version_id, Dialogue.question_id).where(dialogues_in(regrade, owner)).distinct()
        )
        course_id, rows = regrade.course_id, sorted(session.execute(pairs))
        wanted = select(CourseVersion).where(CourseVersion.id.in_({each.version_id for each in rows}))
        scripts = {each.id: each.script for each in session.scalars(wanted)}
        asked = [scripts[version_id].question(question_id) for version_id, question_id in rows]
    course = session.get(StoredCourse, course_id) if course_id else None
    rewritten = (
        (question.expectation(key).answers[0], idea.answers[0])
        for question in asked
        for key, idea in corrections(question, as_published(question, course)).items()
    )
    return list(dict.fromkeys(rewritten))


def _corrected_before(session: Session, regrade: Regrade) -> set[int | None]:
    """Return the ids of the work whose grades already rest on a corrected key, and so keep it."""
    work = RegradeChange.sheet_answer_id if regrade.sheet_id else RegradeChange.dialogue_id
    same = Regrade.course_id == regrade.course_id, Regrade.sheet_id == regrade.sheet_id
    return set(
        session.scalars(select(work).join(Regrade).where(*same, Regrade.corrected_key, RegradeChange.applied))
    )


def _still_there(
    session: Session, regrade: Regrade, changes: Sequence[RegradeChange]
) -> Iterator[RegradeChange]:
    """Yield the changes whose work has not been erased meanwhile. Those that raise a grade are ticked."""
    of_sheet = select(SheetAnswer.id).filter_by(sheet_id=regrade.sheet_id)
    of_course = select(Dialogue.id).filter_by(course_id=regrade.course_id)
    there = set(session.scalars(of_sheet if regrade.sheet_id else of_course))
    for change in changes:
        if (change.sheet_answer_id or change.dialogue_id) in there:
            change.regrade_id, change.ticked = regrade.id, change.after > change.before
            yield change
