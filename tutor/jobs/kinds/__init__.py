"""The kinds of job, each a module of that name.

A module has `run(installation, job, progress)`, which must be safe to run again after an interruption. It
may set `TITLE` for the progress page, and `QUICK = True` if it ends within seconds. The result may hold a
`message` to show, the `upload_id` of a file to offer, and the path to go to as `next`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

from tutor.classroom.installation import Installation
from tutor.errors import TutorError
from tutor.progress import Progress
from tutor.storage.models.base import Json
from tutor.storage.models.system import Job


@dataclass(frozen=True)
class JobKind:
    run: Callable[[Installation, Job, Progress], Json | None]
    title: str
    quick: bool


def find_kind(name: str) -> JobKind:
    title = name.replace("_", " ").capitalize()
    if not find_spec(f"{__name__}.{name}"):
        return JobKind(_unknown, title, quick=True)
    module = import_module(f"{__name__}.{name}")
    return JobKind(module.run, getattr(module, "TITLE", title), getattr(module, "QUICK", False))


def _unknown(installation: Installation, job: Job, progress: Progress) -> None:
    raise TutorError("Another release of Latent Tutor asked for this task. Ask for it again.")
