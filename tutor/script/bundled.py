"""The courses that ship with the package."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from tutor.script.model import Course
from tutor.script.yaml_io import read_script

BUNDLED_COURSES = ("computer-literacy", "introductory-science")
"""The first is the one that commands use when they are given none."""


def bundled_course_path(name: str = BUNDLED_COURSES[0]) -> Path:
    return Path(str(files("tutor.curriculum") / f"{name}.yaml"))


@cache
def bundled_course(name: str = BUNDLED_COURSES[0]) -> Course:
    return read_script(bundled_course_path(name))
