"""Reads the reply to "Shall I go ahead?". Only a clear yes is one, since it costs the student credit."""

import re
from collections.abc import Sequence
from typing import Literal

from tutor.text.act import Act
from tutor.text.english.conversation import AROUND_CONSENT, ASSENT, HESITATIONS, REFUSAL
from tutor.text.english.grammar import AUXILIARIES
from tutor.text.speech_acts import Intent, intent_of, split_acts
from tutor.text.speech_acts.words import read_sentence

Consent = Literal["yes", "no"]

_UNTROUBLED = re.compile(
    r"\b(?:(?:i )?do ?n[o'’]?t (?:mind|care)|why not(?!\s*\?)|no (?:problem|worries))\b", re.IGNORECASE
)
_ASSENTING = re.compile(
    r"\b(?:go (?:on|for it)|do (?:it|that|so)|(?:tell|show) me|read it|explain"
    r"|i (?:do|am|guess|suppose|think so)$|(?:hear|see|take) it|sounds good)\b"
)
_WILLING = re.compile(r"\b(?:let me|i (?:will|can)) (?:have|give|do|answer|work|figure|think)\b")
_BESIDES = AUXILIARIES | AROUND_CONSENT
_OTHER_WISHES: frozenset[Intent] = frozenset(
    {"hint", "skip", "tell", "repeat", "clarify", "objection", "why", "cost", "check"}
)


def consent_in(typed: str, acts: Sequence[Act], offered: Intent) -> Consent | None:
    """Read a reply as yes or no, or return None if it does something else. To ask again is to say yes."""
    text = _UNTROUBLED.sub("fine", typed)
    acts = acts if text == typed else split_acts(text)
    intents = set(map(intent_of, acts))
    if intents & (_OTHER_WISHES - {offered}):
        return None
    plain = " ".join(read_sentence(text).words)
    words = set(plain.split())
    if None in intents and not words <= ASSENT | REFUSAL | _BESIDES:
        return None
    if offered in intents and not intents & {"no", "thinking"}:
        return "yes"
    if words & REFUSAL or "thinking" in intents or _WILLING.search(plain):
        return "no"
    if any(act.kind == "question" for act in acts) or "dont_know" in intents:
        return None
    is_yes = words & ASSENT or "yes" in intents or _ASSENTING.search(plain)
    # "Oh, ok" only takes in what it would cost.
    is_hesitant = "?" in text or ("yes" not in intents and words & HESITATIONS)
    return "yes" if is_yes and not is_hesitant else "no" if None not in intents else None
