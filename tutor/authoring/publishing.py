"""Publish the finished parts of a draft."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.authoring.background import request_rebuild
from tutor.authoring.differences import Change, changes
from tutor.authoring.drafts import (
    Conflict,
    by_id,
    draft_of,
    editing,
    published_script,
    with_questions,
)
from tutor.authoring.identity import fingerprint
from tutor.authoring.readiness import flaws_of
from tutor.classroom.courses import publish
from tutor.errors import TutorError
from tutor.matchers.registry import matcher_names
from tutor.script.checks import structure_problems
from tutor.script.model import Course, Question
from tutor.storage.models.classes import Assignment
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.users import User


@dataclass(frozen=True)
class DraftStatus:
    """This compares a draft with the published version, to say what is edited, unfinished or ready."""

    draft: Course
    published: Course

    @classmethod
    def of(cls, session: Session, course: StoredCourse) -> "DraftStatus":
        return cls(draft_of(session, course), published_script(course))

    @cached_property
    def live(self) -> dict[str, Question]:
        return by_id(self.published)

    @cached_property
    def edited(self) -> dict[str, Question]:
        return {each.id: each for each in self.draft.questions if each != self.live.get(each.id)}

    @cached_property
    def unfinished(self) -> dict[str, list[str]]:
        """Map the id of each unfinished question to the messages that say what it still needs."""
        needs = {key: [flaw.message for flaw in flaws_of(each)] for key, each in self.edited.items()}
        return {key: messages for key, messages in needs.items() if messages}

    @cached_property
    def publishable(self) -> Course:
        """Return the draft without its unfinished questions, of which students keep any earlier text."""
        topics = []
        for topic in self.draft.topics:
            ready = [
                self.live.get(each.id) if each.id in self.unfinished else each for each in topic.questions
            ]
            topics.append(with_questions(topic, filter(None, ready)))
        return self.draft.model_copy(update={"topics": tuple(each for each in topics if each.questions)})

    @cached_property
    def changes(self) -> list[Change]:
        return changes(self.published, self.publishable)

    def errors(self) -> list[str]:
        """List the faults that stop the whole course from being published."""
        if not self.publishable.questions:
            return ["No question is finished yet. Each needs its text and at least one idea."]
        errors = [flaw.message for flaw in structure_problems(self.publishable)]
        if self.draft.settings.matcher not in (None, *matcher_names()):
            errors.append(f"The matcher {self.draft.settings.matcher!r} is not installed. Choose another.")
        return errors

    def fingerprint(self) -> str:
        return fingerprint(self.publishable)


def publish_draft(session: Session, course: StoredCourse, author: User, reviewed: str) -> None:
    """Publish the draft if it still has the fingerprint `reviewed`, which is of what the author was shown.

    A request that is sent twice publishes once.
    """
    with editing(session, course) as edit:
        status = DraftStatus(edit.script, published_script(course))
        if errors := status.errors():
            raise TutorError("\n".join(errors))
        if status.fingerprint() != reviewed:
            raise Conflict("The draft has changed since you opened this page. Look over it again.")
        if status.publishable != status.published:
            publish(session, course, status.publishable, author.id)
            request_rebuild(session, course, author.id, if_outgrown=True)


def assigned_but_removed(session: Session, course: StoredCourse, status: DraftStatus) -> list[Question]:
    gone = status.live.keys() - by_id(status.draft).keys()
    if not gone:
        return []
    assigned = session.scalars(select(Assignment.question_ids).filter_by(course_id=course.id))
    return [status.live[key] for key in sorted(gone & {each for ids in assigned for each in ids})]
