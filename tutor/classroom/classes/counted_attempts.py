"""The attempt that counts in a class, among those made there and those carried from another class."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from tutor.classroom.attempts import counted_attempt
from tutor.storage.models.classes import CarriedAttempt, Retries
from tutor.storage.models.dialogues import Dialogue


class ClassAttempt(NamedTuple):
    id: int
    """This is the id of the attempt's dialogue."""
    turn_count: int
    grade: float
    done: bool
    flagged: bool
    created_at: datetime
    updated_at: datetime
    carried: CarriedAttempt | None = None

    @classmethod
    def of(cls, row: Dialogue | CarriedAttempt) -> "ClassAttempt":
        facts = row.turn_count, row.grade, row.done, row.flagged, row.created_at, row.updated_at
        return cls(row.id, *facts) if isinstance(row, Dialogue) else cls(row.dialogue_id, *facts, row)

    @property
    def attempt(self) -> int:
        """Return the attempt's place in order.

        Unlike its number, the id also orders one from another class.
        """
        return self.id


def counted_in_class(attempts: Sequence[ClassAttempt], retries: Retries) -> ClassAttempt | None:
    """Choose the attempt that counts. A carried grade that counted at the upgrade yields only to a better."""
    carried = [each.carried for each in attempts if each.carried]
    if not carried:
        return counted_attempt(attempts, retries)
    last_own_id = max(each.last_own_id for each in carried)
    at_upgrade = counted_attempt(
        [each for each in attempts if each.carried or each.id <= last_own_id], retries
    )
    # A student who had not begun in this class still has their first attempt to make.
    counted = counted_attempt([each for each in attempts if last_own_id or not each.carried], retries)
    if not (at_upgrade and at_upgrade.carried) or (counted and counted.grade > at_upgrade.grade):
        return counted
    # A carried attempt cannot be continued, so finishing a new one finishes the question.
    finished_since = any(each.done for each in attempts if not each.carried and each.id > last_own_id)
    return at_upgrade._replace(done=at_upgrade.done or finished_since)
