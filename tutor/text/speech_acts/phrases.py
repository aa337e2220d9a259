"""The set phrases of conversation, as patterns over the plain words of `words.py`."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal, cast

from tutor.text.english.remarks import PHRASE_PARTS, SET_PHRASES

Intent = Literal[
    "dont_know", "nothing_more", "understood", "thinking", "persist",
    "repeat", "clarify", "hint", "skip", "tell", "check", "objection", "why", "cost", "frustration",
    "yes", "no", "greeting", "thanks", "acknowledgement",
]  # fmt: skip

Reach = Literal["topic", "lead", "alone"]
"""What may follow a phrase: its topic ("I forgot what RAM is"), a new act ("ok it is faster"), or nothing."""


def _read(row: str) -> tuple[Intent, Reach, str]:
    intent, reach, pattern = row.split(maxsplit=2)
    for name, part in PHRASE_PARTS.items():
        pattern = pattern.replace(f"<{name}>", part)
    return cast(Intent, intent), cast(Reach, reach), pattern


_ROWS = [_read(row) for row in SET_PHRASES]
_WHOLE_WORDS = r"(?:{})(?!\S)"
_ANY_PHRASE = re.compile(_WHOLE_WORDS.format("|".join(pattern for _, _, pattern in _ROWS)))


def phrases_opening(text: str) -> Iterable[tuple[Intent, Reach, str]]:
    """The phrases that the text begins with, in the table's order."""
    if not _ANY_PHRASE.match(text):
        return ()
    return ((intent, reach, found[0]) for intent, reach, match in _compiled() if (found := match(text)))


@cache
def _compiled() -> list[tuple[Intent, Reach, Callable[[str], re.Match[str] | None]]]:
    return [(intent, reach, re.compile(_WHOLE_WORDS.format(words)).match) for intent, reach, words in _ROWS]
