"""Other programs' text as a script has it: Markdown for what the tutor shows, plain text for answers."""

import html
import re
import unicodedata
from typing import Literal

from lxml import etree

from tutor.errors import InputError
from tutor.files.markup import Element, parse_html, superscript, text_blocks
from tutor.files.source import mended
from tutor.script.importers.escaping import ESCAPE, rendered, with_needed_escapes
from tutor.script.importers.maths import Formulas, with_dollars

Style = Literal["html", "auto", "plain", "markdown"]
"""Moodle's auto-format is HTML in which a new line is a line break."""

MAX_TAGS = 20_000

_TAG_NAMES = (
    "a|abbr|article|audio|b|big|blockquote|br|caption|center|cite|code|col|colgroup|dd|del|div|dl|dt|em|embed|"
    "figcaption|figure|font|h[1-6]|hr|i|iframe|img|ins|kbd|li|mark|o:p|object|ol|p|pre|s|samp|script|section|"
    "small|source|span|strike|strong|style|sub|sup|svg|table|tbody|td|tfoot|th|thead|tr|track|tt|u|ul|video"
)
_TAG = rf"(?:!--|/?(?:{_TAG_NAMES})(?:\s*+/?>|\s[^<>=]*+=[^<>]*+>))"
# Anything else after a "<" is the author's own, as in "a<b and c>d" or "vector<int>".
_NOT_A_TAG = re.compile(rf"<(?!{_TAG})", re.I)
_FORMATTING = re.compile(r"<(b|i|u|em|strong|p|span|div)\b[^<>]*+>[^<]*+</\1>", re.I)
_PLAIN_PROSE = re.compile(
    r"(<div>)?(<p>)?(?P<text>[^\W\d_](?: ?(?:[^\W_]|[-,.;:?!'\"()/%‘’“”]))*+)(?(2)</p>)(?(1)</div>)"
)
"""A line like this reads the same in Markdown, and most feedback is one. Converting it would be slow."""
_MEDIA = ("img", "audio", "video", "iframe", "object", "embed", "svg")
_EMPHASIS = ("b", "strong", "i", "em", "s", "del")
_SAME_AS = {"tt": "code", "strike": "s", "ins": "u", "mark": "strong", "cite": "em"}
_STYLES = {
    "u": r"text-decoration[\w-]*:[^;]*underline",
    "s": r"text-decoration[\w-]*:[^;]*line-through",
    "strong": r"font-weight: *(bold|[6-9]00)",
    "em": r"font-style: *italic",
}
_COLOUR = re.compile(r"color: *+(?!black|white|inherit|transparent|var\(|#0+\b|#f+\b|rgb\(0, *0, *0\))", re.I)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TRANSLATION = (
    r"<span(?=[^<>]*\bmultilang\b)[^<>]*?\blang=[\"']?([\w-]+)[^<>]*+>((?:(?!</span>|<span[^<>]*multilang).)*+)</span>"
    r"|\{mlang\s+([\w, -]++)\}((?:(?!\{mlang).)*+)\{mlang\}"
)
_TRANSLATIONS = re.compile(rf"(?:{_TRANSLATION})(?:\s*+(?:{_TRANSLATION}))*+", re.DOTALL | re.I)


