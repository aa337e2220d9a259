"""Runs the checks on a draft that has too many changes to check while its author waits."""

from tutor.authoring.checking import due_checks, run_checks
from tutor.authoring.publishing import DraftStatus
from tutor.classroom.installation import Installation
from tutor.progress import Progress
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.system import Job

TITLE = "Checking the questions"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    with installation.database.writing() as session:
        if course := session.get(StoredCourse, job.arguments["course_id"]):
            status = DraftStatus.of(session, course)
            run_checks(
                installation, session, course, status.draft, due_checks(session, course, status), progress
            )
