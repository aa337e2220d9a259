"""Judging past answers again, with today's marks, wordings and settings. No grade changes here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from hashlib import sha256

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import is_supervised_by
from tutor.assessment.assess import Answer
from tutor.classroom.grade_changes import is_frozen
from tutor.classroom.installation import Installation
from tutor.classroom.marks import marks_for
from tutor.classroom.observing import Observer
from tutor.classroom.outcomes import (
    JudgedTurn,
    judged_turns,
    opinions_of,
    overrides_from,
    rejudge,
    shares_from,
)
from tutor.classroom.second_opinions.advice import opinion_used_for
from tutor.dialogue.grading import grade
from tutor.dialogue.help import with_current_cue, with_help
from tutor.dialogue.judgement import judge
from tutor.dialogue.state import History, State
from tutor.grading.answer_keys import as_published, corrections, key_for
from tutor.grading.dialogues.answers import load_dialogues
from tutor.grading.sheets.plan import plan_of
from tutor.grading.sheets.scoring import marks_of_slot, scores_for
from tutor.matchers.protocol import Mark
from tutor.progress import Progress
from tutor.script.model import Question
from tutor.storage.models.courses import Course, CourseVersion
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.regrades import Regrade, RegradeChange
from tutor.storage.models.sheets import Sheet, SheetAnswer
from tutor.storage.models.users import User

BATCH = 200
SMALLEST_CHANGE = 0.01
_STAGE = "Judging the answers again"


def prepare_regrade(installation: Installation, regrade_id: int, progress: Progress) -> None:
    with installation.database.writing() as session:
        regrade = session.get(Regrade, regrade_id)
        if regrade is None or regrade.owner_id is None or regrade.examined is not None:
            return
        prepare = _of_sheet if regrade.sheet_id else _of_dialogues
        examined, changes = prepare(installation, session, regrade, progress)
        unprepared = update(Regrade).filter_by(id=regrade_id, examined=None)
        if session.scalar(unprepared.values(examined=examined).returning(Regrade.id)):
            session.add_all(_still_there(session, regrade, changes))


def _corrected_before(session: Session, regrade: Regrade) -> set[int | None]:
    """The dialogues or sheet answers whose grades already rest on a corrected key, and so keep it."""
    work = RegradeChange.sheet_answer_id if regrade.sheet_id else RegradeChange.dialogue_id
    same = Regrade.course_id == regrade.course_id, Regrade.sheet_id == regrade.sheet_id
    return set(
        session.scalars(select(work).join(Regrade).where(*same, Regrade.corrected_key, RegradeChange.applied))
    )


def _dialogues_in(regrade: Regrade, owner: User) -> ColumnElement[bool]:
    which = (Dialogue.course_id == regrade.course_id) & (Dialogue.turn_count > 0)
    if regrade.question_id:
        which &= Dialogue.question_id == regrade.question_id
    return which & is_supervised_by(owner) & ~is_frozen()


def rewritten_ideas(session: Session, owner: User, regrade: Regrade) -> list[tuple[str, str]]:
    """The old and new wording of each idea that means something else than when it was answered."""
    if regrade.sheet_id:
        sheet = session.get_one(Sheet, regrade.sheet_id)
        course_id, asked = sheet.course_id, [each.question for each in plan_of(sheet).slots if each.in_course]
    else:
        pairs = (
            select(Dialogue.version_id, Dialogue.question_id).where(_dialogues_in(regrade, owner)).distinct()
        )
        course_id, rows = regrade.course_id, sorted(session.execute(pairs))
        wanted = select(CourseVersion).where(CourseVersion.id.in_({each.version_id for each in rows}))
        scripts = {each.id: each.script for each in session.scalars(wanted)}
        asked = [scripts[version_id].question(question_id) for version_id, question_id in rows]
    course = session.get(Course, course_id) if course_id else None
    rewritten = (
        (question.expectation(key).answers[0], idea.answers[0])
        for question in asked
        for key, idea in corrections(question, as_published(question, course)).items()
    )
    return list(dict.fromkeys(rewritten))


class _Rejudge:
    def __init__(self, installation: Installation, session: Session, course: Course) -> None:
        assert course.published and course.space_id, "a course with dialogues has been published"
        self.course, self.script = course, course.published.script
        self.matcher = installation.matcher(self.script.settings.matcher_in_use, course.space_id)
        self.marks = lru_cache(maxsize=None)(lambda question: marks_for(session, course.id, question))
        self.known: dict[object, set[str]] = {}

    def change(
        self, dialogue: Dialogue, turns: Sequence[JudgedTurn], earlier: tuple[State, ...], corrected: bool
    ) -> RegradeChange | None:
        question = key_for(dialogue.question, as_published(dialogue.question, self.course), corrected)
        rejudged = {
            str(each.turn.number): differing
            for each in turns
            if (differing := self._differences(question, each, earlier))
        }
        if not rejudged:
            return None
        rejudge(turns, rejudged)
        outcomes = {**dialogue.state["outcomes"], **overrides_from(dialogue, turns)}
        after = grade(question, outcomes, dialogue.version.script.settings.credit, shares_from(turns))
        if after == dialogue.grade:
            return None
        detail = {
            "turns": rejudged,
            "turn_count": dialogue.turn_count,
            "before": dialogue.outcomes,
            "after": outcomes,
            "wordings": {
                key: idea.answers[0] for key, idea in corrections(dialogue.question, question).items()
            },
        }
        return RegradeChange(
            dialogue_id=dialogue.id, before=dialogue.grade, after=after, detail={"format": 1, **detail}
        )

    def _differences(
        self, question: Question, each: JudgedTurn, earlier: tuple[State, ...]
    ) -> dict[str, bool]:
        if not (unmarked := [idea.id for idea in question.expectations if idea.id not in each.given]):
            return {}
        state = each.before
        if state.pending and state.pending.expectation in corrections(each.question, question):
            state = with_current_cue(question, state)
        said = [other.said for other in earlier]
        opinion = opinion_used_for(each.turn, each.question, question)
        key = question, sha256(repr((each.turn.text, each.previous.state, said, opinion)).encode()).digest()
        if key not in self.known:
            history = History(earlier=earlier)
            observer = Observer(
                self.script,
                self.matcher,
                {},
                with_help(question),
                state,
                history,
                self.marks(question),
                lambda _: opinion,
            )
            judged = judge(question, state, observer.observe(each.turn.text))
            self.known[key] = {*judged.supplied, *judged.restated}
        found = {idea: idea in self.known[key] for idea in unmarked}
        return {idea: supplied for idea, supplied in found.items() if supplied != each.matched(idea)}


def _of_dialogues(
    installation: Installation, session: Session, regrade: Regrade, progress: Progress
) -> tuple[int, list[RegradeChange]]:
    supervised = select(Dialogue.id).where(_dialogues_in(regrade, session.get_one(User, regrade.owner_id)))
    ids = session.scalars(supervised.order_by(Dialogue.question_id, Dialogue.id)).all()
    if not ids:
        return 0, []
    judging, changes = _Rejudge(installation, session, session.get_one(Course, regrade.course_id)), []
    corrected = _corrected_before(session, regrade)
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        opinions = opinions_of(session, batch)  # First, so that a mark given meanwhile outdates the change.
        dialogues = load_dialogues(session, Dialogue.id.in_(batch))
        turns, earlier = judged_turns(session, dialogues), _earlier_states(session, dialogues)
        for done, each in enumerate(dialogues, start):
            progress(_STAGE, done / len(ids))
            if change := judging.change(
                each, turns[each.id], earlier[each.id], regrade.corrected_key or each.id in corrected
            ):
                change.detail["opinions"] = opinions[each.id]
                changes.append(change)
    return len(ids), changes


def _earlier_states(session: Session, dialogues: Sequence[Dialogue]) -> dict[int, tuple[State, ...]]:
    """By dialogue id, how the student's earlier attempts ended. Pasting from those earns nothing either."""
    repeats = [each for each in dialogues if each.attempt > 1]
    attempts = select(
        Dialogue.class_id, Dialogue.user_id, Dialogue.question_id, Dialogue.attempt, Dialogue.state
    ).where(
        Dialogue.user_id.in_({each.user_id for each in repeats}),
        Dialogue.course_id.in_({each.course_id for each in repeats}),
        Dialogue.question_id.in_({each.question_id for each in repeats}),
    )
    states = defaultdict(list)
    for class_id, user_id, question_id, attempt, state in session.execute(
        attempts.order_by(Dialogue.attempt)
    ):
        states[class_id, user_id, question_id].append((attempt, State.model_validate(state)))
    return {
        each.id: tuple(
            state
            for attempt, state in states[each.class_id, each.user_id, each.question_id]
            if attempt < each.attempt
        )
        for each in dialogues
    }


