"""How each idea of a question came out, in words that the student has already seen or typed."""

from dataclasses import dataclass

from tutor.storage.models.dialogues import Dialogue


@dataclass(frozen=True)
class Contribution:
    """A turn that supplied one or more ideas."""

    text: str
    pending: str
    ideas: int


@dataclass(frozen=True)
class Recap:
    alone: list[Contribution]
    with_help: list[Contribution]
    recalled: list[Contribution]
    """Ideas that the tutor had told in another attempt."""
    told: list[str]


def supplied(dialogue: Dialogue) -> set[str]:
    """The ideas that the student put into words in this attempt, whether or not they earned credit."""
    credited = {key for key, outcome in dialogue.outcomes.items() if outcome not in ("told", "skipped")}
    return credited | set(dialogue.state["recalled"])


def recap(dialogue: Dialogue) -> Recap:
    result = Recap([], [], [], [])
    lists = {"unaided": result.alone, "hint": result.with_help, "prompt": result.with_help}
    unplaced = supplied(dialogue)
    for turn in dialogue.turns:
        new = unplaced & {*turn.reply["covered"], *turn.state["recalled"]}
        unplaced -= new
        places = [lists.get(dialogue.outcomes[key], result.recalled) for key in new]
        for place in (result.alone, result.with_help, result.recalled):
            if ideas := sum(each is place for each in places):
                place.append(Contribution(turn.text, "" if place is result.alone else turn.pending, ideas))
    result.told.extend(
        expectation.elaboration or expectation.answers[0]
        for expectation in dialogue.question.expectations
        if dialogue.outcomes.get(expectation.id) == "told" and expectation.id not in supplied(dialogue)
    )
    return result
