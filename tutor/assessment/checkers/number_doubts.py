"""Tells when the right value may not be the right answer, as in "under 12 L", or £5 for $5."""

import re

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.denials import is_about_a_lack, negated_verb
from tutor.assessment.checkers.typed_words import words_of
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import DEGREE_WORDS, FINITE_BE
from tutor.text.english.numbers import ASKING_FOR_A_LIMIT, LIMITING
from tutor.text.english.tasks import ASKING_FOR_A_CHANGE, ASKING_FOR_AN_OUTCOME, TAKING_OFF
from tutor.text.lexicon import is_graded

CURRENCY = re.compile("[$£€]")
_LIMIT = re.compile(rf"\b{any_of(LIMITING)} [$£€]?$", re.IGNORECASE)
# "Just under 12" is an estimate, "left over 12" is a remainder, and in "adds up to 12" the verb owns "up".
_NO_LIMIT = re.compile(
    rf"\b(?:(?:just|slightly|little|bit|left) \w+"
    rf"|(?!{any_of(FINITE_BE | {'be', 'its', 'anything'})} )(?<!')[a-z]+ up to) [$£€]?$",
    re.IGNORECASE,
)
_ABOUT_A_LIMIT = re.compile(
    rf"\b(?:{any_of(LIMITING | ASKING_FOR_A_LIMIT)}|the \w{{3,}}est|than)\b", re.IGNORECASE
)
_CHANGE = any_of(ASKING_FOR_A_CHANGE | TAKING_OFF)
_OUTCOME = re.compile(
    rf"\b(?:what(?:'s| is| was| will be)?|find|calculate|work out) \S+ {any_of(ASKING_FOR_AN_OUTCOME)} "
    rf"(?!(?:\w+ )?{_CHANGE}\b)",
    re.IGNORECASE,
)
# The clause has to open with the change, since "with the discount it is $68" gives the outcome.
_CALLED_A_CHANGE = re.compile(
    rf"(?:^|[,;.] )(?:(?:you|he|she|they|it|the|an?) )?{_CHANGE}s? (?:(?:is|was|of|by|=) )?[$£€]?$",
    re.IGNORECASE,
)
_LAST_WORD = re.compile(r"(?: (?:dollars|pounds|euros))? ([a-z]+)(?=$|[,;.!]| than\b| the\b)")


def doubt_about(before: str, after: str, wording: str, context: IdeaContext) -> str:
    """Say what the words before and after a right value leave in doubt, if anything."""
    expected = f"{context.asked} {wording}"
    is_limit_sought = _ABOUT_A_LIMIT.search(expected)
    if _LIMIT.search(before) and not (_NO_LIMIT.search(before) or is_limit_sought):
        return "Give the value itself, and not a limit."
    if _OUTCOME.search(context.asked) and _is_a_change(before, after):
        return "Give what it comes to, and not the change."
    clause = words_of(re.split(r"[^\w' $£€]", before)[-1])
    if negated_verb(clause) and not (is_limit_sought or is_about_a_lack(expected)):
        return "Say what the value is, and not what it is not."
    currencies = set(CURRENCY.findall(expected))
    is_other_currency = currencies and CURRENCY.match(before[-1:]) and before[-1] not in currencies
    return "Check the currency." if is_other_currency else ""


def _is_a_change(before: str, after: str) -> bool:
    """Tell whether the value is given as a difference: "$5 off", "2 m longer" or "you save $5"."""
    word = found[1] if (found := _LAST_WORD.match(after)) else ""
    is_comparative = word in DEGREE_WORDS or (word.endswith("er") and is_graded(word))
    return is_comparative or word in ("off", "extra") or bool(_CALLED_A_CHANGE.search(before))
