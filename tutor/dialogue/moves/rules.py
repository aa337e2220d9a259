"""The rules that choose the move which hands the turn back. The first that applies fires."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tutor.dialogue.cues import is_closed_question
from tutor.dialogue.moves import choices, ladder, objections, pumps
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.planning import HIGH_ABILITY, needs_prompts

WORDY_ANSWER_WORDS = 15
"""A student whose answers average this many words gets one more pump."""
MOST_MENDS = 2
"""After this many misses, naming the fault is no longer help enough."""
REVERSALS_OF_A_GUESSER = 2
"""After this many answers put right only by turning them round, a student is taken to be guessing."""


class MoveRule(NamedTuple):
    """This holds a condition, the move that follows from it, and the reason that instructors are shown."""

    name: str
    applies: Callable[[TutorTurn], object]
    move: Callable[[TutorTurn], None]
    reason: str


def _first_correction(turn: TutorTurn) -> bool:
    return any(turn.state.corrected.count(key) == 1 for key in turn.effect.misconceptions)


def _guessed_again(turn: TutorTurn) -> bool:
    return turn.state.reversals >= REVERSALS_OF_A_GUESSER and bool(turn.denied)


def _only_asked(turn: TutorTurn) -> bool:
    return bool(turn.effect.asked or turn.seen.passage) and not turn.effect.supplied


def _needs_clarifying(turn: TutorTurn) -> bool:
    return turn.wants("clarify") and turn.state.stalls < 2


def _near_miss(turn: TutorTurn, near: tuple[str, ...]) -> bool:
    return not turn.effect.wrong and bool(near) and near[0] not in turn.state.pressed


def _build_on_progress(turn: TutorTurn) -> None:
    if turn.effect.unsure_words and _near_miss(turn, turn.effect.unsure):
        pumps.press_other_claim(turn)
    else:
        ladder.carry_on(turn)


def _bare_polarity(turn: TutorTurn) -> bool:
    asked = turn.state.pending_text or ("" if turn.state.outcomes else turn.question.text)
    expects_one = turn.effect.right_polarity is not None or is_closed_question(asked)
    return bool(turn.seen.polarity) and expects_one and not turn.effect.wrong and not turn.state.stalls


def _has_run_dry(turn: TutorTurn) -> bool:
    """Tell whether the student says that no more is coming.

    A guess after "I don't know" is still an answer.
    """
    acts = turn.seen.assessment.acts
    if turn.effect.claims and acts[-1].kind == "assertion":
        return False
    if turn.effect.supplied:
        return turn.wants("nothing_more") or (turn.wants("dont_know") and "else" in acts[-1].text)
    return turn.wants("dont_know", "nothing_more") or (turn.seen.polarity == "no" and not turn.effect.wrong)


def _offered_nothing(turn: TutorTurn) -> bool:
    return (not turn.effect.claims or bool(turn.effect.restated)) and not turn.effect.wrong


def _deserves_retry(turn: TutorTurn) -> bool:
    state, ability = turn.state, turn.history.ability
    if state.pending or state.pumps_spent or needs_prompts(state, ability) or _offered_nothing(turn):
        return False
    fluent = ability >= HIGH_ABILITY or state.words >= WORDY_ANSWER_WORDS * state.answers
    return state.misses <= (not state.outcomes) + fluent


# fmt: off
RULES = (
    MoveRule("summarise", lambda t: not t.left, ladder.summarise,
         "Every idea is settled."),
    MoveRule("out-of-turns", lambda t: t.is_last, ladder.wrap_up,
         "The dialogue reached its turn limit."),
    MoveRule("await-choice", lambda t: t.state.offer, lambda t: None,
         "The answer to the student's question would cost credit, so they may choose."),
    MoveRule("offer-accepted", lambda t: t.offered and t.seen.consent == "yes", choices.accept,
         "The student agreed to what was offered, knowing its cost."),
    MoveRule("offer-declined", lambda t: t.offered and t.seen.consent == "no", choices.decline,
         "The student did not agree to what was offered."),
    MoveRule("explain-first", lambda t: t.seen.catching_up, ladder.after_introduction,
         "The student asked to be shown the material first."),
    MoveRule("skip", lambda t: t.wants("skip"), ladder.offer_to_skip,
         "The student asked to skip."),
    MoveRule("hint-on-request", lambda t: t.wants("hint"), ladder.hint,
         "The student asked for a hint."),
    MoveRule("tell-on-request", lambda t: t.wants("tell"), ladder.offer_to_tell,
         "The student asked for the answer."),
    MoveRule("hear-objection", lambda t: t.only_objects, objections.offer_dispute,
         "The student objected, and their earlier answers gave nothing more when read together."),
    MoveRule("explain-feedback", lambda t: t.wants("why") and not t.effect.claims, objections.explain_miss,
         "The student asked what was wrong."),
    MoveRule("explain-costs", lambda t: t.wants("cost"), pumps.explain_costs,
         "The student asked what help costs."),
    MoveRule("repeat", lambda t: t.wants("repeat"), pumps.repeat,
         "The student asked to hear the question again."),
    MoveRule("did-you-mean", lambda t: t.seen.slip and not t.seen.slip.forgiven, pumps.confirm_slip,
         "One word looks like an autocorrect slip."),
    MoveRule("ask-for-english", lambda t: t.seen.foreign, partial(pumps.pump, wording="english"),
         "The turn seems to be in another language."),
    MoveRule("end-guessing", _guessed_again, ladder.tell_denied,
         "The student has turned two wrong answers round, and gave another."),
    MoveRule("rethink", _first_correction, partial(pumps.pump, wording="rethink"),
         "The student showed a misconception, and may try again after its correction."),
    MoveRule("mend-the-answer", lambda t: t.effect.faulty and t.state.misses <= MOST_MENDS, pumps.mend,
         "A checker named a fault, which the student can put right."),
    MoveRule("ask-for-the-rest", lambda t: t.seen.parts, pumps.ask_for_rest,
         "The student gave one part of an idea that has several."),
    MoveRule("clarify", _needs_clarifying, ladder.rephrase,
         "The student did not understand what was asked."),
    MoveRule("answer-question", _only_asked, ladder.after_question,
         "The student asked a question."),
    MoveRule("ask-why", _bare_polarity, pumps.ask_why,
         "A bare yes or no earns nothing until the student says why."),
    MoveRule("help-when-stuck", _has_run_dry, ladder.climb,
         "The student has nothing more to offer unaided."),
    MoveRule("build-on-progress", lambda t: t.effect.supplied, _build_on_progress,
         "The student supplied an idea, and more are left."),
    MoveRule("say-more", lambda t: _near_miss(t, t.effect.unsure), pumps.press,
         "The matcher was unsure of the answer."),
    MoveRule("complete-the-idea", lambda t: _near_miss(t, t.effect.partial), pumps.press,
         "The answer had part of an idea."),
    MoveRule("report-standing", lambda t: t.wants("check") and not t.effect.claims, pumps.report_standing,
         "The student asked how they are doing."),
    MoveRule("wait", lambda t: t.effect.is_idle and not t.seen.echoed, ladder.wait,
         "The student is thinking, wants no help, or only acknowledged the last reply."),
    MoveRule("nudge", lambda t: _offered_nothing(t) and not t.state.stalls, pumps.nudge,
         "The turn offered nothing new."),
    MoveRule("try-again", _deserves_retry, partial(pumps.pump, wording="retry"),
         "The answer missed, and the student may yet manage without help."),
    MoveRule("climb", lambda t: True, ladder.climb,
         "The help so far has not drawn out the idea."),
)
# fmt: on
