"""Reading and writing the YAML curriculum script."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml

from tutor.errors import InputError, Problem
from tutor.files.source import MEGABYTE, check_size, decode, read_bytes, without_fence
from tutor.script.checks import Flaw, structure_problems
from tutor.script.model import Course, Cue, Part
from tutor.script.yaml_shape import MAX_FLAWS, fit_course, line_of
from tutor.script.yaml_tree import parse_tree

MAX_SCRIPT_BYTES = 20 * MEGABYTE

FlawFinder = Callable[[Course], Iterable[Flaw]]

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_LINE_WIDTH = 110


def read_script(path: Path | str, check: FlawFinder = structure_problems) -> Course:
    return parse_script(str(path), read_bytes(path, MAX_SCRIPT_BYTES), check)


def parse_script(name: str, data: bytes, check: FlawFinder = structure_problems) -> Course:
    """Return the course, or raise one `InputError` with every fault of shape and every flaw from `check`."""
    check_size(name, data, MAX_SCRIPT_BYTES)
    root, problems = parse_tree(name, without_fence(decode(name, data)))
    course, flaws = fit_course(root)
    # An unusable value was replaced by a blank, and that blank is no second fault.
    unusable = {flaw.path for flaw in flaws}
    flaws += [
        flaw
        for flaw in check(course)
        if not any(flaw.path[:n] in unusable for n in range(len(flaw.path) + 1))
    ]
    problems += [Problem(flaw.message, name, line_of(root, flaw.path)) for flaw in flaws]
    if not problems:
        return course
    problems.sort(key=lambda problem: problem.line or 0)
    if len(problems) > MAX_FLAWS:
        problems[MAX_FLAWS:] = [Problem(f"{len(problems) - MAX_FLAWS:,} more problems follow.", name)]
    raise InputError(problems)


def dump_script(course: Course) -> str:
    """Write YAML that reads back as an equal course. Keys at their defaults are left out."""
    text: str = yaml.dump(
        _plain(course), Dumper=_Writer, sort_keys=False, allow_unicode=True, width=_LINE_WIDTH
    )
    return text


def _plain(value: Any) -> Any:
    if isinstance(value, Cue) and not value.answer:
        return value.text
    if isinstance(value, Part):
        defaults = {key: field.default for key, field in type(value).model_fields.items()}
        return {key: _plain(item) for key, item in value if item not in (defaults[key], {})}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


class _Writer(_Dumper):  # type: ignore[misc, valid-type]
    def represent_text(self, text: str) -> Any:
        as_block = "\n" in text and text == text.strip()
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if as_block else None)


_Writer.add_representer(str, _Writer.represent_text)
