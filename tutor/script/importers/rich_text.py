"""Other programs' HTML as the plain text of a script."""

import re

from tutor.files.markup import parse_html, text_blocks, tidy

_TAG_NAMES = (
    "a|abbr|audio|b|big|blockquote|br|caption|center|code|col|colgroup|dd|del|div|dl|dt|em|figcaption|figure|font|"
    "h[1-6]|hr|i|iframe|img|ins|kbd|li|mark|o:p|object|ol|p|pre|s|script|small|source|span|strike|strong|style|"
    "sub|sup|table|tbody|td|tfoot|th|thead|tr|track|tt|u|ul|video"
)
# Anything else after a "<" is the author's own, as in "a<b and c>d" or "vector<int>".
_NOT_A_TAG = re.compile(rf"<(?!!--|/?(?:{_TAG_NAMES})(?:\s*+/?>|\s[^<>=]*+=[^<>]*+>))", re.I)
_MEDIA = re.compile(r"<(?:img|audio|video|iframe|object)\s|@@PLUGINFILE@@", re.I)
_FORMATTING = re.compile(r"<(b|i|u|em|strong|p|span|div)\b[^<>]*+>[^<]*+</\1>", re.I)
_LISTING = "\ue000"


def plain_text(name: str, html: str) -> str:
    """Paragraphs are set apart by a blank line, and a listing becomes a Markdown code block."""
    if "<" not in html and "&" not in html:
        return tidy(html)
    root = parse_html(name, "<div>" + _NOT_A_TAG.sub("&lt;", html))
    listings = []
    for pre in root.findall(".//pre"):
        for line_break in pre.iter("br"):
            line_break.text = "\n"
        listings.append("".join(pre.itertext()).strip("\n"))
        pre[:] = []
        pre.text = f"{_LISTING}{len(listings)}"
    fenced = {f"{_LISTING}{number}": f"```\n{code}\n```" for number, code in enumerate(listings, start=1)}
    return "\n\n".join(fenced.get(block, block) for block in text_blocks(root))


def plain_key(name: str, key: str) -> str:
    """An expected answer without formatting. A tag with nothing in it, such as <br>, is the answer itself."""
    text = plain_text(name, key) if "</" in key or "&" in key else ""
    return text or key.strip()


def is_formatted(text: str) -> bool:
    return bool(_FORMATTING.search(text))


def has_media(html: str) -> bool:
    return bool(_MEDIA.search(html))
