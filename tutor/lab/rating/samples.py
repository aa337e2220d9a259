"""Finding a sample, following its raters and handing its ratings to a comparison."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from tutor.errors import NotFound
from tutor.files.tables import write_table
from tutor.lab.dataset import InputFile
from tutor.lab.dialogue_data.shared import courses_open_to
from tutor.lab.rating.design import Design
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.lab import Rater, Rating, RatingItem, RatingSample
from tutor.storage.models.users import User


@dataclass(frozen=True)
class RaterProgress:
    """This says how many of a sample's answers a rater has rated, and how many they passed over."""

    rater: Rater
    column: str
    """Tables and reports use this name for the rater."""
    rated: int
    passed: int


@dataclass(frozen=True)
class SampleTables:
    """This holds a sample as the two tables of a comparison."""

    questions: InputFile
    answers: InputFile
    size: int
    settings: dict[str, Any]
    """These are the raters, their groups and the scale, as a `Study` takes them."""


def own_samples(user: User | None) -> Select[RatingSample]:
    """Return a query for a user's samples, or for all if the user is None, as on the command line.

    A researcher who comes to teach a course loses the samples of its dialogues.
    """
    samples = select(RatingSample).order_by(RatingSample.id.desc())
    if user is None:
        return samples
    courses = courses_open_to(user).with_only_columns(StoredCourse.id)
    allowed = RatingSample.course_id.is_(None) | RatingSample.course_id.in_(courses)
    return samples.where(RatingSample.owner_id == user.id, allowed)


def own_sample(session: Session, user: User | None, sample_id: int) -> RatingSample:
    if sample := session.scalar(own_samples(user).where(RatingSample.id == sample_id)):
        return sample
    raise NotFound("sample")


def sample_size(session: Session, sample: RatingSample) -> int:
    return session.scalars(select(func.count(RatingItem.id)).filter_by(sample_id=sample.id)).one()


def rater_progress(session: Session, sample: RatingSample) -> list[RaterProgress]:
    counts = select(Rater, func.count(Rating.point), func.count(Rating.item_id)).outerjoin(Rating)
    rows = session.execute(counts.where(Rater.sample_id == sample.id).group_by(Rater.id).order_by(Rater.id))
    return [
        RaterProgress(rater, f"rater_{number}", rated, seen - rated)
        for number, (rater, rated, seen) in enumerate(rows, start=1)
    ]


def tables_of(session: Session, sample: RatingSample) -> SampleTables:
    """Return a sample as the two tables that a comparison reads, with a column for each rater who has begun.

    Returns:
        The `questions` and `answers`, each with a file `name` and its `data`, and the `settings` for a
        `Study`.

    Example:
        In an installation whose first sample has two answers from dialogues, which one rater has rated:

        >>> from tutor.classroom.installation import open_installation
        >>> from tutor.lab.rating.samples import own_sample
        >>> with open_installation().database.reading() as session:
        ...     tables = tables_of(session, own_sample(session, None, 1))
        >>> tables.answers.name, tables.size, tables.settings
        ('answers.csv', 2, {'raters': ['rater_1'], 'rater_groups': {}, 'scale': ['1', '6']})
    """
    raters = [each for each in rater_progress(session, sample) if each.rated]
    given = select(Rating.item_id, Rating.rater_id, Rating.point).join(Rater).filter_by(sample_id=sample.id)
    points = {(item_id, rater_id): point for item_id, rater_id, point in session.execute(given)}
    items = session.scalars(select(RatingItem).filter_by(sample_id=sample.id).order_by(RatingItem.id)).all()
    columns = [each.column for each in raters]
    rows = (
        [item.label, item.question_id, item.text, *(points.get((item.id, each.rater.id)) for each in raters)]
        for item in items
    )
    header = ["student" if sample.course_id else "answer_id", "question_id", "answer", *columns]

    design = Design.model_validate(sample.design)
    ends = design.points[0], design.points[-1]
    groups: dict[str, list[str]] = {}
    for each in raters:
        if each.rater.group_name:
            groups.setdefault(each.rater.group_name, []).append(each.column)
    scale = {"scale": list(ends)} if design.numeric else {"labels": list(design.points)}
    return SampleTables(
        InputFile(sample.questions_name, sample.questions_data),
        InputFile("answers.csv", write_table(header, rows, "csv", bom=True)),
        len(items),
        {"raters": columns, "rater_groups": groups, **scale},
    )
