"""A small rated set on the bundled course, for a first try. It is model-written and model-labelled."""

from importlib.resources import files
from pathlib import Path

from tutor.files.output import write_new_files
from tutor.script.bundled import bundled_course_path

PROVENANCE = (
    "The example set is model-written and model-labelled: no student wrote an answer and no person rated "
    "one. It shows how a comparison works, not how well a matcher agrees with people."
)


def example_files() -> dict[str, Path]:
    """Return the path of each file of the example set, by the name that `tutor example` gives its copy.

    Example:
        >>> sorted(example_files())
        ['README.md', 'answers.csv', 'questions.yaml']
    """
    folder = Path(str(files("tutor.curriculum"))) / "example"
    own = {name: folder / name for name in ("answers.csv", "README.md")}
    return {"questions.yaml": bundled_course_path(), **own}


def is_example(answers: bytes) -> bool:
    return answers == example_files()["answers.csv"].read_bytes()


def copy_example(folder: Path) -> None:
    write_new_files(folder, {name: source.read_bytes() for name, source in example_files().items()})
