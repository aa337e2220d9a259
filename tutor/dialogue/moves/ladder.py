"""The moves that cost credit: hint, prompt, tell and, at the end, the summary."""

from tutor.dialogue.cues import expected_polarity, first_letter
from tutor.dialogue.moves.informing import why_unanswered
from tutor.dialogue.moves.offers import propose
from tutor.dialogue.moves.pumps import clarify, hand_back, invite, pump
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.overlap import states
from tutor.dialogue.planning import HIGH_ABILITY, needs_prompts, next_cue, next_expectation, unused_hint
from tutor.dialogue.reading.short_replies import names_the_question
from tutor.dialogue.state import LADDER, Pending, TutorOffer
from tutor.dialogue.wording import as_sentence
from tutor.script.model import Expectation

RESTATING_SHARE = 0.5
"""An elaboration with less than this share of its expectation's terms needs the claim said first."""
MOST_IDLE = 2
"""After this many idle turns in a row, the next one is offered a hint."""
_CALLS_FOR_HELP = frozenset({"about method", "about task", "about aim", "about my words", "withheld"})


def carry_on(turn: TutorTurn) -> None:
    """Go on with as little help as the student seems to need."""
    if not turn.left:
        summarise(turn)
    elif turn.state.pending:
        hand_back(turn)
    elif turn.state.pumps_spent:
        climb(turn)
    else:
        pump(turn, "last pump" if turn.ideas_to_go == 1 and turn.state.covered else "pump")


def climb(turn: TutorTurn) -> None:
    """Take the next step of hint, prompt, tell."""
    turn.update(pumps_spent=True)
    expectation = next_expectation(turn.question, turn.state)
    is_trying = bool(turn.effect.claims) or turn.history.ability >= HIGH_ABILITY
    hints_due = 0 if needs_prompts(turn.state, turn.history.ability) else 1 + is_trying
    cue = next_cue(turn.state, expectation, hints_due)
    state, effect, seen = turn.state, turn.effect, turn.seen
    has_failed = effect.claims or effect.wrong or seen.gibberish or seen.echoed or _is_stuck(turn)
    if cue is None:
        (tell if has_failed and not state.declines_help else offer_to_tell)(turn)
    elif not (state.declines_help and not _is_stuck(turn) and propose(turn, TutorOffer(kind="hint"))):
        _ask(turn, cue)


def _is_stuck(turn: TutorTurn) -> bool:
    return turn.wants("dont_know", "nothing_more")


def help_with(turn: TutorTurn, expectation_id: str) -> None:
    """Give the next hint on an idea if that costs nothing more, and otherwise offer one."""
    state = turn.state
    level = state.help.get(expectation_id, "unaided")
    expectation = next((each for each in turn.left if each.id == expectation_id), None)
    cue = expectation and next_cue(state, expectation, hints_due=len(expectation.hints))
    if cue and LADDER.index(level) >= LADDER.index(cue.kind):
        turn.new_paragraph()
        _ask(turn, cue)
    elif state.pending or not propose(turn, TutorOffer(kind="hint")):
        hand_back(turn)


def wait(turn: TutorTurn) -> None:
    """Hand the turn back after an "okay". That is no request for help, so help is at most offered."""
    is_stuck = turn.state.idle > MOST_IDLE and not turn.wants("persist", "thinking")
    if not (is_stuck and propose(turn, TutorOffer(kind="hint"))):
        invite(turn)


def after_question(turn: TutorTurn) -> None:
    """Hand back after a question. If only help could answer it and no claim was made, offer a hint."""
    is_served = turn.seen.passage or turn.state.pending or turn.effect.claims or turn.state.declines_help
    needs_help = not is_served and why_unanswered(turn) in _CALLS_FOR_HELP
    if not (needs_help and propose(turn, TutorOffer(kind="hint"))):
        hand_back(turn)


def hint(turn: TutorTurn) -> None:
    """Give the help that the student asked for, with a hint first whatever their ability."""
    turn.update(declines_help=False)
    state = turn.state
    with_hints = [each for each in turn.left if unused_hint(state, each)]
    expectation = next_expectation(turn.question, state, among=with_hints)
    cue = unused_hint(state, expectation) or next_cue(state, expectation, hints_due=0)
    pending = state.pending
    if cue:
        _ask(turn, cue)
    elif pending and (clue := _last_clue(turn, pending)):
        turn.make("hint")
        turn.write(clue)
        turn.remember(f"{pending.text} {clue}")
        turn.state = turn.state.helped(expectation.id, "prompt")
        turn.say("your view")
    elif pending and not state.stalls:
        turn.update(stalls=1)
        turn.make("repeat")
        turn.say("no more hints")
        turn.pose(pending.text, last=True)
    else:
        offer_to_tell(turn)


