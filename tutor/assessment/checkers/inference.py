"""Works out an idea's kind from its wording and its question, and builds the keys that check it.

A closed kind refuses whatever it does not recognise, so a wording that could be prose is left a claim.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tutor.assessment.checkers import questions
from tutor.assessment.checkers.check import Context, Key
from tutor.assessment.checkers.claim import ClaimKey
from tutor.assessment.checkers.direction import favoured
from tutor.assessment.checkers.example import ExampleKey, example_key, has_example
from tutor.assessment.checkers.formula import formula_key
from tutor.assessment.checkers.lists import items_of, list_key
from tutor.assessment.checkers.names import words_of
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.number import number_key
from tutor.assessment.checkers.quantities import read_quantities
from tutor.assessment.checkers.symbols import read_formulas
from tutor.assessment.checkers.term import term_key
from tutor.script.model import Expectation, IdeaKind, Question
from tutor.text.english.answers import FRAMING_A_KEY, NEVER_IN_A_NAME
from tutor.text.english.frequency import is_english, rarity
from tutor.text.english.grammar import (
    ARTICLES,
    FINITE_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    YES_OR_NO,
)
from tutor.text.numbers import in_digits
from tutor.text.terms import stem, terms, tokens

LONGEST_TERM = 4
"""In words, not counting articles."""
LONGEST_CLOSED_WORDING = 600
TECHNICAL = 0.8
"""A word of this rarity belongs to a subject's vocabulary, and has few paraphrases."""
UNCOMMON = 0.55
"""The same for a word that is the whole answer."""

_CLOSED: tuple[IdeaKind, ...] = ("number", "formula", "list", "term")
_ANY_OF = re.compile(
    r"(?:(?:accept |name |give )?any (\d+|one)\b(?: \w+){0,2}? ?(?:of|from|:)"
    r"|(?:at least )?(\d+|one) (?:of|from)"
    r"(?=:| the following| these))(?: the following| these)?(?: \w+(?=:))?:?\s*",
    re.IGNORECASE,
)
_COUNT_ASKED = re.compile(r"\b(?:name|list|give|state|identify) (?:any )?(\d|one|an?)\b", re.IGNORECASE)
_COPULA = re.compile(r"(?<= )(?:is|are|was|were)(?: called| known as| named)?:? |: ")
# "Of" and the numeral I are in many names.
_NOT_IN_A_NAME = (FINITE_VERBS | PRONOUNS | SUBORDINATORS | PREPOSITIONS | YES_OR_NO | NEVER_IN_A_NAME) - {
    "of",
    "i",
}
_CODE = re.compile(r"[\[\]{};]|==|\+\+|--|->|=>|[→⇌]|\b[OΘΩ]\(|\w\(\)|[a-z]\.[a-z]|^<.*>$")


@dataclass(frozen=True)
class Rule:
    """How one idea is checked. Exactly one of `keys`, `example` and `claim` suits its kind."""

    kind: IdeaKind
    keys: tuple[Key, ...] = ()
    """For a closed kind, one for each wording that can be read as that kind. Any of them earns the idea."""
    example: ExampleKey | None = None
    claim: ClaimKey | None = None
    prose: tuple[str, ...] = ()
    """The wordings that are left to a matcher."""

    def describe(self) -> str:
        described = self.example or self.claim or self.keys[0]
        return described.describe()


@lru_cache(maxsize=2048)
def rules_of(question: Question) -> dict[str, Rule]:
    """By expectation id."""
    rules = {}
    for idea in question.expectations:
        others = tuple(each.answers[0] for each in question.expectations if each is not idea and each.answers)
        rules[idea.id] = rule_for(idea, Context(question.text, others, question.summary, idea.case_sensitive))
    return rules


