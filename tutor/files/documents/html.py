"""The prose of a web page, without its menus, headings and code listings."""

from tutor.files.markup import Element, parse_html, text_blocks
from tutor.files.source import MEGABYTE, check_size, decode

MAX_HTML_BYTES = 50 * MEGABYTE

_NOT_PROSE = frozenset({"button", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "nav", "select", "textarea"})
_NOT_PROSE_ROLES = frozenset(
    {
        "banner",
        "contentinfo",
        "navigation",
        "search",
        "pagebreak",
        "noteref",
        "toc",
        "doc-pagebreak",
        "doc-noteref",
        "doc-toc",
    }
)


def paragraphs(name: str, data: bytes) -> list[str]:
    check_size(name, data, MAX_HTML_BYTES)
    return page_paragraphs(name, decode(name, data))


def page_paragraphs(name: str, html: str) -> list[str]:
    page = parse_html(name, html)
    main = page.find(".//main")
    root = page if main is None else main
    # Some pages hold all their text in <pre>.
    return text_blocks(root, lambda each: each.tag == "pre" or _is_boilerplate(each)) or text_blocks(
        root, _is_boilerplate
    )


def _is_boilerplate(element: Element) -> bool:
    if (
        element.tag in _NOT_PROSE
        or (element.tag in ("li", "p") and _is_only_a_link(element))
        or _is_byline(element)
    ):
        return True
    roles = f"{element.get('role', '')} {element.get('epub:type', '')}".split()
    return element.get("hidden") is not None or not _NOT_PROSE_ROLES.isdisjoint(roles)


def _is_byline(element: Element) -> bool:
    """Tell whether this is a paragraph all in italics, right under the title."""
    above = element.getprevious()
    if above is None or above.tag != "h1" or [child.tag for child in element] != ["em"]:
        return False
    return not (element.text or element[0].tail)


def _is_only_a_link(element: Element) -> bool:
    if not len(element) or element[0].get("href") is None or (element.text or "").strip():
        return False
    return all(child.tag in ("a", "ul", "ol", "br") and not (child.tail or "").strip() for child in element)
