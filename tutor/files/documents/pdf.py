"""Rebuilding paragraphs from the printed lines of a PDF."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from tutor.errors import InputError
from tutor.files.documents.lines import LineJoiner, ends_sentence
from tutor.files.documents.pdf_lines import PrintedLine, printed_pages
from tutor.files.documents.pdf_margins import without_margins

_CAPTION = re.compile(r"(fig(ure|\.)|table|listing|exhibit)\s*\d+([.\-–]\d+)*([:.]\s|\s+(?-i:[A-Z]))", re.I)
_NUMBERED = re.compile(r"\(?(\d{1,2}|[a-z])[.)]\s")
_CONTENTS_ENTRY = re.compile(r"(\. ?){5}\s*\d+$")
_WORD = re.compile(r"[^\W\d_]{2,}")
_USUAL_LEADING = 1.2
_ASIDES_TO_BRIDGE = 12


@dataclass
class _Block:
    """This holds lines that follow one another in one column."""

    lines: list[PrintedLine]
    starts_column: bool
    ends_full: bool = False


def paragraphs(name: str, data: bytes) -> list[str]:
    pages = without_margins(printed_pages(name, data))
    text = "\n".join(line.text for page in pages for line in page)
    if not _WORD.search(text):
        cause = "The PDF has no text, so it is probably a scan. Run text recognition (OCR) on it first."
        raise InputError.at(name, None, cause)
    typography = _Typography(pages)
    blocks = [block for page in pages for block in typography.blocks(page) if typography.is_prose(block)]
    joiner = LineJoiner(text)
    return [joiner.join(line.text for line in block.lines) for block in typography.stitch(blocks)]


class _Typography:
    """This is the document's usual type and spacing, against which breaks and headings are judged."""

    def __init__(self, pages: list[list[PrintedLine]]) -> None:
        types: Counter[tuple[float, bool, bool]] = Counter()
        steps: Counter[float] = Counter()
        for page in pages:
            for line in page:
                types[line.size, line.bold, line.code] += len(line.text)
            for above, below in pairwise(page):
                step = round((above.baseline - below.baseline) / above.size, 1)
                if 0.8 < step < 2.6 and below.text[0].islower():
                    steps[step] += 1
        self._size, self._bold, self._code = types.most_common(1)[0][0]
        self._leading = max(steps, key=steps.__getitem__, default=_USUAL_LEADING)

    def blocks(self, page: list[PrintedLine]) -> list[_Block]:
        blocks: list[_Block] = []
        for position, line in enumerate(page):
            above = page[position - 1]
            new_column = not position or line.baseline - above.baseline > 2 * line.size
            if new_column or self._breaks(blocks[-1], line):
                blocks.append(_Block([], starts_column=new_column))
            blocks[-1].lines.append(line)
            blocks[-1].ends_full = _is_full(page, position)
        return blocks

    def _breaks(self, block: _Block, line: PrintedLine) -> bool:
        above = block.lines[-1]
        step = (above.baseline - line.baseline) / above.size
        if abs(step) < 0.6:  # A raised or lowered symbol interrupted the line.
            return False
        if line.bullet or not _same_size(above, line) or step > max(self._leading, _USUAL_LEADING) * 1.2:
            return True
        if line.text[0].islower() and not _NUMBERED.match(line.text) and (block.ends_full or not line.code):
            return False
        if not block.ends_full or (above.bold != line.bold and len(block.lines) == 1):
            return True
        hanging = len(block.lines) == 1 and bool(_NUMBERED.match(above.text))
        indented = line.left - above.left > 0.6 * line.size and not hanging
        return ends_sentence(above.text) and (indented or bool(_NUMBERED.match(line.text)))

    def is_prose(self, block: _Block) -> bool:
        """Tell whether the block is not a heading, listing, entry of the contents or figure label."""
        first, last = block.lines[0], block.lines[-1]
        if (all(line.code for line in block.lines) and not self._code) or _CONTENTS_ENTRY.search(last.text):
            return False
        words = sum(len(_WORD.findall(line.text)) for line in block.lines)
        if first.bullet or ends_sentence(last.text):
            return words > 0
        stands_out = first.size > 1.15 * self._size or (first.bold and not self._bold)
        return words >= (20 if stands_out else 3)

    def stitch(self, blocks: list[_Block]) -> list[_Block]:
        """Rejoin paragraphs that a page, a column, a figure or a footnote cut in two."""
        whole: list[_Block] = []
        for block in blocks:
            earlier = next(
                (each for each in whole[: -_ASIDES_TO_BRIDGE - 1 : -1] if self._is_same_flow(each, block)),
                None,
            )
            if earlier and _continues(earlier, block):
                earlier.lines += block.lines
                earlier.ends_full = block.ends_full
            else:
                whole.append(block)
        return whole

    def _is_same_flow(self, earlier: _Block, block: _Block) -> bool:
        first = earlier.lines[0]
        is_label = len(earlier.lines) == 1 and not earlier.ends_full and not ends_sentence(first.text)
        return _same_size(first, block.lines[0]) and not is_label and not _CAPTION.match(first.text)


def _continues(earlier: _Block, block: _Block) -> bool:
    first = block.lines[0]
    if first.bullet or _CAPTION.match(first.text) or _NUMBERED.match(first.text):
        return False
    if ends_sentence(earlier.lines[-1].text):
        # Where paragraphs are indented, a column that starts without an indent goes on with the last one.
        goes_on = len(block.lines) > 1 and not _is_indented(block) and _is_indented(earlier)
        return earlier.ends_full and block.starts_column and goes_on
    if first.text[0].islower():
        return earlier.ends_full and (len(block.lines) > 1 or block.ends_full or ends_sentence(first.text))
    return earlier.ends_full and block.starts_column and len(earlier.lines) > 1 and not _is_indented(block)


def _is_indented(block: _Block) -> bool:
    return len(block.lines) > 1 and block.lines[0].left - block.lines[1].left > 0.6 * block.lines[0].size


def _is_full(page: list[PrintedLine], position: int) -> bool:
    """Tell whether the line ended because the next word did not fit, and not because its paragraph did."""
    line = page[position]
    around = page[max(0, position - 4) : position + 5]
    column = [other.right for other in around if other.left < line.right and line.left < other.right]
    next_word = page[position + 1].text.split()[0] if position + 1 < len(page) else ""
    needed_ems = 0.6 * len(next_word) + (1.5 if next_word and ends_sentence(line.text) else 5)
    slack = max(column, default=line.right) - line.right
    return slack < needed_ems * line.size and line.right - line.left > 10 * line.size


def _same_size(one: PrintedLine, other: PrintedLine) -> bool:
    return abs(one.size - other.size) <= 0.07 * one.size
