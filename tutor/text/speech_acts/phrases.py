"""Finds the set phrases of conversation, which `english/data/phrases.txt` lists."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, cast

from tutor.text.english.remarks import PHRASE_PARTS, SET_PHRASES

Intent = Literal[
    "dont_know", "nothing_more", "understood", "thinking", "persist",
    "repeat", "clarify", "hint", "skip", "tell", "check", "objection", "why", "cost", "frustration",
    "yes", "no", "greeting", "thanks", "acknowledgement",
]  # fmt: skip

Reach = Literal["topic", "lead", "alone"]
"""A phrase can be followed by its topic ("I forgot what RAM is"), by a new act ("ok it is faster"), or by
nothing.
"""


def _read(row: str) -> tuple[Intent, Reach, str]:
    intent, reach, pattern = row.split(maxsplit=2)
    for name, part in PHRASE_PARTS.items():
        pattern = pattern.replace(f"<{name}>", part)
    return cast(Intent, intent), cast(Reach, reach), pattern


_ROWS = [_read(row) for row in SET_PHRASES]


def phrases_opening(text: str) -> Iterator[tuple[Intent, Reach, str]]:
    """Yield the phrases that the text begins with, in the order of the table."""
    first = _any_phrase().match(text)
    if not (first and first.lastindex):
        return
    (intent, reach, _), *later = _ROWS[first.lastindex - 1 :]
    yield intent, reach, first[0]
    for intent, reach, pattern in later:
        if found := _whole_words(pattern).match(text):
            yield intent, reach, found[0]


@cache
def _any_phrase() -> re.Pattern[str]:
    """Compile all rows as one pattern, in which an empty group after each tells which row matched."""
    return _whole_words("|".join(f"(?:{pattern})()" for _, _, pattern in _ROWS))


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?!\S)")
