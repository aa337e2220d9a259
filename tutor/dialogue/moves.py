"""The tutor's content moves. Each adds words to the turn and notes in the state what it gave away."""

import re
from collections.abc import Iterable

from tutor.dialogue.cues import expected_polarity, first_letter
from tutor.dialogue.overlap import states
from tutor.dialogue.planning import ABLE, needs_prompts, next_cue, next_expectation, unused_hint
from tutor.dialogue.state import Pending
from tutor.dialogue.turn import Turn
from tutor.dialogue.wording import as_sentence, plain, quoted

RESTATED = 0.5
"""An elaboration with less than this share of its expectation's terms needs the claim said first."""
_WHOLE_QUESTION = re.compile(r"question|topic|problem|\ball\b|everything|quit|stop|alone", re.IGNORECASE)


def correct(turn: Turn) -> None:
    for misconception in turn.question.misconceptions:
        if misconception.id not in turn.judged.misconceptions:
            continue
        turn.make("correction")
        if misconception.correction:
            turn.teach(misconception.correction)
            _give_away_stated(turn, misconception.correction)
        else:
            turn.say("no correction")
        turn.update(corrected=(*turn.state.corrected, misconception.id))
        turn.new_paragraph()


def answer(turn: Turn) -> None:
    """Answer the student's question, or say why not."""
    passage = turn.seen.passage
    if passage:
        turn.write(f"From {plain(passage.source)}: “{plain(passage.text)}”")
        turn.remember(passage.text)
        turn.new_paragraph()
        _give_away(turn, turn.seen.gives_away)
    elif turn.judged.asked:
        turn.say("withheld" if turn.seen.withheld else "no answer")
    if passage or (turn.judged.asked and not turn.seen.withheld):
        turn.make("answer")


def carry_on(turn: Turn) -> None:
    """Go on with as little help as the student seems to need."""
    if not turn.left:
        summarise(turn)
    elif turn.state.pending:
        hand_back(turn)
    elif turn.state.pumps_spent:
        climb(turn)
    else:
        pump(turn, "last pump" if len(turn.left) == 1 and turn.state.covered else "pump")


def pump(turn: Turn, wording: str) -> None:
    turn.make("pump")
    turn.say(wording)


def hand_back(turn: Turn) -> None:
    """Return to what was asked, without saying a hint twice."""
    pending = turn.state.pending
    if pending and pending.kind == "prompt":
        pump(turn, "back to prompt")
        _pose(turn, pending.text, last=True)
    else:
        pump(turn, "back to cue" if pending else "pump" if turn.state.covered else "back to question")


def nudge(turn: Turn) -> None:
    turn.update(stalls=turn.state.stalls + 1)
    if turn.state.pending or turn.state.outcomes:
        hand_back(turn)
    else:
        pump(turn, "invite")


def ask_why(turn: Turn) -> None:
    turn.update(stalls=turn.state.stalls + 1)
    pump(turn, "why")


def press(turn: Turn) -> None:
    turn.update(pressed=(*turn.state.pressed, *turn.judged.unsure, *turn.judged.partial))
    pump(turn, "say more")


def confirm_slip(turn: Turn) -> None:
    if slip := turn.seen.slip:
        turn.make("pump")
        turn.say("slip", meant=quoted(slip.meant), typed=quoted(slip.typed))
        turn.update(suggestion=slip.mended)


def climb(turn: Turn) -> None:
    """Take the next step of hint, prompt, tell."""
    turn.update(pumps_spent=True)
    expectation = next_expectation(turn.question, turn.state)
    is_trying = bool(turn.judged.claims) or turn.history.ability >= ABLE
    hints_due = 0 if needs_prompts(turn.state, turn.history.ability) else 1 + is_trying
    cue = next_cue(turn.question, turn.state, expectation, hints_due)
    if cue:
        _ask(turn, cue)
    else:
        tell(turn)


def hint(turn: Turn) -> None:
    """The student asked, so a hint comes first whatever their ability, and telling comes last."""
    state = turn.state
    with_hints = [each for each in turn.left if unused_hint(state, each)]
    expectation = next_expectation(turn.question, state, among=with_hints)
    cue = unused_hint(state, expectation) or next_cue(turn.question, state, expectation, hints_due=0)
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
        _pose(turn, pending.text, last=True)
    else:
        tell(turn)


