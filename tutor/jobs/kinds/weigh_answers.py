"""Prepares for review the answers that an earlier release stored."""

from tutor.classroom.installation import Installation
from tutor.grading.review.missing_stakes import weigh_answers
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Preparing earlier answers for review"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    weigh_answers(installation.database, progress)
