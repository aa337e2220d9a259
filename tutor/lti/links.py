"""Which assignment a link on the platform opens."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.classroom.grade_changes import request_sending
from tutor.lti.claims import Claims
from tutor.storage.models.lti import LtiContext, Placement, ResourceLink, SentScore


def named_placement(session: Session, claims: Claims) -> Placement | None:
    """Find the placement that the link's custom parameter names. In a copied course, it is the original's."""
    return session.scalar(select(Placement).where(Placement.token == claims.placement_token))


def note_link(session: Session, context: LtiContext, key: str, claims: Claims) -> ResourceLink:
    """Record the link that was opened. Whatever it carries, it leads only to its own class's assignments."""
    link = session.scalar(select(ResourceLink).filter_by(context_id=context.id, key=key))
    if link is None:
        link = ResourceLink(context_id=context.id, key=key)
        session.add(link)
        session.flush()
    if claims.line_item and claims.line_item != link.line_item:
        link.line_item = claims.line_item
        session.execute(delete(SentScore).where(SentScore.link_id == link.id))
    named = named_placement(session, claims)
    if named and named.context_id == context.id:
        link.assignment_id = named.assignment_id
    if link.assignment_id and session.get_one(Placement, link.assignment_id).released:
        request_sending(session, link.assignment_id)  # The column or the student may be new.
    return link
