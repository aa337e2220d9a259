"""`tutor models`: download and check the semantic matcher's models."""

from pathlib import Path

import click


@click.group("models")
def command() -> None:
    """Download and check the models of the semantic matcher.

    They are kept in the Hugging Face cache, or in the folder that TUTOR_MODELS names. Once they are there,
    nothing uses the network.

    \b
    Example:
      tutor models download
    """


@command.command()
@click.option(
    "--to",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="A folder to fill, which TUTOR_MODELS can then name on a machine with no connection.",
)
def download(to: Path | None) -> None:
    """Fetch whatever is missing or damaged.

    \b
    Example:
      tutor models download --to models
    """
    from tutor.matchers.semantic import manifest, models

    for model in manifest.MANIFEST.models:
        click.echo(
            f"{model.name} is ready in {models.download(model, to or models.named_folder())}", err=True
        )


@command.command()
def check() -> None:
    """Say where the models are, and compare their checksums. It downloads nothing.

    \b
    Example:
      tutor models check
    """
    from tutor.matchers.semantic import manifest, models

    unsound = []
    for model in manifest.MANIFEST.models:
        folder = models.folder_of(model, models.named_folder())
        faults = [f"{name} {fault}" for name, fault in models.faults(model, folder).items()]
        click.echo(
            f"{model.name} ({model.megabytes} MB) in {folder}: {'; '.join(faults) or 'checksums match'}"
        )
        unsound += [model.name] if faults else []
    if unsound:
        raise models.ModelsUnavailable(f"it lacks sound files of {' and '.join(unsound)}.")
