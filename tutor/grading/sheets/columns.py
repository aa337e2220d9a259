"""What each column of a spreadsheet seems to hold, and which columns belong together."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from tutor.errors import TutorError
from tutor.files.tables import Table, column_key, parse_number
from tutor.grading.sheets.plan import ColumnRole, Plan

ROWS_SAMPLED = 200
WORDS_OF_AN_ANSWER = 3

_PART_OF_A_NAME = r"(your )?(first |given |fore|last |family |sur)name"
_WHOLE_NAME = r"(what is )?(your |full |student'?s? )*name\??|student"
_ADDRESS = r"(what is )?(your |student |school )*(e ?mail( address)?|user ?name)\??"
_REMARKS = (
    r"((any|other|more|additional|further|general|overall|quiz|your"
    r"|(student|teacher|instructor|grader|marker)'?s?) )*"
    r"(comments?|feedback|notes?|remarks?)( ?\d+)?"
)
# Each pattern is a whole label, since a question may hold any of its words.
_NAMED: dict[ColumnRole, str] = {
    "student": r"(your )?(student|matriculation|sis user|sis) ?(id|number|no|id number)|id number",
    "reference": r"((reference|model|ideal|right|correct|expected) ?answer|reference|answer key)( ?\d+)?",
    "question": r"(question ?(id|text|no|number)?|prompt|item)( ?\d+)?",
    "answer": r"(student'?s? ?)?(answer|response)s?( text)?( ?\d+)?",
    "score": r"points (earned|awarded)|q\. ?\d+ ?/.+|(score|mark|grade|points)( ?\d+)?",
    "other": rf"{_REMARKS}|{_PART_OF_A_NAME}|{_WHOLE_NAME}|{_ADDRESS}|timestamp|started( on)?"
    r"|(start|completion|last modified) time|total( score| points| marks| grade)?( ?[/(].*)?"
    r"|completed|submitted|section|class|group|department|institution"
    r"|time taken|duration|state|status|date|(answer )?id",
}
_OF_A_QUESTION = re.compile(r"(?P<a>.+?)\s*\[score\]|points\s*[-–]\s*(?P<b>.+)", re.IGNORECASE | re.DOTALL)
_FEEDBACK_ON_A_QUESTION = re.compile(r".+\[feedback\]|feedback\s*[-–]\s+.+", re.IGNORECASE | re.DOTALL)
_CANVAS_QUESTION = re.compile(r"\d+:\s.*", re.DOTALL)
_NUMBERED = re.compile(r"[^\d]{0,20}?(\d+)\s*(/\s*[\d.,]+)?")
_KEY_ROW = re.compile(
    r"(answer )?key|(reference|model|ideal|right|correct) answers?|reference", re.IGNORECASE
)


@dataclass(frozen=True)
class AnswerColumn:
    """This is a column of answers, with the positions of the columns that go with it."""

    position: int
    questions: list[int]
    references: list[int]
    score: int | None


def guess_plan(table: Table) -> Plan:
    if roles := _canvas_roles(table.columns):
        return Plan(roles=tuple(roles))
    roles = _roles(table)
    asked = {column_key(name) for name, role in zip(table.columns, roles, strict=True) if role == "answer"}
    for at, name in enumerate(table.columns):
        if roles[at] == "score" and not (any(table.texts(at)) and _scores_one_answer(name, asked)):
            roles[at] = "other"
        if roles[at] == "student" and "student" in roles[:at]:
            roles[at] = "other"
    labels = [at for at, role in enumerate(roles) if role in ("other", "student")]
    edges = table.rows[:3] + table.rows[-3:]
    key_line = next((row.line for row in edges for at in labels if _KEY_ROW.fullmatch(row[at])), None)
    return Plan(roles=tuple(roles), key_line=key_line)


def points_possible(header: str) -> float | None:
    """Read the number that heads a question's scores in Canvas's student analysis."""
    with suppress(TutorError):
        return parse_number(header, ".,")
    return None


def _canvas_roles(names: Sequence[str]) -> list[ColumnRole]:
    """Return the roles in Canvas's student analysis, where each "ID: question" precedes its points."""
    roles: list[ColumnRole] = ["student" if role_by_name(name) == "student" else "other" for name in names]
    for at, (name, following) in enumerate(pairwise(names)):
        if _CANVAS_QUESTION.fullmatch(name):
            roles[at : at + 2] = "answer", "other" if points_possible(following) is None else "score"
    return roles if "score" in roles else []


