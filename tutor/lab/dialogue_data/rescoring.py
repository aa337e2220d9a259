"""Judge stored turns with another matcher, and see where the tutor would have done something else.

Each turn is tried in the state that it really met: what the student would have typed next is unknown.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.classroom.dialogues import GRADES_BEHIND_ABILITY, history_of, tutor_for
from tutor.classroom.installation import Installation
from tutor.classroom.tutoring import Tutor
from tutor.dialogue.grading import ability
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import History, Reply, State
from tutor.dialogue.step import step
from tutor.lab.dialogue_data.export import as_csv
from tutor.lab.dialogue_data.names import name_remover
from tutor.lab.dialogue_data.shared import count_shared, shared_dialogues
from tutor.lab.scoring import check_threshold
from tutor.matchers.registry import matcher_class, refuse_remote
from tutor.progress import Progress, no_progress
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn

ASPECTS = ("move", "feedback", "credit")

_Grades = dict[tuple[int, int | None], list[tuple[datetime, float]]]
"""For a student in a class, this says when each first attempt ended and its grade, the earliest first."""


@dataclass(frozen=True)
class RescoredRow:
    """This is one turn. Each `new_` field is what the other matcher makes of it."""

    student: str
    dialogue: str
    question_id: str
    turn: int
    replying_to: str
    answer: str
    differs: str
    """This lists those of `ASPECTS` that differ, separated by spaces."""
    matcher: str
    move: str
    feedback: str
    credit: str
    reply: str
    new_matcher: str
    new_move: str
    new_feedback: str
    new_credit: str
    new_reply: str


@dataclass(frozen=True)
class TracedRow:
    """A rescored turn carries the ids of its turn and consent, so that a stored copy goes with either."""

    turn_id: int
    consent_id: int
    row: RescoredRow


def check_choice(matcher: str, threshold: float | None) -> None:
    refuse_remote(matcher)
    matcher_class(matcher)
    check_threshold(threshold)


def rescore(
    installation: Installation,
    session: Session,
    course: StoredCourse,
    matcher: str,
    threshold: float | None = None,
    progress: Progress = no_progress,
) -> Iterator[TracedRow]:
    """Judge each shared turn of a course again with another matcher. No dialogue or grade changes.

    The matcher gets no instructor's marks, since those may be marks on these very turns.

    Args:
        installation, session: The installation, and a session of its database.
        course: One of `research_courses`.
        matcher: The name of the matcher to try. It cannot be `llm`, which would send the turns away.
        threshold: The threshold to use in place of the matcher's own.

    Yields:
        A result for each turn. Its `row` has what the tutor did, what it would have done, and in `differs`
        which of `move`, `feedback` and `credit` would change.

    Example:
        In a class where two students have opted in and have each earned an idea, no turn reaches
        a threshold of 1:

        >>> from tutor.classroom.installation import open_installation
        >>> from tutor.lab.dialogue_data.shared import research_courses
        >>> installation = open_installation()
        >>> with installation.database.reading() as session:
        ...     course = session.scalars(research_courses(None)).first()
        ...     [each.row.differs for each in rescore(installation, session, course, "keyword", threshold=1)]
        ['feedback credit', 'feedback credit']
    """
    check_choice(matcher, threshold)
    without_names, total = name_remover(session, course), max(count_shared(session, course), 1)
    grades = _first_grades(session, course)
    tutors: dict[tuple[int, str, str], Tutor] = {}
    for done, shared in enumerate(shared_dialogues(session, course, observed=True)):
        dialogue = shared.dialogue
        if (pinned := (dialogue.version_id, dialogue.space_id, dialogue.matcher)) not in tutors:
            tutors[pinned] = _other_tutor(installation, session, dialogue, matcher, threshold)
        tutor, history = tutors[pinned], _history_then(session, dialogue, grades)
        for before, turn in shared.turns():
            progress(f"Judging the turns with {matcher}", min(done / total, 1))
            other = tutor.respond(dialogue.question_id, before, turn.text, history)
            was = _aspects(before, State.model_validate(turn.state), Reply.model_validate(turn.reply))
            new = _aspects(before, other.state, other.reply)
            replayed = was if new == was else _replayed(dialogue, before, turn, history)
            row = RescoredRow(
                shared.consent.pseudonym,
                shared.label,
                dialogue.question_id,
                turn.number,
                turn.pending,
                without_names(turn.text),
                " ".join(name for at, name in enumerate(ASPECTS) if new[at] not in (was[at], replayed[at])),
                dialogue.matcher,
                *was,
                without_names(turn.reply["text"]),
                matcher,
                *new,
                without_names(other.reply.text),
            )
            yield TracedRow(turn.id, shared.consent.id, row)


def rescored_csv(rows: Iterable[RescoredRow]) -> bytes:
    return as_csv(RescoredRow, rows)


def _other_tutor(
    installation: Installation, session: Session, dialogue: Dialogue, matcher: str, threshold: float | None
) -> Tutor:
    """Return the dialogue's tutor with another matcher. The course's threshold suits only its own."""
    own = tutor_for(installation, session, dialogue, matcher)
    if threshold is None and matcher == dialogue.matcher:
        return own
    settings = own.course.settings.model_copy(update={"threshold": threshold})
    return replace(own, course=own.course.model_copy(update={"settings": settings}))


def _first_grades(session: Session, course: StoredCourse) -> _Grades:
    ended = select(Dialogue.user_id, Dialogue.class_id, Dialogue.updated_at, Dialogue.grade)
    ended = ended.filter_by(course_id=course.id, done=True, attempt=1).order_by(Dialogue.updated_at)
    grades = defaultdict(list)
    for user_id, class_id, time, grade in session.execute(ended):
        grades[user_id, class_id].append((time, grade))
    return grades


def _history_then(session: Session, dialogue: Dialogue, grades: _Grades) -> History:
    """Return the student's history as it was when the dialogue began, with no later work and no marks."""
    today, own = history_of(session, dialogue), grades.get((dialogue.user_id, dialogue.class_id), ())
    before = [grade for time, grade in own if time < dialogue.created_at]
    then = {
        "ability": ability(before[-GRADES_BEHIND_ABILITY:]),
        "earlier": today.earlier[: dialogue.attempt - 1],
        "marked": {},
    }
    return today.model_copy(update=then)


def _replayed(dialogue: Dialogue, before: State, turn: Turn, history: History) -> tuple[str, str, str]:
    """Replay the stored scores under today's rules, since what those change is not the matcher's doing."""
    seen = Observation.model_validate(turn.observation)
    return _aspects(before, *step(dialogue.question, dialogue.version.script.settings, before, seen, history))


def _aspects(before: State, after: State, reply: Reply) -> tuple[str, str, str]:
    move = ", ".join(reply.moves) + (f" on {after.pending.expectation}" if after.pending else "")
    return move, reply.feedback or "", " ".join(each for each in reply.covered if each not in before.covered)
