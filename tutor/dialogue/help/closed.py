"""Help towards a number, a formula, a term or a list: where to start, and then the answer's shape."""

import re

from tutor.assessment.checkers.check import AnswerKey
from tutor.assessment.checkers.formula import FormulaKey
from tutor.assessment.checkers.lists import ListKey
from tutor.assessment.checkers.number import NumberKey
from tutor.assessment.checkers.quantities import read_quantities
from tutor.assessment.checkers.symbols import read_formulas
from tutor.assessment.checkers.term import TermKey
from tutor.dialogue.cues import SHORTEST_MISSPELLING
from tutor.dialogue.wording import listed
from tutor.text.english.data_file import any_of
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.english.tasks import AFTER_WHAT_IS_SOUGHT

MOST_GIVENS = 4

_SOUGHT = re.compile(
    r"\b(?:what is|what was|find|calculate|work out|determine) (?:its|their|the) "
    rf"([a-z]+(?: [a-z]+)?)(?=[.?,]| {any_of(AFTER_WHAT_IS_SOUGHT)}\b)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\ban? [a-z]+ of $")
_CATEGORY = re.compile(
    r"(?:^|[.,] )(?:[Ii]n )?(?:[Ww]hich|[Ww]hat) ([a-z]+) "
    r"(?:is|was|has|had|do|does|did|[a-z]+[^s\W]s (?=the|an?)|[a-z]{3,}(?:es|ed) )"
)
_METHODS = {
    r"\b(?:differentiate|derivative)": "Which rule of differentiation fits each part of the expression?",
    r"\b(?:integra|antiderivative)": "Work backwards. What would you differentiate to get each part?",
    r"\b(?:expand|multiply out)": (
        "Each term in a bracket is multiplied by everything outside that bracket. What do you get?"
    ),
    r"\bfactori[sz]e|^factor\b": "Work backwards from expanding. What would multiply out to give this?",
    r"\bsimplif": "Look for parts that combine or cancel. What is left?",
    r"\b(?:solve|rearrange|the subject)\b": (
        "Do the same to both sides, until the letter that you want stands alone. What do you get?"
    ),
}
_ARITHMETIC = {
    r"\bconvert\b": "Start with the two units. How many of the smaller make one of the larger?",
    r"\d ?% of \W?\d": "“Per cent” means “out of a hundred”. So what share of the amount do you need?",
    r"\d/\d+ ?[-+] ?\d+/\d": "Give the fractions the same denominator first. What do you get then?",
    r"\bsolve\b": "Which values of the unknown would make both sides equal? How can you get it by itself?",
}
_NUMBER = re.compile(r"(?<![\w^.])\d+(?:\.\d+)?")


def hint_on(key: AnswerKey | None) -> str:
    match key:
        case NumberKey():
            return _on_year(int(key.quantity.value)) if key.is_year else _on_number(key)
        case FormulaKey():
            return _on_formula(key)
        case ListKey(ordered=True):
            return f"I am looking for {key.needed} in all, in order. Start from the first. How do they go?"
        case ListKey(needed=1):
            return "Several answers would do, and I need only one. Which have you met in this topic?"
        case ListKey():
            return f"I need {key.needed} in all, and you can give them one by one. Which can you name?"
        case TermKey():
            return _on_term(key)
    return (
        "Think of a case that you have met in class or in everyday life. What is it, and what makes it count?"
    )


def prompt_on(key: AnswerKey) -> str:
    """Write a prompt that goes one step further than the hint, and makes sense without it."""
    match key:
        case NumberKey() if not key.is_year and len(givens := _givens(key)) == 2 and _sought(key):
            return f"Write down how to find {_sought(key)}, then put in {listed(givens)}. {key.clue()}"
        case FormulaKey() if _is_worked_out(key) and _NUMBER.search(key.wording):
            shape = _NUMBER.sub("□", key.wording)
            return f"It has the form {shape}, with a number in each box. What is it in full?"
        case FormulaKey() if not _is_worked_out(key) and len(key.formula.symbols) > 1:
            symbols = sorted(key.formula.symbols - {"±"}, key=str.lower)
            return f"It links {listed(symbols)}. How do they fit together?"
        case TermKey() if _may_be_begun(key):
            words = [each.text for each in key.names[0].words]
            shown = [each if each in STOP_WORDS else f"{each[: max(len(each) // 3, 1)]}…" for each in words]
            size = f"has {len(words[0])} letters and " if len(words) == 1 and words[0].isalpha() else ""
            return f"It {size}goes “{' '.join(shown)}”. What is it?"
    return key.clue()


