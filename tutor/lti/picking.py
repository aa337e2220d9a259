"""An instructor chooses what a link opens: for a new link by deep linking, or for one that has nothing."""

from datetime import timedelta
from typing import Any

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import taught_class
from tutor.classroom.classes.assignments import CourseChoice, Terms, assign, course_choice
from tutor.classroom.classes.due_dates import checked_time_zone
from tutor.classroom.grade_changes import grades_changed
from tutor.errors import NotFound, TutorError
from tutor.lti.addresses import check_address
from tutor.lti.claims import CUSTOM_PARAMETER, Claims
from tutor.lti.keys import signing_registration
from tutor.lti.links import named_placement
from tutor.lti.scores import FULL_MARKS
from tutor.storage.database import insert_if_absent
from tutor.storage.models.base import now
from tutor.storage.models.classes import Assignment
from tutor.storage.models.lti import LtiContext, Picking, Placement, ResourceLink
from tutor.storage.models.users import User, token_digest

PICKING_LIFE = timedelta(hours=2)


def begin_picking(
    session: Session, user: User, context: LtiContext, claims: Claims, browser: str, link: ResourceLink | None
) -> Picking:
    if not claims.teaches:
        raise TutorError("Only an instructor of this course can choose questions.")
    session.execute(delete(Picking).where(Picking.expires_at < now()))
    picking = Picking(
        browser_hash=token_digest(browser), expires_at=now() + PICKING_LIFE, user=user, context=context
    )
    if link and claims.link:
        original = named_placement(session, claims)
        picking.link_id, picking.title = link.id, claims.link.title
        picking.original_id = original.assignment_id if original else None
    elif settings := claims.deep_linking:
        check_address(context.platform, settings.deep_link_return_url)
        picking.deep_linking, picking.title = settings.model_dump(), settings.title
    session.add(picking)
    session.flush()
    return picking


def own_picking(session: Session, token: str, browser: str) -> Picking:
    own = select(Picking).filter_by(token=token, browser_hash=token_digest(browser))
    if not (picking := session.scalar(own.where(Picking.expires_at > now()))):
        raise TutorError("This page has expired, or was opened in another browser.")
    taught_class(session, picking.user, picking.context.class_id)
    return picking


def original_choice(picking: Picking, choices: list[CourseChoice]) -> CourseChoice | None:
    """Find the copied link's course, or else its public source, if this instructor may assign it."""
    by_id: dict[int | None, CourseChoice] = {each.course.id: each for each in choices}
    original = picking.original
    return by_id.get(original.course_id) or by_id.get(original.public_source_id) if original else None


def first_terms(picking: Picking, choice: CourseChoice) -> Terms:
    """Return the terms that the form starts with. A copied link has its original's, but for the due date."""
    if (original := picking.original) and original_choice(picking, [choice]):
        return Terms(picking.title or original.title, original.question_ids, retries=original.retries)
    return Terms(picking.title, [])


def pick_questions(session: Session, picking: Picking, slug: str, terms: Terms, time_zone: str = "") -> None:
    """Make the assignment, only once however often the form is sent."""
    if not _still_open(session, picking):
        return
    school_class = picking.context.school_class
    if time_zone:
        school_class.time_zone = checked_time_zone(time_zone)
    choice = course_choice(session, picking.user, school_class, slug)
    _place(session, picking, assign(session, picking.user, school_class, choice, terms))


def pick_assignment(session: Session, picking: Picking, assignment_id: int) -> None:
    """Link to an assignment that the class has already."""
    assignment = session.get(Assignment, assignment_id)
    if assignment is None or assignment.class_id != picking.context.class_id:
        raise NotFound("assignment")
    if _still_open(session, picking):
        _place(session, picking, assignment)


def deep_link_response(session: Session, picking: Picking, launch_url: str) -> str:
    """Sign the message that asks the platform for a link and a gradebook column."""
    context, placement = picking.context, session.get_one(Placement, picking.chosen_id)
    title = placement.assignment.title
    resource = (
        DeepLinkResource()
        .set_title(title)
        .set_url(launch_url)
        .set_custom_params({CUSTOM_PARAMETER: placement.token})
        .set_lineitem(LineItem().set_score_maximum(FULL_MARKS).set_label(title))
    )
    settings: Any = picking.deep_linking
    reply = DeepLink(signing_registration(session, context.platform), context.deployment_id, settings)
    # The library would send null for data that the platform did not send.
    message: dict[str, Any] = {
        claim: value for claim, value in reply.get_message_jwt([resource]).items() if value is not None
    }
    for item in message["https://purl.imsglobal.org/spec/lti-dl/claim/content_items"]:
        item["window"] = {"targetName": "_blank"}  # The tutor's session does not work in a frame.
    return str(reply.encode_jwt(message))  # type: ignore[no-untyped-call]


def _still_open(session: Session, picking: Picking) -> bool:
    """Tell whether nothing has been chosen yet.

    The update changes nothing, but makes a second request wait.
    """
    waiting = update(Picking).filter_by(token=picking.token, chosen_id=None).values(title=Picking.title)
    return session.scalar(waiting.returning(Picking.token)) is not None


def _place(session: Session, picking: Picking, assignment: Assignment) -> None:
    insert_if_absent(session, Placement, assignment_id=assignment.id, context_id=picking.context_id)
    picking.chosen_id = assignment.id
    if picking.link_id:
        session.get_one(ResourceLink, picking.link_id).assignment_id = assignment.id
        grades_changed(session, assignment.course_id)
