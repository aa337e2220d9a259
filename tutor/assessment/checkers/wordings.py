"""Takes an idea's wording apart: what it adds to its question, its items, and whether it is a name."""

import re
from functools import lru_cache

from tutor.assessment.checkers import questions
from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.comparisons import favours_subject
from tutor.assessment.checkers.lists import items_of
from tutor.assessment.checkers.typed_words import words_of
from tutor.text.english.answers import FRAMING_A_KEY, NEVER_IN_A_NAME
from tutor.text.english.grammar import (
    ARTICLES,
    FINITE_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    YES_OR_NO,
)
from tutor.text.numbers import in_digits
from tutor.text.terms import stem, stems, terms, tokens

LONGEST_TERM = 4
"""A term has at most this many words, not counting articles."""
_ANY_OF = re.compile(
    r"(?:(?:accept |name |give )?any (\d+|one)\b(?: \w+){0,2}? ?(?:of|from|:)"
    r"|(?:at least )?(\d+|one) (?:of|from)"
    r"(?=:| the following| these))(?: the following| these)?(?: \w+(?=:))?:?\s*",
    re.IGNORECASE,
)
_COUNT_ASKED = re.compile(r"\b(?:name|list|give|state|identify) (?:any )?(\d|one|an?)\b", re.IGNORECASE)
_COPULA = re.compile(r"(?<= )(?:is|are|was|were)(?: called| known as| named)?:? |: ")
# "Of" and the numeral I are in many names.
NOT_IN_A_NAME = (FINITE_VERBS | PRONOUNS | SUBORDINATORS | PREPOSITIONS | YES_OR_NO | NEVER_IN_A_NAME) - {
    "of",
    "i",
}
CODE = re.compile(r"[\[\]{};]|==|\+\+|--|->|=>|[→⇌]|\b[OΘΩ]\(|\w\(\)|[a-z]\.[a-z]|^<.*>$")


def choice_in(wording: str) -> tuple[int, list[str]] | None:
    """Return how many items are needed, and the items, for a wording such as "Any three of: ..."."""
    opening = re.match(r"[^:\n]{0,60}[:\n]?", wording)
    text = in_digits(opening[0]) + wording[opening.end() :] if opening else wording
    found = _ANY_OF.match(text)
    items = items_of(text[found.end() :], is_choice=True) if found else []
    count = (found[1] or found[2]) if found else ""
    return (int(count[:3]) if count.isdigit() else 1, items) if len(items) > 1 else None


def listed_items(wording: str, context: IdeaContext) -> tuple[int | None, list[str]]:
    """Return how many items the question asks for, and the wording's items.

    "Name two" with a longer list means any two.
    """
    asked = _COUNT_ASKED.search(in_digits(context.asked))
    needed = None if not asked or context.others else int(asked[1]) if asked[1].isdigit() else 1
    core = core_of(wording, context)
    is_pair = re.fullmatch(r"\([-\d., /]+\)\.?", core)
    return needed, items_of(core.strip("().") if is_pair else core, is_choice=(needed or 1) > 1)


@lru_cache(maxsize=256)
def core_of(wording: str, context: IdeaContext) -> str:
    """Return the wording without a frame that only repeats the question, as in "The capital is Lima"."""
    for joint in _COPULA.finditer(wording):
        before, after = wording[: joint.start()], wording[joint.end() :]
        is_one_word = len(tokens(after)) == 1 and tokens(after)[0] not in tokens(context.asked)
        is_new = new_terms(after, context) or is_one_word or len(after.strip(" .")) < 3
        if is_new and not new_terms(before, context):
            return re.sub(r"^(?:in|on|at) ", "", after.strip())
        if not new_terms(after, context) and terms(after) and "not" not in tokens(after):
            # In "Light is faster than sound", the choice after the verb is only what is outdone.
            is_choice = _is_offered(after, context) and not favours_subject(after, context.asked)
            return after.strip() if is_choice else before.strip()
    words = wording.split() or [""]
    if not new_terms(wording, context) and favours_subject(wording, context.asked):  # "Light goes faster."
        return next((word for word in words if _is_offered(word, context)), wording)
    if re.match(r"(?:where|when)\b", context.asked, re.IGNORECASE) and words[0].lower() in ("in", "on", "at"):
        return " ".join(words[1:])
    new = [at for at, word in enumerate(words) if new_terms(word, context)]
    frame = " ".join(words[: new[0]] + words[new[-1] + 1 :]) if new else ""
    # Two prepositions give the words roles, as in "from the sea to the land", which a lone term would lose.
    if (
        len(terms(frame)) > 1
        and new[-1] - new[0] < LONGEST_TERM
        and "not" not in tokens(frame)
        and sum(word in PREPOSITIONS for word in tokens(frame) if word != "of") < 2
        and questions.asks_for_name(context.asked)
    ):
        return " ".join(words[new[0] : new[-1] + 1])
    return wording


def _is_offered(text: str, context: IdeaContext) -> bool:
    """Tell whether it is one of the choices in a question such as "Is melting exothermic or endothermic?"."""
    choices = re.findall(r"([\w-]+),? or (?:an? |the )?([\w-]+)", context.asked.lower())
    return any(word in pair for pair in choices for word in tokens(text))


def new_terms(text: str, context: IdeaContext) -> list[str]:
    asked = stems(context.asked)
    return [each for each in terms(text) if stem(each) not in asked and each not in FRAMING_A_KEY]


def is_paraphrasable(item: str) -> bool:
    """Tell whether an item of a list is a phrase that students will put in their own words."""
    return len(terms(item)) > 1 and not is_name(item)


def is_name(text: str) -> bool:
    """Tell whether it is a short phrase with no verb, or several such variants."""
    for variant in re.split(r" ?\| ?| / |,? or | \((?:or |also |accept |called )*", text):
        words = [each for each in words_of(variant) if each.key not in ARTICLES or each.text == "A"]
        is_phrase = len(words) == 1 or NOT_IN_A_NAME.isdisjoint(
            each.key for each in words if len(each.key) > 1
        )
        is_reply = len(words) == 1 and words[0].key in YES_OR_NO and words[0].text != "NO"
        has_verb = len(words) > 1 and any(
            re.search(r"[a-z]{3}(?:ed|ates|i[sz]es)$", each.text) for each in words[1:]
        )
        if (
            not words
            or len(words) > LONGEST_TERM
            or not is_phrase
            or is_reply
            or has_verb
            or CODE.search(variant)
        ):
            return False
    return not re.search(r"[=<>*&$@\\]|\.\s\w{3}", re.sub(r"\b(?:Mt|St|Dr|[A-Z])\.", "", text))
