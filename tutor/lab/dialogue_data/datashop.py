"""Shared dialogues in DataShop's tab-delimited transaction format.

The format is at https://pslcdatashop.web.cmu.edu/help?page=importFormatTd. A step is one expectation, and
is its own knowledge component. DataShop gives a transaction one step and one outcome, so a turn that
supplies several expectations becomes a transaction for each.
"""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from tutor.files.tables.writer import with_guard
from tutor.lab.dialogue_data.export import TurnRow, turn_rows
from tutor.storage.models.courses import StoredCourse

COLUMNS = (
    "Anon Student Id",
    "Session Id",
    "Time",
    "Time Zone",
    "Student Response Type",
    "Tutor Response Type",
    "Level(Course)",
    "Problem Name",
    "Problem View",
    "Step Name",
    "Outcome",
    "Selection",
    "Action",
    "Input",
    "Feedback Text",
    "KC(Expectation)",
    "Class",
    "CF(Turn)",
    "CF(Replying To)",
    "CF(Moves)",
    "CF(Matcher)",
    "CF(Full Input)",
)
"""DataShop's verifier wants this order, and no space before a bracket."""
LONGEST_NAME = 100
LONGEST_INPUT = 255
"""DataShop takes at most so many characters in a level's name and in Input."""
_HELP_MOVES = {"hint", "prompt", "elaboration"}


def export_datashop(session: Session, course: StoredCourse) -> bytes:
    turns = sorted(turn_rows(session, course), key=lambda each: (each.student, each.time))
    rows = (COLUMNS, *(row for turn in turns for row in _transactions(turn)))
    # The format has no quoting, so a cell can hold no tab or line break.
    lines = ("\t".join(with_guard(" ".join(cell.split())) for cell in row) + "\n" for row in rows)
    return "".join(lines).encode(errors="replace")


def _steps(turn: TurnRow) -> list[tuple[str, str]]:
    """Return each expectation that a turn bore on, with its outcome. A blank id is the whole question."""
    covered = turn.newly_covered.split()
    steps = [(each, "CORRECT") for each in covered]
    if turn.verdict == "non_answer" and not covered:
        if "elaboration" in turn.moves and turn.expectation:
            return [(turn.expectation, "HINT")]
        return [(turn.next_expectation, "HINT" if _HELP_MOVES & set(turn.moves.split()) else "")]
    if turn.expectation and turn.expectation not in covered:
        return [*steps, (turn.expectation, "INCORRECT")]
    # Saying again what has been credited, or practising what was told, earns nothing but is not wrong.
    return steps or [("", "CORRECT" if turn.compatibility else "INCORRECT")]


def _transactions(turn: TurnRow) -> Iterator[tuple[str, ...]]:
    for expectation, outcome in _steps(turn):
        asked_for_help = outcome == "HINT"
        yield (
            turn.student,
            turn.dialogue,
            turn.time,
            "UTC",
            "HINT_REQUEST" if asked_for_help else "ATTEMPT",
            "HINT_MSG" if asked_for_help else "RESULT",
            turn.course[:LONGEST_NAME],
            turn.question_id,
            str(turn.attempt),
            (expectation or "whole answer") if outcome else "",
            outcome,
            "answer",
            "send",
            turn.answer[: LONGEST_INPUT - 1],  # One is left for the guard against formulas.
            turn.tutor_reply,
            expectation and outcome and f"{turn.question_id}/{expectation}",
            turn.class_id,
            str(turn.turn),
            turn.replying_to,
            turn.moves,
            turn.matcher,
            turn.answer,
        )
