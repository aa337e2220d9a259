"""Read a study's tables into the rated answers that every matcher is tried on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tutor.assessment.assess import Answer, case_of, targets_of
from tutor.errors import InputError
from tutor.files.tables import Table, raise_any
from tutor.lab.comparison.rated_answers import RatedAnswers
from tutor.lab.comparison.study import Study
from tutor.lab.dataset import InputFile, InputQuestions, read_answers, read_questions
from tutor.lab.example import is_example
from tutor.lab.ratings import Ratings, default_raters, read_ratings
from tutor.lab.resampling import Codes, Draws, Mask

TRAINING_PARTS = ("train", "dev", "val")
TEST_PARTS = ("test", "unseen", "held")
MAX_GROUPS = 1000


@dataclass(frozen=True)
class StudyData:
    """This holds a study's tables, once they have been read and checked."""

    questions: InputQuestions
    table: Table
    """This holds only the rated rows. `typed` and `rated` have an item for each."""
    typed: list[Answer]
    rated: RatedAnswers
    rater_groups: dict[str, tuple[str, ...]]
    unrated: int
    is_example: bool

    @cached_property
    def answers(self) -> list[Answer]:
        """These are the answers with their speech acts, which are found once for all matchers."""
        targets = {key: targets_of(question) for key, question in self.questions.questions.items()}
        return [replace(each, acts=case_of(each, targets[each.question.id])[1]) for each in self.typed]

    @cached_property
    def words(self) -> Codes:
        return np.array([len(answer.text.split()) for answer in self.typed])

    @property
    def question_ids(self) -> list[str]:
        return [answer.question.id for answer in self.typed]


def read_study_data(study: Study, questions_file: InputFile, answers_file: InputFile) -> StudyData:
    questions = read_questions(questions_file, study.question_columns)
    sheet = read_answers(answers_file, questions, study.answer_columns)
    whole = sheet.table
    whole.require(*study.outside, *study.group_by, *filter(None, [study.split]))
    for column in study.group_by:
        if (count := len(set(whole.texts(column)))) > MAX_GROUPS:
            cause = f"{column} has {count:,} values. A column to group by has at most {MAX_GROUPS:,}."
            raise InputError.at(whole.name, whole.line, cause)
    groups = {
        name: tuple(dict.fromkeys(whole.columns[whole.index(rater)] for rater in members))
        for name, members in study.rater_groups.items()
    }
    grouped = [rater for members in groups.values() for rater in members]
    outside = {whole.find(column) for column in study.outside}
    usual = [] if grouped else [column for column in default_raters(whole) if column not in outside]
    ratings = read_ratings(whole, [*(study.raters or usual), *grouped], study.scale, study.labels)
    if both := [rater for rater in ratings.raters if rater in outside]:
        cause = f"{both[0]} cannot be a rater and also compete: it would be compared with itself."
        raise InputError.at(whole.name, whole.line, cause)

    kept = np.flatnonzero(ratings.has_rating).tolist()
    rows = [whole.rows[at] for at in kept]
    table = Table(whole.name, whole.columns, ((row.line, row.cells) for row in rows), whole.line)
    answers = [Answer(sheet.texts[at], sheet.questions[at]) for at in kept]
    rated = _rated_answers(study, table, answers, ratings.where(ratings.has_rating))
    unrated = len(whole.rows) - len(rows)
    return StudyData(questions, table, answers, rated, groups, unrated, is_example(answers_file.data))


def _rated_answers(study: Study, table: Table, answers: list[Answer], ratings: Ratings) -> RatedAnswers:
    question = np.unique([answer.question.id for answer in answers], return_inverse=True)[1]
    if study.split:
        test = _test_part(table, study.split)
        return RatedAnswers.split(ratings, Draws.bootstrap(question[test], study.resamples, study.seed), test)
    draws = Draws.bootstrap(question, study.resamples, study.seed)
    return RatedAnswers.in_folds(ratings, draws, [answer.text for answer in answers], study.seed)


def _test_part(table: Table, column: str) -> Mask:
    parts = [text.casefold() for text in table.texts(column)]
    raise_any(
        row.problem(f"In {column}, {row[column][:60]!r} is neither train nor test.")
        for row, part in zip(table.rows, parts, strict=True)
        if not part.startswith(TRAINING_PARTS + TEST_PARTS)
    )
    test = np.array([part.startswith(TEST_PARTS) for part in parts])
    if test.all() or not test.any():
        cause = f"In {column}, no rated answer is marked {'train' if test.all() else 'test'}."
        raise InputError.at(table.name, table.line, cause)
    return test
