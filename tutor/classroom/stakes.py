"""Whether a mark could change a grade, and by how much. Review asks only about answers where it could."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, exists

from tutor.assessment.findings import CONFIDENT_FROM
from tutor.assessment.result import Finding, Status
from tutor.classroom.outcomes import JudgedTurn, shares_from
from tutor.dialogue.grading import grade
from tutor.dialogue.state import LADDER, Outcome, Shares
from tutor.matchers.marks import CREDITED_ABOVE
from tutor.storage.models.base import Json
from tutor.storage.models.classes import Assignment, GivenGrade
from tutor.storage.models.dialogues import Dialogue


@dataclass(frozen=True, slots=True)
class Stake:
    """This is what hangs on one answer for one idea.

    An answer stores one for each idea, or one for the whole.
    """

    status: Status
    """The status is `matched` if the answer has the credit, leaving marks aside."""
    chance: float
    """This is the probability that the answer deserves the credit. Stored stakes fix the field's name."""
    worth: float
    """A mark on the answer could change this share of the question's grade."""
    computed: str | None = None
    """This is what a checker read. It is blank if the checker only refused, and None if none had a say."""
    stands_alone: bool = False
    is_scripted: bool = False
    """This says whether the answer matched one of the question's misconceptions."""


def probability_of_credit(status: Status, confidence: float) -> float:
    sure = max(confidence, 0.5)
    return round(sure if status == "matched" else 1 - sure, 4)


def computed_of(finding: Finding) -> str | None:
    """Return a key that is equal for closed answers that come to the same, such as 3 kN and 3000 N."""
    if not finding.is_closed:
        return None
    if finding.confidence < 1:
        return ""
    if finding.status == "matched":
        return "right"
    value = finding.read_as or (" ".join(sorted(finding.items)) if finding.status == "partial" else "")
    return value and f"{value} {finding.fault}"


def counts_for_nothing() -> ColumnElement[bool]:
    """Match a class's dialogues that are only practice, or whose grade an instructor has set."""
    retries_count = exists().where(
        Assignment.class_id == Dialogue.class_id,
        Assignment.course_id == Dialogue.course_id,
        Assignment.retries != "first",
    )
    is_set = exists().where(
        GivenGrade.class_id == Dialogue.class_id,
        GivenGrade.user_id == Dialogue.user_id,
        GivenGrade.course_id == Dialogue.course_id,
        GivenGrade.question_id == Dialogue.question_id,
        GivenGrade.grade.is_not(None),
    )
    return Dialogue.class_id.is_not(None) & ((Dialogue.attempt > 1) & ~retries_count | is_set)


def moot_ideas(turn: JudgedTurn, turns: Sequence[JudgedTurn]) -> set[str]:
    """Return the ideas whose credit would be the same however this turn of the dialogue were marked."""
    ideas = (each.id for each in turn.question.expectations)
    return {
        key
        for key in ideas
        if (worth := turn.worth(key)) not in ("unaided", "hint", "prompt")
        or any(
            other is not turn
            and _holds_credit(other, key)
            and other.worth(key) in LADDER[: LADDER.index(worth) + 1]
            for other in turns
        )
    }


def note_stakes(dialogue: Dialogue, turns: Sequence[JudgedTurn]) -> None:
    """Store with each turn what a mark on it could change, so that review need not work it out."""
    _note_stakes_of(turns, dialogue, turns)


def note_stakes_after_turn(dialogue: Dialogue, turns: Sequence[JudgedTurn]) -> None:
    """Store the stakes of the turn that has just been taken, and of earlier ones if it can have moved them.

    It can if it holds credit that an earlier turn left in doubt, or if it changes what the grade rests on.
    """
    latest = turns[-1]
    has_moved = latest.credited or any(
        latest.turn.state[field] != latest.previous.state.get(field) for field in ("outcomes", "shares")
    )
    _note_stakes_of(turns if has_moved else [latest], dialogue, turns)


def _note_stakes_of(due: Sequence[JudgedTurn], dialogue: Dialogue, turns: Sequence[JudgedTurn]) -> None:
    shares = shares_from(turns)
    for each in due:
        moot = moot_ideas(each, turns)
        # A turn that claims nothing, such as "skip", has no compatibility and needs no mark.
        each.turn.stakes = (
            {} if each.turn.compatibility is None else _stakes(dialogue, each, turns, moot, shares)
        )
        if each.turn.confidence is not None and each.turn.confidence < CONFIDENT_FROM:
            each.turn.moot = _doubts(each) <= moot


def _stakes(
    dialogue: Dialogue, turn: JudgedTurn, turns: Sequence[JudgedTurn], moot: set[str], shares: Shares
) -> Json:
    credit = dialogue.version.script.settings.credit
    of_others = shares_from(each for each in turns if each is not turn) if shares else {}

    def worth(key: str) -> float:
        elsewhere = {other.worth(key) for other in turns if other is not turn and _holds_credit(other, key)}
        without: Outcome = next((level for level in LADDER if level in elsewhere), "told")
        kept = shares | {key: of_others.get(key, {})}
        best, worst = (
            grade(turn.question, {**dialogue.outcomes, key: each}, credit, kept)
            for each in (turn.worth(key), without)
        )
        return round(max(best - worst, 0.0), 4)

    return {
        each.target: asdict(
            Stake(
                each.status,
                probability_of_credit(each.status, each.confidence),
                0.0 if each.target in moot else worth(each.target),
                computed_of(each),
                turn.stands_alone,
                bool(turn.turn.reply["misconceptions"]),
            )
        )
        for each in turn.assessment.expectations
    }


def _doubts(turn: JudgedTurn) -> set[str]:
    findings = sorted(turn.seen.assessment.expectations, key=lambda each: each.confidence)
    return {each.target for each in findings if each is findings[0] or each.confidence < CONFIDENT_FROM}


def _holds_credit(turn: JudgedTurn, key: str) -> bool:
    """Tell whether the idea's credit can rest on this turn.

    A turn that the matcher was unsure of holds the credit only if it was the one to earn it. Otherwise two
    such turns would each make the other look safe to leave unreviewed.
    """
    if key in turn.given:
        return turn.given[key] > CREDITED_ABOVE
    is_sure = any(
        each.target == key and each.confidence >= CONFIDENT_FROM for each in turn.seen.assessment.expectations
    )
    return turn.matched(key) and (is_sure or key in turn.newly_covered)
