"""Recognises a student who has not met the material, and asks to be shown it before answering."""

import re

from tutor.text.english.conversation import CATCHING_UP, LESSONS, READINGS
from tutor.text.english.data_file import any_of
from tutor.text.terms import all_stems, stems, tokens

_HAS_MISSED = re.compile(
    rf"\bmissed (?:\w+ ){{0,3}}{any_of(LESSONS)}\b"
    r"|\bwas (?:absent|away|sick|ill|off|not (?:there|here|(?:in|at) \w+))\b"
    r"|\b(?:not|never) (?:\w+ ){0,2}(?:read|learn\w*|stud\w+|cover\w*|taught|attend\w*|reading)\b"
)
_ASKS = re.compile(
    r"\b(?:explain|teach|read|review|recap|go over|learn)\b(?: \w+){0,5} (?:first|before)\b"
    r"|\bteach me\b|\bcatch me up\b|\b(?:what|where) (?:should|can|do) i read\b|\bsome background\b"
    rf"|\b(?:show|see|open|give|where)\b(?: \w+){{0,4}} {any_of(READINGS)}\b"
)
_REFUSES = re.compile(r"\b(?:not|no need|never|rather|let me (?:try|guess|answer))\b")
_WORDS_OF_THE_REQUEST = all_stems(LESSONS | READINGS | CATCHING_UP)


def asks_to_catch_up(text: str, subject: frozenset[str]) -> bool:
    """Tell whether the turn asks to see the material, and does not go on to answer.

    A turn that says why it asks may also name the stems in `subject`.
    """
    plain = " ".join(tokens(text))
    rest = _HAS_MISSED.sub("", plain)
    has_missed = rest != plain
    own = stems(text) - _WORDS_OF_THE_REQUEST
    if _REFUSES.search(re.sub(r"\b(?:not know|no idea)\b", "", rest)):
        return False
    if _ASKS.search(rest) or (has_missed and "explain" in rest):
        return own <= subject if has_missed else not own
    return has_missed and not own