def _on_year(year: int) -> str:
    if year % 100 == 0:
        return "It was just as one century gave way to the next. Which year could it be?"
    century = year // 100 + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(century - 20, "th")
    half = "first" if year % 100 <= 50 else "second"
    return f"It was in the {half} half of the {century}{ending} century. Which year could it be?"


def _on_number(key: NumberKey) -> str:
    givens, sought = _givens(key), _sought(key)
    unit = f" in {key.quantity.unit_text}" if key.quantity.units else ""
    if method := _method(_ARITHMETIC, key.context.asked):
        return method
    if 1 < len(givens) <= MOST_GIVENS:
        goal = sought or (f"an answer{unit}" if unit else "the answer")
        link = "Which formula links them" if sought and unit else "How can you combine them to get it"
        return f"You are given {listed(givens)}, and you need {goal}. {link}?"
    if givens and sought:
        return f"Start from {givens[0]}. How does {sought} depend on that?"
    if (givens and re.search(r"\d", key.context.asked)) or len(read_quantities(key.context.asked)[1]) > 1:
        return "Write down what the question gives you and what it asks for. Which calculation links them?"
    kind = "a percentage" if key.quantity.unit_text == "%" else f"a number{unit}"
    return f"I am looking for {kind}. Roughly how large would you expect it to be?"


def _givens(key: NumberKey) -> list[str]:
    """Return the question's measures, each with its name where it has one, as in "a base of 10 cm"."""
    text, found = read_quantities(key.context.asked)
    labelled = ((_LABEL.search(text[: each.start]), each) for each in found if each.units)
    return [text[label.start() if label else each.start : each.end].strip() for label, each in labelled]


def _sought(key: NumberKey) -> str:
    """Name what is asked for, unless there are other ideas and this one may be a step on the way."""
    found = None if key.context.others else _SOUGHT.search(key.context.asked)
    return f"the {found[1]}" if found and STOP_WORDS.isdisjoint(found[1].split()) else ""


def _on_formula(key: FormulaKey) -> str:
    if _is_worked_out(key):
        return (
            _method(_METHODS, key.context.asked)
            or "Work from the expression in the question, one step at a time. What do you get?"
        )
    sides = key.formula.sides
    inputs = sides[-1].symbols() - {"±", "π"}
    if not inputs or (len(sides) > 1 and not sides[0].is_symbol):
        return "Say it in words first. Which quantities does it relate, and how?"
    powers = [each.operands[1].head for each in sides[-1].parts() if each.head == "^"]
    power = {"2": "a square", "3": "a cube"}.get(powers[0], "a power") if powers else ""
    shape = f", and there is {power} in it" if power else ""
    if len(inputs) == 1:
        return f"The formula needs just one quantity{shape}. Which quantity, and what is done to it?"
    return f"The formula combines {len(inputs)} quantities{shape}. Which are they, and how are they combined?"


def _is_worked_out(key: FormulaKey) -> bool:
    """Tell whether it comes from an expression in the question, and not from memory."""
    return any(each.symbols for each in read_formulas(key.context.asked)[0])


def _method(methods: dict[str, str], asked: str) -> str:
    return next((text for task, text in methods.items() if re.search(task, asked, re.IGNORECASE)), "")


def _on_term(key: TermKey) -> str:
    if key.rivals:
        return "Take each choice in turn, and think what it would mean here. Which one fits?"
    if not _may_be_begun(key):
        return "Think back to where you met this in the course. What name or symbol was used there?"
    words, asked = key.names[0].words, key.context.asked
    found = None if key.context.others else _CATEGORY.search(asked)
    category = (
        found[1] if found and found[1] not in STOP_WORDS and not re.search("[^asu]s$", found[1]) else ""
    )
    named = "name" if re.match(r"Who\b|.*\bcapital\b", asked) else category or "term"
    size = f" is {len(words)} words long and" if len(words) > 1 else ""
    return f"The {named} that I have in mind{size} starts with “{words[0].text[0]}”. What could it be?"


def _may_be_begun(key: TermKey) -> bool:
    """Tell whether the first letter can be given.

    It would give away a short answer, or one of the question's own choices.
    """
    words = key.names[0].words
    is_long = sum(len(each.text) for each in words) >= SHORTEST_MISSPELLING
    return is_long and words[0].text.isalpha() and not key.rivals
