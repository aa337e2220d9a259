"""What follows the student's yes or no to an offer."""

from tutor.dialogue import ladder
from tutor.dialogue.informing import read_out
from tutor.dialogue.observation import Passage
from tutor.dialogue.pumps import hand_back
from tutor.dialogue.turn import Turn


def accept(turn: Turn) -> None:
    offer = turn.offered
    if offer and offer.kind == "passage":
        read_out(turn, Passage(source=offer.source, text=offer.text), offer.gives_away, offer.points_to)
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


def decline(turn: Turn) -> None:
    if turn.offered and turn.offered.kind in ("hint", "tell"):
        turn.update(declines_help=True)
    turn.say("declined")
    hand_back(turn)
