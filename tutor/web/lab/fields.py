"""Form fields that several of the lab's pages have."""

from collections.abc import Iterable, Mapping

from flask import request

from tutor.accounts.access import managed_course, managed_courses
from tutor.errors import TutorError
from tutor.lab.dataset import InputFile
from tutor.lab.workspace.columns import (
    ANSWER_COLUMNS,
    OPTIONAL_COLUMNS,
    QUESTION_COLUMNS,
    ColumnGuesses,
    answer_columns,
    question_columns,
)
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.web.context import db, user
from tutor.web.forms import typed
from tutor.web.transfer import uploaded

COLUMN_LABELS = {
    "question_id": "Question id",
    "question": "Question text",
    "reference": "Ideal answer",
    "expectation": "Id of the idea",
    "topic": "Topic",
    "answer": "Student’s answer",
}


def own_courses() -> list[StoredCourse]:
    return list(
        db().scalars(managed_courses(user()).where(StoredCourse.version_number > 0).order_by(COURSE_ORDER))
    )


def sent_files(field: str) -> list[InputFile]:
    return [InputFile(each.filename, each.read()) for each in request.files.getlist(field) if each.filename]


def sent_tables() -> tuple[InputFile, InputFile]:
    """Return the uploaded questions and answers, once they prove readable. One table may hold both."""
    answers = InputFile(*uploaded("answers"))
    questions = _sent_questions() or answers
    question_columns(questions)
    answer_columns(answers)
    return questions, answers


def _sent_questions() -> InputFile | None:
    files = sent_files("questions")
    if files and typed("course"):
        raise TutorError("Take the questions from a file or from a course, not both.")
    if typed("course") and (version := managed_course(db(), user(), typed("course")).published):
        return InputFile("questions.yaml", dump_script(version.script).encode())
    return files[0] if files else None


def column_values(
    questions: ColumnGuesses | None, answers: ColumnGuesses, chosen: Mapping[str, object]
) -> dict[str, str]:
    """Return what the column pickers start with: an earlier choice, or else a guess."""
    values: dict[str, str] = {}
    for group, columns in (("question_columns", questions), ("answer_columns", answers)):
        earlier = chosen.get(group)
        names = earlier if isinstance(earlier, dict) else columns.guesses if columns else {}
        values |= {f"{group}.{role}": name for role, name in names.items()}
    return values


def picked_columns(questions: ColumnGuesses | None) -> dict[str, dict[str, str]]:
    picked = {}
    for group, roles in (
        ("question_columns", questions and QUESTION_COLUMNS),
        ("answer_columns", ANSWER_COLUMNS),
    ):
        picked[group] = {role: name for role in roles or () if (name := typed(f"{group}.{role}"))}
        if lacking := [role for role in roles or () if role not in (*picked[group], *OPTIONAL_COLUMNS)]:
            raise TutorError(f"Choose the column for “{COLUMN_LABELS[lacking[0]]}”.")
    return picked


def as_options(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def course_options(
    courses: Iterable[StoredCourse], key: str = "", wording: str = ""
) -> list[tuple[str, str]]:
    """List courses for a menu. A copy keeps its source's title, so the id is shown too."""
    return [(key + each.slug, f"{wording}{each.title} ({each.slug})") for each in courses]