def rule_for(idea: Expectation, context: Context) -> Rule:
    """The first wording decides the kind, so adding another never changes it."""
    wordings = tuple(map(plain_notation, idea.answers)) or ("",)
    kind = idea.kind or inferred_kind(wordings[0], context)
    if kind == "example":
        return Rule(kind, example=example_key(wordings, context))
    first = _key(kind, wordings[0], idea, context) if kind in _CLOSED else None
    if first is None:
        return Rule("claim", claim=ClaimKey(wordings, context), prose=idea.answers)
    keys, prose = [first], []
    for typed, wording in zip(idea.answers[1:], wordings[1:], strict=True):
        own = inferred_kind(wording, context)
        own = "term" if own == "claim" and kind == "term" and _is_name(wording) else own
        if key := _key(own, wording, idea, context):
            keys.append(key)
        else:
            prose.append(typed)
    return Rule(kind, tuple(keys), prose=tuple(prose))


def inferred_kind(wording: str, context: Context) -> IdeaKind:
    """`wording` is in plain notation."""
    if choice_in(wording):
        return "list"
    is_open = re.match(r"(?:accept )?any |an? example of |for example|e\.g\.", wording, re.IGNORECASE)
    if (is_open and has_example(wording)) or (
        (is_open or has_example(wording)) and questions.asks_for_example(context.asked)
    ):
        return "example"
    if not wording or len(wording) > LONGEST_CLOSED_WORDING:
        return "claim"
    if _is_list(wording, context):
        return "list"
    if _is_formula(wording, context):
        return "formula"
    if _is_number(wording, context):
        return "number"
    return "term" if _is_term(wording, context) else "claim"


def choice_in(wording: str) -> tuple[int, list[str]] | None:
    """How many are needed, and of what, for a wording such as "Any three of: ..."."""
    opening = re.match(r"[^:\n]{0,60}[:\n]?", wording)
    text = in_digits(opening[0]) + wording[opening.end() :] if opening else wording
    found = _ANY_OF.match(text)
    items = items_of(text[found.end() :], is_choice=True) if found else []
    count = (found[1] or found[2]) if found else ""
    return (int(count[:3]) if count.isdigit() else 1, items) if len(items) > 1 else None


def _key(kind: IdeaKind, wording: str, idea: Expectation, context: Context) -> Key | None:
    form = idea.form or questions.form_asked_for(context.asked)
    match kind:
        case "number":
            return number_key(wording, context, idea.tolerance, form == "simplified")
        case "formula":
            return formula_key(wording, context, form)
        case "term":
            return term_key(_core(wording, context), context)
        case "list":
            needed, items = choice_in(wording) or _listed(wording, context)
            is_sequence = questions.asks_for_order(context.asked) or bool(
                re.search(r"→|->|\bthen\b|^\(.*\)$", wording)
            )
            ordered = is_sequence if idea.ordered is None else idea.ordered
            return list_key(items, context, idea.items_needed or needed, ordered)
    return None


def _listed(wording: str, context: Context) -> tuple[int | None, list[str]]:
    """ "Name two" with a longer list means any two."""
    asked = _COUNT_ASKED.search(in_digits(context.asked))
    needed = None if not asked or context.others else int(asked[1]) if asked[1].isdigit() else 1
    core = _core(wording, context)
    is_pair = re.fullmatch(r"\([-\d., /]+\)\.?", core)
    return needed, items_of(core.strip("().") if is_pair else core, is_choice=(needed or 1) > 1)


def _core(wording: str, context: Context) -> str:
    """The wording without a frame that only repeats the question, as in "The capital is Lima"."""
    for joint in _COPULA.finditer(wording):
        before, after = wording[: joint.start()], wording[joint.end() :]
        is_one_word = len(tokens(after)) == 1 and tokens(after)[0] not in tokens(context.asked)
        is_new = _new_terms(after, context) or is_one_word or len(after.strip(" .")) < 3
        if is_new and not _new_terms(before, context):
            return re.sub(r"^(?:in|on|at) ", "", after.strip())
        if not _new_terms(after, context) and terms(after) and "not" not in tokens(after):
            return after.strip() if _is_offered(after, context) else before.strip()
    words = wording.split() or [""]
    if not _new_terms(wording, context) and favoured(wording, context.asked):  # "Light is faster than sound."
        return next((word for word in words if _is_offered(word, context)), wording)
    if re.match(r"(?:where|when)\b", context.asked, re.IGNORECASE) and words[0].lower() in ("in", "on", "at"):
        return " ".join(words[1:])
    new = [at for at, word in enumerate(words) if _new_terms(word, context)]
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


