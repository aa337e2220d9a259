"""Shared dialogues as a table of turns. Nothing is stored, so each export honours every withdrawal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from sqlalchemy.orm import Session

from tutor.files.tables import write_table
from tutor.lab.dialogue_data.names import name_remover
from tutor.lab.dialogue_data.shared import shared_dialogues
from tutor.storage.models.courses import StoredCourse


@dataclass(frozen=True)
class TurnRow:
    """This is one student turn, as a row of the CSV export."""

    student: str
    class_id: str
    dialogue: str
    course: str
    version: int
    question_id: str
    attempt: int
    turn: int
    time: str
    """The time is in UTC."""
    replying_to: str
    """This is `hint` or `prompt`, or blank for a reply to the question itself."""
    expectation: str
    """This is the expectation that the pending hint or prompt was about."""
    answer: str
    matcher: str
    verdict: str
    compatibility: float | None
    newly_covered: str
    misconceptions: str
    feedback: str
    moves: str
    next_expectation: str
    """This is the expectation that the tutor's reply hints at or prompts for."""
    rule: str
    tutor_reply: str


def turn_rows(session: Session, course: StoredCourse) -> Iterator[TurnRow]:
    """Yield a row for each turn of the course's students who opted in, under pseudonyms and without names.

    Example:
        In a class where two students have opted in and have each taken a turn:

        >>> from tutor.classroom.installation import open_installation
        >>> from tutor.lab.dialogue_data.shared import research_courses
        >>> with open_installation().database.reading() as session:
        ...     course = session.scalars(research_courses(None)).first()
        ...     [(row.question_id, row.turn, row.moves) for row in turn_rows(session, course)]
        [('why-ram', 1, 'pump'), ('why-ram', 1, 'pump')]
    """
    without_names = name_remover(session, course)
    for shared in shared_dialogues(session, course):
        dialogue = shared.dialogue
        for before, turn in shared.turns():
            reply = turn.reply
            yield TurnRow(
                student=shared.consent.pseudonym,
                class_id=f"class-{shared.class_id}",
                dialogue=shared.label,
                course=course.slug,
                version=dialogue.version.number,
                question_id=dialogue.question_id,
                attempt=dialogue.attempt,
                turn=turn.number,
                time=f"{turn.created_at:%Y-%m-%d %H:%M:%S}",
                replying_to=before.pending.kind if before.pending else "",
                expectation=before.pending.expectation if before.pending else "",
                answer=without_names(turn.text),
                matcher=dialogue.matcher,
                verdict=turn.verdict or "",
                compatibility=turn.compatibility,
                newly_covered=" ".join(each for each in reply["covered"] if each not in before.covered),
                misconceptions=" ".join(reply["misconceptions"]),
                feedback=reply["feedback"] or "",
                moves=" ".join(reply["moves"]),
                next_expectation=pending["expectation"] if (pending := turn.state["pending"]) else "",
                rule=turn.rule,
                tutor_reply=without_names(reply["text"]),
            )


def export_csv(session: Session, course: StoredCourse) -> bytes:
    return as_csv(TurnRow, turn_rows(session, course))


def as_csv(kind: type[Any], rows: Iterable[object]) -> bytes:
    """Write dataclass rows as CSV, with a column for each field of `kind`."""
    columns = [each.name for each in fields(kind)]
    return write_table(columns, map(attrgetter(*columns), rows), "csv", bom=True)
