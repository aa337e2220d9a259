"""The Markdown of a script: CommonMark with tables, $maths$, and [underlining]{.underline} as in Pandoc."""

from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

UNDERLINE = "{.underline}"


def markdown_parser(render_maths: Callable[[str, dict[str, Any]], str] | None = None) -> MarkdownIt:
    # With spaces and digits barred from beside the delimiters, "$5 or $10" stays a price.
    parser = MarkdownIt("js-default").use(
        dollarmath_plugin, renderer=render_maths, allow_labels=False, allow_space=False, allow_digits=False
    )
    parser.inline.ruler.after("link", "underline", _underline)
    return parser


def _underline(state: StateInline, silent: bool) -> bool:
    # A silent call comes from the search for a link's end, which would take this for a link inside a link.
    if silent or state.src[state.pos] != "[" or UNDERLINE not in state.src:
        return False
    end, limit = state.md.helpers.parseLinkLabel(state, state.pos), state.posMax
    if end < 0 or not state.src.startswith(UNDERLINE, end + 1, limit):
        return False
    state.pos, state.posMax = state.pos + 1, end
    state.push("underline_open", "u", 1)
    state.md.inline.tokenize(state)
    state.push("underline_close", "u", -1)
    state.pos, state.posMax = end + 1 + len(UNDERLINE), limit
    return True
