"""The course that ships with the package."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from tutor.script.model import Course
from tutor.script.yaml_io import read_script


def bundled_course_path() -> Path:
    return Path(str(files("tutor.curriculum") / "computer-literacy.yaml"))


@cache
def bundled_course() -> Course:
    return read_script(bundled_course_path())
