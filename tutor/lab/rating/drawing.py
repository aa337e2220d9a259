"""Draw a seeded sample of substantive answers to each question."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.accounts.names import one_line
from tutor.errors import TutorError
from tutor.files.tables import write_table
from tutor.lab.dataset import (
    STANDARD_NAMES,
    ColumnNames,
    InputQuestions,
    TableSource,
    read_answers,
    read_questions,
)
from tutor.lab.dialogue_data.names import name_remover
from tutor.lab.dialogue_data.shared import shared_dialogues
from tutor.lab.rating.design import MAX_ANSWERS, Design
from tutor.script.rubric_columns import rubric_cells
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.lab import RatingItem, RatingSample
from tutor.storage.models.users import User
from tutor.text.speech_acts import split_acts

USUAL_DESIGN = Design()


class _EligibleAnswer(NamedTuple):
    question_id: str
    text: str
    label: str
    turn_id: int | None = None
    consent_id: int | None = None


def sample_table(
    session: Session,
    title: str,
    questions: TableSource,
    answers: TableSource,
    design: Design = USUAL_DESIGN,
    *,
    owner: User | None = None,
    question_columns: ColumnNames = STANDARD_NAMES,
    answer_columns: ColumnNames = STANDARD_NAMES,
) -> RatingSample:
    """Draw a sample to be rated from a table of answers, and store it.

    Args:
        session: A writing session of the installation's database.
        title: What raters see the sample called.
        questions, answers: The tables that `score_table` takes.
        design: How many answers to draw, with which seed, and the scale to rate them on.
        owner: The account in whose lab the sample appears, if any.
        question_columns, answer_columns: Your names for standard columns, as in `{"answer": "Response"}`.

    Example:
        >>> from tutor.classroom.installation import open_installation
        >>> from tutor.lab.example import example_files
        >>> files = example_files()
        >>> with open_installation().database.writing() as session:
        ...     sample = sample_table(session, "Pilot", files["questions.yaml"], files["answers.csv"])
        >>> sample.title, "why-ram" in sample.guide
        ('Pilot', True)
    """
    question_set = read_questions(questions, question_columns)
    sheet = read_answers(answers, question_set, answer_columns)
    candidates = (
        _EligibleAnswer(question.id, text, row.get("answer_id") or f"line {row.line}")
        for row, text, question in zip(sheet.table.rows, sheet.texts, sheet.questions, strict=True)
    )
    return _store(session, title, question_set, _draw(candidates, design), design, owner)


def sample_dialogues(
    session: Session,
    title: str,
    course: StoredCourse,
    design: Design = USUAL_DESIGN,
    *,
    owner: User | None = None,
) -> RatingSample:
    """Draw a sample from each participant's first substantive answer, if it came before any help."""
    if not course.published:
        raise TutorError(f"The course {course.slug} has not been published.")
    script = course.published.script
    questions = InputQuestions(course.slug, {each.id: each for each in script.questions}, {}, script)
    drawn = _draw(_first_answers(session, course, questions, design), design)
    return _store(session, title, questions, drawn, design, owner, course.id)


def shuffle_key(*parts: object) -> bytes:
    """Return a sort key that shuffles. It is the same in every release, whatever else is in the list."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).digest()


def _is_substantive(text: str, design: Design) -> bool:
    return (
        sum(len(act.text.split()) for act in split_acts(text) if act.kind == "assertion") >= design.min_words
    )


def _first_answers(
    session: Session, course: StoredCourse, questions: InputQuestions, design: Design
) -> Iterator[_EligibleAnswer]:
    without_names = name_remover(session, course)
    for shared in shared_dialogues(session, course):
        asked = shared.dialogue.question
        now = questions.questions.get(asked.id)
        if shared.dialogue.attempt > 1 or now is None or now.text != asked.text:
            continue
        unaided = (turn for before, turn in shared.turns() if not (before.pending or before.said))
        if turn := next((each for each in unaided if _is_substantive(each.text, design)), None):
            consent = shared.consent
            yield _EligibleAnswer(asked.id, without_names(turn.text), consent.pseudonym, turn.id, consent.id)


def _draw(candidates: Iterable[_EligibleAnswer], design: Design) -> list[_EligibleAnswer]:
    """Draw each question's answers. Those that differ only in case or spacing count as one."""
    by_question: dict[str, dict[bytes, _EligibleAnswer]] = defaultdict(dict)
    for each in candidates:
        place = shuffle_key(design.seed, each.question_id, *each.text.casefold().split())
        spellings = by_question[each.question_id]
        spellings[place] = min(spellings.get(place, each), each, key=lambda one: (one.text, one.label))
    drawn: list[_EligibleAnswer] = []
    for _, answers in sorted(by_question.items()):
        fit = (each for _, each in sorted(answers.items()) if _is_substantive(each.text, design))
        drawn += islice(fit, design.per_question)
        if len(drawn) > MAX_ANSWERS:
            raise TutorError(f"A sample holds at most {MAX_ANSWERS:,} answers. Draw fewer for each question.")
    if not drawn:
        raise TutorError(
            f"There is no answer to draw: none makes a claim in {design.min_words} words or more."
        )
    return drawn


def _store(
    session: Session,
    title: str,
    questions: InputQuestions,
    drawn: Sequence[_EligibleAnswer],
    design: Design,
    owner: User | None,
    course_id: int | None = None,
) -> RatingSample:
    ids = {each.question_id for each in drawn}
    name, data = _questions_file(questions, ids)
    sample = RatingSample(
        owner_id=owner.id if owner else None,
        course_id=course_id,
        title=one_line(title, "a title"),
        design=design.model_dump(mode="json"),
        guide={
            key: {"text": question.text, "ideas": [each.answers for each in question.expectations]}
            for key, question in questions.questions.items()
            if key in ids
        },
        questions_name=name,
        questions_data=data,
    )
    session.add(sample)
    session.flush()
    session.add_all(RatingItem(sample_id=sample.id, **each._asdict()) for each in drawn)
    try:
        session.flush()
    except IntegrityError:
        session.rollback()
        raise TutorError("The dialogues changed while the sample was drawn. Draw it again.") from None
    return sample


def _questions_file(questions: InputQuestions, ids: set[str]) -> tuple[str, bytes]:
    """Write a file of only the drawn questions, so that a sample gives away no more of a course."""
    if script := questions.script:
        topics = tuple(
            topic.model_copy(update={"questions": kept})
            for topic in script.topics
            if (kept := tuple(each for each in topic.questions if each.id in ids))
        )
        part = script.model_copy(update={"topics": topics, "reading": ()})
        return "questions.yaml", dump_script(part).encode()
    rows = [
        {
            "question_id": key,
            "question": question.text,
            "reference": wording,
            "expectation": expectation.id,
            "topic": questions.topics.get(key, ""),
            **rubric_cells(question),
            **rubric_cells(expectation),
        }
        for key, question in questions.questions.items()
        if key in ids
        for expectation in question.expectations
        for wording in expectation.answers
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = ([row.get(column) for column in columns] for row in rows)
    return "questions.csv", write_table(columns, cells, "csv", bom=True)
