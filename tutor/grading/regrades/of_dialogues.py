"""What a regrade would change in the dialogues of a course."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from tutor.accounts.access import is_supervised_by
from tutor.assessment.assess import threshold_for
from tutor.assessment.result import Assessment
from tutor.classroom.dialogues import turn_versions
from tutor.classroom.grade_changes import is_frozen
from tutor.classroom.marks import versioned_marks
from tutor.classroom.outcomes import (
    JudgedTurn,
    ideas_found,
    judged_turns,
    opinions_of,
    overrides_from,
    rejudge,
    shares_from,
)
from tutor.classroom.second_opinions.advice import opinions_used, still_applicable
from tutor.classroom.turn.judging import KnownCorrections, judge_turn
from tutor.classroom.turn.reading import read_turn
from tutor.classroom.turn.settling import settle_credit
from tutor.dialogue.credit.effect import effect_of
from tutor.dialogue.grading import grade
from tutor.dialogue.help import with_current_cue, with_kept_cues
from tutor.dialogue.state import History, State
from tutor.grading.answer_keys import as_published, corrections, key_for
from tutor.grading.dialogues.answers import load_dialogues
from tutor.grading.regrades.cache import digest_of, judging_basis
from tutor.grading.regrades.run import PreviewRun
from tutor.script.model import Question
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.regrades import Regrade, RegradeChange
from tutor.storage.models.users import User

DIALOGUES_AT_ONCE = 200


def dialogues_in(regrade: Regrade, owner: User) -> ColumnElement[bool]:
    """Select the dialogues that the regrade's owner supervises, outside archived classes."""
    which = (Dialogue.course_id == regrade.course_id) & (Dialogue.turn_count > 0)
    if regrade.question_id:
        which &= Dialogue.question_id == regrade.question_id
    return which & is_supervised_by(owner) & ~is_frozen()


def dialogue_changes(run: PreviewRun) -> tuple[int, list[RegradeChange]]:
    """Return the number of dialogues examined, and their changes."""
    session, regrade = run.session, run.regrade
    supervised = select(Dialogue.id).where(dialogues_in(regrade, session.get_one(User, regrade.owner_id)))
    ids = session.scalars(supervised.order_by(Dialogue.question_id, Dialogue.id)).all()
    if not ids:
        return 0, []
    course, changes = session.get_one(StoredCourse, regrade.course_id), []
    judging = _Rejudging(run, course)
    for start in range(0, len(ids), DIALOGUES_AT_ONCE):
        batch = ids[start : start + DIALOGUES_AT_ONCE]
        opinions = opinions_of(session, batch)  # Read first, so that a later mark outdates the change.
        dialogues = load_dialogues(session, Dialogue.id.in_(batch))
        keys = {
            each.id: key_for(
                each.question, as_published(each.question, course), run.uses_corrected_key(each.id)
            )
            for each in dialogues
        }
        due = judging.outdated(dialogues, keys)
        turns, earlier = judged_turns(session, due), _earlier_states(session, due)
        advice = opinions_used(session, [each.id for each in due])
        for done, each in enumerate(due, start):
            run.progress("Judging the answers again", done / len(ids))
            key = keys[each.id]
            rejudged = judging.differences(key, turns[each.id], earlier[each.id], advice)
            if rejudged and (change := _change(each, key, turns[each.id], rejudged)):
                change.detail["opinions"] = opinions[each.id]
                changes.append(change)
    return len(ids), changes


