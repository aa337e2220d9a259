"""Turns labelled against their question's ideas, read from the format of training/LABELLING.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tutor.errors import InputError
from tutor.script.model import Expectation, Misconception, Question

LABEL_OF_SIGN = {"+": "said", "~": "partial", "-": "contradicted", "0": "unsaid"}
_HEADED = re.compile(r"(Q|T|S|I|\d!?): (.+)")
_MARKED = re.compile(r"([-+~0]+) (.+)")


@dataclass(frozen=True)
class LabelledTurn:
    question: Question
    text: str
    labels: dict[str, str | float]
    """By the id of a target, this holds one of the judge's labels or a grader's mark from 0 to 1."""
    pending: str = ""
    previous: str = ""
    source: str = "written"
    """For a real answer, this is the name of its rating set."""


def read_turns(folder: Path) -> list[LabelledTurn]:
    return [turn for file in sorted(folder.glob("*.txt")) for turn in _turns_in(file)]


def _turns_in(file: Path) -> Iterator[LabelledTurn]:
    question, ids, lead_in = Question(id="", text=""), list[str](), dict[str, str]()
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        line = line.replace("\\n", "\n")
        if headed := _HEADED.fullmatch(line.replace("\n", " ")):
            heading, text = headed.groups()
            if heading == "Q":
                question, ids, lead_in = Question(id=f"{file.stem}:{number}", text=text), [], {}
            elif heading in ("T", "S"):
                lead_in = {heading: text}
            else:
                ids.append(heading)
                question = _with_target(question, heading, text)
        elif (marked := _MARKED.match(line)) and len(marked[1]) == len(ids):
            labels: dict[str, str | float] = dict(
                zip(ids, map(LABEL_OF_SIGN.__getitem__, marked[1]), strict=True)
            )
            text = line[marked.start(2) :]
            yield LabelledTurn(question, text, labels, lead_in.get("T", ""), lead_in.get("S", ""))
        elif line.strip():
            raise InputError.at(str(file), number, f"A turn here needs {len(ids)} marks and then a space.")


def _with_target(question: Question, heading: str, text: str) -> Question:
    wordings = tuple(text.split(" || "))
    if heading.endswith("!"):
        misconceptions = (*question.misconceptions, Misconception(id=heading, answers=wordings))
        return question.model_copy(update={"misconceptions": misconceptions})
    expectations = (*question.expectations, Expectation(id=heading, answers=wordings))
    return question.model_copy(update={"expectations": expectations})
