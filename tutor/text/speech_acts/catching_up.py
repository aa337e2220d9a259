"""Recognises a student who has not met the material, and asks to be shown it before answering."""

import re

from tutor.text.terms import terms, tokens

_LESSON = r"(?:class(?:es)?|lectures?|lessons?|school|week|session|unit|chapter|topic)"
_READING = r"(?:reading|book|textbook|chapter|notes|passage|material)"
_HAS_MISSED = re.compile(
    rf"\bmissed (?:\w+ ){{0,3}}{_LESSON}\b"
    r"|\bwas (?:absent|away|sick|ill|off|not (?:there|here|(?:in|at) \w+))\b"
    r"|\b(?:not|never) (?:\w+ ){0,2}(?:read|learn\w*|stud\w+|cover\w*|taught|attend\w*|reading)\b"
)
_ASKS = re.compile(
    r"\b(?:explain|teach|read|review|recap|go over|learn)\b(?: \w+){0,5} (?:first|before)\b"
    r"|\bteach me\b|\bcatch me up\b|\b(?:what|where) (?:should|can|do) i read\b|\bsome background\b"
    rf"|\b(?:show|see|open|give|where)\b(?: \w+){{0,4}} {_READING}\b"
)
_REFUSES = re.compile(r"\b(?:not|no need|never|rather|let me (?:try|guess|answer))\b")
_WORDS_OF_THE_REQUEST = frozenset(
    terms(
        """missed class lecture lesson school week session unit chapter topic reading book textbook notes
        passage material absent away sick ill off not never no read learn learnt study cover taught attend
        explain teach review recap over first before catch up background show see open give last yesterday
        today day sorry pls plz u answer ask question start bit little quick quickly part relevant need
        know idk idea help monday tuesday wednesday thursday friday""",
        stemmed=True,
    )
)


def asks_to_catch_up(text: str, subject: frozenset[str]) -> bool:
    """Not if the turn goes on to answer. One that says why it asks may also name stems of the `subject`."""
    plain = " ".join(tokens(text))
    rest = _HAS_MISSED.sub("", plain)
    has_missed = rest != plain
    own = set(terms(text, stemmed=True)) - _WORDS_OF_THE_REQUEST
    if _REFUSES.search(re.sub(r"\b(?:not know|no idea)\b", "", rest)):
        return False
    if _ASKS.search(rest) or (has_missed and "explain" in rest):
        return own <= subject if has_missed else not own
    return has_missed and not own
