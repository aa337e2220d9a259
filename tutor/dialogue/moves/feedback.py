"""The short feedback that opens a reply. It is chosen apart from the move that follows."""

from collections.abc import Callable

from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.state import Feedback
from tutor.dialogue.wording import LONGEST_QUOTE, as_sentence, plain, quoted

MOST_RESTATED = 2
"""The tutor says back the ideas that a turn supplies only if there are no more than this."""
PRAISED_SUPPORT = 0.65
"""An idea with less support than this is credited, but it was hardly said exactly."""


def _completes_unaided(turn: TutorTurn) -> bool:
    return bool(turn.effect.supplied) and not turn.left and set(turn.state.outcomes.values()) == {"unaided"}


def _quotable(turn: TutorTurn) -> str:
    """Return the faulty claim, unless it is so long that cutting it short could leave the fault out."""
    words = turn.seen.faulty_words
    return quoted(words) if len(words) <= LONGEST_QUOTE else ""


def _barely_right(turn: TutorTurn) -> bool:
    findings = turn.seen.assessment.expectations
    return any(each.support < PRAISED_SUPPORT for each in findings if each.target in turn.effect.supplied)


# The first row that applies gives the grade of feedback and the phrase for it.
FEEDBACK: tuple[tuple[Callable[[TutorTurn], object], Feedback | None, str], ...] = (
    (lambda t: t.effect.supplied and t.effect.wrong, "negative-neutral", "mixed"),
    (lambda t: t.seen.found_earlier, "positive", "found earlier"),
    (_barely_right, "positive", "barely right"),
    (_completes_unaided, "positive", "all right"),
    (lambda t: len(t.effect.supplied) > MOST_RESTATED, "positive", "several right"),
    (lambda t: set(t.effect.supplied) & set(t.state.recalled), "positive", "recalled"),
    (lambda t: t.effect.supplied, "positive", "right"),
    (lambda t: t.seen.pasted, "neutral", "pasted"),
    (lambda t: not (t.left or t.effect.claims), "neutral", ""),
    (lambda t: t.seen.slip or t.seen.foreign or t.only_objects, "neutral", ""),
    (lambda t: t.seen.parts and not t.effect.wrong, "positive-neutral", "right part"),
    (lambda t: t.effect.only_suspected, "neutral", "suspected"),
    (
        lambda t: t.effect.guessed and t.effect.faulty and not t.effect.misconceptions,
        "negative-neutral",
        "nearly",
    ),
    (lambda t: t.effect.guessed and t.effect.wrong, "negative", "wrong answer"),
    (lambda t: t.effect.wrong and _quotable(t), "negative", "wrong words"),
    (lambda t: t.effect.wrong, "negative", "wrong"),
    (lambda t: t.effect.right_polarity, "positive-neutral", "right side"),
    (lambda t: t.effect.unsure, "neutral", "unsure"),
    (lambda t: t.effect.partial, "positive-neutral", "partial"),
    (lambda t: set(t.effect.restated) & set(t.state.covered), "positive-neutral", "already covered"),
    (lambda t: t.effect.restated, "neutral", "already told"),
    (lambda t: t.seen.gibberish, "neutral", "gibberish"),
    (lambda t: t.wants("objection", "why"), "neutral", ""),
    (lambda t: t.wants("dont_know"), "neutral", "no shame"),
    (lambda t: t.wants("frustration"), "neutral", "sympathy"),
    (lambda t: t.effect.asked or t.wants("hint", "skip", "tell", "repeat", "clarify", "cost"), "neutral", ""),
    (lambda t: t.seen.echoed, "neutral", "echo"),
    (lambda t: t.effect.claims and t.state.pending and t.state.pending.answer, "negative-neutral", "not it"),
    # What matches nothing may still be true, or be right in words that the matcher missed.
    (lambda t: t.effect.claims, "neutral", "off target"),
    (lambda t: t.wants("persist"), "neutral", "go ahead"),
    (lambda t: t.wants("thinking"), "neutral", "no hurry"),
    (lambda t: t.wants("nothing_more") and not t.state.pending, "neutral", "more to it"),
    (lambda t: t.wants("nothing_more", "no", "yes"), "neutral", "okay"),
    (lambda t: t.wants("thanks"), "neutral", "welcome"),
    (lambda t: t.wants("greeting") and t.state.turns == 1, "neutral", "hello"),
    (lambda t: True, "neutral", ""),
)


def give_feedback(turn: TutorTurn) -> Feedback | None:
    """Write the feedback on the student's turn, and return its grade."""
    feedback, wording = next((grade, key) for applies, grade, key in FEEDBACK if applies(turn))
    if (slip := turn.seen.slip) and slip.forgiven:
        turn.say("slip", meant=quoted(slip.meant), typed=quoted(slip.typed))
        turn.say("forgiven")
    if wording:
        turn.say(wording, words=_quotable(turn))
    effect = turn.effect
    if effect.misread:
        turn.say("misread")
    # The summary is about to say it all, so the last idea is not said twice.
    if turn.left and len(effect.supplied) <= MOST_RESTATED:
        for key in effect.supplied:
            turn.write(as_sentence(turn.question.expectation(key).answers[0]))
    if not turn.only_objects:
        _name_faults(turn)
    if wording == "mixed" and not effect.faulty:
        turn.say("wrong part" if _quotable(turn) else "but", words=_quotable(turn))
    return feedback


def _name_faults(turn: TutorTurn) -> None:
    """Say what the checkers found wrong, and how a formula was read, since a missing bracket changes it."""
    at_issue = (*turn.effect.supplied, *turn.effect.guessed, *turn.effect.partial)
    formulas = (each.read_as for each in turn.seen.assessment.expectations if each.target in at_issue)
    for formula in dict.fromkeys(filter(None, formulas)):
        turn.say("read as", formula=formula)
    for fault in dict.fromkeys(each.fault for each in turn.effect.faulty):
        turn.write(plain(fault))
