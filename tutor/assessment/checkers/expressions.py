"""A bounded grammar for algebra, with evaluation and typesetting. Nothing here runs what it reads.

    sum     = product (("+" | "-" | "±") product)*
    product = signed (("*" | "/") signed)*
    signed  = ("+" | "-" | "±")* power power*        so that a/2b is a/(2b)
    power   = atom ("^" "-"? power)?
    atom    = number | symbol | "(" sum ")" | function argument

A fraction of two whole numbers is one number, so 1/2 mv^2 is half of mv^2.
"""

import cmath
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

MOST_TOKENS = 120
DEEPEST_NESTING = 20

FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "sqrt": cmath.sqrt, "sin": cmath.sin, "cos": cmath.cos, "tan": cmath.tan, "ln": cmath.log,
    "log": cmath.log10, "exp": cmath.exp, "abs": abs, "arcsin": cmath.asin, "arccos": cmath.acos,
    "arctan": cmath.atan, "sec": lambda x: 1 / cmath.cos(x), "cot": lambda x: 1 / cmath.tan(x),
    "csc": lambda x: 1 / cmath.sin(x),
}  # fmt: skip
CONSTANTS = {"π": cmath.pi, "e": cmath.e}
OPERATORS = frozenset("+-±*/^")
_SIGNS = ("+", "-", "±")
_NO_ATOM = frozenset({*OPERATORS, ")", ""})


class NotAFormula(ValueError):
    """The tokens are outside the grammar, or past its limits."""


@dataclass(frozen=True, slots=True)
class Expression:
    """An expression is an operator or a function with its operands, or else a number or a symbol."""

    head: str
    operands: tuple["Expression", ...] = ()

    @property
    def is_number(self) -> bool:
        return self.head[0] in "0123456789."

    @property
    def is_symbol(self) -> bool:
        return not (self.operands or self.is_number or self.head in CONSTANTS)

    def parts(self) -> Iterator["Expression"]:
        yield self
        for operand in self.operands:
            yield from operand.parts()

    def symbols(self) -> frozenset[str]:
        """Return its symbols. The sign ± counts as one, so that an answer cannot leave it out."""
        return frozenset(each.head for each in self.parts() if each.is_symbol or each.head == "±")

    def value(self, point: Mapping[str, complex]) -> complex:
        """Evaluate it in floating point, so that 9^9^9 raises `OverflowError` at once."""
        if not self.operands:
            return complex(self.head) if self.is_number else CONSTANTS.get(self.head) or point[self.head]
        first = self.operands[0].value(point)
        if len(self.operands) == 1:
            return 0 - first if self.head == "-" else FUNCTIONS[self.head](first)
        second = self.operands[1].value(point)
        match self.head:
            case "+":
                return first + second
            case "-":
                return first - second
            case "±":
                return first + point["±"] * second
            case "*":
                return first * second
            case "/":
                return first / second
        return first**second

    def latex(self) -> str:
        if not self.operands:
            name, _, subscript = self.head.partition("_")
            name = rf"\mathrm{{{name}}}" if len(name) > 1 and not self.is_number else name
            return f"{name}_{{{subscript}}}" if subscript else name
        first, last = self.operands[0], self.operands[-1]
        if len(self.operands) == 1:
            shapes = {"-": f"-{last._bracketed(_SIGNS)}", "sqrt": rf"\sqrt{{{last.latex()}}}"}
            return shapes.get(self.head) or rf"\mathrm{{{self.head}}}({last.latex()})"
        if self.head == "/":
            return rf"\frac{{{first.latex()}}}{{{last.latex()}}}"
        if self.head == "^":
            return f"{{{first._bracketed(tuple(OPERATORS))}}}^{{{last.latex()}}}"
        if self.head == "*":
            return rf"{first._bracketed(_SIGNS)} \cdot {last._bracketed(_SIGNS)}"
        return f"{first.latex()} {self.head} {last._bracketed(_SIGNS)}"

    def _bracketed(self, looser: tuple[str, ...]) -> str:
        return f"({self.latex()})" if self.head in looser else self.latex()


def parse(tokens: Sequence[str]) -> Expression:
    if len(tokens) > MOST_TOKENS:
        raise NotAFormula
    parser = _Parser(tokens)
    expression = parser.sum(0)
    if parser.peek():
        raise NotAFormula
    return expression


class _Parser:
    def __init__(self, tokens: Sequence[str]) -> None:
        self._tokens = tokens
        self._at = 0

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else ""

    def _take(self) -> str:
        self._at += 1
        return self.peek(-1)

    def sum(self, depth: int) -> Expression:
        left = self._product(depth)
        while self.peek() in _SIGNS:
            left = Expression(self._take(), (left, self._product(depth)))
        return left

    def _product(self, depth: int) -> Expression:
        left = self._signed(depth, may_be_fraction=True)
        while self.peek() in ("*", "/"):
            operator = self._take()
            left = Expression(operator, (left, self._signed(depth, may_be_fraction=operator == "*")))
        return left

    def _signed(self, depth: int, may_be_fraction: bool) -> Expression:
        if self.peek() in _SIGNS:
            sign, operand = self._take(), self._signed(depth, may_be_fraction)
            shapes = {"+": operand, "-": Expression("-", (operand,))}
            return shapes.get(sign) or Expression("±", (Expression("0"), operand))
        if may_be_fraction and self.peek().isdigit() and self.peek(1) == "/" and self.peek(2).isdigit():
            top, slash = Expression(self._take()), self._take()
            left = Expression(slash, (top, self._power(depth)))
        else:
            left = self._power(depth)
        while self.peek() not in _NO_ATOM:
            left = Expression("*", (left, self._power(depth)))
        return left

    def _power(self, depth: int) -> Expression:
        base = self._atom(depth + 1)
        if self.peek() != "^":
            return base
        self._take()
        if self.peek() == "-":
            return Expression("^", (base, Expression(self._take(), (self._power(depth + 1),))))
        return Expression("^", (base, self._power(depth + 1)))

    def _atom(self, depth: int) -> Expression:
        token = self._take()
        if token in _NO_ATOM or depth > DEEPEST_NESTING:
            raise NotAFormula
        if token in FUNCTIONS:
            return self._applied(token, depth)
        if token != "(":
            return Expression(token)
        inner = self.sum(depth)
        if self._take() != ")":
            raise NotAFormula
        return inner

    def _applied(self, function: str, depth: int) -> Expression:
        """Parse a function and its argument.

        The power in sin^2 x is the sine's, and sin 2x cos x has two functions.
        """
        if self.peek() == "^":
            operator, power = self._take(), self._atom(depth + 1)
            return Expression(operator, (self._applied(function, depth + 1), power))
        if self.peek() == "(":
            return Expression(function, (self._atom(depth + 1),))
        argument = self._power(depth)
        while function != "sqrt" and self.peek() not in _NO_ATOM and self.peek() not in FUNCTIONS:
            argument = Expression("*", (argument, self._power(depth)))
        return Expression(function, (argument,))
