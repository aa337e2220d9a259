"""Asks the language model about disputed turns, and about those that had to go on without it."""

from tutor.classroom.installation import Installation
from tutor.classroom.second_opinions.later import ask_what_is_owed
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Asking for second opinions"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    ask_what_is_owed(installation, progress)
