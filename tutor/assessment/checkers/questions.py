"""What sort of answer a question's own words ask for."""

import re

from tutor.script.model import Form

_THINGS = (
    r"(?!is\b|are\b|was\b|were\b|do\b|does\b|did\b|will\b|would\b|can\b|could\b|should\b|must\b|might\b)"
)
_EXPLANATION = re.compile(
    r"""\b(?:why|explain\w*|describe|define|justify|compare|contrast|discuss
    |happen\w*|(?<!the[ ])mean|means|meant|tell[ ]you
    |indicate|evidence|reasons?|(?<!mechanical[ ])advantages?|disadvantages?|benefits?|purpose|role
    |function[ ]of|differences?[ ]between
    |effects?|how(?![ ](?:many|much|far|long|fast|old|high|big|heavy|often|tall|deep|wide|large|hot)\b))\b
    |^what[ ](?:is|are)[ ](?!the\b)(?:an?[ ])?[a-z-]+(?:[ ](?!called)[a-z-]+)?\?$""",
    re.IGNORECASE | re.VERBOSE,
)
_NAME = re.compile(
    rf"""(?:^|[.?:,;][ ])(?:\w+[ ])?(?:which|who|whom|whose|what[ ]{_THINGS}\w+)\b
    |\b(?:name[sd]?|list|identify|called|call|known[ ]as|term|word|symbol|formula
    |stands?[ ]for|capital|plural|tense
    |singular|participle|comparative|superlative|spell|spelt|opposite|translate)\b
    |\bwhat[ ](?:is|are|was|were)[ ]the[ ](?:\w+est|most|two|three|four
    |five|six|process|products?|reactants?|units?)\b|___""",
    re.IGNORECASE | re.VERBOSE,
)
_AMOUNT = re.compile(
    r"\b(?:how (?:many|much|far|long|fast|old|high|big|heavy|often|tall|deep|wide|large|hot)"
    r"|calculate|compute|find"
    r"|work out|determine|estimate|convert|evaluate|solve|what|which year|when)\b",
    re.IGNORECASE,
)
_SECOND_QUESTION = re.compile(
    r"\?.+\?|\band (?:what|how|its|the \w+(?: \w+)?[.?])", re.IGNORECASE | re.DOTALL
)
_FORMULA = re.compile(
    r"\b(?:formula|expression|equation|in terms of|expand|factor\w*|simplify"
    r"|differentiate|derivative|integra\w+"
    r"|rearrange|subject|solve|law)\b",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"(?<!any )\border\b(?! to\b)|\bsequence\b|\bfrom \w+est\b|\bfirst to last\b|\brank\b", re.I
)
_FORMS: dict[Form, str] = {
    "factorised": r"\bfactori[sz]e|\bfactor(?:ed)?\b(?! of)",
    "expanded": r"\bexpand|\bmultiply out",
    "simplified": r"\bsimplif|\bsimplest|\blowest terms",
    "solved": r"\bthe subject\b|\brearrange|\bsolve\b",
}


def asks_for_explanation(question: str) -> bool:
    return bool(_EXPLANATION.search(question))


def asks_for_reason(question: str) -> bool:
    return bool(
        re.search(r"\b(?:why|explain|reason|justify|how (?:do|can|could) you)", question, re.IGNORECASE)
    )


def asks_for_name(question: str) -> bool:
    return bool(_NAME.search(question))


def asks_for_one_amount(question: str) -> bool:
    return bool(_AMOUNT.search(question)) and not (
        _SECOND_QUESTION.search(question) or asks_for_explanation(question)
    )


def asks_for_formula(question: str) -> bool:
    return bool(_FORMULA.search(question))


def asks_for_example(question: str) -> bool:
    return bool(
        re.search(
            r"\b(?:example|instance)\b(?<!for example)|\b(?:name|give|suggest) (?:an?|one)\b", question, re.I
        )
    )


def asks_for_order(question: str) -> bool:
    return bool(_ORDER.search(question))


def form_asked_for(question: str) -> Form:
    return next(
        (form for form, pattern in _FORMS.items() if re.search(pattern, question, re.IGNORECASE)), "any"
    )
