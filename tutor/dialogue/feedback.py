"""The short feedback that opens a reply. It is chosen apart from the move that follows."""

from collections.abc import Callable

from tutor.dialogue.state import Feedback
from tutor.dialogue.turn import Turn
from tutor.dialogue.wording import LONGEST_QUOTE, as_sentence, plain, quoted

MOST_RESTATED = 2
PRAISEWORTHY = 0.65
"""An idea with less support than this is credited, but it was hardly said exactly."""


def _completes_unaided(turn: Turn) -> bool:
    return bool(turn.judged.supplied) and not turn.left and set(turn.state.outcomes.values()) == {"unaided"}


def _quotable(turn: Turn) -> str:
    """The faulty claim, unless it is so long that cutting it short could leave the fault out."""
    words = turn.seen.faulty_words
    return quoted(words) if len(words) <= LONGEST_QUOTE else ""


def _barely_right(turn: Turn) -> bool:
    findings = turn.seen.assessment.expectations
    return any(each.support < PRAISEWORTHY for each in findings if each.target in turn.judged.supplied)


# The first row that applies gives the grade of feedback and the phrase for it.
FEEDBACK: tuple[tuple[Callable[[Turn], object], Feedback | None, str], ...] = (
    (lambda t: t.judged.supplied and t.judged.wrong, "negative-neutral", "mixed"),
    (lambda t: t.seen.found_earlier, "positive", "found earlier"),
    (_barely_right, "positive", "barely right"),
    (_completes_unaided, "positive", "all right"),
    (lambda t: len(t.judged.supplied) > MOST_RESTATED, "positive", "several right"),
    (lambda t: set(t.judged.supplied) & set(t.state.recalled), "positive", "recalled"),
    (lambda t: t.judged.supplied, "positive", "right"),
    (lambda t: t.seen.pasted, "neutral", "pasted"),
    (lambda t: not (t.left or t.judged.claims), "neutral", ""),
    (lambda t: t.seen.slip or t.seen.foreign or t.only_objects, "neutral", ""),
    (lambda t: t.seen.parts and not t.judged.wrong, "positive-neutral", "right part"),
    (lambda t: t.judged.only_suspected, "neutral", "suspected"),
    (
        lambda t: t.judged.guessed and t.judged.faulty and not t.judged.misconceptions,
        "negative-neutral",
        "nearly",
    ),
    (lambda t: t.judged.guessed and t.judged.wrong, "negative", "wrong answer"),
    (lambda t: t.judged.wrong and _quotable(t), "negative", "wrong words"),
    (lambda t: t.judged.wrong, "negative", "wrong"),
    (lambda t: t.judged.right_polarity, "positive-neutral", "right side"),
    (lambda t: t.judged.unsure, "neutral", "unsure"),
    (lambda t: t.judged.partial, "positive-neutral", "partial"),
    (lambda t: set(t.judged.restated) & set(t.state.covered), "positive-neutral", "already covered"),
    (lambda t: t.judged.restated, "neutral", "already told"),
    (lambda t: t.seen.gibberish, "neutral", "gibberish"),
    (lambda t: t.wants("objection", "why"), "neutral", ""),
    (lambda t: t.wants("dont_know"), "neutral", "no shame"),
    (lambda t: t.wants("frustration"), "neutral", "sympathy"),
    (lambda t: t.judged.asked or t.wants("hint", "skip", "tell", "repeat", "clarify", "cost"), "neutral", ""),
    (lambda t: t.seen.echoed, "neutral", "echo"),
    (lambda t: t.judged.claims and t.state.pending and t.state.pending.answer, "negative-neutral", "not it"),
    # What matches nothing may still be true, or be right in words that the matcher missed.
    (lambda t: t.judged.claims, "neutral", "off target"),
    (lambda t: t.wants("persist"), "neutral", "go ahead"),
    (lambda t: t.wants("thinking"), "neutral", "no hurry"),
    (lambda t: t.wants("nothing_more") and not t.state.pending, "neutral", "more to it"),
    (lambda t: t.wants("nothing_more", "no", "yes"), "neutral", "okay"),
    (lambda t: t.wants("thanks"), "neutral", "welcome"),
    (lambda t: t.wants("greeting") and t.state.turns == 1, "neutral", "hello"),
    (lambda t: True, "neutral", ""),
)


def give_feedback(turn: Turn) -> Feedback | None:
    feedback, wording = next((grade, key) for applies, grade, key in FEEDBACK if applies(turn))
    if (slip := turn.seen.slip) and slip.forgiven:
        turn.say("slip", meant=quoted(slip.meant), typed=quoted(slip.typed))
        turn.say("forgiven")
    if wording:
        turn.say(wording, words=_quotable(turn))
    judged = turn.judged
    # The summary is about to say it all, so the last idea is not said twice.
    if turn.left and len(judged.supplied) <= MOST_RESTATED:
        for key in judged.supplied:
            turn.write(as_sentence(turn.question.expectation(key).answers[0]))
    if not turn.only_objects:
        _name_faults(turn)
    if wording == "mixed" and not judged.faulty:
        turn.say("wrong part" if _quotable(turn) else "but", words=_quotable(turn))
    return feedback


def _name_faults(turn: Turn) -> None:
    """A typed formula is shown as it was understood, since a missing bracket changes it."""
    at_issue = (*turn.judged.supplied, *turn.judged.guessed, *turn.judged.partial)
    formulas = (each.read_as for each in turn.seen.assessment.expectations if each.target in at_issue)
    for formula in dict.fromkeys(filter(None, formulas)):
        turn.say("read as", formula=formula)
    for fault in dict.fromkeys(each.fault for each in turn.judged.faulty):
        turn.write(plain(fault))
