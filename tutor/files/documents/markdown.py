"""Markdown, by way of the HTML that it stands for."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from tutor.files.documents.html import page_paragraphs
from tutor.files.source import MEGABYTE, check_size, decode

MAX_MARKDOWN_BYTES = 10 * MEGABYTE

_PARSER = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)
# Books written for Pandoc carry typesetting commands that are not part of their text.
_TYPESETTING = re.compile(r"\\(?:index|label)\{[^{}\n]*\}|^\\(?:newpage|pagebreak|clearpage)$", re.MULTILINE)


def paragraphs(name: str, data: bytes) -> list[str]:
    check_size(name, data, MAX_MARKDOWN_BYTES)
    return page_paragraphs(name, _PARSER.render(_TYPESETTING.sub("", decode(name, data))))
