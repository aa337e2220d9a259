"""`tutor backup`: save the installation as one file."""

from pathlib import Path

import click

from tutor.cli._progress import terminal_progress


@click.command("backup")
@click.argument("destination", required=False, type=click.Path(path_type=Path))
def command(destination: Path | None) -> None:
    """Save the whole installation as one file.

    The server can keep running. DESTINATION is a new file, or a folder to make one in (default: `backups` in
    the data folder). The file's path is printed. It holds students' work and the server's secrets, so keep
    it private.

    \b
    Example:
      tutor backup tutor-backup.db
    """
    from tutor.settings import database_url
    from tutor.storage.backup import back_up, backup_path
    from tutor.storage.database import Database

    path = backup_path("tutor", destination) if destination is None or destination.is_dir() else destination
    with Database(database_url()) as database, terminal_progress() as progress:
        back_up(database, path, progress, with_key=False)
    click.echo(path)
