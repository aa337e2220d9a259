"""Runs a comparison that was set up in the browser."""

from tutor.classroom.installation import Installation
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Comparing matchers with ratings"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    from tutor.lab.workspace.running import run_comparison  # Pages that only want the title need no plots.

    run_comparison(installation, job.arguments["comparison_id"], job.id, progress)
