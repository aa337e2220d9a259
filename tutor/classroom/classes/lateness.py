"""What a dialogue had earned when a due date passed in the middle of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import BindParameter, bindparam, exists, select
from sqlalchemy.orm import Session, load_only, selectinload

from tutor.classroom.outcomes import judged_turns, shares_from
from tutor.dialogue.grading import grade
from tutor.dialogue.state import Outcome, Shares
from tutor.storage.models.classes import CarriedAttempt
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import Review
from tutor.storage.models.regrades import RegradeChange

Cutoff = tuple[int, datetime]
"""A cutoff pairs a dialogue's id with a due date."""

_T = TypeVar("_T")
_Supplied = dict[int, list[tuple[datetime, Collection[str]]]]
"""This maps a dialogue's id to when each turn was sent and the expectations that are credited to it."""


def grades_at(session: Session, cutoffs: Collection[Cutoff]) -> dict[Cutoff, float]:
    """Grade each dialogue on the ideas that turns sent in time supplied, whenever those turns were marked."""
    if not cutoffs:
        return {}
    # The ids are written into the statement, since a large class has more than it may have parameters.
    ids: BindParameter[Any] = bindparam("ids", sorted(dict(cutoffs)), expanding=True, literal_execute=True)
    supplied: _Supplied = defaultdict(list)
    shares: dict[int, list[tuple[datetime, Shares]]] = defaultdict(list)
    settled: dict[int, list[tuple[datetime, dict[str, Outcome]]]] = defaultdict(list)
    turns = select(
        Turn.dialogue_id, Turn.created_at, Turn.reply, Turn.state["shares"], Turn.state["outcomes"]
    )
    in_order = turns.where(Turn.dialogue_id.in_(ids)).order_by(Turn.number)
    for dialogue_id, sent_at, reply, given, outcomes in session.execute(in_order):
        supplied[dialogue_id].append((sent_at, reply["covered"]))
        if outcomes:
            settled[dialogue_id].append((sent_at, outcomes))
        if given:
            shares[dialogue_id].append((sent_at, given))

    reviewed = exists().where(Turn.dialogue_id == Dialogue.id, Review.turn_id == Turn.id)
    regraded = exists().where(RegradeChange.dialogue_id == Dialogue.id, RegradeChange.applied)
    needed = load_only(Dialogue.question_id, Dialogue.outcomes, Dialogue.version_id)
    query = select(Dialogue, reviewed | regraded).where(Dialogue.id.in_(ids))
    rows = session.execute(query.options(needed, selectinload(Dialogue.version))).all()
    dialogues = {dialogue.id: dialogue for dialogue, _ in rows}
    for dialogue_id, judged in judged_turns(session, [each for each, rejudged in rows if rejudged]).items():
        supplied[dialogue_id] = [(each.turn.created_at, each.credited) for each in judged]
        shares[dialogue_id] = [
            (each.turn.created_at, shares_from(judged[:count])) for count, each in enumerate(judged, 1)
        ]

    def earned(dialogue: Dialogue, due: datetime) -> float:
        in_time = {name for sent_at, names in supplied[dialogue.id] if sent_at <= due for name in names}
        # Working that was told, or marked wrong, does not come free with its result.
        then = _latest_by(due, settled[dialogue.id])
        outcomes: dict[str, Outcome] = {name: "told" for name in then if then[name] != "skipped"}
        outcomes |= {name: outcome for name, outcome in dialogue.outcomes.items() if name in in_time}
        given = _latest_by(due, shares[dialogue.id])
        return grade(dialogue.question, outcomes, dialogue.version.script.settings.credit, given)

    return {(each, due): earned(dialogues[each], due) for each, due in cutoffs if each in dialogues}


def _latest_by(due: datetime, history: Sequence[tuple[datetime, dict[str, _T]]]) -> dict[str, _T]:
    return next((each for sent_at, each in reversed(history) if sent_at <= due), {})


def carried_grade_at(carried: CarriedAttempt, due: datetime) -> float:
    """Return a carried attempt's grade by a due date, from this class's record, which no other can change."""
    in_time = (each for sent_at, each in carried.progress.items() if datetime.fromisoformat(sent_at) <= due)
    return max(in_time, default=0.0)
