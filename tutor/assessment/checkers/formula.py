"""Checks a formula: that it is equivalent to the key, and in the form that the author demands."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from tutor.assessment.checkers.check import ABSENT, SEVERAL_ANSWERS, CheckResult, IdeaContext
from tutor.assessment.checkers.denials import is_value_denied
from tutor.assessment.checkers.equivalence import are_equal, are_same_equation, ratio, sign_changes
from tutor.assessment.checkers.expressions import Expression
from tutor.assessment.checkers.symbols import Formula, are_names_of_one_quantity, read_formulas
from tutor.assessment.checkers.typed_words import TypedWord, words_of
from tutor.script.model import Form
from tutor.text.english.grammar import NEGATIONS
from tutor.text.terms import tokens

_SUMS = ("+", "-")
_TURNED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_DENIED = re.compile(
    r"(?:\bnot|n't|\brather than|\binstead of) (.{1,80}?)(?=$|[,;\n]|\.(?!\d)| (?:but|its?|because)\b)",
    re.IGNORECASE,
)
_FORMS = {
    "factorised": "fully factorised",
    "expanded": "multiplied out, with like terms collected",
    "simplified": "as simple as it can be",
    "solved": "solved for the symbol that is asked for",
}


@dataclass(frozen=True)
class FormulaKey:
    formula: Formula
    wording: str
    form: Form
    context: IdeaContext

    def describe(self) -> str:
        if self.form == "any":
            return f"The formula {self.wording}, in any equivalent form"
        return f"The formula {self.wording}, which must be {_FORMS[self.form]}"

    def clue(self) -> str:
        symbols = sorted(_result(self.formula).symbols() - {"±"})
        return (
            f"Write it in terms of {', '.join(symbols)}. What do you get?" if symbols else "What do you get?"
        )

    def check(self, answer: str) -> CheckResult:
        if constant := re.search(r"\+ ?[Cc]$", self.wording):  # Of integration, which has several names.
            answer = re.sub(r"\+ ?(?:[kK]|(?:a )?const(?:ant)?)\b", constant[0], answer)
        offered = _DENIED.sub(lambda each: ";" if self._is_only_a_formula(each[1]) else each[0], answer)
        if offered != answer and (check := self._check_offer(offered)).outcome != "absent":
            return replace(check, denies_another=NEGATIONS.isdisjoint(tokens(offered)))
        return self._check_offer(answer)

    def _is_only_a_formula(self, text: str) -> bool:
        found, prose = read_formulas(text, self.formula.symbols)
        return len(found) == 1 and not prose

    def _check_offer(self, answer: str) -> CheckResult:
        found, prose = read_formulas(answer, self.formula.symbols)
        supplied = read_formulas(self.context.asked, self.formula.symbols)[0]
        found = tuple(self._renamed(each) for each in found)
        equal = [each for each in found if self.equals(each)]
        rivals = [each for each in found if each not in (*equal, *supplied) and self._is_attempt(each, prose)]
        is_denied = len(found) == 1 and _is_ruled_out(answer, prose)
        if not equal or is_denied:
            wrong = rivals or equal
            return CheckResult("wrong", self._fault(wrong[-1]), wrong[-1].latex()) if wrong else ABSENT
        # "m = 2, c = 3, y = 2x + 3" offers one equation of the line.
        rivals = [each for each in rivals if len(each.sides) == 1 or each.symbols & self.formula.symbols]
        if rivals and "not" not in prose and ("or" in prose or not (prose or self.context.others)):
            is_working = "\n" in answer and found[-1] in equal and "or" not in prose
            if not is_working:
                return SEVERAL_ANSWERS
        if any(map(self._has_form, equal)):
            return CheckResult("right", read_as=equal[-1].latex())
        return CheckResult(
            "partial", f"That is equivalent, but it is not yet {_FORMS[self.form]}.", equal[-1].latex()
        )

    def equals(self, given: Formula) -> bool:
        return _agree(self.formula, given) and all(
            _agree(_substituted(self.formula, change), _substituted(given, change))
            for change in sign_changes(self.formula.sides)
        )

    def _is_attempt(self, given: Formula, prose: tuple[str, ...]) -> bool:
        shared = len(given.symbols & self.formula.symbols)
        if self.context.others:
            return given.has_operator and shared > max(1, len(self.formula.symbols) / 2)
        return not prose or (shared > 0 and (given.has_operator or shared == len(given.symbols)))

    def _renamed(self, given: Formula) -> Formula:
        """Change another usual name for a symbol, such as E for KE, to the key's."""
        lacking, extra = self.formula.symbols - given.symbols, given.symbols - self.formula.symbols
        names: dict[str, str] = {}
        for new in sorted(extra):
            free = sorted(lacking - set(names.values()))
            names[new] = next((old for old in free if are_names_of_one_quantity(old, new)), new)
        return _substituted(given, {new: Expression(old) for new, old in names.items()})

    def _has_form(self, given: Formula) -> bool:
        key, result = _result(self.formula), _result(given)
        match self.form:
            case "factorised":
                has_decimals = [any("." in part.head for part in each.parts()) for each in (result, key)]
                is_apart = _factor_count(result) >= _factor_count(key) and has_decimals[0] <= has_decimals[1]
                return is_apart and _size(result) <= _size(key) + 2
            case "expanded":
                terms = list(_terms(result))
                has_brackets = any(_is_sum(part) for term in terms for part in term.parts())
                return not has_brackets and len(terms) <= len(list(_terms(key)))
            case "simplified":
                return _size(result) <= _size(key)
            case "solved":
                return len(given.sides) == 1 or _subject(given) == _subject(self.formula)
        return True

    def _fault(self, given: Formula) -> str:
        if _subject(given) in ("", _subject(self.formula)):
            scale = ratio(_result(given), _result(self.formula))
            if scale and abs(scale - 1) > 1e-6:
                return "Check the sign." if abs(scale + 1) < 1e-6 else "Check the constant factor."
        return "Something is missing from it." if _result(self.formula).symbols() - given.symbols else ""


