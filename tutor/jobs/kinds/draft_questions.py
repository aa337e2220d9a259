"""Checks a drafting's replies, and asks the language model for those that are still wanted."""

from sqlalchemy import update

from tutor.authoring.drafting import store
from tutor.authoring.drafting.asking import replies
from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.vetting import Vetter
from tutor.authoring.drafts import draft_of
from tutor.authoring.trying import matcher_of
from tutor.classroom.installation import Installation
from tutor.classroom.language_model.clients import installed_client
from tutor.errors import TutorError
from tutor.progress import Progress
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafting import Drafting, DraftingReply
from tutor.storage.models.system import Job

TITLE = "Drafting questions"


def run(installation: Installation, job: Job, progress: Progress) -> None:
    """Store each reply as it comes, so that a run that fails or is interrupted goes on from there."""
    database, drafting_id = installation.database, job.arguments["drafting_id"]
    with database.reading() as session:
        if not (drafting := session.get(Drafting, drafting_id)):
            return
        commission = Commission.model_validate(drafting.commission)
        stored = store.replies_to(session, drafting_id)
        course = session.get_one(StoredCourse, drafting.course_id)
        draft, batches = draft_of(session, course), store.batches_in(stored)
    progress("Getting ready", 0)
    vetter = Vetter(commission, matcher_of(installation, course, draft), draft.settings, progress)

    def check(reply: DraftingReply) -> None:
        batches.append(vetter.batch(reply.section, reply.text, batches))
        with database.writing() as session:
            session.execute(
                update(DraftingReply).filter_by(id=reply.id).values(batch=batches[-1].model_dump())
            )

    for reply in stored:
        if not reply.batch:
            check(reply)
    if not job.arguments["ask"]:
        return
    if not (client := installed_client(database)):
        raise TutorError("No language model is connected any more. Copy the request instead.")
    for section, text in replies(client, commission, batches, progress, fresh=True):
        with database.writing() as session:
            if not session.get(Drafting, drafting_id):
                return
            reply = store.keep_reply(session, drafting_id, section, text, client.endpoint.model)
        check(reply)
