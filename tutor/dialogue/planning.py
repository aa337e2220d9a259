"""Which expectation to work on next, and with how much help."""

from collections.abc import Sequence
from statistics import fmean

from tutor.assessment.rubric import still_wanted
from tutor.dialogue.overlap import relatedness
from tutor.dialogue.state import Pending, State
from tutor.script.model import Cue, Expectation, Question
from tutor.text.terms import all_stems, stems

HIGH_ABILITY = 0.7
"""From this ability, a student gets a second hint and one more pump."""
LOW_ABILITY = 0.3
"""Below this ability, help starts at the prompt."""
TERSE_WORDS = 3
"""A student whose answers average no more words than this is terse."""
COHERENCE_WEIGHT = 0.5
CENTRALITY_WEIGHT = 0.3
ORDER_WEIGHT = 0.1
"""Hints often build on the script's order, so each place by which an idea jumps it costs this much."""


def turn_limit(question: Question) -> int:
    """Return the most student turns that a dialogue can take."""
    return 5 * len(question.expectations) + 8


def open_expectations(question: Question, state: State) -> list[Expectation]:
    """Return the ideas that the tutor may still ask about. A skipped one is not asked about again."""
    return [each for each in still_wanted(question, state.settled) if each.id not in state.outcomes]


def next_expectation(question: Question, state: State, among: Sequence[Expectation] = ()) -> Expectation:
    """Return the idea to help with next, which is the pending cue's if there is one.

    Otherwise the choice favours an idea that the student came near to, that is like the last one, and that is
    like the others which are left.
    """
    if state.pending:
        return question.expectation(state.pending.expectation)
    left = open_expectations(question, state)

    def priority(each: Expectation) -> float:
        coherence = relatedness(each, question.expectation(state.last_topic)) if state.last_topic else 0.0
        centrality = fmean([relatedness(each, other) for other in left if other is not each] or [0.0])
        related = COHERENCE_WEIGHT * coherence + CENTRALITY_WEIGHT * centrality
        return state.nearness.get(each.id, 0.0) + related - ORDER_WEIGHT * left.index(each)

    candidates = among or left
    # A result cannot be found before its working.
    return next((each for each in candidates if each.role == "working"), None) or max(
        candidates, key=priority
    )


def needs_prompts(state: State, ability: float) -> bool:
    """Tell whether to start at the prompt, as suits a struggling student, or a terse one who gets nowhere."""
    terse = state.answers > 1 and state.words <= TERSE_WORDS * state.answers
    coping = any(outcome in ("unaided", "hint") for outcome in state.outcomes.values())
    return not coping and (ability < LOW_ABILITY or (terse and ability < HIGH_ABILITY))


def next_cue(state: State, expectation: Expectation, hints_due: int) -> Pending | None:
    """Choose the next hint until `hints_due` are given, and then a prompt. None means "tell it"."""
    prompts = expectation.prompts
    if any(each.text in state.said for each in prompts):
        return None
    if sum(each.text in state.said for each in expectation.hints) < hints_due:
        hint = unused_hint(state, expectation)
        if hint:
            return hint
    prompt = _best(prompts, state, expectation)
    return Pending(kind="prompt", expectation=expectation.id, text=prompt.text, answer=prompt.answer)


def unused_hint(state: State, expectation: Expectation) -> Pending | None:
    hints = [each for each in expectation.hints if each.text not in state.said]
    if not hints:
        return None
    hint = _best(hints, state, expectation)
    return Pending(kind="hint", expectation=expectation.id, text=hint.text, answer=hint.answer)


def _best(cues: Sequence[Cue], state: State, expectation: Expectation) -> Cue:
    """Choose the cue that bears most on what is unsaid, or the script's first if nothing is said yet."""
    given = stems(state.fragments.get(expectation.id, ""))
    missing = all_stems(expectation.answers) - given

    def bearing(cue: Cue) -> int:
        sought = stems(cue.answer)
        return 2 * (bool(sought & missing) - bool(sought & given)) + bool(stems(cue.text) & missing)

    return max(cues, key=bearing) if given else cues[0]
