"""Words in a model answer that are meant for a marker, and that the tutor never says."""

import re

_COUNT = r"(?:\d+(?:\.\d)?|one|two|three|half[ ]a|a|full)[ ]?"
_SENTENCE_START = r"(?:^|(?<=\n)|(?<=[.;])[ ])"
_REST_OF_SENTENCE = r"(?![^.]*hypothes)(?:[^.;\n]|\.\d)*"
_REFUSING = r"""(?:do[ ]not|don['’]t)[ ](?:accept|credit|award)\b|no[ ]marks?[ ]for
    |(?:reject|ignore|do[ ]not[ ]allow):|ignore[ ](?:any[ ])?references?[ ]to"""
_REFUSAL = re.compile(
    rf"""[ ]?[(\[](?:{_REFUSING})(?![^)]*hypothes)[^()\[\]]*[)\]]
    | {_SENTENCE_START}(?:{_REFUSING}){_REST_OF_SENTENCE}[.;]?""",
    re.IGNORECASE | re.VERBOSE,
)
_ACCEPTING = r"also[ ]accept:?|(?:accept|allow):"
_ALTERNATIVE = re.compile(rf"{_SENTENCE_START}(?:{_ACCEPTING})({_REST_OF_SENTENCE})", re.IGNORECASE)
_FOR_THE_MARKER = re.compile(
    rf"""
    # An aside in brackets.
      [ ]?[(\[](?:{_COUNT}(?:marks?|points?|pts?)(?:[ ]each)?|owtte
        |(?:(?:also[ ])?accept\b|allow:)(?![^)]*hypothes)[^()\[\]]*)[)\]]
    # A sentence of its own.
    | {_SENTENCE_START}(?:{_ACCEPTING}|answers[ ](?:may|will)[ ]vary){_REST_OF_SENTENCE}[.;]?
    # The opening of a sentence that goes on to the answer.
    | (?:^|(?<=[.;][ ]))(?:
          (?:(?:award|give)[ ]{_COUNT}(?:marks?|points?|credit)|{_COUNT}marks?)[ ](?:each[ ])?for:?[ ]
          (?:(?:stating|saying|explaining|mentioning)[ ])?
        | (?:(?:the|a|good|full|correct)[ ]){{0,2}}
          (?:students?|answers?|responses?|candidates?)[ ](?:should|must)
          [ ](?:mention|state|say|explain|note|include):?[ ]
        | (?:model|sample|expected)[ ]answer:[ ]
        | accept[ ](?=any\b)
      )(?:that[ ])?(?P<first>\w)?
    """,
    re.IGNORECASE | re.VERBOSE,
)


def without_refusals(wording: str) -> str:
    """Return the wording without what a marker is told not to credit, as in "Do not accept heat"."""
    return _REFUSAL.sub("", wording).strip() or wording


def alternatives_in(wording: str) -> list[str]:
    """Return the other answers that sentences such as "Also accept warmth" allow."""
    return [each.strip() for each in _ALTERNATIVE.findall(wording) if each.strip()]


def without_rubric_text(wording: str) -> str:
    """Return the wording without any words for its marker.

    "Award 1 mark for stating that ice floats (accept: it rises)" becomes "Ice floats".
    """

    def kept(found: re.Match[str]) -> str:
        first, second = found["first"] or "", wording[found.end() : found.end() + 1]
        return first.upper() if second.islower() else first

    return _FOR_THE_MARKER.sub(kept, without_refusals(wording)).strip() or wording
