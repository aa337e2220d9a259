"""The checks that need the matcher. Results are kept, so only what has changed is checked again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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
from tutor.progress import Progress, no_progress
from tutor.script.model import Course as Script
from tutor.script.model import Question
from tutor.storage.database import insert_if_absent
from tutor.storage.models.courses import Course
from tutor.storage.models.drafts import KeptAnswer, StoredCheck


class KeptAnswerReport(BaseModel):
    id: int
    text: str
    faults: list[str]
    """Empty if the answer is still judged as it should be."""


class QuestionReport(BaseModel):
    advice: list[str]
    kept: list[KeptAnswerReport]
    advice_for: str = ""
    """The fingerprint of what the advice depends on, which is less than kept answers do."""

    @property
    def failed(self) -> list[KeptAnswerReport]:
        return [each for each in self.kept if each.faults]


@dataclass(frozen=True)
class QuestionCheck:
    question: Question
    kept: Sequence[KeptAnswer]
    fingerprint: str
    result: QuestionReport | None
    """None until it has been run."""


def due_checks(session: Session, course: Course, status: DraftStatus) -> list[QuestionCheck]:
    """One for each question that publishing would change the judging of, or that has kept answers."""
    kept = defaultdict(list)
    for answer in session.scalars(select(KeptAnswer).filter_by(course_id=course.id).order_by(KeptAnswer.id)):
        kept[answer.question_id].append(answer)
    stored = select(StoredCheck.fingerprint, StoredCheck.result).filter_by(course_id=course.id)
    results = dict(session.execute(stored).all())
    judged_anew = _judging(status.draft) != _judging(status.published)
    checks = []
    for question in status.draft.questions:
        due = judged_anew or question.id in status.edited or question.id in kept
        if due and question.id not in status.unfinished:
            key = _fingerprint(session, course, status.draft, question, kept[question.id])
            result = QuestionReport.model_validate(results[key]) if key in results else None
            checks.append(QuestionCheck(question, kept[question.id], key, result))
    return checks


def check_of(session: Session, course: Course, draft: Script, question: Question) -> QuestionCheck:
    kept = kept_answers(session, course, question.id)
    key = _fingerprint(session, course, draft, question, kept)
    stored = session.get(StoredCheck, (course.id, question.id, key))
    return QuestionCheck(
        question, kept, key, QuestionReport.model_validate(stored.result) if stored else None
    )


def run_checks(
    installation: Installation,
    session: Session,
    course: Course,
    draft: Script,
    checks: Sequence[QuestionCheck],
    progress: Progress = no_progress,
) -> list[QuestionCheck]:
    """Give each check its result. This commits, so that the matcher never runs while writers wait."""
    done = []
    for count, check in enumerate(checks):
        if check.result is None:
            progress("Checking questions", count / len(checks))
            rehearsal = rehearse(installation, session, course, draft, check.question, with_reading=False)
            place = {"course_id": course.id, "question_id": check.question.id}
            last = session.scalar(select(StoredCheck.result).filter_by(**place))
            result = _result(rehearsal, check.kept, QuestionReport.model_validate(last) if last else None)
            session.execute(delete(StoredCheck).filter_by(**place))
            insert_if_absent(
                session, StoredCheck, **place, fingerprint=check.fingerprint, result=result.model_dump()
            )
            session.commit()
            check = QuestionCheck(check.question, check.kept, check.fingerprint, result)
        done.append(check)
    return done


def _judging(script: Script) -> tuple[object, ...]:
    return script.settings.matcher_in_use, script.settings.strictness, script.settings.threshold


def _fingerprint(
    session: Session, course: Course, draft: Script, question: Question, kept: Sequence[KeptAnswer]
) -> str:
    """A new space is worth running kept answers again for, but not advice."""
    answers = [(each.id, each.text, each.should_match) for each in kept]
    learnt = (course.space_id, marks_for(session, course.id, question)) if kept else ()
    return fingerprint(question, _judging(draft), answers, learnt)


def _result(rehearsal: Rehearsal, kept: Sequence[KeptAnswer], last: QuestionReport | None) -> QuestionReport:
    question, matcher, script = rehearsal.question, rehearsal.tutor.matcher, rehearsal.tutor.course
    key = fingerprint(question, _judging(script))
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
