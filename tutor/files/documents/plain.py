"""Plain text, with blank lines between paragraphs or with a paragraph on each line."""

import re

from tutor.files.documents.lines import LineJoiner, ends_sentence
from tutor.files.source import decode

_BLANK_LINES = re.compile(r"\n\s*\n")
_WIDEST_WRAP = 200
_LONGEST_WRAPPED_PARAGRAPH = 60


def paragraphs(name: str, data: bytes) -> list[str]:
    text = decode(name, data)
    joiner = LineJoiner(text)
    found: list[str] = []
    blocks = _BLANK_LINES.split(text)
    for block in filter(None, map(str.strip, blocks)):
        if "\n" in block:
            found += map(joiner.join, _split_block(block.split("\n"), alone=len(blocks) <= 2))
        else:
            found.append(block)
    return [paragraph for paragraph in found if paragraph]


def _split_block(lines: list[str], *, alone: bool) -> list[list[str]]:
    """Lines without a blank line between them are one wrapped paragraph, unless they show otherwise."""
    width = max(map(len, lines))
    if width <= _WIDEST_WRAP and len(lines) <= _LONGEST_WRAPPED_PARAGRAPH and not alone:
        return [lines]
    ended = [ends_sentence(line.rstrip()) for line in lines]
    ragged = sum(len(line) < 0.7 * width for line in lines[:-1]) > len(lines) / 2
    if (
        width > _WIDEST_WRAP
        or ragged
        or sum(ended[:-1]) > 0.6 * (len(lines) - 1)
        or (alone and not any(ended))
    ):
        return [[line] for line in lines]
    groups = [[lines[0]]]
    for previous, has_ended, line in zip(lines, ended, lines[1:], strict=False):
        if has_ended and (len(previous) < 0.75 * width or line[0].isspace() > previous[0].isspace()):
            groups.append([])
        groups[-1].append(line)
    return groups