def _is_offered(text: str, context: Context) -> bool:
    """Whether it is one of the choices in a question such as "Is melting exothermic or endothermic?"."""
    choices = re.findall(r"([\w-]+),? or (?:an? |the )?([\w-]+)", context.asked.lower())
    return any(word in pair for pair in choices for word in tokens(text))


def _new_terms(text: str, context: Context) -> list[str]:
    asked = set(terms(context.asked, stemmed=True))
    return [each for each in terms(text) if stem(each) not in asked and each not in FRAMING_A_KEY]


def _is_number(wording: str, context: Context) -> bool:
    text, found = read_quantities(wording)
    key = number_key(wording, context)
    if (
        key is None
        or re.search(r"\d:\d|\d\^|\d/\d+/\d", re.sub(r"[^\W\d]\^", "", text))
        or _CODE.search(text)
    ):
        return False
    last = found[-1]
    rest = text[: found[0].start] + " ".join(text[a.end : b.start] for a, b in pairwise(found))
    before, after = _new_terms(rest, context), _new_terms(text[last.end :], context)
    before = [each for each in before if len(each) > 2 and each not in ("ad", "year")]
    if len(after) > 1 or not _NOT_IN_A_NAME.isdisjoint(set(tokens(text[last.end :])) - PREPOSITIONS):
        return False
    if (
        not after
        and re.search(r"\d\)? ?[-+*/x×] ?\(?[\d.]+[^=.]{0,20}= ?$", text[: last.start])
        and len(before) < 3
    ):
        return True
    is_bare = not terms(rest) and not after
    if not before and not after and (len(found) == 1 or re.search(r"[=±(]|\d ?- ?\d| to |between", text)):
        is_named = bool(re.fullmatch(r"[A-Z]\w+(?: \w+)? ", rest)) and _NOT_IN_A_NAME.isdisjoint(tokens(rest))
        return is_bare or (not is_named and not questions.asks_for_explanation(context.asked))
    if not questions.asks_for_one_amount(context.asked) and not (context.others and last.units):
        return False
    is_stated = bool(
        re.search(
            r"(?:\b(?:is|are|was|be|of|gives|equals)|[=≈]) (?:about |approximately )?$",
            text[: key.quantity.start],
        )
    )
    is_calculation = bool(read_quantities(context.asked)[1]) and not questions.asks_for_explanation(
        context.asked
    )
    is_counted = not before and len(found) == 1 and re.search(r"\bhow many\b", context.asked, re.IGNORECASE)
    return bool(is_counted) or (
        is_calculation and (is_stated or not before) and (bool(last.units) or not after)
    )


def _is_formula(wording: str, context: Context) -> bool:
    if _CODE.search(wording):
        return False
    found, prose = read_formulas(wording)
    if len(found) != 1 or not (
        found[0].symbols or "sqrt" in (each.head for each in found[0].sides[-1].parts())
    ):
        return False
    formula, is_asked = found[0], questions.asks_for_formula(context.asked)
    if _new_terms(" ".join(prose), context) or (
        prose and questions.asks_for_explanation(context.asked) and not is_asked
    ):
        return False
    text, quantities = read_quantities(wording)
    ends_in_number = (
        quantities and not quantities[-1].is_operand and not text[quantities[-1].end :].strip(" .")
    )
    if ends_in_number and formula.relation == "=":
        letters = set(re.findall(r"(?<![^\W\d])[^\W\d](?![^\W\d])", context.asked))
        last = quantities[-1]
        is_product = last.unit_text in letters or (
            "/" in last.digits and "=" in text and len(last.unit_text) < 6
        )
        is_named = re.match(r"[A-Za-z]+ ?=", wording) and not is_asked  # pH is no product of p and H.
        is_balance = (
            len(formula.sides) == 2
            and not (is_named or formula.sides[0].is_symbol)
            and bool(formula.sides[0].symbols())
        )
        has_data = any(each.units for each in read_quantities(context.asked)[1])
        return is_balance or (bool(last.units) and not has_data and (is_asked or is_product))
    if re.fullmatch(r"(?:[A-Z][a-z]?\d*|\([A-Za-z\d]+\)\d)+\^?\d?[+-]?\.?", _core(wording, context)):
        return False
    has_algebra = bool(re.search(r"[=+*^×√<>≤≥]|\d[a-zπ(]|[\d)] ?[-/]|[-/] ?[\d(]| [-/] |\w\(", wording))
    return (has_algebra and not re.fullmatch(r"[A-Za-z]+-\d+\.?", wording)) or is_asked


