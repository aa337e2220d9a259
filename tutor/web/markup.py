"""Authored Markdown, with code, images and maths, as HTML that runs nothing and calls no other site."""

import html
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markupsafe import Markup, escape

from tutor.assessment.checkers.notation import plain_notation
from tutor.script.markdown import markdown_parser

_MATH_TAGS = {
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow", "mspace",
    "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr", "munder", "munderover",
}  # fmt: skip
_MATH_ATTRIBUTES = {
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "mathvariant",
    "notation", "stretchy", "width",
}  # fmt: skip
# An image from another site would tell that site who is studying what.
_OWN_IMAGE = re.compile(r"/(?![/\\])|data:image/(png|jpeg|gif|webp);")


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter has no common base class for what it raises on bad LaTeX.
        return f"<code>{html.escape(latex)}</code>"


def _keep_attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":
        return value if _OWN_IMAGE.match(value) else None
    return None if name == "href" and value.lower().startswith("data:") else value


_typesetter = markdown_parser(_mathml)
_flattener = markdown_parser(lambda latex, _: html.escape(plain_notation(latex)))
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | _MATH_TAGS,
    attributes={**nh3.ALLOWED_ATTRIBUTES, **dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES)},
    attribute_filter=_keep_attribute,
    url_schemes={"http", "https", "mailto", "data"},
    # Long code scrolls sideways, which a keyboard can do only if the block takes focus.
    set_tag_attribute_values={"pre": {"tabindex": "0"}},
)


@lru_cache(maxsize=4096)
def markdown(source: str) -> Markup:
    return Markup(_cleaner.clean(_typesetter.render(source)))


@lru_cache(maxsize=4096)
def inline(source: str, limit: int | None = 240) -> Markup:
    """Return the words and maths as one line for a list, a link or a button.

    It is never cut inside a formula.
    """
    shown, length = Markup(), sys.maxsize if limit is None else limit
    for text, is_maths in _words_and_formulas(source):
        if length <= 0 or (len(text.rstrip()) > length and not is_maths):
            words = text[: max(length, 0) + 1].rpartition(" ")[0]
            return ((shown + words).strip() or escape(text.strip()[:limit])) + "…"
        shown += Markup(_cleaner.clean(_mathml(text, {"display_mode": False}))) if is_maths else escape(text)
        length -= len(plain_notation(text) if is_maths else text)
    return shown.strip()


def _words_and_formulas(source: str) -> Iterator[tuple[str, bool]]:
    """Yield the runs of words and the formulas in turn, each with whether it is a formula."""
    words = ""
    for block in _typesetter.parse(source):
        for token in block.children or [block]:
            if token.type.startswith("math"):
                yield re.sub(r"\s+", " ", words), False
                yield token.content, True
                words = ""
            else:
                words += " " if token.type.endswith("break") else token.content
        words += " "
    if words.strip():
        yield re.sub(r"\s+", " ", words), False


@lru_cache(maxsize=4096)
def plain(source: str) -> str:
    """Return the words alone, for where no markup can stand. Maths is as one would type it on a line."""
    return Markup(_flattener.render(source)).striptags()
