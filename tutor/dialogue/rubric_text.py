"""Words in a model answer that are meant for a marker, and that the tutor never says."""

import re

_COUNT = r"(?:\d+(?:\.\d)?|one|two|three|half[ ]a|a|full)[ ]?"
_FOR_THE_MARKER = re.compile(
    rf"""
    # An aside in brackets.
      [ ]?[(\[](?:{_COUNT}(?:marks?|points?|pts?)(?:[ ]each)?|owtte
        |(?:(?:also[ ]|do[ ]not[ ])?accept\b|allow:|ignore:)(?![^)]*hypothes)[^()\[\]]*)[)\]]
    # A sentence of its own.
    | (?:^|(?<=[.;])[ ])(?:do[ ]not[ ](?:accept|credit|award)|also[ ]accept|answers[ ](?:may|will)[ ]vary
        |no[ ]marks?[ ]for|(?:accept|allow|ignore):)(?![^.]*hypothes)(?:[^.;]|\.\d)*[.;]?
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


def without_rubric_text(wording: str) -> str:
    """ "Award 1 mark for stating that ice floats (accept: it rises)" is "Ice floats"."""

    def kept(found: re.Match[str]) -> str:
        first, second = found["first"] or "", wording[found.end() : found.end() + 1]
        return first.upper() if second.islower() else first

    return _FOR_THE_MARKER.sub(kept, wording).strip() or wording
