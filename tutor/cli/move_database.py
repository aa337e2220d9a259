"""`tutor move-database`: copy the installation to another database."""

import click

from tutor.cli._progress import terminal_progress


@click.command("move-database")
@click.argument("url")
@click.option("--replace", is_flag=True, help="Replace an installation that is at URL, after saving it.")
def command(url: str, replace: bool) -> None:
    """Copy the installation to another database.

    URL names an empty database, such as one on PostgreSQL. Stop the servers first. The present database is
    left as it is.

    \b
    Example:
      tutor move-database postgresql://tutor@localhost/tutor
    """
    from tutor.settings import database_url
    from tutor.storage.database import Database
    from tutor.storage.restore import move_installation

    with Database(database_url()) as source, Database(url) as target, terminal_progress() as progress:
        kept = move_installation(source, target, replace=replace, progress=progress)
    if kept:
        click.echo(f"What that database held is saved as {kept}", err=True)
    click.echo(f"Everything is now in {target}. Set TUTOR_DATABASE_URL to its address to use it.", err=True)
