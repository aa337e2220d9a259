"""How each idea of a question came out, in words that the student has already seen or typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from tutor.assessment.rubric import ideas_given
from tutor.classroom.outcomes import JudgedTurn, judged_turns
from tutor.dialogue.help import with_help
from tutor.dialogue.wording import as_sentence
from tutor.storage.models.dialogues import Dialogue


@dataclass(frozen=True)
class Contribution:
    """This is a turn that supplied one or more ideas."""

    text: str
    pending: str
    ideas: int


@dataclass(frozen=True)
class Recap:
    alone: list[Contribution]
    with_help: list[Contribution]
    recalled: list[Contribution]
    """These turns supplied ideas that the tutor had told in another attempt."""
    told: list[str]


def supplied(dialogue: Dialogue) -> set[str]:
    """Return the ideas that the student put into words in this attempt, whether or not they earned credit."""
    credited = {key for key, outcome in dialogue.outcomes.items() if outcome not in ("told", "skipped")}
    return credited | set(dialogue.state["recalled"])


def recap(session: Session, dialogue: Dialogue) -> Recap:
    """Sort the ideas by how they were found. They are counted by the rubric and after any marks."""
    result, question = Recap([], [], [], []), dialogue.question
    lists = {"unaided": result.alone, "hint": result.with_help, "prompt": result.with_help}
    turns = judged_turns(session, [dialogue])[dialogue.id]
    suppliers = {key: _supplier(dialogue, turns, key) for key in supplied(dialogue)}
    placed: set[str] = set()
    for each in turns:
        turn, new = each.turn, [key for key in suppliers if suppliers[key] is each]
        for place in (result.alone, result.with_help, result.recalled):
            before = ideas_given(question, placed)
            placed.update(key for key in new if lists.get(dialogue.outcomes[key], result.recalled) is place)
            if ideas := ideas_given(question, placed) - before:
                place.append(Contribution(turn.text, "" if place is result.alone else turn.pending, ideas))
    result.told.extend(
        expectation.elaboration or as_sentence(expectation.answers[0])
        for expectation in with_help(dialogue.question).expectations
        if dialogue.outcomes.get(expectation.id) == "told" and expectation.id not in supplied(dialogue)
    )
    return result


def _supplier(dialogue: Dialogue, turns: Sequence[JudgedTurn], key: str) -> JudgedTurn:
    """Return the first turn that earned the idea's outcome.

    Failing that, the one at which the tutor counted it.
    """

    def fit(each: JudgedTurn) -> tuple[bool, bool]:
        earned = key in each.credited and each.worth(key) == dialogue.outcomes[key]
        return earned, key in (*each.turn.reply["covered"], *each.turn.state["recalled"])

    return max(turns, key=fit)
