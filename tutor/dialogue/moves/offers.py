"""What would forfeit credit is first offered, with its cost, and is done only if the student agrees.

A move calls `propose`. The offer stands for one turn, and `choices.accept` carries it out.
"""

from tutor.dialogue.moves.tutor_turn import TutorTurn
from tutor.dialogue.state import TutorOffer


def propose(turn: TutorTurn, offer: TutorOffer) -> bool:
    """State the offer's cost, and ask. It returns False if no consent is needed, so the caller goes on."""
    if turn.seen.consent == "presumed":
        return False
    turn.make("pump")
    turn.new_paragraph()
    if turn.history.graded and offer.kind != "dispute":
        turn.say(f"cost of {offer.kind}", cost=_cost(turn, offer))
    turn.say(f"offer {offer.kind}")
    turn.update(offer=offer)
    return True


def _cost(turn: TutorTurn, offer: TutorOffer) -> str:
    credit = turn.settings.credit
    costs = [
        f"{wording.format(ideas=_ideas(len(keys)))}{_earning(share, len(keys))}"
        for keys, wording, share in (
            (offer.gives_away, "give away {ideas}, which would then earn ", credit.told),
            (offer.points_to, "point to {ideas}, which would then earn ", credit.prompt),
        )
        if keys
    ]
    return ", and ".join(costs)


def _ideas(count: int) -> str:
    return "one idea" if count == 1 else f"{count} ideas"


def _earning(share: float, count: int) -> str:
    return f"at most {share:.0%} of {'its' if count == 1 else 'their'} credit" if share else "no credit"
