"""Replies to a student who asks what was wrong, or holds that they were right. None costs credit."""

from tutor.dialogue.moves import ladder
from tutor.dialogue.moves.offers import propose
from tutor.dialogue.moves.pumps import hand_back, say_standing
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.state import Miss, TutorOffer
from tutor.dialogue.wording import plain, quoted

MOST_DISPUTED = 3


def explain_miss(turn: TutorTurn) -> None:
    """Say what was amiss with the last answer, and help with its idea if that costs nothing more."""
    miss = turn.state.miss
    if miss is None:
        turn.say("nothing wrong" if turn.state.earlier_answers else "nothing said")
        hand_back(turn)
        return
    turn.make("answer")
    if miss.explained:
        turn.say("no more to say")
    else:
        _say_why(turn, miss)
    turn.update(miss=miss.model_copy(update={"explained": True}))
    ladder.help_with(turn, miss.expectation)


def _say_why(turn: TutorTurn, miss: Miss) -> None:
    if miss.words:
        turn.say("you said", words=quoted(miss.words))
    corrections = {each.id: each.correction for each in turn.question.misconceptions}
    if miss.faults:
        turn.write(plain(" ".join(miss.faults)))
    elif correction := corrections.get(miss.misconception):
        turn.say("remember")
        turn.write(correction)
        turn.new_paragraph()
    else:
        turn.say(f"why {miss.kind}")


def offer_dispute(turn: TutorTurn) -> None:
    """Say that the earlier answers gave nothing more, and offer to send them to the instructor."""
    state = turn.state
    if not state.earlier_answers:
        turn.say("nothing said")
        hand_back(turn)
        return
    if turn.seen.insists:
        turn.say("stands by")
    turn.say("counted already" if all(each.earned for each in state.earlier_answers) else "looked again")
    if state.covered:
        say_standing(turn)
    doubted = [each for each in state.earlier_answers if not each.earned] or state.earlier_answers[-1:]
    unsent = tuple(each.number for each in doubted if each.number not in state.disputed)[-MOST_DISPUTED:]
    if unsent and turn.history.can_dispute and propose(turn, TutorOffer(kind="dispute", turns=unsent)):
        return
    turn.say("show your instructor" if unsent else "already disputed")
    hand_back(turn)
