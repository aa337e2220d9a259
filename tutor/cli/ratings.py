"""`tutor ratings`: collecting human ratings."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli._options import FILE, OUT_FOLDER, column_options
from tutor.errors import TutorError

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from tutor.storage.models.users import User

_SAMPLE = click.argument("sample_id", metavar="SAMPLE", type=click.IntRange(1, 2**31 - 1))


@click.group("ratings")
def command() -> None:
    """Collect human ratings of a sample of answers.

    Draw a sample, invite raters and export their ratings. Raters work in the browser, so `tutor serve` must
    be running for them.

    \b
    Example:
      tutor ratings sample first-try/questions.yaml first-try/answers.csv
      tutor ratings invite 1 "Rater A" --group expert
      tutor ratings export 1 --out rated
    """


@command.command()
@click.argument("questions", type=FILE, required=False)
@click.argument("answers", type=FILE, required=False)
@click.option("--course", help="Draw from this course's shared dialogues, in place of tables.")
@column_options
@click.option("--per-question", type=int, help="Answers to draw for each question.  [default: 8]")
@click.option("--min-words", type=int, help="The fewest words of a substantive answer.  [default: 3]")
@click.option("--seed", type=int, help="The same seed draws the same answers.  [default: 0]")
@click.option("--scale", help="A range, or labels from worst to best with commas.  [default: 1-6]")
@click.option("--instructions", help="What raters are asked.  [default: how much matches the ideal answer]")
@click.option("--title", help="What raters see the sample called.")
@click.option("--owner", metavar="USERNAME", help="Also show the sample in this account's lab.")
def sample(
    questions: Path | None,
    answers: Path | None,
    course: str | None,
    question_columns: dict[str, str],
    answer_columns: dict[str, str],
    title: str | None,
    owner: str | None,
    **options: Any,
) -> None:
    """Draw a sample of answers, and print its number.

    QUESTIONS and ANSWERS are the tables that `tutor score` takes. Only answers that make a claim are drawn.

    \b
    Example:
      tutor ratings sample first-try/questions.yaml first-try/answers.csv --per-question 5
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.dialogue_data.shared import research_course
    from tutor.lab.rating.design import Design
    from tutor.lab.rating.drawing import sample_dialogues, sample_table
    from tutor.lab.rating.samples import sample_size

    design = Design.of(**{name: value for name, value in options.items() if value is not None})
    with open_installation().database.writing() as session:
        user = _staff(session, owner) if owner else None
        if course and not questions:
            source = research_course(session, user, course)
            drawn = sample_dialogues(session, title or source.title, source, design, owner=user)
        elif questions and answers and not course:
            columns = {"question_columns": question_columns, "answer_columns": answer_columns}
            drawn = sample_table(
                session, title or answers.stem, questions, answers, design, owner=user, **columns
            )
        else:
            raise click.UsageError("Give QUESTIONS and ANSWERS, or else --course.")
        size = sample_size(session, drawn)
    click.echo(f"Answers drawn: {size:,}. Questions: {len(drawn.guide):,}. The sample's number is:", err=True)
    click.echo(drawn.id)


@command.command()
@_SAMPLE
@click.argument("name")
@click.option("--group", default="", help="The rater's group, such as expert.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(1, 65535), help="The server's port."
)
def invite(sample_id: int, name: str, group: str, port: int) -> None:
    """Print a rater's personal link.

    SAMPLE is the sample's number. Inviting the same NAME again replaces the link and keeps the ratings.

    \b
    Example:
      tutor ratings invite 1 "Rater A" --group expert
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.rating.raters import has_rater, invite_rater
    from tutor.lab.rating.samples import own_sample
    from tutor.settings import public_url

    with open_installation().database.writing() as session:
        found = own_sample(session, None, sample_id)
        invited_before = has_rater(session, found, name)
        path = invite_rater(session, found, name, group)
    if invited_before:
        click.echo(f"The earlier link of {name} no longer works. Their ratings are kept.", err=True)
    if not public_url():
        click.echo("This address works only on this computer. For others, set TUTOR_PUBLIC_URL.", err=True)
    if found.course_id:
        click.echo("Never send this link to anyone who teaches or takes the course.", err=True)
    click.echo((public_url() or f"http://127.0.0.1:{port}") + path)


@command.command("list")
def list_samples() -> None:
    """List the samples and their raters' progress.

    A sample's line has its number, its title and how many answers it holds.

    \b
    Example:
      tutor ratings list
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.rating.samples import own_samples, rater_progress, sample_size

    with open_installation().database.reading() as session:
        if not (samples := session.scalars(own_samples(None)).all()):
            click.echo("There is no sample yet. Draw one with `tutor ratings sample`.", err=True)
        for each in samples:
            size = sample_size(session, each)
            click.echo(f"{each.id}\t{each.title}\t{size}")
            for progress in rater_progress(session, each):
                click.echo(f"\t{progress.column}\t{progress.rater.name}\t{progress.rated} of {size}")


@command.command()
@_SAMPLE
@click.option("--out", required=True, type=OUT_FOLDER, help="The folder for the two tables.")
def export(sample_id: int, out: Path) -> None:
    """Write a sample's questions and rated answers.

    It also prints the command that compares matchers with these ratings.

    \b
    Example:
      tutor ratings export 1 --out rated
    """
    from tutor.classroom.installation import open_installation
    from tutor.files.output import write_new_files
    from tutor.lab.rating.samples import own_sample, tables_of

    with open_installation().database.reading() as session:
        tables = tables_of(session, own_sample(session, None, sample_id))
    files = {each.name: each.data for each in (tables.questions, tables.answers)}
    write_new_files(out, files)
    click.echo(f"Wrote {' and '.join(files)} to {out}.", err=True)
    settings = tables.settings
    if not settings["raters"]:
        click.echo("Nobody has rated an answer yet, so the table has no ratings.", err=True)
        return
    words = ["tutor", "evaluate", *(str(out / name) for name in files)]
    words += (
        ["--scale", *settings["scale"]] if "scale" in settings else ["--labels", ",".join(settings["labels"])]
    )
    if settings["rater_groups"]:
        words += ["--raters", ",".join(settings["raters"])]
    for name, raters in settings["rater_groups"].items():
        words += ["--rater-group", f"{name.replace('=', ' ')}={','.join(raters)}"]
    click.echo(shlex.join([*words, "--out", str(out / "report")]))


@command.command()
@_SAMPLE
@click.confirmation_option(prompt="Delete the sample with its ratings and comparisons?")
def delete(sample_id: int) -> None:
    """Delete a sample.

    Its ratings, its raters' links and the comparisons made from it go with it.

    \b
    Example:
      tutor ratings delete 1
    """
    from tutor.classroom.installation import open_installation
    from tutor.lab.rating.samples import own_sample
    from tutor.lab.workspace.comparisons import delete_sample

    with open_installation().database.writing() as session:
        delete_sample(session, own_sample(session, None, sample_id))


def _staff(session: "Session", username: str) -> "User":
    from tutor.accounts.staff import STAFF_ROLES, account_to_recover

    user = account_to_recover(session, username)
    if user.role not in STAFF_ROLES:
        raise TutorError(f"{username} is a student, and students have no lab.")
    return user
