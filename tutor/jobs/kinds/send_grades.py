"""Sends an assignment's released grades to its learning platform."""

from tutor.classroom.installation import Installation
from tutor.lti.passback import send_grades
from tutor.progress import Progress
from tutor.storage.models.system import Job

TITLE = "Sending grades"
QUICK = True


def run(installation: Installation, job: Job, progress: Progress) -> None:
    with installation.database.writing() as session:
        send_grades(session, job.arguments["assignment_id"])
