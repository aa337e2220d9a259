"""A stored comparison, from its upload through its settings to the job that runs it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Select, delete, select, update
from sqlalchemy.orm import Session, joinedload

from tutor.accounts.consent import drop_outdated_reports, is_outdated
from tutor.accounts.names import MAX_NAME_LENGTH, one_line
from tutor.errors import NotFound, TutorError
from tutor.lab.comparison.results import METRICS_FILE, Curve
from tutor.lab.comparison.study import Study
from tutor.lab.dataset import InputFile
from tutor.lab.example import example_files
from tutor.lab.rating.samples import own_samples, tables_of
from tutor.lab.thresholds import read_curves
from tutor.lab.workspace.files import (
    ANSWERS,
    CORPUS,
    QUESTIONS,
    add_files,
    add_tables,
    file_of,
    files_of,
    inputs,
)
from tutor.matchers.registry import REMOTE, matcher_class
from tutor.storage.jobs import cancel_job, request_job
from tutor.storage.models.lab import Comparison, RatingSample
from tutor.storage.models.llm import LlmReply
from tutor.storage.models.users import User

FORMAT = 1


def own_comparisons(user: User) -> Select[Comparison]:
    samples = own_samples(user).with_only_columns(RatingSample.id).order_by(None)
    allowed = Comparison.sample_id.is_(None) | Comparison.sample_id.in_(samples)
    own = select(Comparison).where(Comparison.owner_id == user.id, allowed)
    return own.options(joinedload(Comparison.job)).order_by(Comparison.id.desc())


def own_comparison(session: Session, user: User, comparison_id: int) -> Comparison:
    if session.scalar(select(Comparison.id).where(Comparison.id == comparison_id, is_outdated())):
        drop_outdated_reports(session)  # A withdrawal may have crossed with the job that wrote the report.
        session.commit()
    if comparison := session.scalar(own_comparisons(user).where(Comparison.id == comparison_id)):
        return comparison
    raise NotFound("comparison")


def new_comparison(
    session: Session, user: User, questions: InputFile, answers: InputFile, settings: Mapping[str, Any]
) -> Comparison:
    title = " ".join((settings.get("title") or Path(answers.name).stem).split())[:MAX_NAME_LENGTH]
    comparison = Comparison(
        owner_id=user.id, title=title, settings={"format": FORMAT, "study": dict(settings)}
    )
    session.add(comparison)
    session.flush()
    add_tables(session, comparison, questions, answers)
    return comparison


def example_comparison(session: Session, user: User) -> Comparison:
    questions, answers = (
        InputFile(name, example_files()[name].read_bytes()) for name in ("questions.yaml", "answers.csv")
    )
    settings = {"title": "The example set", "raters": ["rater_1"], "scale": [1, 6]}
    comparison = new_comparison(session, user, questions, answers, settings)
    start(session, comparison, settings)
    return comparison


def sample_comparison(session: Session, user: User, sample: RatingSample) -> Comparison:
    tables = tables_of(session, sample)
    if not tables.settings["raters"]:
        raise TutorError("Nobody has rated an answer yet.")
    settings = {"title": sample.title, **tables.settings}
    comparison = new_comparison(session, user, tables.questions, tables.answers, settings)
    comparison.sample_id, comparison.sample_size = sample.id, tables.size
    return comparison


def copy_comparison(session: Session, user: User, source: Comparison) -> Comparison:
    """Copy a comparison's data and settings, so that they can be changed without losing its result."""
    (questions,), (answers,) = inputs(session, source, QUESTIONS), inputs(session, source, ANSWERS)
    copy = new_comparison(session, user, questions, answers, source.settings["study"])
    copy.sample_id, copy.sample_size = source.sample_id, source.sample_size
    add_files(session, copy.id, files_of(session, source, CORPUS))
    return copy


def curves_of(session: Session, comparison: Comparison) -> list[Curve]:
    """Return a finished comparison's threshold curves, or none if it has no result."""
    if not comparison.outcome:
        return []
    return read_curves(InputFile(METRICS_FILE, file_of(session, comparison, METRICS_FILE)))


def study_of(settings: Mapping[str, Any], folder: Path = Path(), paths: Sequence[str] = ()) -> Study:
    """Make a study of stored settings. Its paths come from `paths` alone, so no setting can name a file."""

    def under(prefix: str) -> list[Path]:
        return [folder / each for each in sorted(paths) if each.startswith(prefix)]

    tables = {"questions": [*under(QUESTIONS), folder][0], "answers": [*under(ANSWERS), folder][0]}
    return Study.model_validate({**settings, **tables, "corpus": under(CORPUS), "space": None})


def check_settings(session: Session, comparison: Comparison, settings: Mapping[str, Any]) -> None:
    """Refuse at once what the job would refuse only after its wait."""
    from tutor.lab.comparison.study_data import read_study_data

    study = study_of(settings)
    for name in study.matchers:
        matcher_class(name)
    if REMOTE in study.matchers and comparison.sample and comparison.sample.course_id:
        raise TutorError(
            f"These answers come from dialogues, whose students did not agree to {REMOTE} sending them away."
        )
    read_study_data(study, *inputs(session, comparison, QUESTIONS), *inputs(session, comparison, ANSWERS))


def start(session: Session, comparison: Comparison, settings: Mapping[str, Any]) -> None:
    title = one_line(settings.get("title", ""), "a title")
    waiting = update(Comparison).where(Comparison.id == comparison.id, Comparison.outcome.is_(None))
    changes = waiting.values(title=title, settings={"format": FORMAT, "study": dict(settings)})
    if not (row := session.execute(changes.returning(Comparison.job_id)).first()):
        raise TutorError("This comparison has its result. Make a copy to try other settings.")
    if row.job_id:
        cancel_job(session, row.job_id)
    arguments, page = {"comparison_id": comparison.id}, f"/lab/comparisons/{comparison.id}"
    comparison.job = request_job(session, "run_comparison", arguments, comparison.owner_id, return_to=page)


def delete_comparison(session: Session, comparison: Comparison) -> None:
    if comparison.job_id:
        cancel_job(session, comparison.job_id)
    if REMOTE in comparison.settings.get("study", {}).get("matchers", ()):
        session.execute(delete(LlmReply))  # They quote its answers.
    session.execute(delete(Comparison).filter_by(id=comparison.id))


def delete_sample(session: Session, sample: RatingSample) -> None:
    """Delete a sample with its comparisons, whose jobs would otherwise go on using its answers."""
    for comparison in session.scalars(select(Comparison).filter_by(sample_id=sample.id)).all():
        delete_comparison(session, comparison)
    session.delete(sample)