class RichText:
    """This converts the texts of one question, and collects in `lost` what a course cannot hold of them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.lost: set[str] = set()

    def markdown(self, source: str, style: Style = "html") -> str:
        source = self.in_english(source).replace(ESCAPE, "").strip()
        if not source or (style == "markdown" and not re.search(f"<{_TAG}", source, re.I)):
            return with_dollars(source)
        if style != "plain" and (prose := _PLAIN_PROSE.fullmatch(source)):
            return prose["text"]
        from tutor.script.importers.html_to_markdown import marked_markdown

        root, formulas = self._parse(source, style)
        for element in list(root.iter()):
            self._name_losses(element)
            self._simplify(element)

        def convert() -> str:
            page = etree.tostring(root, encoding="unicode", method="html")
            return formulas.put_back(marked_markdown(page))

        try:
            marked = convert()
            if next(root.iter(*_EMPHASIS), None) is not None and _shows_its_marks(marked):
                self.lost.add("The bold or italic type")
                etree.strip_tags(root, *_EMPHASIS)
                marked = convert()
        except RecursionError as error:
            raise InputError.at(self._name, None, "The HTML of a question is too deeply nested.") from error
        return with_needed_escapes(marked)

    def plain(self, source: str, style: Style = "html") -> str:
        """Convert to plain paragraphs with blank lines between. Only maths and listings keep their markup."""
        root, formulas = self._parse(self.in_english(source), style)
        listings: dict[str, str] = {}
        for pre in root.findall(".//pre"):
            for line_break in pre.iter("br"):
                line_break.text = "\n"
            listings[place := f"{ESCAPE}{len(listings)}"] = "".join(pre.itertext()).strip("\n")
            pre[:] = []
            pre.text = place
        for line_break in root.iterfind(".//br"):
            line_break.tag = "p"
        blocks = (f"```\n{listings[each]}\n```" if each in listings else each for each in text_blocks(root))
        return "\n\n".join(map(formulas.put_back, blocks))

    def key(self, key: str) -> str:
        """Remove formatting from an expected answer. A lone tag, such as <br>, is itself the answer."""
        key = self.in_english(key)
        text = self.plain(key) if "</" in key or "&" in key else ""
        return text or key.strip()

    def in_english(self, source: str) -> str:
        """Keep only the English of Moodle's multi-language text, or else its first language.

        Every text passes here, so this also mends garbled text and composes accents, as students type them.
        """

        def choose(found: re.Match[str]) -> str:
            texts = re.findall(_TRANSLATION, found[0], re.DOTALL | re.I)
            languages = [(first + other, span + braced) for first, span, other, braced in texts]
            english = [text for language, text in languages if re.search(r"\ben(?![a-z])", language, re.I)]
            if len(languages) > len(english or languages[:1]):
                self.lost.add("The text in other languages")
            return str(english[0] if english else languages[0][1])

        source = unicodedata.normalize("NFC", mended(source, entities=False))
        return _TRANSLATIONS.sub(choose, source) if "lang" in source else source

    def _parse(self, source: str, style: Style) -> tuple[Element, Formulas]:
        if source.count("<") + source.count("\n") > MAX_TAGS:
            raise InputError.at(self._name, None, f"A text has over the limit of {MAX_TAGS:,} tags or lines.")
        formulas = Formulas()
        source = formulas.out_of_html(self._name, html.escape(source) if style == "plain" else source)
        if formulas.unreadable:
            self.lost.add("A formula")
        root = parse_html(self._name, "<div>" + _NOT_A_TAG.sub("&lt;", _as_html(source, style)))
        if next(root.iter(*_MEDIA), None) is not None:
            self.lost.add("A picture or other media file")
        etree.strip_elements(root, *_MEDIA, "script", "style", with_tail=False)
        for raised in root.findall(".//sup"):
            _write_inline(raised, superscript(text := "".join(raised.itertext())), text, "^")
        return root, formulas

    def _name_losses(self, element: Element) -> None:
        tag, style = element.tag, element.get("style", "")
        if element.get("color") or _COLOUR.search(style):
            self.lost.add("The colour")
        if {element.get("colspan", "1"), element.get("rowspan", "1")} != {"1"}:
            self.lost.add("The merging of table cells")
        if tag == "ol" and (element.get("type", "1") != "1" or re.search("alpha|roman|latin", style)):
            self.lost.add("The lettering of a list, which is now numbered,")

    def _simplify(self, element: Element) -> None:
        """Rewrite the element with only the tags that Markdown has."""
        tag, style = str(element.tag), element.get("style", "")
        element.tag = _SAME_AS.get(tag, tag)
        if tag == "a" and not re.match("https?://|mailto:", element.get("href", ""), re.I):
            if element.get("href"):
                self.lost.add("A link to a file or page of the other program")
            element.tag = "span"
        elif tag == "br" and next(element.iterancestors("pre"), None) is None:
            element.tail = (element.tail or "").lstrip(" \t\n")
        elif tag == "sub":
            text = "".join(element.itertext())
            _write_inline(element, text.translate(_SUBSCRIPTS) if text.isdigit() else text, text, "_")
        elif re.fullmatch("h[1-6]", tag):
            element.tag = "p"
            _wrap_contents(element, "strong")
        elif tag in ("span", "p", "td", "font"):
            for styled in (each for each, pattern in _STYLES.items() if re.search(pattern, style, re.I)):
                _wrap_contents(element, styled)


def _as_html(source: str, style: Style) -> str:
    if style == "markdown":
        from markdown_it import MarkdownIt

        return str(MarkdownIt("js-default", {"html": True}).render(source))
    if style == "html":
        return re.sub(r"(?<=\S)(?:&nbsp;|\xa0)(?!&nbsp;|\s)", " ", source)
    lines = re.sub(r">\s*\n\s*<", "> <", source).split("\n")
    indent = " " if "<pre" in source else "\xa0"
    return "<br>".join(indent * (len(line) - len(line.lstrip(" "))) + line.lstrip(" ") for line in lines)


def _write_inline(element: Element, small: str, text: str, sign: str) -> None:
    """Replace a <sup> or <sub> by Unicode's small digits, or else by x^n or e^(kt). 1st stays 1st."""
    if small == text and text.strip() and text not in ("st", "nd", "rd", "th", "®", "™", "°"):
        small = f"{sign}{text}" if len(text) == 1 or (sign == "_" and text.isalnum()) else f"{sign}({text})"
    element[:] = []
    element.tag, element.text = "span", small


def _wrap_contents(element: Element, tag: str) -> None:
    inner = etree.Element(tag)
    inner.text, element.text = element.text, None
    inner.extend(list(element))
    element.append(inner)


def _shows_its_marks(marked: str) -> bool:
    """Tell whether asterisks would show, since Markdown allows no emphasis in places like **Note:**this."""
    shown = rendered(re.sub(f"{ESCAPE}.", "-", marked)) if "*" in marked or "~" in marked else ""
    return bool(
        re.search(r"\*|~~", re.sub(r'<(code|span|div)\b.*?</\1>|href="[^"]*"', "", shown, flags=re.S))
    )


def is_formatted(text: str) -> bool:
    return bool(_FORMATTING.search(text))
