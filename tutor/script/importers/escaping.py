"""Keeping an author's symbols from being read as Markdown, with no more backslashes than that takes."""

import re
from functools import cache
from typing import TYPE_CHECKING

from tutor.script.checks import MAX_TEXT_LENGTH
from tutor.script.importers.maths import with_dollars

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

ESCAPE = "\ufde0"
"""This noncharacter stands before a symbol until it is known whether the symbol needs a backslash."""

_MARKUP_OR_STRAY_SIGN = re.compile(
    r"(?P<meant>(?P<ticks>`++)[^`]*+(?P=ticks)|\$\$[^$]++\$\$|\$(?!\s)[^$]++(?<!\s)\$(?!\d)|\\.|\]\([^\s()]*+\)"
    r"|^ *+\* |(?<![^\s(\[“\"'])(?P<mark>\*{1,3}+|_)(?!\s)[^*_\n]++(?<!\s)(?P=mark)(?![^\s.,;:!?)\]”\"']))"
    r"|[*_]",
    re.MULTILINE,
)

_FROM_FIRST_LETTER = re.compile(r"[^\W\d_].*")
_NEEDLESS_AFTER_A_LETTER = re.compile(rf"{ESCAPE}(?=[-+=#>.)])|(?<=[^\W_]){ESCAPE}(?=_[^\W_])")
"""The signs of lists, headings and quotes count only at the start of a line, and _ never inside a word."""


@cache
def _parser() -> "MarkdownIt":
    from tutor.script.markdown import markdown_parser

    return markdown_parser()


def rendered(markdown: str) -> str:
    return str(_parser().render(markdown))


def with_needed_escapes(marked: str) -> str:
    """Make `ESCAPE` a backslash only where Markdown needs one: 2*3*4 gets them, and V=IR does not."""
    # Rendering is slow, so it is kept for the symbols that are in doubt.
    marked = _FROM_FIRST_LETTER.sub(lambda rest: _NEEDLESS_AFTER_A_LETTER.sub("", rest[0]), marked)
    if ESCAPE in marked and len(marked) < 2 * MAX_TEXT_LENGTH:  # A longer text is refused anyway.
        right = rendered(marked.replace(ESCAPE, "\\"))
        symbols = list(dict.fromkeys(re.findall(f"{ESCAPE}(.)", marked)))
        for symbol in ("", *symbols) if len(symbols) > 1 else ("",):  # The blank stands for all at once.
            fewer = marked.replace(ESCAPE + symbol, symbol)
            if ESCAPE in marked and rendered(fewer.replace(ESCAPE, "\\")) == right:
                marked = fewer
    return marked.replace(ESCAPE, "\\")


def typed_markdown(text: str) -> str:
    """Escape text that was typed with no thought of Markdown: *words* are emphasis, but 2*3*4 is not."""
    text = with_dollars(text.replace(ESCAPE, ""))
    return with_needed_escapes(
        _MARKUP_OR_STRAY_SIGN.sub(lambda found: found["meant"] or ESCAPE + found[0], text)
    )