class _Rejudging:
    """This judges turns as today's tutor would, unless the tutor or an earlier preview already has."""

    def __init__(self, run: PreviewRun, course: StoredCourse) -> None:
        assert course.published and course.space_id, "a course with dialogues has been published"
        self._script, self._space_id, self._kept = course.published.script, course.space_id, run.cache
        self._session = run.session
        self._matcher_name = self._script.settings.matcher_in_use
        self._matcher = run.cache.serving(run.installation.matcher(self._matcher_name, self._space_id))
        self._basis = judging_basis(self._script, self._matcher, self._space_id)
        self._marks = cache(lambda question: versioned_marks(run.session, course.id, question))
        self._question_digest = cache(lambda question: digest_of(question.model_dump_json()))
        self._judges_as_today = cache(self._version_judges_as_today)
        self._corrections: KnownCorrections = {}

    def outdated(self, dialogues: Sequence[Dialogue], keys: Mapping[int, Question]) -> list[Dialogue]:
        """Return the dialogues that were regraded, or judged otherwise than the tutor would today."""
        by_id = {each.id: each for each in dialogues}
        found = {each.id for each in dialogues if not self._is_set_as_today(each, keys[each.id])}
        regraded = select(RegradeChange.dialogue_id).where(RegradeChange.applied)
        found.update(
            filter(None, self._session.scalars(regraded.where(RegradeChange.dialogue_id.in_(by_id))))
        )
        stamps = select(Turn.dialogue_id, Turn.versions).where(Turn.number > 0)
        today = {key: self._versions_today(keys[key]).items() for key in by_id.keys() - found}
        for dialogue_id, versions in self._session.execute(stamps.where(Turn.dialogue_id.in_(today))):
            if not today[dialogue_id] <= versions.items():
                found.add(dialogue_id)
        return [each for each in dialogues if each.id in found]

    def differences(
        self,
        key: Question,
        turns: Sequence[JudgedTurn],
        earlier: tuple[State, ...],
        advice: Mapping[int, Assessment],
    ) -> dict[str, dict[str, bool]]:
        """Find each unmarked idea of a turn that is now judged otherwise, and whether it is supplied."""
        found: dict[str, dict[str, bool]] = defaultdict(dict)
        for each in turns:
            if unmarked := [idea.id for idea in key.expectations if idea.id not in each.given]:
                opinion = advice.get(each.turn.id)
                opinion = opinion and still_applicable(opinion, each.question, key)
                supplied = self._supplied(key, each, earlier, opinion)
                for idea in unmarked:
                    if (idea in supplied) != each.matched(idea):
                        found[str(each.turn.number)][idea] = idea in supplied
        return dict(found)

    def _is_set_as_today(self, dialogue: Dialogue, key: Question) -> bool:
        is_same = dialogue.question == key and dialogue.space_id == self._space_id
        return is_same and self._judges_as_today(dialogue.version)

    def _versions_today(self, key: Question) -> dict[str, str]:
        return turn_versions(self._matcher_name, self._matcher, self._marks(key).version)

    def _version_judges_as_today(self, version: CourseVersion) -> bool:
        return judging_basis(version.script, self._matcher, self._space_id) == self._basis

    def _supplied(
        self, question: Question, each: JudgedTurn, earlier: tuple[State, ...], opinion: Assessment | None
    ) -> list[str]:
        state, (marks, marked_cues, marks_version) = each.before, self._marks(question)
        is_recued = bool(state.pending and state.pending.expectation in corrections(each.question, question))
        turn = each.turn.text, each.previous.state, is_recued, earlier, opinion
        cache_key = self._basis, self._question_digest(question), marks_version, turn
        if known := self._kept.get(cache_key):
            return list(json.loads(known))
        state = with_current_cue(question, state) if is_recued else state
        history, script, matcher = History(earlier=earlier), self._script, self._matcher
        asked = with_kept_cues(question, state, marked_cues)
        read = read_turn(each.turn.text, asked, state, history, marks, script, {}, matcher)
        threshold = threshold_for(matcher, script.settings)
        assessments = judge_turn(read, matcher, threshold, lambda _: opinion, self._corrections)
        judged = effect_of(question, state, settle_credit(read, assessments))
        supplied = [*judged.supplied, *judged.restated]
        self._kept.put(cache_key, json.dumps(supplied).encode())
        return supplied


def _change(
    dialogue: Dialogue, key: Question, turns: Sequence[JudgedTurn], rejudged: dict[str, dict[str, bool]]
) -> RegradeChange | None:
    rejudge(turns, rejudged)
    overrides = overrides_from(dialogue, turns, ideas_found(rejudged, supplied=False))
    outcomes = {**dialogue.state["outcomes"], **overrides}
    after = grade(key, outcomes, dialogue.version.script.settings.credit, shares_from(turns))
    if after == dialogue.grade:
        return None
    detail = {
        "format": 1,
        "turns": rejudged,
        "turn_count": dialogue.turn_count,
        "before": dialogue.outcomes,
        "after": outcomes,
        "wordings": {each: idea.answers[0] for each, idea in corrections(dialogue.question, key).items()},
    }
    return RegradeChange(dialogue_id=dialogue.id, before=dialogue.grade, after=after, detail=detail)


def _earlier_states(session: Session, dialogues: Sequence[Dialogue]) -> dict[int, tuple[State, ...]]:
    """Return how each dialogue's earlier attempts ended, since pasting from those earns nothing either."""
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
