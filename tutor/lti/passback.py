"""Sending released grades to the platform's gradebook."""

import time
from typing import Any

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.service_connector import ServiceConnector
from requests import JSONDecodeError
from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.classroom.grade_changes import send_soon
from tutor.errors import TutorError
from tutor.lti.addresses import PlatformRequests, Unreachable, check_address
from tutor.lti.claims import SCORE_SCOPE
from tutor.lti.keys import signing_registration
from tutor.lti.scores import RESEND, GradebookCell, gradebook_cells
from tutor.storage.database import insert_if_absent
from tutor.storage.jobs import TryAgain
from tutor.storage.models.base import now
from tutor.storage.models.lti import Delivery, Placement, Platform, SentScore

MAX_JOB_SECONDS = 5
"""After this long the rest is left to a new job, so that a large class holds up no other task."""

# 409 says that the platform holds a later score, which our next timestamp will pass.
_TEMPORARY_STATUSES = (401, 408, 409, 425, 429)
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_OUT_OF_ATTEMPTS = 422


def send_grades(session: Session, assignment_id: int) -> None:
    """Send each grade that the platform does not have yet. Commits as it goes."""
    released = select(Placement).filter_by(assignment_id=assignment_id, released=True)
    if not (placement := session.scalar(released)):
        return
    waiting = [each for each in gradebook_cells(session, placement) if each.status == "waiting"]
    # A grade that keeps failing goes to the back, so that it cannot block the others.
    waiting.sort(key=lambda each: each.last.tried_at.timestamp() if each.last else 0)
    platform = placement.context.platform
    with PlatformRequests(platform) as requests:
        gradebook = _ScoreService(session, platform, requests)
        deadline, trouble = time.monotonic() + MAX_JOB_SECONDS, ""
        while waiting and session.scalar(released):
            trouble = _deliver(session, gradebook, waiting.pop(0)) or trouble
            if time.monotonic() > deadline:
                break
    if trouble:
        raise TryAgain(trouble)
    if waiting:
        send_soon(session, assignment_id, 0)


def _deliver(session: Session, gradebook: "_ScoreService", cell: GradebookCell) -> str:
    """Send one score and record how that went. Return the problem if a later try may succeed."""
    key = {"link_id": cell.link.id, "user_id": cell.user_id}
    # The try is recorded first, since if we stop before the reply, the platform may hold either score.
    score = cell.score | ({RESEND: True} if cell.is_resend else {})
    attempt = {"score": score, "delivery": "unsure", "tried_at": now()}
    try:
        insert_if_absent(session, SentScore, **key, **attempt)
    except IntegrityError:  # The student or the class has just been erased.
        session.rollback()
        raise TryAgain("The class changed while its grades were being sent.") from None
    session.execute(update(SentScore).filter_by(**key).values(**attempt))
    submission = _submission(cell)
    session.commit()
    delivery, problem = gradebook.put(cell, submission)
    session.execute(update(SentScore).filter_by(**key).values(delivery=delivery, problem=problem))
    session.commit()
    return problem if delivery == "unsure" else ""


def _submission(cell: GradebookCell) -> dict[str, Any]:
    """Build the extension without which Canvas dates work by our message, and counts each as an attempt."""
    counted, due_at = cell.grade.questions.values(), cell.grade.due_at
    # A student whose grades were all set without an attempt has done no late work. Canvas's own due date
    # is unknown here, so the work is dated to the making of the assignment, or to our due date if earlier.
    in_time = min(cell.assigned_at, due_at or cell.assigned_at)
    done_at = max((each.worked_at for each in counted if each.worked_at), default=in_time)
    when = {"submitted_at": done_at.isoformat(timespec="milliseconds")} if counted else {}
    return {"new_submission": not cell.is_resend, **when}


class _ScoreService(ServiceConnector):
    def __init__(self, session: Session, platform: Platform, requests: PlatformRequests) -> None:
        super().__init__(signing_registration(session, platform), requests)
        self._platform = platform
        self._access_token: str | None = None

    def put(self, cell: GradebookCell, submission: dict[str, Any]) -> tuple[Delivery, str]:
        """Post one score. Raise `TryAgain` if no other grade would get through either."""
        name = self._platform.name
        try:
            check_address(self._platform, cell.link.line_item or "")
        except TutorError as error:
            return "refused", str(error)
        column: Any = {"scope": [SCORE_SCOPE], "lineitem": cell.link.line_item}
        score: Any = cell.score | {_CANVAS_SUBMISSION: submission}
        grade = Grade().set_user_id(cell.subject or "").set_extra_claims(score)
        grade.set_timestamp(now().isoformat(timespec="milliseconds"))
        try:
            self._sign_in()
            AssignmentsGradesService(self, column).put_grade(grade)
        except Unreachable as error:
            raise TryAgain(str(error)) from error
        except JSONDecodeError:
            return "unsure", f"{name} gave a reply that we could not read."
        except LtiServiceException as error:
            status = error.response.status_code
            if status == _OUT_OF_ATTEMPTS and submission["new_submission"]:
                # An earlier message may have arrived although its reply did not.
                return self.put(cell, submission | {"new_submission": False})
            if status >= 500 or status in _TEMPORARY_STATUSES:
                return "unsure", f"{name} could not take a grade just now (HTTP {status})."
            return "refused", (
                f"{name} refused it (HTTP {status}). The student may have left the course, or the assignment"
                " may be unpublished, locked or deleted there."
            )
        return "sent", ""

    def _sign_in(self) -> None:
        try:
            self.get_access_token([SCORE_SCOPE])
        except (LtiServiceException, KeyError, TypeError) as error:  # A reply may lack the token.
            raise TryAgain(
                f"{self._platform.name} did not let the tutor sign in. If this lasts, ask an admin to check"
                " its registration and that it may send scores."
            ) from error

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._access_token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._access_token = access_token
