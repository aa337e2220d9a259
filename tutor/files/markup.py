"""Parsing XML and HTML within limits, and extracting the text of HTML."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from lxml import etree

from tutor.errors import InputError

Element: TypeAlias = etree._Element

MAX_ELEMENTS = 3_000_000

_BLOCKS = frozenset(
    {
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "li",
        "main",
        "nav",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tr",
        "ul",
    }
)
_UNSEEN = frozenset(
    {"annotation", "head", "noscript", "object", "rt", "script", "style", "svg", "template", "title"}
)
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), 0xAD, 0x200B, 0xFEFF])
_BREAK = "\0"


def parse_xml(name: str, data: bytes) -> Element:
    """Parse XML that declares no entities. Nesting past 256 levels is refused by libxml2 itself."""
    check_xml_size(name, [data])
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError.at(name, error.lineno, f"This is not valid XML: {error.msg}.") from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError.at(name, None, "The file declares XML entities, which are not allowed.")
    return root


def check_xml_size(name: str, parts: Iterable[bytes]) -> None:
    """Refuse a file whose parts together have too many tags and attributes."""
    _check_elements(name, sum(part.count(b"<") + part.count(b"=") for part in parts))


def parse_html(name: str, text: str) -> Element:
    _check_elements(name, text.count("<") + text.count("="))
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    # Past one of its limits, libxml2 drops the rest of the page without raising.
    for error in parser.error_log.filter_from_fatals():
        raise InputError.at(name, error.line, f"The HTML is too deeply nested or too large: {error.message}")
    return etree.Element("html") if root is None else root


def _check_elements(name: str, tags: int) -> None:
    if tags > MAX_ELEMENTS:
        raise InputError.at(
            name, None, f"The file has over the limit of {MAX_ELEMENTS:,} tags and attributes."
        )


def text_blocks(root: Element, skip: Callable[[Element], bool] = lambda element: False) -> list[str]:
    """Return the text of each paragraph, list item and table row, without the elements that `skip` picks."""
    text = re.sub(r"\v\s*\v", _BREAK, "".join(_fragments(root, skip)))
    return list(filter(None, map(tidy, text.split(_BREAK))))


def _fragments(root: Element, skip: Callable[[Element], bool]) -> Iterator[str]:
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        yield _BREAK if tag in _BLOCKS else " " if tag in ("td", "th") else ""
        if event == "end":
            yield "" if element is root else element.tail or ""
        elif tag in _UNSEEN or skip(element):
            walk.skip_subtree()
        elif tag == "sup":
            yield superscript(element.text or "")
        else:
            yield "\v" if tag == "br" else element.text or ""


def superscript(text: str) -> str:
    """Write a raised number in superscript digits, so that 10³ does not become 103."""
    return text.translate(_SUPERSCRIPTS) if re.fullmatch(r"[\d+\-−]+", text) else text


def tidy(text: str) -> str:
    """Remove invisible characters, and make each run of white space a single space."""
    return " ".join(text.translate(_INVISIBLE).split())
