"""Score a table of answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.assessment.result import Assessment
from tutor.errors import TutorError
from tutor.files.corpus import bundled_files
from tutor.files.tables import Cell, Table, column_key
from tutor.lab.dataset import (
    STANDARD_NAMES,
    ColumnNames,
    InputQuestions,
    TableSource,
    read_answers,
    read_marks,
    read_questions,
)
from tutor.llm.usage import Usage
from tutor.lsa.cache import space_of
from tutor.lsa.space import Space
from tutor.lsa.store import load_space
from tutor.matchers.llm import usage_of
from tutor.matchers.registry import matcher_class
from tutor.progress import Progress, no_progress
from tutor.script.model import Settings

ADDED_COLUMNS = ("score", "verdict", "compatibility", "coverage")
DECIMALS = 4

CorpusPaths = Sequence[Path | str] | Path | str


@dataclass(frozen=True)
class ScoredTable:
    """This is a table of answers with their assessments."""

    table: Table
    assessments: list[Assessment]
    """There is one assessment for each row, with the reasons for its score."""
    usage: Usage | None = None
    """This is what the `llm` matcher used, if it was the matcher."""

    @property
    def columns(self) -> list[str]:
        """This is the output's header. The input's own `score` is kept as `input_score`, and so on."""
        taken = {column_key(column) for column in (*self.table.columns, *ADDED_COLUMNS)}
        kept = []
        for column in map(str.strip, self.table.header.cells):
            if column_key(column) in ADDED_COLUMNS:
                while column_key(column) in taken:
                    column = f"input_{column}"
            kept.append(column)
        return [*kept, *ADDED_COLUMNS]

    @property
    def rows(self) -> list[list[Cell]]:
        return [
            [*row.cells, *score_cells(each)]
            for row, each in zip(self.table.rows, self.assessments, strict=True)
        ]


def score_cells(assessment: Assessment) -> list[Cell]:
    """Return an assessment's values for `ADDED_COLUMNS`."""
    shares = assessment.compatibility or 0.0, assessment.coverage
    return [
        round(assessment.score, DECIMALS),
        assessment.verdict,
        *(round(each, DECIMALS) for each in shares),
    ]


def score_table(
    questions: TableSource,
    answers: TableSource,
    *,
    matcher: str | None = None,
    corpus: CorpusPaths = (),
    space: Path | str | None = None,
    marks: TableSource | None = None,
    threshold: float | None = None,
    question_columns: ColumnNames = STANDARD_NAMES,
    answer_columns: ColumnNames = STANDARD_NAMES,
    progress: Progress = no_progress,
) -> ScoredTable:
    """Assess each row of a table of answers, as `tutor score` does.

    Args:
        questions: A curriculum script, or a table with `question_id`, `question` and `reference`.
        answers: A table with `question_id` and `answer`.
        matcher: The name of the matcher. The default is the script's own, or else `semantic`.
        corpus: The files or folders to build the space from. The default is the bundled primer.
        space: The folder of a saved space, to use in place of a corpus.
        marks: A table of your own marks to learn from, with `question_id`, `answer` and `mark`.
        threshold: The support above which an expectation is matched, in place of the script's or the
            matcher's own.
        question_columns, answer_columns: Your names for standard columns, as in `{"answer": "Response"}`.
        progress: A function that is called with the current stage and the share of it that is done.

    Returns:
        The `assessments` in the table's order, and the `columns` and `rows` of the table with its scores
        added.

    Example:
        >>> from tutor.lab.example import example_files
        >>> files = example_files()
        >>> scored = score_table(files["questions.yaml"], files["answers.csv"], matcher="keyword")
        >>> scored.columns[-4:]
        ['score', 'verdict', 'compatibility', 'coverage']
        >>> scored.rows[1]
        ['a002', 'why-ram', 'idk', '1', 0.0, 'non_answer', 0.0, 0.0]
    """
    check_threshold(threshold)
    question_set = read_questions(questions, question_columns)
    sheet = read_answers(answers, question_set, answer_columns)
    given = read_marks(marks, question_set) if marks else {}
    settings = question_set.script.settings if question_set.script else Settings()
    own_matcher = settings.matcher_in_use
    judge = matcher_class(matcher or own_matcher)(space_for(question_set, corpus, space, progress))
    if threshold is None and matcher in (None, own_matcher):
        threshold = threshold_for(judge, settings)
    turns = [
        Answer(text, question, marks=given.get(question.id, ()))
        for text, question in zip(sheet.texts, sheet.questions, strict=True)
    ]
    return ScoredTable(sheet.table, assess(judge, turns, threshold, progress), usage_of([judge]))


def space_for(
    questions: InputQuestions,
    corpus: CorpusPaths = (),
    space: Path | str | None = None,
    progress: Progress = no_progress,
) -> Space:
    """Load the saved space, or build one from the corpus and the questions."""
    check_one_source(corpus, space)
    if space:
        return load_space(space)
    paths = [corpus] if isinstance(corpus, Path | str) else corpus
    return space_of(paths if corpus else bundled_files().values(), questions.documents(), progress=progress)


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise TutorError("A threshold is from 0 to 1.")


def check_one_source(corpus: CorpusPaths, space: Path | str | None) -> None:
    if corpus and space:
        raise TutorError("Give a corpus to build a space from or a saved space, not both.")