def formula_key(wording: str, context: IdeaContext, form: Form = "any") -> FormulaKey | None:
    """Return the key for the last formula of a wording in plain notation, if it has one."""
    found = [each for each in read_formulas(wording)[0] if each.symbols or each.has_operator]
    if not found:
        return None
    formula = found[-1]
    if len(formula.sides) > 2 and formula.sides[1].is_symbol:  # "Momentum is p = mv" names its subject twice.
        formula = replace(formula, sides=formula.sides[1:])
    return FormulaKey(formula, wording.rstrip("."), form, context)


def _is_ruled_out(answer: str, prose: Collection[str]) -> bool:
    """Tell whether the words before or after an answer's only formula deny it."""

    def is_prose(word: TypedWord) -> bool:
        return word.text.partition("'")[0] in prose or word.key == "i"

    words = words_of(answer)
    before, after = list(takewhile(is_prose, words)), list(takewhile(is_prose, reversed(words)))
    return is_value_denied(before, after[::-1])


def _agree(key: Formula, given: Formula) -> bool:
    """Tell whether the two say the same while every symbol is positive."""
    if len(key.sides) == 1 or len(given.sides) == 1:
        is_comparable = key.relation == given.relation == "=" and (len(key.sides) == 1 or _subject(key))
        return bool(is_comparable) and are_equal(_result(key), _result(given))
    ends = key.sides[0], key.sides[-1]
    if key.relation != "=" or given.relation != "=":
        scale = ratio(Expression("-", ends), Expression("-", (given.sides[0], given.sides[-1]))) or 0.0
        return bool(scale) and key.relation == (given.relation if scale > 0 else _TURNED.get(given.relation))
    # What follows the last side with symbols is only the numbers being put in.
    last = next((side for side in reversed(given.sides[1:]) if side.symbols()), given.sides[-1])
    return are_same_equation(ends, (given.sides[0], last))


def _subject(formula: Formula) -> str:
    """Return the symbol that an equation is solved for, if any."""
    for side, other in ((formula.sides[0], formula.sides[-1]), (formula.sides[-1], formula.sides[0])):
        if side.is_symbol and side.head not in other.symbols():
            return side.head
    return ""


def _result(formula: Formula) -> Expression:
    last = formula.sides[-1]
    return formula.sides[0] if last.head == _subject(formula) else last


def _substituted(formula: Formula, by_symbol: Mapping[str, Expression]) -> Formula:
    def changed(part: Expression) -> Expression:
        return by_symbol.get(part.head) or Expression(part.head, tuple(map(changed, part.operands)))

    return replace(formula, sides=tuple(map(changed, formula.sides)))


def _is_sum(expression: Expression) -> bool:
    return expression.head in _SUMS and len(expression.operands) == 2


def _terms(expression: Expression) -> Iterator[Expression]:
    if _is_sum(expression):
        for operand in expression.operands:
            yield from _terms(operand)
    else:
        yield expression


def _factor_count(expression: Expression) -> int:
    operands = expression.operands
    if expression.head in ("*", "/") or (expression.head == "-" and len(operands) == 1):
        return sum(map(_factor_count, operands))
    if expression.head == "^" and operands[1].head.isdigit():
        return int(operands[1].head) * _factor_count(operands[0])
    return int(expression.head != "1")


def _size(expression: Expression) -> int:
    """Count the numbers and symbols that it is written with."""
    return sum(not each.operands for each in expression.parts())
