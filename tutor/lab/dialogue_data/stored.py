"""Rescorings that run in the background and are kept for their researcher."""

from collections import Counter
from collections.abc import Iterator

from sqlalchemy import Select, func, insert, select, update
from sqlalchemy.orm import Session, joinedload

from tutor.classroom.installation import Installation
from tutor.errors import NotFound
from tutor.lab.dialogue_data.rescoring import RescoredRow, TracedRow, check_choice, rescore
from tutor.lab.dialogue_data.shared import courses_open_to
from tutor.progress import Progress
from tutor.storage.jobs import request_job
from tutor.storage.models.base import Json
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.research import Consent, RescoredTurn, Rescoring
from tutor.storage.models.users import User

FORMAT = 1


def request_rescoring(
    session: Session, user: User, course: StoredCourse, matcher: str, threshold: float | None
) -> Rescoring:
    check_choice(matcher, threshold)
    rescoring = Rescoring(owner_id=user.id, course_id=course.id, matcher=matcher, threshold=threshold)
    session.add(rescoring)
    session.flush()
    arguments, page = {"rescoring_id": rescoring.id}, f"/lab/dialogues/rescored/{rescoring.id}"
    rescoring.job = request_job(session, "rescore_turns", arguments, user.id, return_to=page)
    return rescoring


def run_rescoring(installation: Installation, rescoring_id: int, progress: Progress) -> None:
    with installation.database.writing() as session:
        if not (asked := session.get(Rescoring, rescoring_id)) or asked.done:
            return
        found = rescore(installation, session, asked.course, asked.matcher, asked.threshold, progress)
        rows = [_cells(rescoring_id, each) for each in found]
        finishing = update(Rescoring).filter_by(id=rescoring_id, done=False).values(done=True)
        if not session.scalar(finishing.returning(Rescoring.id)):
            return
        # A student may have withdrawn, or been erased, meanwhile.
        consents = set(session.scalars(select(Consent.id).with_for_update(read=True)))
        turns = set(session.scalars(select(Turn.id).join(Dialogue).filter_by(course_id=asked.course_id)))
        if kept := [row for row in rows if row["consent_id"] in consents and row["turn_id"] in turns]:
            session.execute(insert(RescoredTurn), kept)


def _cells(rescoring_id: int, traced: TracedRow) -> Json:
    return {
        "rescoring_id": rescoring_id,
        "turn_id": traced.turn_id,
        "consent_id": traced.consent_id,
        "differs": traced.row.differs,
        "detail": {"format": FORMAT, "row": vars(traced.row)},
    }


def own_rescorings(user: User) -> Select[Rescoring]:
    courses = courses_open_to(user).with_only_columns(StoredCourse.id)
    own = select(Rescoring).where(Rescoring.owner_id == user.id, Rescoring.course_id.in_(courses))
    return own.options(joinedload(Rescoring.course)).order_by(Rescoring.id.desc())


def own_rescoring(session: Session, user: User, rescoring_id: int) -> Rescoring:
    if rescoring := session.scalar(own_rescorings(user).where(Rescoring.id == rescoring_id)):
        return rescoring
    raise NotFound("result")


def tally(session: Session, rescoring: Rescoring) -> Counter[str]:
    """Count the turns that differ in each aspect and in `any`, and under `all` count every turn."""
    found = select(RescoredTurn.differs, func.count()).filter_by(rescoring_id=rescoring.id)
    turns: Counter[str] = Counter()
    for differs, count in session.execute(found.group_by(RescoredTurn.differs)):
        turns.update(dict.fromkeys(["all", *differs.split(), *["any"] * bool(differs)], count))
    return turns


def stored_rows(session: Session, rescoring: Rescoring) -> Iterator[RescoredRow]:
    return _rows(session, select(RescoredTurn.detail).filter_by(rescoring_id=rescoring.id))


def differing_rows(session: Session, rescoring: Rescoring, offset: int, limit: int) -> list[RescoredRow]:
    """Return a page of the turns that differ, with those whose move changed first."""
    differing = (
        select(RescoredTurn.detail).filter_by(rescoring_id=rescoring.id).where(RescoredTurn.differs != "")
    )
    ordered = differing.order_by(~RescoredTurn.differs.startswith("move"))
    return list(_rows(session, ordered.offset(offset).limit(limit)))


def _rows(session: Session, details: Select[Json]) -> Iterator[RescoredRow]:
    return (RescoredRow(**each["row"]) for each in session.scalars(details.order_by(RescoredTurn.id)))
