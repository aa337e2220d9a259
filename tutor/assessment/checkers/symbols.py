"""Finds the formulas in a text, typed or spoken, and names their symbols as a key does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tutor.assessment.checkers.expressions import FUNCTIONS, OPERATORS, Expression, NotAFormula, parse
from tutor.assessment.checkers.quantities import read_quantities
from tutor.text.english.data_file import any_of
from tutor.text.english.frequency import is_english
from tutor.text.english.grammar import REPORTING_VERBS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.english.units import GREEK_LETTERS, QUANTITY_SYMBOLS, SUBSCRIPTS

MOST_FORMULAS = 8
"""Only this many are read, from the end of the text, which bounds the time that a check takes."""
MOST_SIDES = 6
LONGEST_PRODUCT = 4
"""At most this many symbols can be written with nothing between them, as in nRT."""

_LONG_SYMBOLS = {
    each.replace("_", "").lower(): each
    for symbols in QUANTITY_SYMBOLS.values()
    for each in symbols
    if len(each) > 1
}
_TWO_WORD_NAMES = "|".join(name.replace("_", " ") for name in QUANTITY_SYMBOLS if "_" in name)
_SPOKEN = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in [
        (r"(?<=[a-z]{2})'s\b", ""),
        (rf"(?<![-+*/=^] )(?<![-+*/=^])\bI(?:'m| am| (?={any_of(REPORTING_VERBS)}\b))", ";"),  # No current.
        (r"\b(?:raised )?to the(?: power(?: of)?)?\b", "^"),
        (r"\b(?:the )?speed of light\b", "c"),
        (r"(?:\bdelta|\bchange in) (?=[^\W\d]\b)", "Δ"),
        (rf"\b(?:{_TWO_WORD_NAMES})\b", lambda found: found[0].replace(" ", "_")),
        (rf"\b(?:the|its) (?=(?:{'|'.join(QUANTITY_SYMBOLS)})\b)", ""),
        (r"\b(?:the )?product of (\w+) and\b", r"\1 *"),
        (r"\bdivid(?:e|ing) (\w+) by (\w+)", r"\1 / \2"),
        (r"\bmultiply(?:ing)? (\w+) (?:by|and|with) (\w+)", r"\1 * \2"),
        (r"\b(?:the )?sum of (\w+) and (\w+)", r"(\1 + \2)"),
        (r"(?<![^\W\d])e\^(-?[\d.]+[a-z])\b", r"e^(\1)"),
        (r"\b(?:is equal to|equals?)\b", "="),
        (rf"\b({'|'.join(QUANTITY_SYMBOLS)}) is\b", r"\1 ="),
        (r"\b(?:times|multiplied by)\b|×|(?<=/\d) of\b", "*"),
        (r"\ball (?:over|divided by)\b", "÷"),
        (r"\b(?:over|divided by)\b", "/"),
        (r"\bplus or minus\b", "±"),
        (r"\bplus\b", "+"),
        (r"\bminus\b", "-"),
        (r"\btwice\b", "2*"),
        (r"\b(?:the )?(?:square )?root(?: of)?\b|√", " sqrt "),
        (r"\b(?:[fgh]'?\([xt]\)|dy/dx) ?=", "y ="),
        (r"\|([^|]{1,40})\|", r" abs(\1)"),
        (r"\b(?:is )?(?:greater|more|bigger|larger) than or =(?: to)?|\bis at least\b", "≥"),
        (r"\b(?:is )?(?:less|smaller) than or =(?: to)?|\bis at most\b", "≤"),
        (r"(?<=\b[^\W\d] )(?:is |must be )?(?:greater|more|bigger|larger) than\b", ">"),
        (r"(?<=\b[^\W\d] )(?:is |must be )?(?:less|smaller) than\b", "<"),
        (r" \(([^()]{0,80}(?:,|\b(?:in|is|where|for|with|if)\b)[^()]{0,80})\)", r"; \1;"),  # Not a factor.
        ("<=", "≤"),
        (">=", "≥"),
        (r"[\[{]", "("),
        (r"[\]}]", ")"),
    ]
]
RELATIONS = frozenset("=<>≤≥")
_SIGNS = OPERATORS | RELATIONS | {"÷"}
_TOKEN = re.compile(
    r"[0-9]{0,20}\.[0-9]{1,20}|[0-9]{1,20}|[^\W\d_]+(?:_?[0-9]{1,2}[^\W\d_]*|_[^\W\d_]+)*|\n|\S"
)
_SYMBOL = re.compile(r"(Δ?[^\W\d_])(?:_?([0-9]+)|_([^\W\d_]+))?")
_NAMED_PART = re.compile(f"({'|'.join(sorted([*FUNCTIONS, 'pi'], key=len, reverse=True))})")


@dataclass(frozen=True)
class Formula:
    """A formula is an expression, or a chain of them joined by one relation."""

    sides: tuple[Expression, ...]
    relation: str
    has_operator: bool

    @property
    def symbols(self) -> frozenset[str]:
        return frozenset().union(*(side.symbols() for side in self.sides))

    def latex(self) -> str:
        relation = {"<": r"\lt", ">": r"\gt"}.get(self.relation, self.relation)
        return f" {relation} ".join(side.latex() for side in self.sides)


@lru_cache(maxsize=1024)
def read_formulas(
    plain: str, known: frozenset[str] = frozenset()
) -> tuple[tuple[Formula, ...], tuple[str, ...]]:
    """Return the text's formulas, and the words outside them. `known` are the symbols of the key, if any."""
    text = read_quantities(plain)[0]
    text = re.sub(r"(?<=\d)e(-?\d+)", r"*10^\1", text)
    for pattern, replacement in _SPOKEN:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    runs: list[list[str]] = [[]]
    prose: list[str] = []
    found = list(_TOKEN.finditer(text))
    for at, token in enumerate(found):
        before = runs[-1][-1] if runs[-1] else ""
        after = found[at + 1][0] if at + 1 < len(found) else ""
        is_glued = (
            text[token.end() : token.end() + 1] in _SIGNS or text[token.start() - 1 : token.start()].isdigit()
        )
        if meant := _meant(token[0], before, after, is_glued, known):
            runs[-1] += meant
        else:
            prose += [token[0]] * token[0][0].isalpha()
            runs += [[]] * bool(runs[-1])
    worth_reading = [run for run in runs if len(run) > 1 or (run and len(found) <= 2)]
    return tuple(filter(None, map(_formula, worth_reading[-MOST_FORMULAS:]))), tuple(prose)


