"""Run the checks on a draft that need the matcher: advice on wording, and the author's kept answers.

Each question's report is stored with a fingerprint of what it depends on, so a question is judged again only
when it, its kept answers or marks, what the course judges by or the release has changed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.assessment.assess import threshold_for
from tutor.authoring.advice import advice_on
from tutor.authoring.identity import fingerprint
from tutor.authoring.publishing import DraftStatus
from tutor.authoring.trying import Rehearsal, kept_answers, rehearse
from tutor.classroom.installation import Installation
from tutor.classroom.marks import marks_for
from tutor.matchers.versions import release_version
from tutor.progress import Progress, no_progress
from tutor.script.model import Course, Question
from tutor.storage.database import insert_if_absent
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafts import KeptAnswer, StoredCheck


class KeptAnswerReport(BaseModel):
    id: int
    text: str
    faults: list[str]
    """The list is empty if the answer is still judged as its author said that it should be."""


class QuestionReport(BaseModel):
    """This is what the checks found in one question."""

    advice: list[str]
    kept: list[KeptAnswerReport]
    advice_for: str = ""
    """This fingerprint covers only what the advice depends on, so the advice outlasts a new kept answer."""
    space_id: str | None = None
    """The report was made with this space. It is None if the matcher uses none."""

    @property
    def failed(self) -> list[KeptAnswerReport]:
        return [each for each in self.kept if each.faults]


@dataclass(frozen=True)
class QuestionCheck:
    """This pairs a question with its stored report. `result` is None if no report is current."""

    question: Question
    kept: Sequence[KeptAnswer]
    fingerprint: str
    result: QuestionReport | None


def due_checks(session: Session, course: StoredCourse, status: DraftStatus) -> list[QuestionCheck]:
    """List a check for each question that has kept answers, or whose judging would change on publishing."""
    kept = defaultdict(list)
    for answer in session.scalars(select(KeptAnswer).filter_by(course_id=course.id).order_by(KeptAnswer.id)):
        kept[answer.question_id].append(answer)
    stored = select(StoredCheck.fingerprint, StoredCheck.result).filter_by(course_id=course.id)
    results = dict(session.execute(stored).all())
    judged_anew = _judging_settings(status.draft) != _judging_settings(status.published)
    checks = []
    for question in status.draft.questions:
        due = judged_anew or question.id in status.edited or question.id in kept
        if due and question.id not in status.unfinished:
            key = _fingerprint(session, course, status.draft, question, kept[question.id])
            checks.append(QuestionCheck(question, kept[question.id], key, _current(course, results.get(key))))
    return checks


def check_of(session: Session, course: StoredCourse, draft: Course, question: Question) -> QuestionCheck:
    kept = kept_answers(session, course, question.id)
    key = _fingerprint(session, course, draft, question, kept)
    stored = session.get(StoredCheck, (course.id, question.id, key))
    return QuestionCheck(question, kept, key, _current(course, stored and stored.result))


def run_checks(
    installation: Installation,
    session: Session,
    course: StoredCourse,
    draft: Course,
    checks: Sequence[QuestionCheck],
    progress: Progress = no_progress,
) -> list[QuestionCheck]:
    """Run the checks that have no report. This commits, so that the matcher never runs while writers wait."""
    done = []
    for count, check in enumerate(checks):
        if check.result is None:
            progress("Checking questions", count / len(checks))
            rehearsal = rehearse(installation, session, course, draft, check.question, with_reading=False)
            place = {"course_id": course.id, "question_id": check.question.id}
            last = session.scalar(select(StoredCheck.result).filter_by(**place))
            result = _report(rehearsal, check.kept, _current(course, last))
            if "space" in rehearsal.tutor.matcher.versions():
                result.space_id = course.space_id
            session.execute(delete(StoredCheck).filter_by(**place))
            insert_if_absent(
                session, StoredCheck, **place, fingerprint=check.fingerprint, result=result.model_dump()
            )
            session.commit()
            check = replace(check, result=result)
        done.append(check)
    return done


def _current(course: StoredCourse, stored: object) -> QuestionReport | None:
    """Return a stored report, unless it was made with a space that has been rebuilt."""
    report = QuestionReport.model_validate(stored) if stored else None
    return report if report and report.space_id in (None, course.space_id) else None


def _judging_settings(script: Course) -> tuple[str, str | float]:
    """Return the matcher and its strictness, or the threshold that replaces the strictness."""
    settings = script.settings
    return settings.matcher_in_use, settings.strictness if settings.threshold is None else settings.threshold


def _advice_fingerprint(script: Course, question: Question) -> str:
    """The space is left out, since only some matchers use one. A report names the space that it used."""
    return fingerprint(question, _judging_settings(script), release_version())


def _fingerprint(
    session: Session, course: StoredCourse, draft: Course, question: Question, kept: Sequence[KeptAnswer]
) -> str:
    of_advice = _advice_fingerprint(draft, question)
    if not kept:
        return of_advice
    answers = [(each.id, each.text, each.should_match, each.judged) for each in kept]
    # Whether the course is open bears on what counts as pasted, and its glossary on what is gibberish.
    reading = draft.open, sorted(draft.glossary)
    return fingerprint(of_advice, answers, marks_for(session, course.id, question), reading)


def _report(rehearsal: Rehearsal, kept: Sequence[KeptAnswer], last: QuestionReport | None) -> QuestionReport:
    question, matcher, script = rehearsal.question, rehearsal.tutor.matcher, rehearsal.tutor.course
    key = _advice_fingerprint(script, question)
    if last and last.advice_for == key:
        advice = last.advice
    else:
        advice = advice_on(question, matcher, threshold_for(matcher, script.settings))
    tried = [
        KeptAnswerReport(id=each.id, text=each.text, faults=list(_faults(rehearsal, each))) for each in kept
    ]
    return QuestionReport(advice=advice, kept=tried, advice_for=key)


def _faults(rehearsal: Rehearsal, kept: KeptAnswer) -> Iterator[str]:
    question, reply = rehearsal.question, rehearsal.respond(kept.text).reply
    matched = reply.covered + reply.misconceptions
    names = {each.id: f"idea {n}" for n, each in enumerate(question.expectations, 1)}
    names |= {each.id: f"misconception {n}" for n, each in enumerate(question.misconceptions, 1)}
    for key, name in names.items():
        if key in kept.should_match and key not in matched:
            yield f"It should match {name}, but does not."
        elif key in matched and key in kept.judged and key not in kept.should_match:
            yield f"It matches {name}, but should not."
