"""Telling running heads, footers and page numbers from the text of a page."""

import re
from collections import Counter
from itertools import pairwise

from tutor.files.documents.lines import ends_sentence
from tutor.files.documents.pdf_lines import PrintedLine

_MARGIN_LINES = 3
_PAGE_NUMBER = re.compile(r"\W*(page\s*)?(\d{1,4}|[ivx]{1,6})(\s*(of|/)\s*\d+)?\W*", re.I)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b(?!\.)|(?<![\d.])\d{1,4}$")


def without_margins(pages: list[list[PrintedLine]]) -> list[list[PrintedLine]]:
    """Drop lines at the top or bottom that recur there on other pages, or that count the pages."""
    margins = [_margin_lines(page) for page in pages]
    signs = Counter(
        sign for page, lines in enumerate(margins) for sign in {s for ln in lines for s in _signs(ln, page)}
    )

    def is_boilerplate(line: PrintedLine, page: int) -> bool:
        needed = 3 if ends_sentence(line.text) and len(pages) > 2 else 2
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or any(
            signs[sign] >= needed for sign in _signs(line, page)
        )

    return [
        [line for line in lines if not (line in margins[page] and is_boilerplate(line, page))]
        for page, lines in enumerate(pages)
    ]


def _margin_lines(page: list[PrintedLine]) -> set[PrintedLine]:
    """Find the few lines at either end of the page that a gap sets off from the rest."""
    ordered = sorted(page, key=lambda line: line.baseline)
    found: set[PrintedLine] = set()
    for inward in (ordered, ordered[::-1]):
        for count, (line, inner) in enumerate(pairwise(inward[: _MARGIN_LINES + 1]), start=1):
            if abs(line.baseline - inner.baseline) > 1.6 * line.size:
                found.update(inward[:count])
    return found


def _signs(line: PrintedLine, page: int) -> list[tuple[int, str | int]]:
    """Return what would recur if the line were a running head.

    That is its height together with its words, or with the offset of a number in it from the page's.
    """
    height = round(line.baseline / 4)
    words = re.sub(r"[\W\d]", "", line.text.lower())
    return [(height, words), *((height, int(number) - page) for number in _OUTER_NUMBER.findall(line.text))]
