"""Works out what a regrade would change."""

from tutor.classroom.installation import Installation
from tutor.grading.regrades.preview import prepare_regrade
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Previewing a regrade"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    prepare_regrade(installation, job.arguments["regrade_id"], progress)
