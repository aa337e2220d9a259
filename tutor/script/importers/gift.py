"""GIFT, Moodle's plain-text question format."""

import re
from collections.abc import Iterator

from tutor.errors import InputError, Problem
from tutor.files.source import MEGABYTE, check_size, decode, without_fence
from tutor.script.importers.bank import (
    BLANK,
    BankAnswer,
    BankItem,
    add_item,
    category_title,
    number,
    range_answer,
    skip_item,
)
from tutor.script.importers.builder import CourseBuilder, Imported, quoted
from tutor.script.importers.rich_text import RichText, Style

MAX_GIFT_BYTES = 10 * MEGABYTE

# While a question is taken apart, each escaped symbol is a noncharacter, which no text may contain.
_HIDDEN = {symbol: chr(0xFDD0 + at) for at, symbol in enumerate("\\:#={}~n")}
_RESTORED = str.maketrans({hidden: "\n" if symbol == "n" else symbol for symbol, hidden in _HIDDEN.items()})
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_TITLE = re.compile(r"::(.*?)::", re.S)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")
_KEY_ON_A_LINE = r"(?m)^=|(?<=\s)=(?=\S)"
_STYLES: dict[str, Style] = {"html": "html", "moodle": "auto", "plain": "plain", "markdown": "markdown"}


def import_gift(name: str, data: bytes) -> Imported:
    check_size(name, data, MAX_GIFT_BYTES)
    builder = CourseBuilder(name)
    topic = ""
    problems: list[Problem] = []
    for line, block in _blocks(without_fence(decode(name, data))):
        if block.startswith("$CATEGORY:"):
            topic = category_title(RichText(name).in_english(block.removeprefix("$CATEGORY:")))
        elif fault := _read_question(
            builder, topic, line, _ESCAPE.sub(lambda match: _HIDDEN[match[1]], block)
        ):
            problems.append(Problem(fault, name, line))
    if problems:
        raise InputError(problems)
    return builder.finish()


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Yield each question or category with the number of its first line.

    Blank lines alone do not divide them, because people leave those out, or add them inside braces.
    """
    start, lines, inside, answered = 0, list[str](), False, False
    for position, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.startswith("//"):
            continue
        is_category = line.startswith("$CATEGORY:")
        if lines and (is_category or (not line and not inside) or (answered and line.startswith("::"))):
            yield start, "\n".join(lines)
            lines, inside, answered = [], False, False
        if is_category:
            yield position, line
        elif line:
            start = start if lines else position
            lines.append(line)
            for brace in re.findall(r"[{}]", _ESCAPE.sub("", line)):
                inside, answered = brace == "{", True
    if lines:
        yield start, "\n".join(lines)


def _read_question(builder: CourseBuilder, topic: str, line: int, block: str) -> str | None:
    """Add or skip the question, or return what is wrong with it."""
    title = _TITLE.match(block)
    texts = RichText(builder.name)
    name = texts.in_english(title[1].translate(_RESTORED)).strip() if title else ""
    before, opened, rest = block[title.end() if title else 0 :].partition("{")
    answers, closed, after = rest.partition("}")
    if opened and not closed:
        return "The { of this question is never closed with }."
    if "}" in before + after or "{" in rest:
        if re.match(r"\d*:[A-Z_]+:", answers):
            skip_item(builder, line, name or before, "embedded answers")
            return None
        return (
            r"A question has one pair of braces. Write \{ and \} in text, and a blank line between questions."
        )
    stem = (
        f"{before}{BLANK}{after}"
        if re.search(r"\w", after) or (after.strip() and before[-1:] == " ")
        else before
    )
    style = marked[1] if (marked := _FORMAT.match(stem)) else "moodle"
    text = _text(texts, stem, style)
    one_on_each_line = answers.startswith("\n")
    answers, _, feedback = map(str.strip, answers.partition("####"))
    if kind := _unsupported_kind(answers) if opened else "description":
        skip_item(builder, line, name or text, kind)
        return None
    if answers.startswith("#"):
        written = answers[1:].partition("~")[0].split("=")  # After ~ comes feedback on any other number.
        keys = [_numerical(builder.name, line, _key(texts, key, style)) for key in written if key.strip()]
    else:
        written = re.split(_KEY_ON_A_LINE if one_on_each_line else "=", answers)
        keys = [_key(texts, key, style) for key in written if key.strip()]
        if note := _equals_signs(answers, written, one_on_each_line):
            builder.notes.append(f"In the answers of {quoted(name or text)}, {note}")
    summary = _text(texts, feedback, style)
    add_item(builder, topic, BankItem(line, name, text, summary, keys, has_wildcards=True, lost=texts.lost))
    return None


def _equals_signs(answers: str, written: list[str], one_on_each_line: bool) -> str:
    """Tell the author how a bare = was read, where it may be a sign or the start of another answer."""
    if not one_on_each_line and re.search(r"\S=|.=\s", answers):
        return r"each = starts a new answer. For the sign, write \=."
    if any("=" in key.partition("#")[0] for key in written):
        return "an = within a line is read as the sign. For another answer, start a new line."
    return ""


def _numerical(name: str, line: int, key: BankAnswer) -> BankAnswer:
    """GIFT writes 3:2 for a value and its tolerance, and 1..5 for a range."""
    low, dots, high = key.text.partition("..")
    if dots:
        return range_answer(number(name, line, low), number(name, line, high), key.credit, key.feedback)
    value, _, tolerance = map(str.strip, key.text.partition(":"))
    return BankAnswer(
        value, key.credit, key.feedback, f"{abs(number(name, line, tolerance or '0', 'tolerance')):.12g}"
    )


def _unsupported_kind(answers: str) -> str | None:
    if answers.startswith("#"):
        return None
    if "~" in answers:
        return "multiple choice"
    # One arrow is an answer such as node->next; matching needs several pairs.
    pairs = [answer.partition("#")[0] for answer in answers.split("=")[1:]]
    if len(pairs) > 1 and all("->" in pair for pair in pairs):
        return "matching"
    return (
        "true or false" if answers.partition("#")[0].strip().upper() in ("T", "TRUE", "F", "FALSE") else None
    )


def _key(texts: RichText, key: str, style: str) -> BankAnswer:
    weight = _WEIGHT.match(key)
    answer, _, feedback = key[weight.end() if weight else 0 :].partition("#")
    marked = _FORMAT.match(answer)
    text = texts.key(" ".join(answer[marked.end() if marked else 0 :].translate(_RESTORED).split()))
    credit = float(weight[1].replace(",", ".")) if weight else 100
    return BankAnswer(text, credit, "" if credit > 0 else _text(texts, feedback, style))


def _text(texts: RichText, text: str, style: str) -> str:
    if marked := _FORMAT.match(text):
        style, text = marked[1], text[marked.end() :]
    if style == "moodle" and "<pre" not in text:  # Only an escaped line break is one: the file's lines wrap.
        text = text.replace("\n", " ")
    return texts.markdown(text.translate(_RESTORED), _STYLES[style])
