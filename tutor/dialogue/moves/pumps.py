"""The moves that hand the turn back without giving anything away, and so cost no credit."""

from tutor.assessment.rubric import ideas_given, ideas_needed
from tutor.dialogue.credit.pieces import lacks_only_reason
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.wording import quoted


def pump(turn: TutorTurn, wording: str) -> None:
    turn.make("pump")
    turn.say(wording)


def hand_back(turn: TutorTurn) -> None:
    """Return to what was asked, without saying a hint twice."""
    pending = turn.state.pending
    if pending and pending.kind == "prompt":
        pump(turn, "back to prompt")
        turn.pose(pending.text, last=True)
    else:
        has_begun = turn.state.covered or turn.state.parts or turn.effect.restated
        pump(turn, "back to cue" if pending else "pump" if has_begun else "back to question")


def nudge(turn: TutorTurn) -> None:
    turn.update(stalls=turn.state.stalls + 1)
    invite(turn)


def invite(turn: TutorTurn) -> None:
    if turn.state.pending or turn.state.outcomes or turn.state.parts:
        hand_back(turn)
    else:
        pump(turn, "invite")


def ask_why(turn: TutorTurn) -> None:
    turn.update(stalls=turn.state.stalls + 1)
    pump(turn, "why")


def press(turn: TutorTurn) -> None:
    """Ask for more about an idea that the student came near to."""
    turn.update(pressed=(*turn.state.pressed, *turn.effect.unsure, *turn.effect.partial))
    is_example = any(
        each.kind == "example"
        for each in turn.seen.assessment.expectations
        if each.target in turn.effect.unsure
    )
    pump(turn, "how it fits" if is_example else "retry" if turn.effect.guessed else "say more")


def ask_for_rest(turn: TutorTurn) -> None:
    key = next(iter(turn.seen.parts))
    is_reason = lacks_only_reason(turn.question.expectation(key), turn.state.parts[key])
    pump(turn, "reason" if is_reason else "rest")


def mend(turn: TutorTurn) -> None:
    """Ask the student to mend their answer. The feedback has already named its fault."""
    faulty = turn.effect.faulty[0]
    is_step = turn.state.pending and faulty.status == "partial" and not faulty.items
    pump(turn, "pump" if faulty.items else "main answer" if is_step else "mend")


def press_other_claim(turn: TutorTurn) -> None:
    """Ask about a claim that did not count, which praise for another would seem to have covered."""
    turn.new_paragraph()
    turn.say("other claim", words=quoted(turn.effect.unsure_words))
    press(turn)


def confirm_slip(turn: TutorTurn) -> None:
    if slip := turn.seen.slip:
        turn.make("pump")
        turn.say("slip", meant=quoted(slip.meant), typed=quoted(slip.typed))
        turn.update(suggestion=slip.mended)


def repeat(turn: TutorTurn) -> None:
    turn.make("repeat")
    turn.say("repeat")
    turn.pose(turn.question.text, last=not turn.state.pending)
    if turn.state.pending:
        turn.new_paragraph()
        turn.say("repeat cue")
        turn.pose(turn.state.pending.text, last=True)


def clarify(turn: TutorTurn) -> None:
    turn.update(stalls=turn.state.stalls + 1)
    if pending := turn.state.pending:
        turn.make("repeat")
        turn.say("clarify cue")
        turn.pose(pending.text, last=True)
        return
    if any(each.id in turn.state.parts for each in turn.left):
        turn.say("clarify rest")
        repeat(turn)
        return
    count, more = turn.ideas_to_go, " more" if turn.state.outcomes else ""
    turn.say("clarify", ideas=f"one{more} idea" if count == 1 else f"{count}{more} ideas")
    repeat(turn)


def say_standing(turn: TutorTurn) -> None:
    state = turn.state
    found = ideas_given(turn.question, {*state.covered, *state.recalled, *state.granted})
    total = ideas_needed(turn.question)
    turn.say("standing" if total > 1 else "one idea", found=found, total=total)
    if told := ideas_given(turn.question, {*state.told} - {*state.recalled}):
        turn.say("standing told", count=told)


def report_standing(turn: TutorTurn) -> None:
    if any(each.earned for each in turn.state.earlier_answers[-1:]) and not turn.state.miss:
        turn.say("it counted")
    elif turn.state.miss and not turn.state.earlier_answers[-1].earned:
        turn.say("it did not count")
    say_standing(turn)
    hand_back(turn)


def explain_costs(turn: TutorTurn) -> None:
    turn.make("answer")
    turn.say("costs" if turn.history.graded else "no costs", **turn.settings.credit.model_dump())
    hand_back(turn)
