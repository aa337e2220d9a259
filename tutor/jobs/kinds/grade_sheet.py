"""Scores the answers of an uploaded spreadsheet."""

from tutor.classroom.installation import Installation
from tutor.grading.sheets.scoring import grade_sheet
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Grading a spreadsheet"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    grade_sheet(installation, job.arguments["sheet_id"], job.id, progress)
