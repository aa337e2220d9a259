"""What a dialogue had earned when a due date passed in the middle of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, bindparam, select
from sqlalchemy.orm import Session, load_only, selectinload

from tutor.dialogue.grading import grade
from tutor.matchers.marks import CREDITED
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import StoredMark

Cutoff = tuple[int, datetime]
"""A dialogue's id and a due date."""


class _Credit(NamedTuple):
    """A turn that supplied an expectation, by the tutor's judgement or by a mark. None stands for all."""

    sent_at: datetime
    expectation_id: str | None


def grades_at(session: Session, cutoffs: Collection[Cutoff]) -> dict[Cutoff, float]:
    if not cutoffs:
        return {}
    # Written into the statement, since a large class has more ids than a statement may have parameters.
    ids: BindParameter[Any] = bindparam(
        "ids", sorted({each for each, _ in cutoffs}), expanding=True, literal_execute=True
    )
    credits: dict[int, list[_Credit]] = defaultdict(list)
    first_turns: dict[int, datetime] = {}
    turns = select(Turn.dialogue_id, Turn.created_at, Turn.reply).where(
        Turn.dialogue_id.in_(ids), Turn.number > 0
    )
    for dialogue_id, sent_at, reply in session.execute(turns.order_by(Turn.number)):
        first_turns.setdefault(dialogue_id, sent_at)
        credits[dialogue_id] += [_Credit(sent_at, each) for each in reply["covered"]]
    marks = select(Turn.dialogue_id, Turn.created_at, StoredMark.expectation_id).join(StoredMark)
    for dialogue_id, sent_at, expectation_id in session.execute(
        marks.where(Turn.dialogue_id.in_(ids), StoredMark.value >= CREDITED)
    ):
        credits[dialogue_id].append(_Credit(sent_at, expectation_id))

    loads = (
        load_only(Dialogue.question_id, Dialogue.outcomes, Dialogue.version_id),
        selectinload(Dialogue.version),
    )
    dialogues = {
        each.id: each
        for each in session.scalars(select(Dialogue).where(Dialogue.id.in_(ids)).options(*loads))
    }
    return {
        (dialogue_id, due): _earned(dialogues[dialogue_id], credits[dialogue_id], due)
        for dialogue_id, due in cutoffs
        if dialogue_id in first_turns and first_turns[dialogue_id] <= due
    }


def _earned(dialogue: Dialogue, credits: Sequence[_Credit], due: datetime) -> float:
    def on_time(expectation_id: str) -> bool:
        times = [each.sent_at for each in credits if each.expectation_id in (expectation_id, None)]
        return not times or min(times) <= due  # A regrade names no turn, and the doubt goes to the student.

    outcomes = {name: outcome for name, outcome in dialogue.outcomes.items() if on_time(name)}
    return grade(dialogue.question, outcomes, dialogue.version.script.settings.credit)
