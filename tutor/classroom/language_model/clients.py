"""Clients that keep their replies in the installation's database and spend its budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.classroom.language_model.budget import (
    GUESTS_SHARE,
    OUTSIDE_CLASSES_SHARE,
    BudgetShare,
    learners_share,
    record_call,
    refuse_if_spent,
)
from tutor.classroom.language_model.connection import endpoint_in_use
from tutor.llm.client import Client
from tutor.llm.endpoint import Endpoint
from tutor.llm.errors import LlmError
from tutor.storage.database import Database, insert_if_absent
from tutor.storage.models.api import Learner
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.llm import AdvisedCourse, LlmReply
from tutor.storage.models.users import User


def installed_client(database: Database) -> Client | None:
    """Return a client for the staff's own work, such as a batch or a draft, or None if there is no endpoint.

    While any course has second opinions, the client leaves half of the calls at once and a part of the
    budget to students. Settings can change at any time, so get a new client for each piece of work.
    """
    with database.reading() as session:
        endpoint = endpoint_in_use(session)
        students_need_it = session.scalar(select(AdvisedCourse.course_id).limit(1)) is not None
    if endpoint is None:
        return None
    if not students_need_it:
        return Client(endpoint, _StoredLedger(database))
    sparing = replace(endpoint, kept_free=endpoint.at_once // 2)
    return Client(sparing, _StoredLedger(database, [OUTSIDE_CLASSES_SHARE]))


def dialogue_client(database: Database, session: Session, endpoint: Endpoint, dialogue: Dialogue) -> Client:
    """Return a client that spends the learner's share of the budget.

    Its replies are erased with the dialogue.
    """
    shares = [learners_share(dialogue.user_id)]
    if dialogue.class_id is None:
        shares.append(OUTSIDE_CLASSES_SHARE)
        # A learner of the JSON API also has a guest's account, but a member of staff answers for it.
        visitor = select(User.id).filter_by(id=dialogue.user_id, role="guest")
        if session.scalar(visitor.where(User.id.not_in(select(Learner.user_id)))):
            shares.append(GUESTS_SHARE)
    return Client(endpoint, _StoredLedger(database, shares, dialogue.id))


@dataclass(frozen=True)
class _StoredLedger:
    """This is a ledger in the database. Each step is its own transaction, so none is open during a call."""

    database: Database
    shares: Sequence[BudgetShare] = ()
    dialogue_id: int | None = None

    def recall(self, digest: str) -> str | None:
        with self.database.reading() as session:
            return session.scalar(select(LlmReply.reply).filter_by(digest=digest))

    def check_budget(self) -> None:
        with self.database.reading() as session:
            refuse_if_spent(session, self.shares)

    def reserve(self, digest: str) -> None:
        with self.database.writing() as session:
            try:
                insert_if_absent(session, LlmReply, digest=digest, dialogue_id=self.dialogue_id)
            except IntegrityError:
                raise LlmError("The dialogue has been erased, so nothing was sent.") from None

    def keep(self, digest: str, reply: str) -> None:
        with self.database.writing() as session:
            session.execute(update(LlmReply).filter_by(digest=digest).values(reply=reply))

    def spend(self, input_tokens: int, output_tokens: int) -> None:
        with self.database.writing() as session:
            record_call(session, self.shares, input_tokens, output_tokens)