def _roles(table: Table) -> list[ColumnRole]:
    """Guess each column's role. In a form's export, answers stand under their question or "Question 1"."""
    names = table.columns
    roles = [role_by_name(name) for name in names]
    answers = [name for name, role in zip(names, roles, strict=True) if role == "answer"]
    numbered = [at for at, name in enumerate(names) if roles[at] == "question" and _number(name)]
    if len(numbered) > len(answers) and not any(map(_number, answers)):
        roles = ["answer" if at in numbered else role for at, role in enumerate(roles)]
    if not answers or "question" not in roles:
        scored = {_question_scored(name) for name in names}
        for at, name in enumerate(names):
            cells = list(filter(None, (row[at] for row in table.rows[:ROWS_SAMPLED])))
            if roles[at] is None and _holds_answers(name, cells, scored):
                roles[at] = "answer"
    return [role or "other" for role in roles]


def answer_columns(names: Sequence[str], plan: Plan) -> list[AnswerColumn]:
    answers = plan.columns("answer")
    if not answers:
        raise TutorError("Say which column holds the students' answers.")
    if len(plan.columns("student")) > 1:
        raise TutorError("Only one column can hold the student ids.")

    def beside(position: int, role: ColumnRole) -> list[int]:
        return [at for at in plan.columns(role) if owners[at] == position]

    helpers = plan.columns("question") + plan.columns("reference") + plan.columns("score")
    owners = {at: _owner(names, answers, at, plan.roles[at]) for at in helpers}
    found = []
    for position in answers:
        scores = beside(position, "score")
        if len(scores) > 1:
            listed = " and ".join(repr(names[at][:60]) for at in scores[:2])
            raise TutorError(f"Both {listed} would be the scores of {names[position][:60]!r}. Choose one.")
        # An id tells questions apart better than a text, which may be written out only once.
        questions = sorted(
            beside(position, "question"), key=lambda at: not column_key(names[at]).endswith("id")
        )
        found.append(
            AnswerColumn(position, questions, beside(position, "reference"), next(iter(scores), None))
        )
    return found


def role_by_name(name: str) -> ColumnRole | None:
    if _question_scored(name):
        return "score"
    if _FEEDBACK_ON_A_QUESTION.fullmatch(name):
        return "other"
    plain = _plain(name)
    return next((role for role, pattern in _NAMED.items() if re.fullmatch(pattern, plain)), None)


def name_columns(names: Sequence[str]) -> tuple[list[int], list[int]]:
    """Return the positions of the parts of a person's name, and of their email address or username."""
    parts, whole, address = (
        [at for at, name in enumerate(names) if re.fullmatch(pattern, _plain(name))]
        for pattern in (_PART_OF_A_NAME, _WHOLE_NAME, _ADDRESS)
    )
    # "Name" beside "Surname" is only a part. Of two whole names, the later was typed into the form.
    return parts if len(parts) > 1 else parts + whole[-1:], address[:1]


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split()).rstrip(":.* ")


def _holds_answers(name: str, cells: Sequence[str], scored: set[str]) -> bool:
    if not cells:
        return False
    wordy = fmean(sum(word[:1].isalpha() for word in cell.split()) for cell in cells) >= WORDS_OF_AN_ANSWER
    return wordy or "?" in name or column_key(name) in scored


def _question_scored(name: str) -> str:
    """Return the question in a header such as "Why? [Score]" or "Points - Why?"."""
    found = _OF_A_QUESTION.fullmatch(name)
    return column_key(found["a"] or found["b"]) if found else ""


def _scores_one_answer(name: str, asked: set[str]) -> bool:
    """Say whether a column scores one answer. Beside several questions, a plain "Score" is their total."""
    if scored := _question_scored(name):
        return scored in asked
    return len(asked) == 1 or bool(_number(name))


def _number(name: str) -> str:
    found = _NUMBERED.fullmatch(name)
    return found[1] if found else ""


def _owner(names: Sequence[str], answers: list[int], position: int, role: ColumnRole) -> int:
    """Find the column of answers that a column goes with: by name, by number, or else by adjacency."""
    scored, number = _question_scored(names[position]), _number(names[position])
    named = [
        at for at in answers if column_key(names[at]) == scored or (number and _number(names[at]) == number)
    ]
    before = [at for at in named or answers if at < position]
    after = [at for at in named or answers if at > position]
    return after[0] if after and (role == "question" or not before) else before[-1]
