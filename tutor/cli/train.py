"""`tutor train`: train the semantic matcher's adapter."""

from importlib.util import find_spec
from pathlib import Path

import click

from tutor.cli._options import FOLDER
from tutor.cli._progress import terminal_progress
from tutor.errors import TutorError


@click.command("train")
@click.argument("turns", type=FOLDER)
@click.argument("ratings", type=FOLDER)
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    required=True,
    help="The folder to write to. The files in use are in tutor/matchers/semantic/trained.",
)
@click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    default="judge-checkpoint.pt",
    show_default=True,
    help="Where training saves its state. If the file exists, training goes on from it.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes every random choice.")
def command(turns: Path, ratings: Path, out: Path, checkpoint: Path, seed: int) -> None:
    """Train and calibrate the semantic matcher's adapter.

    TURNS is the project's training folder, and RATINGS is the folder that `tutor refit` takes. It needs
    PyTorch, which `pip install '.[train]'` adds. This is for developers: to teach a matcher your own
    question, give it marks.

    \b
    Example:
      tutor train training DATA/ratings --out tutor/matchers/semantic/trained
    """
    if not (find_spec("torch") and find_spec("threadpoolctl")):
        raise TutorError("Training needs PyTorch. In the project's folder, run: pip install '.[train]'")
    from tutor.lab.training.train import train

    with terminal_progress() as progress:
        train(turns, ratings, out, checkpoint, seed, progress)
    click.echo(f"The adapter and its calibration are in {out}.", err=True)
