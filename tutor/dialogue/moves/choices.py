"""What follows the student's yes or no to an offer."""

from tutor.dialogue.moves import ladder
from tutor.dialogue.moves.informing import read_out
from tutor.dialogue.moves.pumps import hand_back
from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.observation import CoursePassage


def accept(turn: TutorTurn) -> None:
    offer = turn.offered
    if offer and offer.kind == "passage":
        read_out(turn, CoursePassage(source=offer.source, text=offer.text), offer.gives_away, offer.points_to)
        (hand_back if turn.left else ladder.summarise)(turn)
    elif offer and offer.kind == "tell":
        ladder.tell(turn)
    elif offer and offer.kind == "hint":
        ladder.hint(turn)
    elif offer and offer.kind == "dispute":
        turn.update(disputed=(*turn.state.disputed, *offer.turns))
        turn.say("disputed")
        hand_back(turn)
    elif offer:
        ladder.skip(turn, whole=offer.kind == "skip-question")


def decline(turn: TutorTurn) -> None:
    if turn.offered and turn.offered.kind in ("hint", "tell"):
        turn.update(declines_help=True)
    turn.say("declined")
    hand_back(turn)
