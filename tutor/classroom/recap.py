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
    told: list[str]


def recap(dialogue: Dialogue) -> Recap:
    alone: list[Contribution] = []
    with_help: list[Contribution] = []
    seen: set[str] = set()
    for turn in dialogue.turns:
        outcomes = [dialogue.outcomes.get(each) for each in turn.reply["covered"] if each not in seen]
        seen.update(turn.reply["covered"])
        if unaided := outcomes.count("unaided"):
            alone.append(Contribution(turn.text, "", unaided))
        if helped := outcomes.count("hint") + outcomes.count("prompt"):
            with_help.append(Contribution(turn.text, turn.pending, helped))
    told = [
        expectation.elaboration or expectation.answers[0]
        for expectation in dialogue.question.expectations
        if dialogue.outcomes.get(expectation.id) == "told"
    ]
    return Recap(alone, with_help, told)
