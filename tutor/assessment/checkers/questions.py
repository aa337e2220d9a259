"""What sort of answer a question's own words ask for."""

import re
from functools import lru_cache

from tutor.script.model import Form
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import AUXILIARIES, HAVE
from tutor.text.english.tasks import (
    ASKING_FOR_AMOUNT,
    ASKING_FOR_EXPLANATION,
    ASKING_FOR_FORMULA,
    ASKING_FOR_NAME,
    MEASURES,
    NAMEABLE,
    WORD_FORMS,
)

# A noun after "what" asks for a name, and so does "have", as in "What has four chambers?".
_WHAT_THING = rf"what (?!{any_of(AUXILIARIES - HAVE)}\b)\w+"
_EXPLANATION = re.compile(
    rf"\b(?:{any_of(ASKING_FOR_EXPLANATION)}|explain\w*|happen\w*|(?<!the )mean|(?<!mechanical )advantages?"
    rf"|how(?! {any_of(MEASURES)}\b))\b"
    r"|^what (?:is|are) (?!the\b)(?:an? )?[a-z-]+(?: (?!called)[a-z-]+)?\?$",
    re.IGNORECASE,
)
_NAME = re.compile(
    rf"(?:^|[.?:,;] )(?:\w+ )?(?:which|who|whom|whose|{_WHAT_THING})\b"
    rf"|\b{any_of(ASKING_FOR_NAME | WORD_FORMS)}\b"
    rf"|\bwhat (?:is|are|was|were) the (?:\w+est|{any_of(NAMEABLE)})\b|___",
    re.IGNORECASE,
)
_AMOUNT = re.compile(rf"\b(?:how {any_of(MEASURES)}|{any_of(ASKING_FOR_AMOUNT)})\b", re.IGNORECASE)
_SECOND_QUESTION = re.compile(
    r"\?.+\?|\band (?:what|how|its|the \w+(?: \w+)?[.?])", re.IGNORECASE | re.DOTALL
)
_FORMULA = re.compile(rf"\b(?:{any_of(ASKING_FOR_FORMULA)}|factor\w*|integra\w+)\b", re.IGNORECASE)
_ORDER = re.compile(
    r"(?<!any )\border\b(?! to\b)|\bsequence\b|\bfrom \w+est\b|\bfirst to last\b|\brank\b", re.I
)
_FORMS: dict[Form, str] = {
    "factorised": r"\bfactori[sz]e|\bfactor(?:ed)?\b(?! of)",
    "expanded": r"\bexpand|\bmultiply out",
    "simplified": r"\bsimplif|\bsimplest|\blowest terms",
    "solved": r"\bthe subject\b|\brearrange|\bsolve\b",
}


@lru_cache(maxsize=256)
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
