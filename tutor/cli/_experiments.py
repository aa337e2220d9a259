"""The experiments of Landauer and Dumais (1997), as subcommands of `tutor space`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli._options import FILE, FOLDER, OUT_FOLDER, Command, commas
from tutor.cli._progress import terminal_progress

if TYPE_CHECKING:
    from tutor.lab.spaces.experiments import ExperimentResult


def _experiment(command: Command) -> Command:
    for option in (
        click.option(
            "--out", type=OUT_FOLDER, help="A folder for the plot (SVG, PNG), the tables and the JSON."
        ),
        click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON."),
        click.argument("table", type=FILE),
        click.argument("folder", metavar="DIR", type=FOLDER),
    ):
        command = option(command)
    return command


def _whole_numbers(context: click.Context, option: click.Parameter, text: str | None) -> list[int]:
    return [click.IntRange(1)(click.INT(part, option, context), option, context) for part in commas(text)]


_unreduced = click.option("--no-reduction", is_flag=True, help="Compare words without the SVD.")


@click.command()
@_experiment
@_unreduced
def synonyms(folder: Path, table: Path, as_json: bool, out: Path | None, no_reduction: bool) -> None:
    """Take a multiple-choice synonym test.

    TABLE has the columns stem, choice_1, choice_2 and so on, and answer.

    \b
    Example:
      tutor space synonyms my-space synonyms.csv --json
    """
    from tutor.lab.spaces.experiments import run_synonyms
    from tutor.lsa.store import load_space

    outcome = run_synonyms(load_space(folder), table, reduced=not no_reduction)
    got = outcome.figures
    lines = [
        f"{got['accuracy']:.1%} right, {got['corrected']:.1%} corrected for guessing",
        f"z: mean {_number(got['mean_z'])}, median {_number(got['median_z'])}",
        f"Items: {got['items']:,}; scored as guesses for an unknown stem or answer: {got['unknown']:,}",
    ]
    _report(outcome, lines, as_json, out)


@click.command()
@_experiment
@_unreduced
def pairs(folder: Path, table: Path, as_json: bool, out: Path | None, no_reduction: bool) -> None:
    """Correlate word pairs' cosines with people's scores.

    TABLE has the columns word_1, word_2 and score.

    \b
    Example:
      tutor space pairs my-space wordsim353.csv --out results
    """
    from tutor.lab.spaces.experiments import run_pairs
    from tutor.lsa.store import load_space

    outcome = run_pairs(load_space(folder), table, reduced=not no_reduction)
    got = outcome.figures
    lines = [
        f"Spearman {_number(got['spearman'])}, Pearson {_number(got['pearson'])}",
        f"Pairs: {got['pairs']:,}; left out for an unknown word: {got['unknown']:,}",
    ]
    if got["spearman"] is None:
        lines.append("A correlation needs known pairs that differ in score and in cosine.")
    _report(outcome, lines, as_json, out)


@click.command()
@_experiment
@click.option("--steps", metavar="N,N", callback=_whole_numbers, help="The numbers of dimensions to try.")
def dimensions(folder: Path, table: Path, as_json: bool, out: Path | None, steps: list[int]) -> None:
    """Take a synonym test at each number of dimensions.

    The curve runs up to the space's own dimensions, then to no reduction.

    \b
    Example:
      tutor space dimensions my-space synonyms.csv --out results
    """
    from tutor.lab.spaces.experiments import run_dimensions
    from tutor.lsa.store import load_space

    with terminal_progress() as progress:
        outcome = run_dimensions(load_space(folder), table, steps, progress)
    lines = [f"{'Dimensions':>12}   Right  Corrected"] + [
        f"{point['dims'] or 'no reduction':>12}  {point['accuracy']:6.1%}  {point['corrected']:9.1%}"
        for point in outcome.figures["curve"]
    ]
    _report(outcome, lines, as_json, out)


@click.command(context_settings={"show_default": True})
@_experiment
@click.option(
    "--totals",
    metavar="T,T",
    callback=_whole_numbers,
    help="Sizes of corpus, in documents.  [default: five, from a twelfth of it to all]",
)
@click.option(
    "--contexts",
    metavar="S,S",
    default="2,4,8,16,32",
    callback=_whole_numbers,
    help="How many documents hold the word being learned.",
)
@click.option(
    "--sets", type=click.IntRange(1), default=4, help="The most sets of about a dozen items to test."
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Fixes the samples of items and documents.")
def learning(folder: Path, table: Path, as_json: bool, out: Path | None, **design: Any) -> None:
    """Set direct against indirect learning of words.

    TABLE is a synonym test. This rebuilds the space for each set, total and number of contexts (100 times
    by default), fits z = a log(bT) log(cS), and estimates the words learned in a day.

    \b
    Example:
      tutor space learning my-space synonyms.csv --out results
    """
    from tutor.lab.spaces.experiments import run_learning
    from tutor.lsa.store import load_space

    with terminal_progress() as progress:
        outcome = run_learning(load_space(folder), table, **design, progress=progress)
    row = "{total:7,}  {achieved:10.1f}  {items:5}  {accuracy:5.0%}  {mean_z:6.2f}  {median_z:8.2f}"
    lines = ["      T  S achieved  Items  Right  Mean z  Median z"]
    lines += [row.format(**cell) for cell in outcome.figures["cells"]]
    for average, fit in outcome.figures["fits"].items():
        lines += [
            f"\nFitted to the {average}s, r = {_number(fit['r'])}:",
            "  z = {a:.3g} log({b:.3g} T) log({c:.3g} S)".format(**fit),
            "  Words from one more paragraph: {direct:.3f} direct, {indirect:.3f} indirect".format(**fit),
            "  Words a day: {words_a_day:.1f}".format(**fit),
        ]
    _report(outcome, lines, as_json, out)


def _report(outcome: "ExperimentResult", lines: Iterable[str], as_json: bool, out: Path | None) -> None:
    click.echo(outcome.as_json() if as_json else "\n".join(lines))
    if out:
        outcome.save(out)
        click.echo(f"Wrote {out / outcome.name}.png, with its SVG, tables and JSON.", err=True)


def _number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.2f}"


EXPERIMENTS = [synonyms, pairs, dimensions, learning]
