"""The `tutor` command. Each public module of this package is a subcommand of the same name."""

import gc
import importlib
import os
import pkgutil
from typing import Any

import click

from tutor.errors import TutorError


class _Commands(click.Group):
    """This loads a subcommand only when it is needed, and shows a user's error without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TutorError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # Click ends quietly when a reader such as `head` closes the pipe.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            from tutor.storage.outages import explain_outage

            if outage := explain_outage(error):
                raise click.ClickException(outage) from error
            raise


@click.group("tutor", cls=_Commands)
@click.version_option(package_name="latent-tutor")
def main() -> None:
    """Assess free-text answers and tutor in dialogue.

    \b
    Example:
      tutor serve
    """
    # Scoring and gradebooks make many small objects and few cycles, so collecting them often is wasted work.
    gc.set_threshold(50_000)
    # After each matrix product, OpenBLAS's idle threads spin for 2**28 cycles, and so take cores from our own
    # threads. It reads this exponent when NumPy is imported, which no command has done yet.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
