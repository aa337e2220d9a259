"""`tutor restore`: bring back a backup."""

from pathlib import Path

import click

from tutor.cli._options import FILE
from tutor.cli._progress import terminal_progress


@click.command("restore")
@click.argument("backup", type=FILE)
@click.option("--replace", is_flag=True, help="Replace an existing installation, after saving it.")
def command(backup: Path, replace: bool) -> None:
    """Bring back everything in a backup. Stop the servers first.

    \b
    Example:
      tutor restore tutor-backup.db --replace
    """
    from tutor.settings import database_url
    from tutor.storage.database import Database
    from tutor.storage.restore import restore

    with Database(database_url()) as database, terminal_progress() as progress:
        kept = restore(database, backup, replace=replace, progress=progress)
    if kept:
        click.echo(f"What the database held is saved as {kept}", err=True)
    click.echo(f"Restored {backup} to {database}.", err=True)
