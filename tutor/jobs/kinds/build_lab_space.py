"""Builds a space from uploaded documents, for the explorer."""

from tutor.classroom.installation import Installation
from tutor.lab.workspace.spaces import build_own_space
from tutor.progress import Progress
from tutor.storage.models.base import Json
from tutor.storage.models.system import Job

TITLE = "Building the space"


def run(installation: Installation, job: Job, progress: Progress) -> Json:
    assert job.owner_id, "only a signed-in user asks for a space"
    title = job.arguments["title"]
    build_own_space(installation, job.owner_id, title, job.arguments["upload_ids"], progress)
    return {"message": f"The space “{title}” is ready. Choose it below."}
