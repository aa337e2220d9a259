"""`tutor admin`: account recovery for whoever runs the server."""

import click


@click.group("admin")
def command() -> None:
    """Recover access to an installation.

    \b
    Example:
      tutor admin reset
    """


@command.command()
@click.argument("username", required=False)
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(1, 65535), help="The server's port."
)
def reset(username: str | None, port: int) -> None:
    """Print a link that sets a new password.

    The link is for USERNAME, or else for the admin, and works once. If there is no admin yet, it makes the
    first one.

    \b
    Example:
      tutor admin reset
    """
    from tutor.accounts.links import RESET_DAYS, issue_reset
    from tutor.accounts.setup import setup_path
    from tutor.accounts.staff import account_to_recover
    from tutor.classroom.installation import open_installation
    from tutor.settings import public_url

    installation = open_installation()
    if username is None and (path := setup_path(installation.database)):
        click.echo("There is no admin yet. Open this link to make one:", err=True)
    else:
        with installation.database.writing() as session:
            user = account_to_recover(session, username)
            path = issue_reset(session, None, user)
        click.echo(f"Open this link within {RESET_DAYS} days to set a password for {user.login}:", err=True)
    click.echo((public_url() or f"http://127.0.0.1:{port}") + path)