def _is_list(wording: str, context: Context) -> bool:
    items = _listed(wording, context)[1]
    if (
        len(items) < 2
        or questions.asks_for_explanation(context.asked)
        or wording.lower().startswith("between")
    ):
        return False
    if all(re.match(r"(?:[a-zA-Z] ?= ?)?-?[\d.]", each) and _is_number(each, context) for each in items):
        return True
    if re.search(r"\d, \d{4}|^[A-Z]\w+, [A-Z][\w.]+$", wording) and not re.search(
        r"\b(?:two|are)\b", context.asked
    ):
        return False
    is_asked = questions.asks_for_name(context.asked) or questions.asks_for_order(context.asked)
    return not _has_subject_and_verb(items[0], context) and all(
        _is_name(each) and (is_asked or _is_distinctive(each)) for each in items
    )


def _is_term(wording: str, context: Context) -> bool:
    core = _core(wording, context)
    is_named = questions.asks_for_name(context.asked)
    if (
        _has_subject_and_verb(core, context)
        or not _is_name(core)
        or (questions.asks_for_explanation(context.asked) and not (is_named and core == wording))
    ):
        return False
    if questions.asks_for_explanation(context.asked):
        return (
            len(terms(core)) <= 2
            and _is_distinctive(core)
            and (bool(context.others) or not re.search(r"\b(?:why|explain)", context.asked, re.I))
        )
    is_choice = " or " in context.asked and not _new_terms(core, context)
    is_proper = core != wording and core[0].isupper() and not wording.startswith(core)
    return (
        is_named
        or is_choice
        or is_proper
        or _is_distinctive(core, is_whole=len(terms(wording)) == len(terms(core)))
    )


def _has_subject_and_verb(text: str, context: Context) -> bool:
    """As in "The cell swells", where the question has named the cell."""
    first, *others = terms(text) or [""]
    is_verb = (word.endswith("s") and is_english(f"{stem(word)}ing") for word in others)
    return stem(first) in context.stems and any(is_verb)


def is_paraphrasable(item: str) -> bool:
    """Whether an item of a list is a phrase that students will put in their own words."""
    return len(terms(item)) > 1 and not _is_name(item)


def _is_name(text: str) -> bool:
    """Whether it is a short phrase with no verb, or several such variants."""
    for variant in re.split(r" ?\| ?| / |,? or | \((?:or |also |accept |called )*", text):
        words = [each for each in words_of(variant) if each.key not in ARTICLES or each.text == "A"]
        is_phrase = len(words) == 1 or _NOT_IN_A_NAME.isdisjoint(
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
            or _CODE.search(variant)
        ):
            return False
    return not re.search(r"[=<>*&$@\\]|\.\s\w{3}", re.sub(r"\b(?:Mt|St|Dr|[A-Z])\.", "", text))


def _is_distinctive(name: str, is_whole: bool = True) -> bool:
    """A symbol, a proper name or a technical term. Everyday words have too many paraphrases."""
    words = [
        each for each in words_of(re.split(r" \(| \| | or ", name)[0]) if each.key not in (*ARTICLES, "of")
    ]
    is_proper = any(each.text[0].isupper() or each.numeral for each in words[1:])
    is_symbol = any(not each.text[1:].islower() or len(each.text) < 3 or each.numeral for each in words)
    least = UNCOMMON if is_whole and len(words) == 1 else TECHNICAL
    return not words or is_proper or is_symbol or any(rarity(each.key) >= least for each in words)
