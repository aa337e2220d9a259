"""What a dialogue earns once marks and regrades have replaced the tutor's judgement of some of its turns."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from sqlalchemy import Integer, bindparam, select
from sqlalchemy.orm import Session, undefer

from tutor.assessment.grouping import same_words_key
from tutor.assessment.result import Assessment
from tutor.assessment.verdicts import with_statuses
from tutor.dialogue.credit.effect import TurnEffect, effect_of
from tutor.dialogue.grading import outcome_if_covered, outcome_of_turn
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import LADDER, Outcome, Shares, State
from tutor.matchers.marks import CREDITED_ABOVE, WORTHLESS_BELOW
from tutor.script.model import Question
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import Review
from tutor.storage.models.regrades import RegradeChange

Rejudged = Mapping[str, Mapping[str, bool]]
"""For each turn number and expectation, this says whether a regrade found the expectation supplied."""
Credited = Mapping[int, Collection[str]]
"""For each turn number, this names expectations that the turn supplies."""

# Every turn runs these, and building a statement takes longer than running it.
_DIALOGUE_IDS = bindparam("dialogues", expanding=True, type_=Integer)
_TURNS = (
    select(Turn)
    .where(Turn.dialogue_id.in_(_DIALOGUE_IDS))
    .order_by(Turn.dialogue_id, Turn.number)
    .options(undefer(Turn.state), undefer(Turn.observation), undefer(Turn.stakes))
)
_REVIEWS = select(Review).join(Turn).where(Turn.dialogue_id.in_(_DIALOGUE_IDS)).order_by(Review.id)
_APPLIED_REGRADES = (
    select(RegradeChange)
    .where(RegradeChange.dialogue_id.in_(_DIALOGUE_IDS), RegradeChange.applied)
    .order_by(RegradeChange.id)
)


@dataclass
class JudgedTurn:
    """This is a student's turn, with each opinion that has been given of it."""

    turn: Turn
    previous: Turn
    question: Question
    regraded: dict[str, bool] = field(default_factory=dict)
    review: Review | None = None
    """This is the latest review of the turn."""
    given: dict[str, float] = field(default_factory=dict)
    """This holds the latest mark for each expectation, since a review may mark only one of them."""
    _worths: dict[str, Outcome] = field(default_factory=dict, init=False)

    @cached_property
    def before(self) -> State:
        return State.model_validate(self.previous.state)

    @cached_property
    def seen(self) -> Observation:
        return Observation.model_validate(self.turn.observation)

    @cached_property
    def judged(self) -> TurnEffect:
        return effect_of(self.question, self.before, self.seen)

    @cached_property
    def own_words(self) -> str:
        """The text that was judged leaves out words copied from the tutor, and has any slip mended."""
        if self.seen.echoed or self.before.suggestion:
            return " ".join(act.text for act in self.seen.assessment.acts)
        return self.turn.text

    @property
    def words_key(self) -> Hashable:
        is_closed = any(each.is_closed for each in self.seen.assessment.expectations)
        return same_words_key(self.own_words, is_closed=is_closed)

    @property
    def has_context(self) -> bool:
        """A bare "yes" in mid-dialogue means something only as the reply to a hint or prompt."""
        return bool(self.judged.claims or self.turn.pending or self.turn.number == 1)

    @property
    def stands_alone(self) -> bool:
        """Tell whether its meaning depends on its own dialogue, so that it is like no other answer."""
        return bool(self.seen.completed or self.seen.echoed or self.before.suggestion or not self.has_context)

    @cached_property
    def newly_covered(self) -> set[str]:
        return set(self.turn.reply["covered"]) - set(self.previous.reply["covered"])

    @cached_property
    def _matched_at_the_time(self) -> set[str]:
        recalled = set(self.turn.state["recalled"]) - set(self.before.recalled)
        return {*self.newly_covered, *recalled, *self.judged.restated}

    def matched(self, expectation_id: str) -> bool:
        """Tell whether the matcher's latest opinion, a regrade's included, credits the expectation."""
        return self.regraded.get(expectation_id, expectation_id in self._matched_at_the_time)

    @property
    def credited(self) -> list[str]:
        """Return the expectations that the turn supplies, by its mark or else by the matcher."""
        names = (each.id for each in self.question.expectations)
        return [
            name
            for name in names
            if (self.given[name] > CREDITED_ABOVE if name in self.given else self.matched(name))
        ]

    @property
    def assessment(self) -> Assessment:
        """Return the stored assessment, with the credit that regrades and the dialogue's rules leave."""
        stored = self.seen.assessment
        return with_statuses(
            self.question, stored, {each.target for each in stored.expectations if self.matched(each.target)}
        )

    def worth(self, expectation_id: str) -> Outcome:
        """Return what the turn earns if it is right about this expectation."""
        if expectation_id not in self._worths:
            self._worths[expectation_id] = self._worth(expectation_id)
        return self._worths[expectation_id]

    def _worth(self, expectation_id: str) -> Outcome:
        if expectation_id in self.newly_covered:
            earned: Outcome = self.turn.state["outcomes"][expectation_id]
            return earned
        if not self.own_words.strip():
            return "told"
        return outcome_of_turn(self.question, self.before, self.seen, expectation_id)

    def may_have_earned(self, expectation_id: str, outcome: Outcome) -> bool:
        """Tell whether a release before 0.4.0, which had its own rule for reversals, could have given this.

        The turns of those releases are the ones that name no release among their versions.
        """
        if not self.before.rejected or expectation_id in self.newly_covered:
            return False
        either = self.before, self.before.helped(expectation_id, "prompt")
        is_possible = outcome in (outcome_if_covered(each, expectation_id) for each in either)
        return is_possible and "release" not in self.turn.versions


