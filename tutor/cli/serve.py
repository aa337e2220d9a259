"""`tutor serve`."""

import click


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines connect.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def command(host: str, port: int) -> None:
    """Serve the tutor to browsers.

    \b
    Example:
      tutor serve --port 8080
    """
    import waitress

    from tutor.classroom.courses import load_bundled_course
    from tutor.classroom.installation import open_installation
    from tutor.web.app import create_app

    installation = open_installation()
    load_bundled_course(installation)
    click.echo(f"Latent Tutor is at http://{host}:{port}", err=True)
    waitress.serve(create_app(installation), host=host, port=port)