def rephrase(turn: TutorTurn) -> None:
    """Replace a hint that was not understood with another, which costs no more, or else clarify."""
    pending = turn.state.pending
    is_hint = pending and pending.kind == "hint"
    if is_hint and (other := unused_hint(turn.state, next_expectation(turn.question, turn.state))):
        _ask(turn, other)
    elif not pending and any("example" in act.text.lower() for act in turn.seen.assessment.acts):
        turn.say("no example")
        help_with(turn, next_expectation(turn.question, turn.state).id)
    else:
        clarify(turn)


def offer_to_tell(turn: TutorTurn) -> None:
    """Offer to tell the next idea, or just tell it if another attempt was told it already."""
    key = next_expectation(turn.question, turn.state).id
    if turn.state.help.get(key) == "told" or not propose(turn, TutorOffer(kind="tell", gives_away=(key,))):
        tell(turn)


def after_introduction(turn: TutorTurn) -> None:
    """Hand back once an introduction has been read out. With none to show, offer to explain."""
    if turn.seen.passage:
        hand_back(turn)
    else:
        turn.say("no reading")
        offer_to_tell(turn)


def tell(turn: TutorTurn) -> None:
    _explain(turn, next_expectation(turn.question, turn.state), "tell")


def tell_denied(turn: TutorTurn) -> None:
    _explain(turn, turn.denied[0], "no guessing")


def _explain(turn: TutorTurn, expectation: Expectation, lead: str) -> None:
    explanation, summary = expectation.elaboration, turn.question.summary
    # The summary comes next after the last idea, and would say the very same thing.
    is_summed_up = len(turn.left) == 1 and (states(summary, expectation) or not (summary or explanation))
    if not (is_summed_up or states(explanation, expectation, RESTATING_SHARE)):
        explanation = f"{as_sentence(expectation.answers[0])} {explanation}".strip()
    turn.make("elaboration")
    if explanation:
        turn.say(lead)
        turn.teach(explanation)
        turn.new_paragraph()
    turn.give_away([expectation.id])
    turn.give_away_stated(explanation)
    carry_on(turn)


def offer_to_skip(turn: TutorTurn) -> None:
    """Offer to skip the idea of the pending hint or prompt or, with none pending, the question."""
    requests = (act.text for act in turn.seen.assessment.acts if act.kind == "metacommunicative")
    whole = not turn.state.pending or any(map(names_the_question, requests))
    if not propose(turn, TutorOffer(kind="skip-question" if whole else "skip-idea")):
        skip(turn, whole)


def skip(turn: TutorTurn, whole: bool) -> None:
    pending = turn.state.pending
    if pending and not whole:
        turn.update(outcomes={**turn.state.outcomes, pending.expectation: "skipped"}, pending=None)
        turn.say("skip idea")
        carry_on(turn)
    else:
        turn.update(outcomes={**turn.state.outcomes, **{each.id: "skipped" for each in turn.left}})
        turn.say("skip question")
        summarise(turn)


def wrap_up(turn: TutorTurn) -> None:
    turn.say("out of turns")
    turn.give_away([each.id for each in turn.left])
    summarise(turn)


def summarise(turn: TutorTurn) -> None:
    question = turn.question
    turn.make("summary")
    turn.new_paragraph()
    unsaid = (each for each in question.expectations if not _is_in_reply(turn, each))
    if summary := question.summary or " ".join(as_sentence(each.answers[0]) for each in unsaid):
        is_bare = len(question.expectations) == 1 and not question.summary
        turn.say("bare summary" if is_bare else "summary")
        turn.teach(summary)
    else:
        turn.say("summed up")
    for each in question.expectations:
        if each.id not in turn.state.covered:
            turn.state = turn.state.helped(each.id, "told")
    turn.update(done=True, pending=None, fragments={}, rejected=(), denials={})


def _is_in_reply(turn: TutorTurn, expectation: Expectation) -> bool:
    """Tell whether this reply has taught the idea. Words that it quotes from the student do not count."""
    taught = " ".join(each for each in turn.state.said if each in turn.text)
    return as_sentence(expectation.answers[0]) in turn.text or states(taught, expectation, 1.0)


def _lead_in(turn: TutorTurn, cue: Pending) -> str:
    if turn.state.pending:
        return "prompt" if cue.kind == "prompt" else "second hint"
    is_moving_on = turn.effect.supplied or turn.moves
    return "new idea" if is_moving_on and not turn.wants("hint", "why") else cue.kind


def _ask(turn: TutorTurn, cue: Pending) -> None:
    lead = _lead_in(turn, cue)
    if turn.effect.supplied:
        turn.new_paragraph()
    turn.make(cue.kind)
    turn.say(lead)
    turn.pose(cue.text, last=True)
    turn.remember(cue.text)
    turn.state = turn.state.helped(cue.expectation, cue.kind)
    turn.update(pending=cue, stalls=0)


def _last_clue(turn: TutorTurn, pending: Pending) -> str:
    if not pending.answer or expected_polarity(pending):
        return ""
    clue = first_letter(pending.answer)
    return "" if clue in pending.text or f"{pending.text} {clue}" in turn.state.said else clue