def _of_sheet(
    installation: Installation, session: Session, regrade: Regrade, progress: Progress
) -> tuple[int, list[RegradeChange]]:
    sheet = session.get_one(Sheet, regrade.sheet_id)
    course = session.get(Course, sheet.course_id) if sheet.course_id else None
    slots, corrected = plan_of(sheet).slots, _corrected_before(session, regrade)

    @cache
    def key_and_marks(at: int, is_corrected: bool) -> tuple[Question, tuple[Mark, ...]]:
        slot = slots[at]
        key = key_for(
            slot.question, as_published(slot.question, course if slot.in_course else None), is_corrected
        )
        return key, marks_of_slot(session, sheet, slot, key)

    wanted = select(SheetAnswer.id, SheetAnswer.slot, SheetAnswer.text, SheetAnswer.score)
    rows = session.execute(wanted.filter_by(sheet_id=sheet.id, mark=None).order_by(SheetAnswer.id)).all()
    keys = (key_and_marks(row.slot, regrade.corrected_key or row.id in corrected) for row in rows)
    answers = [Answer(row.text, key, marks=marks) for row, (key, marks) in zip(rows, keys, strict=True)]
    return len(rows), [
        RegradeChange(
            sheet_answer_id=row.id, before=row.score, after=new["score"], detail={"format": 1, "scored": new}
        )
        for row, new in zip(rows, scores_for(installation, session, sheet, answers, progress), strict=True)
        if abs(new["score"] - row.score) >= SMALLEST_CHANGE
    ]


def _still_there(
    session: Session, regrade: Regrade, changes: Sequence[RegradeChange]
) -> Iterator[RegradeChange]:
    """A student may have been erased meanwhile."""
    of_sheet = select(SheetAnswer.id).filter_by(sheet_id=regrade.sheet_id)
    of_course = select(Dialogue.id).filter_by(course_id=regrade.course_id)
    there = set(session.scalars(of_sheet if regrade.sheet_id else of_course))
    for change in changes:
        if (change.sheet_answer_id or change.dialogue_id) in there:
            change.regrade_id, change.ticked = regrade.id, change.after > change.before
            yield change
