"""Reads uploaded documents into a course's reading."""

from sqlalchemy import delete

from tutor.authoring.background import request_rebuild
from tutor.authoring.reading import is_visible
from tutor.authoring.reading_terms import kept_definitions
from tutor.classroom.courses import put_reading
from tutor.classroom.installation import Installation
from tutor.errors import TutorError
from tutor.files.documents import read_document
from tutor.progress import Progress
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.system import Job, Upload

TITLE = "Reading the files"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    """Add each file to the reading. One that cannot be read fails the job, after the others are in."""
    upload_ids, problems = job.arguments["upload_ids"], []
    for count, upload_id in enumerate(upload_ids):
        with installation.database.writing() as session:
            if not (upload := session.get(Upload, upload_id)):
                continue
            progress(f"Reading {upload.name}", count / len(upload_ids))
            try:
                paragraphs = read_document(upload.name, upload.data)
            except TutorError as error:
                problems.append(str(error))
            else:
                # This fills a cache, so that the glossary's offers are ready as soon as the reading is.
                kept_definitions(paragraphs)
                if course := session.get(StoredCourse, job.arguments["course_id"]):
                    visible = job.arguments["visible"] or is_visible(session, course, upload.name)
                    put_reading(session, course, upload.name, paragraphs, visible=visible)
                    request_rebuild(session, course, job.owner_id)
            session.execute(delete(Upload).filter_by(id=upload_id))
    if problems:
        others = ["The other files were added."] if len(problems) < len(upload_ids) else []
        raise TutorError("\n".join(problems + others))
