"""Works out an idea's kind from its wording and its question.

A closed kind refuses whatever it does not recognise, so a wording that could be prose is left a claim.
"""

import re
from functools import lru_cache
from itertools import pairwise

from tutor.assessment.checkers import questions
from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.example import has_example
from tutor.assessment.checkers.number import number_key
from tutor.assessment.checkers.quantities import read_quantities
from tutor.assessment.checkers.symbols import read_formulas
from tutor.assessment.checkers.typed_words import words_of
from tutor.assessment.checkers.wordings import (
    CODE,
    NOT_IN_A_NAME,
    choice_in,
    core_of,
    is_name,
    listed_items,
    new_terms,
)
from tutor.script.model import IdeaKind
from tutor.text.english.frequency import is_english, rarity
from tutor.text.english.grammar import (
    ARTICLES,
    PREPOSITIONS,
)
from tutor.text.numbers import without_commas
from tutor.text.terms import stem, terms, tokens

LONGEST_CLOSED_WORDING = 600
TECHNICAL_RARITY = 0.8
"""A word of this rarity belongs to a subject's vocabulary, and has few paraphrases."""
LONE_TERM_RARITY = 0.55
"""A word that is the whole answer needs only this rarity."""


@lru_cache(maxsize=4096)  # Previewing and importing a bank ask about each model answer several times.
def inferred_kind(wording: str, context: IdeaContext) -> IdeaKind:
    """Infer the kind of a wording that is in plain notation."""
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


def kind_beside(first: IdeaKind, wording: str, context: IdeaContext) -> IdeaKind:
    """Infer the kind of a further wording, which is read like its idea's first one where it can be.

    Beside a number, "1,5" is another number and no list.
    """
    if first == "number" and inferred_kind(without_commas(wording), context) == "number":
        return "number"
    own = inferred_kind(wording, context)
    return "term" if own == "claim" and first == "term" and is_name(wording) else own


def _is_number(wording: str, context: IdeaContext) -> bool:
    text, found = read_quantities(wording)
    key = number_key(wording, context)
    if key is None or re.search(r"\d:\d|\d\^|\d/\d+/\d", re.sub(r"[^\W\d]\^", "", text)) or CODE.search(text):
        return False
    last = found[-1]
    rest = text[: found[0].start] + " ".join(text[a.end : b.start] for a, b in pairwise(found))
    before, after = new_terms(rest, context), new_terms(text[last.end :], context)
    before = [each for each in before if len(each) > 2 and each not in ("ad", "year")]
    if len(after) > 1 or not NOT_IN_A_NAME.isdisjoint(set(tokens(text[last.end :])) - PREPOSITIONS):
        return False
    if (
        not after
        and re.search(r"\d\)? ?[-+*/x×] ?\(?[\d.]+[^=.]{0,20}= ?$", text[: last.start])
        and len(before) < 3
    ):
        return True
    is_bare = not terms(rest) and not after
    if not before and not after and (len(found) == 1 or re.search(r"[=±(]|\d ?- ?\d| to |between", text)):
        is_named = bool(re.fullmatch(r"[A-Z]\w+(?: \w+)? ", rest)) and NOT_IN_A_NAME.isdisjoint(tokens(rest))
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


def _is_formula(wording: str, context: IdeaContext) -> bool:
    if CODE.search(wording):
        return False
    found, prose = read_formulas(wording)
    if len(found) != 1 or not (
        found[0].symbols or "sqrt" in (each.head for each in found[0].sides[-1].parts())
    ):
        return False
    formula, is_asked = found[0], questions.asks_for_formula(context.asked)
    if new_terms(" ".join(prose), context) or (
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
    if re.fullmatch(r"(?:[A-Z][a-z]?\d*|\([A-Za-z\d]+\)\d)+\^?\d?[+-]?\.?", core_of(wording, context)):
        return False
    has_algebra = bool(re.search(r"[=+*^×√<>≤≥]|\d[a-zπ(]|[\d)] ?[-/]|[-/] ?[\d(]| [-/] |\w\(", wording))
    return (has_algebra and not re.fullmatch(r"[A-Za-z]+-\d+\.?", wording)) or is_asked


def _is_list(wording: str, context: IdeaContext) -> bool:
    if questions.asks_for_explanation(context.asked) or wording.lower().startswith("between"):
        return False
    if len(items := listed_items(wording, context)[1]) < 2:
        return False
    if all(re.match(r"(?:[a-zA-Z] ?= ?)?-?[\d.]", each) and _is_number(each, context) for each in items):
        return True
    if re.search(r"\d, \d{4}|^[A-Z]\w+, [A-Z][\w.]+$", wording) and not re.search(
        r"\b(?:two|are)\b", context.asked
    ):
        return False
    is_asked = questions.asks_for_name(context.asked) or questions.asks_for_order(context.asked)
    return not _has_subject_and_verb(items[0], context) and all(
        is_name(each) and (is_asked or _is_distinctive(each)) for each in items
    )


def _is_term(wording: str, context: IdeaContext) -> bool:
    is_named = questions.asks_for_name(context.asked)
    if questions.asks_for_explanation(context.asked) and not is_named:
        return False
    core = core_of(wording, context)
    if (
        _has_subject_and_verb(core, context)
        or not is_name(core)
        or (questions.asks_for_explanation(context.asked) and core != wording)
    ):
        return False
    if questions.asks_for_explanation(context.asked):
        return (
            len(terms(core)) <= 2
            and _is_distinctive(core)
            and (bool(context.others) or not re.search(r"\b(?:why|explain)", context.asked, re.I))
        )
    is_choice = " or " in context.asked and not new_terms(core, context)
    is_proper = core != wording and core[0].isupper() and not wording.startswith(core)
    return (
        is_named
        or is_choice
        or is_proper
        or _is_distinctive(core, is_whole=len(terms(wording)) == len(terms(core)))
    )


def _has_subject_and_verb(text: str, context: IdeaContext) -> bool:
    """Tell whether it is a short clause such as "The cell swells", where the question has named the cell."""
    first, *others = terms(text) or [""]
    is_verb = (word.endswith("s") and is_english(f"{stem(word)}ing") for word in others)
    return stem(first) in context.stems and any(is_verb)


def _is_distinctive(name: str, is_whole: bool = True) -> bool:
    """Tell whether it is a symbol, a proper name or a technical term.

    Everyday words have too many paraphrases.
    """
    words = [
        each for each in words_of(re.split(r" \(| \| | or ", name)[0]) if each.key not in (*ARTICLES, "of")
    ]
    is_proper = any(each.text[0].isupper() or each.numeral for each in words[1:])
    is_symbol = any(not each.text[1:].islower() or len(each.text) < 3 or each.numeral for each in words)
    least = LONE_TERM_RARITY if is_whole and len(words) == 1 else TECHNICAL_RARITY
    return not words or is_proper or is_symbol or any(rarity(each.key) >= least for each in words)
