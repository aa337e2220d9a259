"""`tutor refit`: fit the lexical matcher's weights again."""

from pathlib import Path

import click

from tutor.cli._options import FOLDER
from tutor.cli._progress import terminal_progress


@click.command("refit")
@click.argument("ratings", type=FOLDER)
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    required=True,
    help="The folder to write to. The weights in use are in tutor/matchers/lexical/fitted.",
)
def command(ratings: Path, out: Path) -> None:
    """Refit the weights of the lexical matcher.

    RATINGS has a folder for each set of rated answers, with questions.csv and answers.csv. The answers have
    either a column `label` of verdicts or numeric columns rater_*. This is for developers: to teach a matcher
    your own question, give it marks.

    \b
    Example:
      tutor refit DATA/ratings --out tutor/matchers/lexical/fitted
    """
    from tutor.lab.refit.fit import refit

    out.mkdir(parents=True, exist_ok=True)
    with terminal_progress() as progress:
        sets = refit(ratings, out, progress)
    counts = ", ".join(f"{each.name} ({len(each.examples):,})" for each in sets)
    click.echo(f"Fitted on {counts}. The weights are in {out}.", err=True)
