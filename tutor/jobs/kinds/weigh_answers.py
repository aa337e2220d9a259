"""Prepares for review the answers that an earlier release stored or a regrade changed."""

from tutor.classroom.installation import Installation
from tutor.grading.missing_stakes import fill_missing_stakes
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Preparing earlier answers for review"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    fill_missing_stakes(installation.database, progress)
