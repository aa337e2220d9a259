"""What would forfeit credit is first offered, with its cost, and is done only if the student agrees.

A move calls `propose`. The offer stands for one turn, and `choices.accept` carries it out.
"""

import re

from tutor.dialogue.state import Offer, OfferKind
from tutor.dialogue.turn import Turn
from tutor.text.english.conversation import SKIPPING_EVERYTHING
from tutor.text.english.data_file import any_of
from tutor.text.speech_acts import Intent
from tutor.text.speech_acts.consent import Consent, consent_in

_ASKED_AGAIN: dict[OfferKind, Intent] = {
    "skip-idea": "skip", "skip-question": "skip", "tell": "tell", "passage": "tell",
    "hint": "hint", "dispute": "objection",
}  # fmt: skip
_WHOLE_QUESTION = re.compile(rf"\b{any_of(SKIPPING_EVERYTHING)}s?\b", re.IGNORECASE)


def names_the_question(request: str) -> bool:
    """Whether a request to skip is for more than the idea at hand."""
    return bool(_WHOLE_QUESTION.search(request))


def consent_to(offer: Offer, typed: str) -> Consent | None:
    consent = consent_in(typed, _ASKED_AGAIN[offer.kind])
    asks_for_more = consent == "yes" and offer.kind == "skip-idea" and names_the_question(typed)
    return None if asks_for_more else consent


def propose(turn: Turn, offer: Offer) -> bool:
    """Say what it would cost, and ask. False means that no consent is needed, so the caller goes ahead."""
    if turn.seen.consent == "presumed":
        return False
    turn.make("pump")
    turn.new_paragraph()
    if turn.history.graded and offer.kind != "dispute":
        turn.say(f"cost of {offer.kind}", cost=_cost(turn, offer))
    turn.say(f"offer {offer.kind}")
    turn.update(offer=offer)
    return True


def _cost(turn: Turn, offer: Offer) -> str:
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
