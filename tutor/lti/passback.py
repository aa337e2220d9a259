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
from tutor.lti.scores import RESEND, GradebookCell, entries
from tutor.storage.database import insert_if_absent
from tutor.storage.jobs import TryAgain
from tutor.storage.models.base import now
from tutor.storage.models.lti import Delivery, Placement, Platform, SentScore

SECONDS_AT_A_STRETCH = 5
"""After this long the rest is left to a new job, so that a large class holds up no other task."""

# 409 says that the platform holds a later score, which our next timestamp will pass.
_PASSING_REFUSALS = (401, 408, 409, 425, 429)
_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_OUT_OF_ATTEMPTS = 422


def send_grades(session: Session, assignment_id: int) -> None:
    """Send each grade that the platform does not have yet. Commits as it goes."""
    released = select(Placement).filter_by(assignment_id=assignment_id, released=True)
    if not (placement := session.scalar(released)):
        return
    waiting = [each for each in entries(session, placement) if each.status == "waiting"]
    # A grade that keeps failing goes to the back, so that it cannot block the others.
    waiting.sort(key=lambda each: each.last.tried_at.timestamp() if each.last else 0)
    platform = placement.context.platform
    with PlatformRequests(platform) as requests:
        gradebook = _Gradebook(session, platform, requests)
        deadline, trouble = time.monotonic() + SECONDS_AT_A_STRETCH, ""
        while waiting and session.scalar(released):
            trouble = _deliver(session, gradebook, waiting.pop(0)) or trouble
            if time.monotonic() > deadline:
                break
    if trouble:
        raise TryAgain(trouble)
    if waiting:
        send_soon(session, assignment_id, 0)


def _deliver(session: Session, gradebook: "_Gradebook", entry: GradebookCell) -> str:
    """Returns the problem, if it is one that may pass."""
    key = {"link_id": entry.link.id, "user_id": entry.user_id}
    # Noted first: if we stop before the reply, nobody knows which score the platform has.
    score = entry.score | ({RESEND: True} if entry.is_resend else {})
    attempt = {"score": score, "delivery": "unsure", "tried_at": now()}
    try:
        insert_if_absent(session, SentScore, **key, **attempt)
    except IntegrityError:  # The student or the class has just been erased.
        session.rollback()
        raise TryAgain("The class changed while its grades were being sent.") from None
    session.execute(update(SentScore).filter_by(**key).values(**attempt))
    submission = _submission(entry)
    session.commit()
    delivery, problem = gradebook.put(entry, submission)
    session.execute(update(SentScore).filter_by(**key).values(delivery=delivery, problem=problem))
    session.commit()
    return problem if delivery == "unsure" else ""


def _submission(entry: GradebookCell) -> dict[str, Any]:
    """Without this, Canvas dates the work by our message, and counts each message as an attempt."""
    counted, due_at = entry.grade.questions.values(), entry.grade.due_at
    # A student whose grades were all set without an attempt has done no late work.
    in_time = min(now(), due_at or now())
    done_at = max((each.worked_at for each in counted if each.worked_at), default=in_time)
    when = {"submitted_at": done_at.isoformat(timespec="milliseconds")} if counted else {}
    return {"new_submission": not entry.is_resend, **when}


class _Gradebook(ServiceConnector):
    def __init__(self, session: Session, platform: Platform, requests: PlatformRequests) -> None:
        super().__init__(signing_registration(session, platform), requests)
        self._platform = platform
        self._access_token: str | None = None

    def put(self, entry: GradebookCell, submission: dict[str, Any]) -> tuple[Delivery, str]:
        """Raises TryAgain if no other grade would get through either."""
        name = self._platform.name
        try:
            check_address(self._platform, entry.link.line_item or "")
        except TutorError as error:
            return "refused", str(error)
        column: Any = {"scope": [SCORE_SCOPE], "lineitem": entry.link.line_item}
        score: Any = entry.score | {_SUBMISSION: submission}
        grade = Grade().set_user_id(entry.subject or "").set_extra_claims(score)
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
                return self.put(entry, submission | {"new_submission": False})
            if status >= 500 or status in _PASSING_REFUSALS:
                return "unsure", f"{name} could not take a grade just now (HTTP {status})."
            return "refused", (
                f"{name} refused it (HTTP {status}). The student may have left the course, or the assignment"
                " may be unpublished, locked or deleted there."
            )
        return "sent", ""

    def _sign_in(self) -> None:
        try:
            self.get_access_token([SCORE_SCOPE])
        except (LtiServiceException, KeyError, TypeError) as error:  # The last two: a reply with no token.
            raise TryAgain(
                f"{self._platform.name} did not let the tutor sign in. If this lasts, ask an admin to check"
                " its registration and that it may send scores."
            ) from error

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._access_token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._access_token = access_token
