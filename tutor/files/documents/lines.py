"""Joining the printed lines of a paragraph."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

_SENTENCE_END = re.compile(r"[.!?:…。][\"'”’)\]]*\d{0,3}$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)[-‐\u00ad]$")
_LONGEST_WORD = 60


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-10:]))


class LineJoiner:
    """This mends words broken across lines. The document's own spelling decides which hyphens are real."""

    def __init__(self, text: str) -> None:
        self._text = text

    def join(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in filter(None, map(str.strip, lines)):
            if parts:
                parts[-1] = self._ending(parts[-1], line)
            parts.append(line)
        return " ".join("".join(parts).replace("\u00ad", "").split())

    def _ending(self, line: str, following: str) -> str:
        if line[-1] not in "-‐\u00ad":
            return f"{line} "
        head, tail = _BROKEN_WORD.search(line[-_LONGEST_WORD:]), _WORD.match(following)
        if not head or not tail:
            return line if line[-2:-1].isalnum() else f"{line} "
        first, second = head[1].lower(), tail[0].lower().partition("-")[0]
        joined, hyphenated = self._words[first + second], self._words[f"{first}-{second}"]
        if joined or hyphenated:
            return line[:-1] if joined >= hyphenated else line
        if second in ("and", "or"):
            return f"{line} "
        # Each half was counted once at this break, so a word of its own has a count above 1.
        both_words = min(self._words[first], self._words[second]) > 1 and min(len(first), len(second)) > 3
        return line if both_words or (tail[0][0].isupper() and not head[1].isupper()) else line[:-1]

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(_WORD.findall(self._text.lower()))