def judged_turns(session: Session, dialogues: Collection[Dialogue]) -> dict[int, list[JudgedTurn]]:
    """Load the student's turns of each dialogue, by its id, in three queries however many there are."""
    questions = {each.id: each.question for each in dialogues}
    judged = _paired(session.scalars(_TURNS, {"dialogues": list(questions)}).all(), questions)
    _add_opinions(session, judged)
    return judged


def judged_turns_ending_with(session: Session, dialogue: Dialogue, latest: Turn) -> list[JudgedTurn]:
    """Load the dialogue's turns and add one that is not stored yet, so that it can be written in one go."""
    earlier = session.scalars(_TURNS, {"dialogues": [dialogue.id]}).all()
    judged = _paired([*earlier, latest], {dialogue.id: dialogue.question})
    if latest.number > 1:  # Nobody can have reviewed or regraded the latest turn.
        _add_opinions(session, judged)
    return judged[dialogue.id]


def _paired(turns: Sequence[Turn], questions: Mapping[int, Question]) -> dict[int, list[JudgedTurn]]:
    judged: dict[int, list[JudgedTurn]] = defaultdict(list)
    for previous, turn in pairwise(turns):
        if turn.number:
            judged[turn.dialogue_id].append(JudgedTurn(turn, previous, questions[turn.dialogue_id]))
    return judged


def _add_opinions(session: Session, judged: Mapping[int, Sequence[JudgedTurn]]) -> None:
    which = {"dialogues": list(judged)}
    by_id = {each.turn.id: each for turns in judged.values() for each in turns}
    for review in session.scalars(_REVIEWS, which):
        if review.turn_id in by_id:
            by_id[review.turn_id].review = review
            by_id[review.turn_id].given |= review.given
    for change in session.scalars(_APPLIED_REGRADES, which):
        rejudge(judged[change.dialogue_id or 0], change.detail["turns"])


def opinions_of(session: Session, dialogue_ids: Collection[int]) -> dict[int, list[str]]:
    """Name the reviews and applied regrades that each dialogue's grade rests on, without reading a turn."""
    reviews = select(Turn.dialogue_id, Review.id).join(Review).where(Turn.dialogue_id.in_(dialogue_ids))
    changes = select(RegradeChange.dialogue_id, RegradeChange.id).where(
        RegradeChange.dialogue_id.in_(dialogue_ids), RegradeChange.applied
    )
    opinions: dict[int, list[str]] = defaultdict(list)
    for kind, rows in (("review", reviews), ("regrade", changes)):
        for dialogue_id, opinion_id in sorted(session.execute(rows)):
            opinions[dialogue_id or 0].append(f"{kind} {opinion_id}")
    return opinions


def rejudge(turns: Sequence[JudgedTurn], rejudged: Rejudged) -> None:
    for each in turns:
        each.regraded.update(rejudged.get(str(each.turn.number), {}))


def shares_from(turns: Iterable[JudgedTurn]) -> Shares:
    """Return what these turns added to each list, without the items of a turn that is marked wrong."""
    shares: Shares = {}
    for each in turns:
        for key, given in each.turn.state.get("shares", {}).items():
            if each.given.get(key, 1.0) >= WORTHLESS_BELOW:
                kept, before = shares.setdefault(key, {}), each.before.shares.get(key, {})
                for level, share in given.items():
                    kept[level] = kept.get(level, 0.0) + share - before.get(level, 0.0)
    return shares


def ideas_found(rejudged: Rejudged, *, supplied: bool) -> Credited:
    """Return the expectations that a regrade found supplied in each turn, or those that it found missing."""
    return {int(at): [key for key in found if found[key] == supplied] for at, found in rejudged.items()}


def overrides_from(
    dialogue: Dialogue, turns: Sequence[JudgedTurn], formerly: Credited | None = None
) -> dict[str, Outcome]:
    """An expectation earns what the best turn that supplies it is worth.

    `formerly` is what turns were credited with before the opinion that has just come or gone.
    """
    state = State.model_validate(dialogue.state)
    # Saying again what was marked wrong must not win the credit back.
    on_same_words = {
        (each.words_key, key): mark
        for each in turns
        if each.given and each.judged.claims and not each.seen.completed
        for key, mark in each.given.items()
    }

    def supplies(each: JudgedTurn, key: str) -> bool:
        if key in each.given:
            return each.given[key] > CREDITED_ABOVE
        refused = (
            key not in each.newly_covered and on_same_words.get((each.words_key, key), 1) <= CREDITED_ABOVE
        )
        return each.matched(key) and not refused

    withdrawn = {
        key for each in turns for key in (formerly or {}).get(each.turn.number, ()) if not supplies(each, key)
    }
    overrides: dict[str, Outcome] = {}
    # An idea that a mark opened again gets its credit back if the mark is undone.
    reopened = {
        key
        for each in turns
        for key in each.previous.reply["covered"]
        if key not in each.turn.reply["covered"]
    }
    for key in reopened | {key for each in turns for key in (*each.regraded, *each.given)}:
        supplying = [each for each in turns if supplies(each, key)]
        earned = {each.worth(key) for each in supplying}
        # The credit that a mark or a regrade gave in an earlier release stands for as long as that does.
        if (given := dialogue.overrides.get(key)) and given not in earned and key not in withdrawn:
            earned = {given if each.may_have_earned(key, given) else each.worth(key) for each in supplying}
        # Had the tutor judged rightly, it would at worst have told the student the idea.
        best: Outcome = next((level for level in LADDER if level in earned), "told")
        if best != state.outcomes.get(key) and (best != "told" or key in state.covered):
            overrides[key] = best
    return overrides
