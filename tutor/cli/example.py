"""`tutor example`: copy a small rated set for a first try."""

import shlex
from pathlib import Path

import click

from tutor.cli._options import OUT_FOLDER


@click.command("example")
@click.argument("folder", type=OUT_FOLDER)
def command(folder: Path) -> None:
    """Copy a small rated set, to try `score` and `evaluate` on.

    The answers and ratings are model-written and model-labelled.

    \b
    Example:
      tutor example first-try
    """
    from tutor.lab.example import PROVENANCE, copy_example

    copy_example(folder)
    tables = shlex.join(str(folder / name) for name in ("questions.yaml", "answers.csv"))
    click.echo(f"{PROVENANCE}\nNow try:\n  tutor evaluate {tables} --out report", err=True)
