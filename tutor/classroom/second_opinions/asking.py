"""Asking about a turn while its student waits, and noting what must be asked later."""

from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy.orm import Session

from tutor.assessment.assess import Answer, assess
from tutor.assessment.result import Assessment
from tutor.classroom.installation import Installation
from tutor.classroom.language_model.budget import ShareSpent
from tutor.classroom.language_model.clients import dialogue_client
from tutor.classroom.second_opinions.courses import endpoint_for, marks_that_may_go
from tutor.llm.endpoint import Endpoint
from tutor.llm.errors import LlmError
from tutor.matchers.embeddings import embeddings
from tutor.matchers.llm import Llm
from tutor.storage.database import insert_if_absent
from tutor.storage.jobs import request_job
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.llm import SecondOpinion

SECONDS_IN_A_TURN = 8.0
SECONDS_BEFORE_ASKING_AGAIN = 60


@dataclass
class Consultation:
    """This asks the language model about one turn, and records what came of it."""

    installation: Installation
    session: Session
    dialogue: Dialogue
    endpoint: Endpoint
    opinion: Assessment | None = None
    failure: LlmError | None = None

    @classmethod
    def about(cls, installation: Installation, session: Session, dialogue: Dialogue) -> "Consultation | None":
        endpoint = endpoint_for(session, dialogue)
        return cls(installation, session, dialogue, endpoint) if endpoint else None

    def ask(self, answer: Answer, seconds: float) -> Assessment:
        """Get the model's assessment. This commits first, so that no connection is held during the wait."""
        dialogue, database = self.dialogue, self.installation.database
        local = self.installation.matcher(dialogue.matcher, dialogue.space_id)
        model = Llm(
            client=dialogue_client(database, self.session, self.endpoint, dialogue),
            embed=partial(embeddings, local),
            seconds=seconds,
        )
        answer = replace(answer, marks=marks_that_may_go(self.session, dialogue, answer))
        self.session.commit()
        [opinion] = assess(model, [answer])
        return opinion

    def advise(self, answer: Answer) -> Assessment | None:
        """Return the model's assessment, or None if it fails or is slow, so that the turn can go on."""
        try:
            self.opinion = self.ask(answer, SECONDS_IN_A_TURN)
        except LlmError as error:
            self.failure = error
        return self.opinion

    def record(self, turn: Turn) -> None:
        if not (self.opinion or self.failure):
            return
        turn.versions = {**turn.versions, "second_opinion": self.endpoint.model if self.opinion else "failed"}
        self.session.flush()
        stored = SecondOpinion(
            turn_id=turn.id, status="owed", failure=str(self.failure or ""), missed_turn=not self.opinion
        )
        if self.opinion:
            stored.give("used", self.endpoint.model, self.opinion)
        elif isinstance(self.failure, ShareSpent) and self.dialogue.class_id is None:
            stored.status = "dropped"  # No grade is at stake, so it must not spend tomorrow's share too.
        else:
            _ask_later(self.session, SECONDS_BEFORE_ASKING_AGAIN)
        self.session.add(stored)


def ask_about_dispute(session: Session, dialogue: Dialogue, turn: Turn) -> None:
    """Queue a second opinion on a disputed turn, unless it has had one."""
    if endpoint_for(session, dialogue):
        insert_if_absent(session, SecondOpinion, turn_id=turn.id, status="owed")
        _ask_later(session, 0)


def _ask_later(session: Session, delay: float) -> None:
    request_job(session, "ask_second_opinions", {}, None, delay=delay, unless_queued=True)
