"""These pages have a language model draft questions, by endpoint or by copy and paste, and show them."""

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tutor.assessment.checkers.rules import rules_of
from tutor.authoring import reading as material
from tutor.authoring.drafting import commission as commissions
from tutor.authoring.drafting import store
from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.proposal import glossary_in, proposals_in
from tutor.authoring.drafting.request import request_to_copy
from tutor.authoring.management import title_from
from tutor.authoring.publishing import DraftStatus
from tutor.classroom.language_model.connection import endpoint_in_use
from tutor.errors import TutorError
from tutor.files.documents import DOCUMENT_KINDS, DOCUMENT_SUFFIXES, read_document
from tutor.script.model import Question
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafting import Drafting
from tutor.storage.models.system import Job
from tutor.web.context import db, user
from tutor.web.editor.pages import blueprint, course_page, own_course
from tutor.web.formatting import counted
from tutor.web.forms import done, submit, typed
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.transfer import uploaded


@blueprint.route("/courses/<slug>/drafting", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def new_drafting(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def begin() -> ResponseReturnValue:
        name, paragraphs = _chapter(course)
        title = title_from(typed("title").strip() or commissions.title_of(name), "topic")
        commission = commissions.from_chapter(title, paragraphs, request.form.get("count", 0, int))
        return redirect(_begun(course, commission, ask=typed("action") == "ask"), 303)

    def page() -> str:
        return course_page(
            "new_drafting",
            course,
            endpoint=endpoint_in_use(db()),
            readings=material.readings(db(), course),
            page=page_of(store.draftings(db(), course)),
            kinds=DOCUMENT_KINDS,
            suffixes=DOCUMENT_SUFFIXES,
            usual=commissions.USUAL_QUESTIONS,
            most=commissions.MAX_QUESTIONS,
        )

    return submit(begin, page)


def draft_the_rest(course: StoredCourse, question: Question) -> str:
    """Begin drafting the rest of a question, and return the address of that drafting's page."""
    return _begun(course, commissions.from_question(question), ask=bool(endpoint_in_use(db())))


@blueprint.route("/courses/<slug>/drafting/<int:drafting_id>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def drafting(slug: str, drafting_id: int) -> ResponseReturnValue:
    course = own_course(slug)
    found = store.find_drafting(db(), course, drafting_id)
    commission, here = Commission.model_validate(found.commission), _address(course, found)

    def act() -> ResponseReturnValue:
        match typed("action"):
            case "accept":
                return _accept(course, found, commission)
            case "discard":
                store.discard(db(), found)
                return done("The model’s draft is discarded.", ".new_drafting", slug=slug)
            case "paste":
                section = request.form.get("section", 0, int)
                store.keep_pasted(
                    db(), found, section if 0 <= section < len(commission.sections) else 0, typed("reply")
                )
            case "ask" | "check":
                pass
            case _:
                abort(400)
        store.request_work(db(), found, user(), ask=typed("action") == "ask", return_to=here)
        return redirect(here, 303)

    def page() -> str:
        # The job is read first, so that the replies are never older than a job that is shown as done.
        job = db().get(Job, found.job_id) if found.job_id else None
        replies, status = store.replies_to(db(), found.id), DraftStatus.of(db(), course)
        batches, defined = store.batches_in(replies), {each.casefold() for each in status.draft.glossary}
        return course_page(
            "drafting",
            course,
            status,
            drafting=found,
            commission=commission,
            job=job,
            endpoint=endpoint_in_use(db()),
            replies=replies,
            next_request=request_to_copy(commission, batches),
            proposals=proposals_in(batches),
            terms={key: each for key, each in glossary_in(batches).items() if key.casefold() not in defined},
            part_key=store.part_key,
            rules_of=rules_of,
        )

    return submit(act, page)


def _chapter(course: StoredCourse) -> tuple[str, list[str]]:
    """Return the name and the paragraphs of the chapter that the form gives."""
    has_file = bool((file := request.files.get("file")) and file.filename)
    reading_id = request.form.get("reading", type=int)
    if has_file + bool(reading_id) + bool(typed("text").strip()) != 1:
        raise TutorError(
            "Give the chapter in one way: as a file, from the course’s reading or as pasted text."
        )
    if reading_id:
        reading = material.find_reading(db(), course, reading_id)
        return reading.name, reading.paragraphs
    name, data = uploaded() if has_file else ("Questions.txt", typed("text").encode())
    return name, read_document(name, data)


def _begun(course: StoredCourse, commission: Commission, *, ask: bool) -> str:
    begun = store.begin_drafting(db(), course, commission)
    if ask:
        store.request_work(db(), begun, user(), ask=True, return_to=_address(course, begun))
    return _address(course, begun)


def _address(course: StoredCourse, drafting: Drafting) -> str:
    return url_for(".drafting", slug=course.slug, drafting_id=drafting.id)


def _accept(course: StoredCourse, drafting: Drafting, commission: Commission) -> ResponseReturnValue:
    added = store.accept(
        db(), course, drafting, set(request.form.getlist("ticked")), request.form.getlist("term")
    )
    if commission.original:
        message = "The ticked parts are in the question. Students get them when you publish."
        return done(message, ".question", slug=course.slug, question_id=commission.original.id)
    what = counted(len(added), "question is", "questions are") if added else "The terms are"
    return done(f"{what} added. Students get nothing until you publish.", ".outline", slug=course.slug)