def tell(turn: Turn) -> None:
    expectation = next_expectation(turn.question, turn.state)
    explanation = expectation.elaboration
    if not states(explanation, expectation, RESTATED):
        explanation = f"{as_sentence(expectation.answers[0])} {explanation}".strip()
    turn.make("elaboration")
    # A summary made of the wordings would say the very same thing next.
    if len(turn.left) > 1 or expectation.elaboration or turn.question.summary:
        turn.say("tell")
        turn.teach(explanation)
        turn.new_paragraph()
    _give_away(turn, [expectation.id])
    _give_away_stated(turn, explanation)
    carry_on(turn)


def skip(turn: Turn) -> None:
    """Leave the idea that a hint or prompt is about. With none pending, leave the question."""
    requests = (act.text for act in turn.seen.assessment.acts if act.kind == "metacommunicative")
    pending = turn.state.pending
    if pending and not any(map(_WHOLE_QUESTION.search, requests)):
        turn.update(outcomes={**turn.state.outcomes, pending.expectation: "skipped"}, pending=None)
        turn.say("skip idea")
        carry_on(turn)
    else:
        turn.update(outcomes={**turn.state.outcomes, **{each.id: "skipped" for each in turn.left}})
        turn.say("skip question")
        summarise(turn)


def repeat(turn: Turn) -> None:
    turn.make("repeat")
    turn.say("repeat")
    _pose(turn, turn.question.text, last=not turn.state.pending)
    if turn.state.pending:
        turn.new_paragraph()
        turn.say("repeat cue")
        _pose(turn, turn.state.pending.text, last=True)


def clarify(turn: Turn) -> None:
    turn.update(stalls=turn.state.stalls + 1)
    count, more = len(turn.left), " more" if turn.state.outcomes else ""
    ideas = f"one{more} idea" if count == 1 else f"{count}{more} ideas"
    turn.say("clarify cue" if turn.state.pending else "clarify", ideas=ideas)
    repeat(turn)


def report_standing(turn: Turn) -> None:
    found = len(turn.state.covered) + len(turn.state.recalled)
    turn.say("standing", found=found, total=len(turn.question.expectations))
    hand_back(turn)


def wrap_up(turn: Turn) -> None:
    turn.say("out of turns")
    _give_away(turn, [each.id for each in turn.left])
    summarise(turn)


def summarise(turn: Turn) -> None:
    question = turn.question
    turn.make("summary")
    turn.new_paragraph()
    turn.say("summary")
    turn.teach(question.summary or " ".join(as_sentence(each.answers[0]) for each in question.expectations))
    for each in question.expectations:
        if each.id not in turn.state.covered:
            turn.state = turn.state.helped(each.id, "told")
    turn.update(done=True, pending=None, fragments={}, rejected=())


def _ask(turn: Turn, cue: Pending) -> None:
    if turn.state.pending:
        lead = "prompt" if cue.kind == "prompt" else "second hint"
    else:
        is_moving_on = turn.judged.supplied or turn.moves
        lead = "new idea" if is_moving_on and not turn.wants("hint") else cue.kind
    if turn.judged.supplied:
        turn.new_paragraph()
    turn.make(cue.kind)
    turn.say(lead)
    _pose(turn, cue.text, last=True)
    turn.remember(cue.text)
    turn.state = turn.state.helped(cue.expectation, cue.kind)
    turn.update(pending=cue, stalls=0)


def _pose(turn: Turn, text: str, last: bool) -> None:
    turn.write(text)
    if last and not text.rstrip("”\"'*) \n").endswith("?"):
        turn.say("your view")


def _last_clue(turn: Turn, pending: Pending) -> str:
    if not pending.answer or expected_polarity(pending):
        return ""
    clue = first_letter(pending.answer)
    return "" if clue in pending.text or f"{pending.text} {clue}" in turn.state.said else clue


def _give_away_stated(turn: Turn, text: str) -> None:
    _give_away(turn, [each.id for each in turn.question.expectations if states(text, each)])


def _give_away(turn: Turn, expectation_ids: Iterable[str]) -> None:
    for key in expectation_ids:
        if key not in turn.state.covered:
            pending = turn.state.pending
            turn.state = turn.state.helped(key, "told")
            turn.update(
                outcomes={**turn.state.outcomes, key: "told"},
                pending=None if pending and pending.expectation == key else pending,
                last_topic=key,
            )
