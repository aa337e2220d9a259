"""GIFT, Moodle's plain-text question format."""

import re
from collections.abc import Iterator

from tutor.errors import InputError, Problem
from tutor.files.source import MEGABYTE, check_size, decode
from tutor.script.importers.bank import Item, Key, add_item, category_title, skip_item
from tutor.script.importers.draft import Draft, Imported, quoted
from tutor.script.importers.rich_text import has_media, plain_text

MAX_GIFT_BYTES = 10 * MEGABYTE

# While a question is taken apart, each escaped symbol is a noncharacter, which no text may contain.
_HIDDEN = {symbol: chr(0xFDD0 + number) for number, symbol in enumerate("\\:#={}~n")}
_RESTORED = str.maketrans({hidden: "\n" if symbol == "n" else symbol for symbol, hidden in _HIDDEN.items()})
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_TITLE = re.compile(r"::(.*?)::", re.S)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d+)?)%")
_KEY_ON_A_LINE = r"(?m)^=|(?<=\s)=(?=\S)"
_BLANK = "_____"


def import_gift(name: str, data: bytes) -> Imported:
    check_size(name, data, MAX_GIFT_BYTES)
    draft = Draft(name)
    topic = ""
    problems: list[Problem] = []
    for line, block in _blocks(decode(name, data)):
        if block.startswith("$CATEGORY:"):
            topic = category_title(block.removeprefix("$CATEGORY:"))
        elif fault := _read_question(draft, topic, line, _ESCAPE.sub(lambda match: _HIDDEN[match[1]], block)):
            problems.append(Problem(fault, name, line))
    if problems:
        raise InputError(problems)
    return draft.finish()


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question or category with its first line. People leave out blank lines, or add them in braces."""
    start, lines, inside, answered = 0, list[str](), False, False
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.startswith("//"):
            continue
        is_category = line.startswith("$CATEGORY:")
        if lines and (is_category or (not line and not inside) or (answered and line.startswith("::"))):
            yield start, "\n".join(lines)
            lines, inside, answered = [], False, False
        if is_category:
            yield number, line
        elif line:
            start = start if lines else number
            lines.append(line)
            for brace in re.findall(r"[{}]", _ESCAPE.sub("", line)):
                inside, answered = brace == "{", True
    if lines:
        yield start, "\n".join(lines)


def _read_question(draft: Draft, topic: str, line: int, block: str) -> str | None:
    """Adds or skips the question, or returns what is wrong with it."""
    title = _TITLE.match(block)
    name = title[1].translate(_RESTORED).strip() if title else ""
    before, opened, rest = block[title.end() if title else 0 :].partition("{")
    answers, closed, after = rest.partition("}")
    if opened and not closed:
        return "The { of this question is never closed with }."
    if "}" in before + after or "{" in rest:
        if re.match(r"\d*:[A-Z_]+:", answers):
            skip_item(draft, line, name or before, "embedded answers")
            return None
        return (
            r"A question has one pair of braces. Write \{ and \} in text, and a blank line between questions."
        )
    stem = (
        f"{before}{_BLANK}{after}"
        if re.search(r"\w", after) or (after.strip() and before[-1:] == " ")
        else before
    )
    style = marked[1] if (marked := _FORMAT.match(stem)) else "moodle"
    text = _text(draft.name, stem, style)
    one_on_each_line = answers.startswith("\n")
    answers, _, feedback = map(str.strip, answers.partition("####"))
    if kind := _unsupported_kind(answers) if opened else "description":
        skip_item(draft, line, name or text, kind)
        return None
    if not one_on_each_line and re.search(r"\S=", answers):
        draft.notes.append(
            rf"Each = in the answers of {quoted(name or text)} starts a new answer. For the sign, write \=."
        )
    keys = [
        _key(draft.name, key, style)
        for key in re.split(_KEY_ON_A_LINE if one_on_each_line else "=", answers)
        if key.strip()
    ]
    media = has_media(stem.translate(_RESTORED))
    add_item(draft, topic, Item(line, name, text, media, _text(draft.name, feedback, style), keys))
    return None


def _unsupported_kind(answers: str) -> str | None:
    if answers.startswith("#"):
        return "numerical"
    if "~" in answers:
        return "multiple choice"
    # One arrow is an answer such as node->next; matching needs several pairs.
    pairs = [answer.partition("#")[0] for answer in answers.split("=")[1:]]
    if len(pairs) > 1 and all("->" in pair for pair in pairs):
        return "matching"
    return (
        "true or false" if answers.partition("#")[0].strip().upper() in ("T", "TRUE", "F", "FALSE") else None
    )


def _key(name: str, key: str, style: str) -> Key:
    weight = _WEIGHT.match(key)
    answer, _, feedback = key[weight.end() if weight else 0 :].partition("#")
    marked = _FORMAT.match(answer)
    text = " ".join(answer[marked.end() if marked else 0 :].translate(_RESTORED).split())
    return Key(text, float(weight[1].replace(",", ".")) if weight else 100, _text(name, feedback, style))


def _text(name: str, text: str, style: str) -> str:
    if marked := _FORMAT.match(text):
        style, text = marked[1], text[marked.end() :]
    text = text.translate(_RESTORED).strip()
    return text if style in ("plain", "markdown") else plain_text(name, text)
