"""Where a turn's sentences, lines and list items begin and end."""

import re
from collections.abc import Iterator

from tutor.text.english.data_file import any_of
from tutor.text.english.prose import OPEN_LINE_ENDS, SENTENCE_OPENERS
from tutor.text.english.spelling import ABBREVIATIONS

_MARKER = r"(?:[-*•–·>]+|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}\.\)?)[ \t]+"
_LEADING_MARKER = re.compile(rf"\s*(?:{_MARKER}(?=[^\W\d]|[\"„“'`(]))?")
_BOUNDARY = re.compile(
    rf"""
      (?P<kept> ```.*?``` | `[^`\n]*` | \([^()\n]*\) | \{{[^{{}}]*\}} | \[[^\[\]\n]*\] )
    | (?P<stop> (?<![.?!…]) [.?!…]+ ["'”’]? (?=\s|$|{any_of(SENTENCE_OPENERS)}[ ] ) )
    | (?P<line> \n )
    | (?P<item> [;•。] | (?<=[?]) (?=[A-Za-z]{{2}}) )
    """,
    re.VERBOSE | re.DOTALL,
)
_ANY_BOUNDARY = re.compile(r"[.?!…\n;•。)].", re.DOTALL)
_NUMBERED = re.compile(r"(?<!\S)\(?(\d{1,2})[.)][ \t]+(?=[^\W\d])")
_LAST_WORD = re.compile(r"[\w.]*$")
_LONGEST_LOOK_BACK = 12


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield each sentence's span, without its list marker or the space around it."""
    if not _ANY_BOUNDARY.search(text):
        yield from _trimmed(text, _skip_marker(text, 0, len(text)), len(text))
        return
    for start, end in _list_items(text):
        start = _skip_marker(text, start, end)
        for boundary in _BOUNDARY.finditer(text, start, end):
            if boundary.start() >= start and _ends_sentence(text, boundary):
                yield from _trimmed(text, start, boundary.end())
                start = _skip_marker(text, boundary.end(), end)
        yield from _trimmed(text, start, end)


def _list_items(text: str) -> Iterator[tuple[int, int]]:
    """Cut "1. fast 2. cheap" at its numbers. They must count from 1, unlike "terminal 2. It is"."""
    cuts: list[int] = []
    for marker in _NUMBERED.finditer(text):
        opens_list = cuts or text[max(0, marker.start() - 2) : marker.start()].strip() in ("", ":", ".")
        if opens_list and int(marker[1]) == len(cuts) + 1:
            cuts.append(marker.start())
    return zip([0, *cuts], [*cuts, len(text)], strict=True)


def _skip_marker(text: str, start: int, end: int) -> int:
    marker = _LEADING_MARKER.match(text, start, end)
    return marker.end() if marker else start


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    if boundary.lastgroup in ("kept", "item"):
        return boundary.lastgroup == "item"
    before = text[max(0, boundary.start() - _LONGEST_LOOK_BACK) : boundary.start()].rstrip(" \t\r")
    last = _LAST_WORD.search(before)
    word = last[0].lower() if last else ""
    following = text[boundary.end() : boundary.end() + 4].lstrip()[:1]
    if boundary.lastgroup == "line":
        wrapped = word in OPEN_LINE_ENDS and before.endswith(word) and following.islower()
        return not (wrapped or (before.endswith((",", ":")) and following.isalpha()))
    if boundary[0] == "!":
        return len(word) != 1  # n! is a factorial.
    if boundary[0] == ".":
        return word not in ABBREVIATIONS and not (word == "etc" and following.islower())
    return True


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    length = len(text[start:end].rstrip())
    if length:
        yield start, start + length
