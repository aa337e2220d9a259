"""Cut a chapter into sections that one request can hold, and find quotations in it."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import cached_property

SECTION_LENGTH = 30_000
"""This many characters are about 7,000 tokens, which chat assistants take in one message."""
SHORTEST_QUOTATION = 12
"""A quotation with fewer letters and digits than this could be found by chance."""
LONGEST_GAP = 1_000
"""An ellipsis may stand for up to this many letters and digits."""

_ELLIPSIS = re.compile(r"\.\s?\.\s?\.|…")


def sections_of(paragraphs: Sequence[str]) -> list[str]:
    """Return sections of about equal length, cut between paragraphs unless one is very long."""
    longest = SECTION_LENGTH // 10
    pieces = []
    for paragraph in paragraphs:
        *first, last = (
            textwrap.wrap(paragraph, longest, break_on_hyphens=False)
            if len(paragraph) > longest
            else [paragraph]
        )
        pieces += [*(f"{each} " for each in first), f"{last}\n\n"]
    total = sum(map(len, pieces))
    sections, position = [""] * (total // (SECTION_LENGTH - longest) + 1), 0
    for piece in pieces:
        sections[position * len(sections) // total] += piece
        position += len(piece)
    return [each.strip() for each in sections]


def letters_of(text: str) -> str:
    """Drop the case, spacing, accents and punctuation of a text, since copying changes them."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class SourceText:
    """This is a text in which to look up the passages that a model claims to quote."""

    def __init__(self, text: str) -> None:
        self._text = text

    def mentions(self, term: str) -> bool:
        return bool(letters_of(term)) and letters_of(term) in self._letters

    def passage(self, quotation: str) -> str:
        """Return the text's own words for a quotation, with whatever an ellipsis left out, or else ""."""
        pieces = list(filter(None, map(letters_of, _ELLIPSIS.split(quotation))))
        if not pieces or max(map(len, pieces)) < min(SHORTEST_QUOTATION, len(self._letters)):
            return ""
        start = end = self._letters.find(pieces[0])
        for piece in pieces:
            if start < 0 or (found := self._letters.find(piece, end, end + LONGEST_GAP + len(piece))) < 0:
                return ""
            end = found + len(piece)
        return self._text[self._places[start] : self._places[end - 1] + 1]

    @cached_property
    def _letters(self) -> str:
        return letters_of(self._text)

    @cached_property
    def _places(self) -> list[int]:
        """List the position in the text of each character of `_letters`."""
        counts = {each: len(letters_of(each)) for each in set(self._text)}
        return [place for place, each in enumerate(self._text) for _ in range(counts[each])]