def _meant(token: str, before: str, after: str, is_glued: bool, known: frozenset[str]) -> list[str]:
    """Return the grammar's tokens for one token of the text, or none if it is prose."""
    if token in _SIGNS or token in "()" or (token[-1] in "0123456789" and not token[0].isalpha()):
        return [token]
    if not token[0].isalpha():
        return []
    lower = token.lower()
    if (
        lower == "x"
        and ("x" not in known or after.lower() in QUANTITY_SYMBOLS)
        and _is_times(before, after, known)
    ):
        return ["*"]
    if lower in FUNCTIONS or lower in GREEK_LETTERS:
        return [GREEK_LETTERS.get(lower, lower)]
    if name := _quantity_named(token, known):
        return [name]
    if token[0] in known and token[0].isupper() and token[1:] in SUBSCRIPTS and token[1] not in known:
        return [token[0]]
    parts = list(_split(token, known))
    if len(parts) == 1:
        return parts
    is_operand = is_glued or before in _SIGNS or after == "="
    if lower in STOP_WORDS and not (is_operand and (not known or known.issuperset(parts))):
        return []
    if known and known.issuperset(set(parts) - {"π", "^", "2", "3", *FUNCTIONS}):
        return parts
    is_word = len(token) > 2 and token[1:].islower() and is_english(lower)
    return (
        parts
        if len(parts) <= LONGEST_PRODUCT and not is_word and (is_operand or not is_english(lower))
        else []
    )


