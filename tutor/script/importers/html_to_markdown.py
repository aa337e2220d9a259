"""HTML as the Markdown of a script."""

import re
from typing import Any
from urllib.parse import quote

from markdownify import MarkdownConverter

from tutor.script.importers.escaping import ESCAPE
from tutor.script.markdown import UNDERLINE


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        escaped = super().escape(text, parent_tags)  # type: ignore[misc]
        # The library does not know that $ starts maths, or that ! before a link makes it an image.
        return re.sub(r"\\(.)|(\$|!\Z)", rf"{ESCAPE}\1\2", escaped)

    def convert_u(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else re.sub(r"\S(?:.*\S)?", rf"[\g<0>]{UNDERLINE}", text)

    def convert_a(self, el: Any, text: str, parent_tags: set[str]) -> str:
        el["href"] = quote(el.get("href", ""), safe="%/:?#@!$&'+,;=~")
        return str(super().convert_a(el, text, parent_tags))  # type: ignore[misc]


_CONVERTER = _Converter(escape_misc=True, bullets="-", wrap=True, wrap_width=None)


def marked_markdown(html: str) -> str:
    """Convert HTML, and put `ESCAPE` before each symbol of its text that Markdown might take for markup."""
    # A line break counts only between two lines of text.
    return re.sub(r"(?<![ \n]) *+\n(?: *+\n)+", "\n\n", _CONVERTER.convert(html)).strip()
