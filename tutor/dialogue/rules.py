"""The rules that choose the move which hands the turn back. The first that applies fires."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tutor.dialogue import choices, ladder, objections, pumps
from tutor.dialogue.echo import is_closed_question
from tutor.dialogue.planning import ABLE, needs_prompts
from tutor.dialogue.turn import Turn

WORDY = 15
"""Words an answer, on average, from which a student is worth one more pump."""
MOST_MENDS = 2
"""After this many misses, naming the fault is no longer help enough."""
GUESSING = 2
"""After this many answers put right only by turning them round, a student is taken to be guessing."""


class Rule(NamedTuple):
    name: str
    applies: Callable[[Turn], object]
    move: Callable[[Turn], None]
    reason: str


def _first_correction(turn: Turn) -> bool:
    return any(turn.state.corrected.count(key) == 1 for key in turn.judged.misconceptions)


def _guessed_again(turn: Turn) -> bool:
    return turn.state.reversals >= GUESSING and bool(turn.denied)


def _only_asked(turn: Turn) -> bool:
    return bool(turn.judged.asked or turn.seen.passage) and not turn.judged.supplied


def _needs_clarifying(turn: Turn) -> bool:
    return turn.wants("clarify") and turn.state.stalls < 2


def _near_miss(turn: Turn, near: tuple[str, ...]) -> bool:
    return not turn.judged.wrong and bool(near) and near[0] not in turn.state.pressed


def _build_on_progress(turn: Turn) -> None:
    if turn.judged.unsure_words and _near_miss(turn, turn.judged.unsure):
        pumps.press_other_claim(turn)
    else:
        ladder.carry_on(turn)


def _bare_polarity(turn: Turn) -> bool:
    asked = turn.state.pending_text or ("" if turn.state.outcomes else turn.question.text)
    expects_one = turn.judged.right_polarity is not None or is_closed_question(asked)
    return bool(turn.seen.polarity) and expects_one and not turn.judged.wrong and not turn.state.stalls


def _has_run_dry(turn: Turn) -> bool:
    """A guess after "I don't know" is an answer. "I don't know" after an answer means no more is coming."""
    acts = turn.seen.assessment.acts
    if turn.judged.claims and acts[-1].kind == "assertion":
        return False
    if turn.judged.supplied:
        return turn.wants("nothing_more") or (turn.wants("dont_know") and "else" in acts[-1].text)
    return turn.wants("dont_know", "nothing_more") or (turn.seen.polarity == "no" and not turn.judged.wrong)


def _offered_nothing(turn: Turn) -> bool:
    return (not turn.judged.claims or bool(turn.judged.restated)) and not turn.judged.wrong


def _deserves_retry(turn: Turn) -> bool:
    state, ability = turn.state, turn.history.ability
    if state.pending or state.pumps_spent or needs_prompts(state, ability) or _offered_nothing(turn):
        return False
    fluent = ability >= ABLE or state.words >= WORDY * state.answers
    return state.misses <= (not state.outcomes) + fluent


# fmt: off
RULES = (
    Rule("summarise", lambda t: not t.left, ladder.summarise,
         "Every idea is settled."),
    Rule("out-of-turns", lambda t: t.is_last, ladder.wrap_up,
         "The dialogue reached its turn limit."),
    Rule("await-choice", lambda t: t.state.offer, lambda t: None,
         "The answer to the student's question would cost credit, so they may choose."),
    Rule("offer-accepted", lambda t: t.offered and t.seen.consent == "yes", choices.accept,
         "The student agreed to what was offered, knowing its cost."),
    Rule("offer-declined", lambda t: t.offered and t.seen.consent == "no", choices.decline,
         "The student did not agree to what was offered."),
    Rule("explain-first", lambda t: t.seen.catching_up, ladder.after_introduction,
         "The student asked to be shown the material first."),
    Rule("skip", lambda t: t.wants("skip"), ladder.offer_to_skip,
         "The student asked to skip."),
    Rule("hint-on-request", lambda t: t.wants("hint"), ladder.hint,
         "The student asked for a hint."),
    Rule("tell-on-request", lambda t: t.wants("tell"), ladder.offer_to_tell,
         "The student asked for the answer."),
    Rule("hear-objection", lambda t: t.only_objects, objections.offer_dispute,
         "The student objected, and their earlier answers gave nothing more when read together."),
    Rule("explain-feedback", lambda t: t.wants("why") and not t.judged.claims, objections.explain_miss,
         "The student asked what was wrong."),
    Rule("explain-costs", lambda t: t.wants("cost"), pumps.explain_costs,
         "The student asked what help costs."),
    Rule("repeat", lambda t: t.wants("repeat"), pumps.repeat,
         "The student asked to hear the question again."),
    Rule("did-you-mean", lambda t: t.seen.slip and not t.seen.slip.forgiven, pumps.confirm_slip,
         "One word looks like an autocorrect slip."),
    Rule("ask-for-english", lambda t: t.seen.foreign, partial(pumps.pump, wording="english"),
         "The turn seems to be in another language."),
    Rule("end-guessing", _guessed_again, ladder.tell_denied,
         "The student has turned two wrong answers round, and gave another."),
    Rule("rethink", _first_correction, partial(pumps.pump, wording="rethink"),
         "The student showed a misconception, and may try again after its correction."),
    Rule("mend-the-answer", lambda t: t.judged.faulty and t.state.misses <= MOST_MENDS, pumps.mend,
         "A checker named a fault, which the student can put right."),
    Rule("ask-for-the-rest", lambda t: t.seen.parts, pumps.ask_for_rest,
         "The student gave one part of an idea that has several."),
    Rule("clarify", _needs_clarifying, ladder.rephrase,
         "The student did not understand what was asked."),
    Rule("answer-question", _only_asked, ladder.after_question,
         "The student asked a question."),
    Rule("ask-why", _bare_polarity, pumps.ask_why,
         "A bare yes or no earns nothing until the student says why."),
    Rule("help-when-stuck", _has_run_dry, ladder.climb,
         "The student has nothing more to offer unaided."),
    Rule("build-on-progress", lambda t: t.judged.supplied, _build_on_progress,
         "The student supplied an idea, and more are left."),
    Rule("say-more", lambda t: _near_miss(t, t.judged.unsure), pumps.press,
         "The matcher was unsure of the answer."),
    Rule("complete-the-idea", lambda t: _near_miss(t, t.judged.partial), pumps.press,
         "The answer had part of an idea."),
    Rule("report-standing", lambda t: t.wants("check") and not t.judged.claims, pumps.report_standing,
         "The student asked how they are doing."),
    Rule("wait", lambda t: t.judged.is_idle and not t.seen.echoed, ladder.wait,
         "The student is thinking, wants no help, or only acknowledged the last reply."),
    Rule("nudge", lambda t: _offered_nothing(t) and not t.state.stalls, pumps.nudge,
         "The turn offered nothing new."),
    Rule("try-again", _deserves_retry, partial(pumps.pump, wording="retry"),
         "The answer missed, and the student may yet manage without help."),
    Rule("climb", lambda t: True, ladder.climb,
         "The help so far has not drawn out the idea."),
)
# fmt: on