def _is_times(before: str, after: str, known: frozenset[str]) -> bool:
    is_between = before not in {*_SIGNS, "(", ""} and (after[:1].isalnum() or after == "(")
    return is_between and (bool(known) or after != "(")


def _quantity_named(token: str, known: frozenset[str]) -> str:
    """Return the key's symbol for a quantity that is written out, or is written with several letters."""
    lower = token.lower()
    if lower in QUANTITY_SYMBOLS:
        names = [
            lower,
            *QUANTITY_SYMBOLS[lower],
            *(each.swapcase() for each in QUANTITY_SYMBOLS[lower]),
            lower[0],
            lower[0].upper(),
        ]
        return next((each for each in names if each in known), lower.replace("_", ""))
    long = _LONG_SYMBOLS.get(lower.replace("_", ""), "")
    return "" if long not in known and known.issuperset(_split(token, known)) else long


def _split(token: str, known: frozenset[str]) -> Iterator[str]:
    for piece in _NAMED_PART.split(token):
        if _NAMED_PART.fullmatch(piece):
            yield GREEK_LETTERS.get(piece, piece)
            continue
        for letter, digits, subscript in _SYMBOL.findall(piece):
            symbol = f"{letter}_{digits or subscript}" if digits or subscript else letter
            is_power = digits in ("2", "3") and "_" not in piece and _as_known(letter, known) in known
            if is_power and _as_known(symbol, known) not in known:  # A superscript that was pasted flat: mc2.
                yield from (_as_known(letter, known), "^", digits)
            else:
                yield _as_known(symbol, known)


def _as_known(symbol: str, known: frozenset[str]) -> str:
    """Return the key's form of a symbol.

    Letter case counts only where the key has the letter in both cases.
    """
    if symbol in known:
        return symbol
    names = [each for each in sorted(known) if each.lower() == symbol.lower()]
    written_out = [each for each in sorted(known) if symbol.lower() in map(str.lower, usual_symbols(each))]
    names += sorted(written_out, key=lambda each: each[0] != symbol.lower())
    return names[0] if names else symbol


def usual_symbols(name: str) -> tuple[str, ...]:
    """Return the symbols of a quantity that a key writes out in words."""
    return next((symbols for each, symbols in QUANTITY_SYMBOLS.items() if each.replace("_", "") == name), ())


def are_names_of_one_quantity(first: str, second: str) -> bool:
    def names(quantity: str) -> set[str]:
        return {quantity.replace("_", ""), *QUANTITY_SYMBOLS[quantity]}

    return first.lower().partition("_")[0] == second.lower().partition("_")[0] or any(
        {first, second} <= names(q) for q in QUANTITY_SYMBOLS
    )


def _formula(run: Sequence[str]) -> Formula | None:
    tokens = list(run)
    while tokens and tokens[-1] in {*_SIGNS, "("}:
        tokens.pop()
    if tokens[:1] == ["("] and tokens.count("(") > tokens.count(")"):
        del tokens[0]
    if tokens[-1:] == [")"] and tokens.count(")") > tokens.count("("):
        tokens.pop()
    sides: list[list[str]] = [[]]
    for token in tokens:
        if token in RELATIONS:
            sides.append([])
        else:
            sides[-1] = ["(", *sides[-1], ")", "/"] if token == "÷" else [*sides[-1][-200:], token]
    relations = RELATIONS.intersection(tokens)
    if len(relations) > 1 or len(sides) > MOST_SIDES or not any(sides):
        return None
    try:
        parsed = tuple(parse(side) for side in sides if side)
    except NotAFormula:
        return None
    return Formula(parsed, next(iter(relations), "="), not {*_SIGNS, *FUNCTIONS}.isdisjoint(tokens))
