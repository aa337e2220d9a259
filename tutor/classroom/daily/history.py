"""When each idea came up, read from finished attempts and refreshers.

No schedule is stored, so it follows every mark, regrade, merge and erasure by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, select
from sqlalchemy.orm import Session

from tutor.classroom.daily.aiming import required_ids
from tutor.classroom.daily.memory import Memory, Recall, memory_after
from tutor.classroom.rewording import lasting_expectations
from tutor.dialogue.state import Outcome
from tutor.script.model import Question
from tutor.storage.models.courses import CourseVersion
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.refreshers import Refresher


class Sitting(NamedTuple):
    """This is a finished attempt or refresher."""

    ended_at: datetime
    user_id: int
    course_id: int
    question_id: str
    version_id: int
    outcomes: Mapping[str, Outcome]
    is_refresher: bool


class SittingHistory:
    """This holds the sittings of one student or of a class, in three queries."""

    def __init__(self, session: Session, attempts: ColumnElement[bool], zone: tzinfo) -> None:
        self.sittings = sorted(_sittings(session, attempts), key=lambda each: each.ended_at)
        self._zone = zone
        used = CourseVersion.id.in_({each.version_id for each in self.sittings})
        self._versions = {each.id: each for each in session.scalars(select(CourseVersion).where(used))}

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self._zone).date()

    def memories(self, question: Question, sittings: Iterable[Sitting]) -> dict[int, dict[str, Memory]]:
        """Return memories by user and idea. A sitting does not count for an idea that has since changed."""
        required = required_ids(question)
        lasting: dict[int, set[str]] = {}
        recalls: dict[int, dict[str, list[Recall]]] = defaultdict(lambda: defaultdict(list))
        for each in sittings:
            if each.version_id not in lasting:
                as_met = self._versions[each.version_id].script.question(question.id)
                lasting[each.version_id] = required & lasting_expectations(as_met, question)
            day = self.day_of(each.ended_at)
            for key, outcome in each.outcomes.items():
                if key in lasting[each.version_id]:
                    recalls[each.user_id][key].append(Recall(day, outcome))
        return {
            user_id: {key: memory_after(of_idea) for key, of_idea in by_idea.items()}
            for user_id, by_idea in recalls.items()
        }


def _sittings(session: Session, attempts: ColumnElement[bool]) -> Iterator[Sitting]:
    whose = Dialogue.user_id, Dialogue.course_id, Dialogue.question_id
    recalled = case((Dialogue.attempt > 1, Dialogue.state["recalled"]))
    finished = select(Dialogue.updated_at, *whose, Dialogue.version_id, Dialogue.outcomes, recalled)
    for at, user, course, question, version, outcomes, again in session.execute(
        finished.where(attempts, Dialogue.done)
    ):
        as_recalled = outcomes if again is None else _of_retry(outcomes, again)
        yield Sitting(at, user, course, question, version, as_recalled, False)
    refreshed = select(Refresher.updated_at, *whose, Refresher.version_id, Refresher.outcomes)
    for row in session.execute(refreshed.join(Refresher.dialogue).where(attempts, Refresher.done)):
        yield Sitting(*row, True)


def _of_retry(outcomes: Mapping[str, Outcome], recalled: list[str]) -> dict[str, Outcome]:
    """Count any idea that a retry supplied as at least hinted, since its outcomes carry earlier help."""
    return {
        key: "hint" if outcome == "prompt" or key in recalled else outcome
        for key, outcome in outcomes.items()
    }
