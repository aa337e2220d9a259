"""Judges a course's shared turns with another matcher, for a researcher."""

from tutor.classroom.installation import Installation
from tutor.lab.dialogue_data.stored import run_rescoring
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Re-scoring turns"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    run_rescoring(installation, job.arguments["rescoring_id"], progress)
