"""Start a drafting, store its replies, and accept parts of it into the course's draft."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.proposal import Batch, Proposal, glossary_in, proposals_in
from tutor.authoring.drafting.reply import refuse_useless
from tutor.authoring.drafts import Conflict, Edit, by_id, editing
from tutor.authoring.glossary import define_term
from tutor.authoring.identity import fresh_id
from tutor.authoring.outline import set_topics
from tutor.authoring.readiness import refuse_faults
from tutor.errors import NotFound, TutorError
from tutor.script.model import Question, Topic
from tutor.storage.jobs import cancel_job, request_job
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafting import Drafting, DraftingReply
from tutor.storage.models.users import User

MAX_REPLIES = 200


def begin_drafting(session: Session, course: StoredCourse, commission: Commission) -> Drafting:
    drafting = Drafting(
        course_id=course.id,
        title=commission.title,
        commission=commission.model_dump(mode="json"),
        accepted=[],
    )
    session.add(drafting)
    session.flush()
    return drafting


def draftings(session: Session, course: StoredCourse) -> Sequence[Drafting]:
    return session.scalars(select(Drafting).filter_by(course_id=course.id).order_by(Drafting.id.desc())).all()


def find_drafting(session: Session, course: StoredCourse, drafting_id: int) -> Drafting:
    if drafting := session.scalar(select(Drafting).filter_by(id=drafting_id, course_id=course.id)):
        return drafting
    raise NotFound("model’s draft")


def model_written(session: Session, course: StoredCourse) -> dict[str, int]:
    """Map the id of each question to the id of the latest drafting that it has parts from."""
    rows = select(Drafting.id, Drafting.accepted).filter_by(course_id=course.id).order_by(Drafting.id)
    return {key: drafting_id for drafting_id, accepted in session.execute(rows) for key in accepted}


def discard(session: Session, drafting: Drafting) -> None:
    if drafting.job_id:
        cancel_job(session, drafting.job_id)
    session.execute(delete(Drafting).filter_by(id=drafting.id))


def request_work(session: Session, drafting: Drafting, user: User, *, ask: bool, return_to: str) -> None:
    """Queue a job that checks the waiting replies. With `ask`, it then calls the endpoint for the rest."""
    arguments = {"drafting_id": drafting.id, "ask": ask}
    job = request_job(session, "draft_questions", arguments, user.id, unless_queued=True, return_to=return_to)
    drafting.job_id = job.id


def keep_reply(session: Session, drafting_id: int, section: int, text: str, model: str = "") -> DraftingReply:
    """Store a reply before it is checked, so that no failure of the checks loses it."""
    storable = text.replace("\0", "").encode(errors="replace").decode()
    reply = DraftingReply(drafting_id=drafting_id, section=section, text=storable, model=model)
    session.add(reply)
    session.flush()
    return reply


def keep_pasted(session: Session, drafting: Drafting, section: int, text: str) -> None:
    refuse_useless(text)
    if (
        session.scalars(select(func.count(DraftingReply.id)).filter_by(drafting_id=drafting.id)).one()
        >= MAX_REPLIES
    ):
        raise TutorError(f"This draft has had {MAX_REPLIES} replies. Start another.")
    keep_reply(session, drafting.id, section, text)


def replies_to(session: Session, drafting_id: int) -> Sequence[DraftingReply]:
    return session.scalars(
        select(DraftingReply).filter_by(drafting_id=drafting_id).order_by(DraftingReply.id)
    ).all()


def batches_in(replies: Sequence[DraftingReply]) -> list[Batch]:
    return [Batch.model_validate(each.batch) for each in replies if each.batch]


def part_key(proposal: Proposal, place: int) -> str:
    return f"{proposal.id} {place}"


def accept(
    session: Session,
    course: StoredCourse,
    drafting: Drafting,
    ticked: Collection[str],
    terms: Collection[str],
) -> list[Question]:
    """Add the ticked questions and terms to the draft, and return the questions. None is accepted twice.

    `ticked` holds the ids of questions and the keys of their parts.
    """
    commission, batches = (
        Commission.model_validate(drafting.commission),
        batches_in(replies_to(session, drafting.id)),
    )
    with editing(session, course) as edit:
        session.refresh(drafting)
        current = _unchanged(edit, commission.original) if commission.original else None
        taken = {*drafting.accepted, *(() if current else by_id(edit.script))}
        questions = [
            _question(each, ticked, current)
            for each in proposals_in(batches)
            if each.id in ticked and each.id not in taken
        ]
        if current and questions:
            edit.set_aside([current], "Before a model drafted the rest")
        edit.put(questions, _topic(edit, commission.title) if questions and not current else "")
        drafting.accepted = [*drafting.accepted, *(each.id for each in questions)]
    defined = {each.casefold() for each in edit.script.glossary}
    new = {
        key: each
        for key, each in glossary_in(batches).items()
        if key in terms and key.casefold() not in defined
    }
    for term, meaning in new.items():
        define_term(session, course, term, meaning)
    if not (questions or new):
        raise TutorError("Tick a question that is not in the course yet.")
    return questions


def _question(proposal: Proposal, ticked: Collection[str], current: Question | None) -> Question:
    parts = [each for place, each in enumerate(proposal.parts) if part_key(proposal, place) in ticked]
    question = proposal.question(parts, current)
    if not question.expectations:
        raise TutorError(f"Tick at least one idea of “{proposal.text[:80]}”, or untick the question.")
    refuse_faults(question)
    return question


def _unchanged(edit: Edit, original: Question) -> Question:
    """Return the question as it is now, unless an edit means that the drafted parts would no longer fit."""
    current = by_id(edit.script).get(original.id)
    if not current or (current.text, current.expectations) != (original.text, original.expectations):
        raise Conflict("The question or its ideas have changed since this was drafted. Draft the rest again.")
    return current


def _topic(edit: Edit, title: str) -> str:
    """Return the id of the topic with this title, which is added if there is none."""
    topic = next((each for each in edit.script.topics if each.title == title), None)
    if not topic:
        topic = Topic(id=fresh_id(title, "topic"), title=title)
        set_topics(edit, [*edit.script.topics, topic])
    return topic.id
