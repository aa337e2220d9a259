"""Keeping an author's symbols from being read as Markdown, with no more backslashes than that takes."""

import re
from functools import cache
from typing import TYPE_CHECKING

from tutor.script.checks import MAX_TEXT_LENGTH
from tutor.script.importers.maths import with_dollars

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

ESCAPE = "\ufde0"
"""A noncharacter, which stands before a symbol until it is known whether that needs a backslash."""

_MEANT_OR_NOT = re.compile(
    r"(?P<meant>(?P<ticks>`++)[^`]*+(?P=ticks)|\$\$[^$]++\$\$|\$(?!\s)[^$]++(?<!\s)\$(?!\d)|\\.|\]\([^\s()]*+\)"
    r"|^ *+\* |(?<![^\s(\[“\"'])(?P<mark>\*{1,3}+|_)(?!\s)[^*_\n]++(?<!\s)(?P=mark)(?![^\s.,;:!?)\]”\"']))"
    r"|[*_]",
    re.MULTILINE,
)


@cache
def _parser() -> "MarkdownIt":
    from tutor.script.markdown import markdown_parser

    return markdown_parser()


def rendered(markdown: str) -> str:
    return str(_parser().render(markdown))


def with_needed_escapes(marked: str) -> str:
    """So 2*3*4 gets its backslashes, and V=IR stays as it is."""
    if ESCAPE in marked and len(marked) < 2 * MAX_TEXT_LENGTH:  # A longer text is refused anyway.
        right = rendered(marked.replace(ESCAPE, "\\"))
        for symbol in ("", *dict.fromkeys(re.findall(f"{ESCAPE}(.)", marked))):
            fewer = marked.replace(ESCAPE + symbol, symbol)
            if ESCAPE in marked and rendered(fewer.replace(ESCAPE, "\\")) == right:
                marked = fewer
    return marked.replace(ESCAPE, "\\")


def typed_markdown(text: str) -> str:
    """Its author may not know of Markdown: *words* are emphasis, but 2*3*4 and __init__ are not."""
    text = with_dollars(text.replace(ESCAPE, ""))
    return with_needed_escapes(_MEANT_OR_NOT.sub(lambda found: found["meant"] or ESCAPE + found[0], text))
