"""The kinds of job, each a module of that name.

A module has `run(installation, job, progress)`, which must be safe to run again after an interruption. It
may set `TITLE` for the progress page, and `QUICK = True` if it ends within seconds. The result may hold a
`message` to show, the `upload_id` of a file to offer, and the path to go to as `next`.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass

from tutor.classroom.installation import Installation
from tutor.progress import Progress
from tutor.storage.models.base import Json
from tutor.storage.models.system import Job


@dataclass(frozen=True)
class Kind:
    run: Callable[[Installation, Job, Progress], Json | None]
    title: str
    quick: bool


def find_kind(name: str) -> Kind:
    module = importlib.import_module(f"{__name__}.{name}")
    title = getattr(module, "TITLE", name.replace("_", " ").capitalize())
    return Kind(module.run, title, getattr(module, "QUICK", False))
