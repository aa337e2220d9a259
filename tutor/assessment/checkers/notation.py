"""One plain way to write what arrives as Markdown, HTML, MathML, LaTeX or typographic signs."""

import html
import re
import unicodedata
from functools import lru_cache

from lxml import etree

from tutor.text.normal import with_apostrophes

_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|p|span|div|br|code|mark|font|sub|li|ul|ol)(?:\s[^<>=]{0,40}=[^<>]{0,300})?\s?/?>",
    re.IGNORECASE,
)
_HTML_POWER = re.compile(r"<sup>([^<>]{1,20})</sup>", re.IGNORECASE)
_MATHML = re.compile(r"<math\b.{0,4000}?</math>", re.DOTALL)
_MATHML_LAYOUTS = {"mfrac": "(({})/({}))", "msup": "{}^({})", "msub": "{}_{}", "mroot": "({})^(1/({}))"}
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]{1,200})(?<=\S)\1(?![\w*(])")
_MATHS_DELIMITERS = re.compile(r"\$\$?([^$]{1,400})\$\$?(?!\d)")
_LATEX_SPACING = re.compile(r"\\(?:left|right|displaystyle|[()\[\]!])|`")
_GROUP = r"\{([^{}]{0,200})\}"
_LATEX_GROUPS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (rf"\\(?:text|math|operatorname|ce|vec|boxed)[a-z]{{0,3}}{_GROUP}", r" \1"),
        (r"\\[dt]?frac\{?(\d)\}?\{?(\d)\}?(?![\d}])|\\[dt]?frac\{(\d+)\}\{(\d+)\}", r" \1\3/\2\4 "),
        (rf"\\[dt]?frac{_GROUP}{_GROUP}", r"((\1)/(\2))"),
        (rf"\\sqrt\[(\d)\]{_GROUP}", r"(\2)^(1/\1)"),
        (rf"\\sqrt{_GROUP}", r" sqrt(\1)"),
        (rf"\^{_GROUP}", r"^(\1)"),
        (rf"_{_GROUP}", r"_\1 "),
    ]
]
_DEEPEST_LATEX = 6
_LATEX_SIGNS = {"times": "×", "cdot": "*", "div": "/", "pm": "±", "approx": "≈", "circ": "°", "%": "%"}
_LATEX_SIGNS |= {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "mu": "μ", "Omega": "Ω", "Delta": "Δ"}
_LATEX_SIGNS |= dict.fromkeys(",; ", " ")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻ]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_SIGNS = str.maketrans(
    {**dict.fromkeys("−–‐‑", "-"), **dict.fromkeys("⁄÷∕", "/"), **dict.fromkeys("·⋅∙∗", "*")}
    | {**dict.fromkeys("º˚", "°"), "’": "'", "—": " - ", "∆": "Δ", "\u2062": " ", "\u200b": ""}
)
_SIMPLE_POWER = re.compile(r"\^\((-?\d+|°|\d?[+-])\)")


def without_markup(text: str) -> str:
    """Return the text without emphasis and tags. A tag on its own, such as <br>, is the answer itself."""
    if "</" in text:
        text = _TAG.sub("", _HTML_POWER.sub(r"^(\1)", _MATHML.sub(_from_mathml, text)))
    return _EMPHASIS.sub(r"\2", html.unescape(text) if ";" in text else text)


@lru_cache(maxsize=4096)
def plain_notation(text: str) -> str:
    r"""Return the text as it would be typed on one line.

    >>> plain_notation(r"**Area**: $\frac{1}{2} r²$")
    'Area: 1/2 r^2'
    """
    text = _from_latex(without_markup(with_apostrophes(text))).translate(_SIGNS)
    if not text.isascii():
        text = _VULGAR_FRACTION.sub(r" \g<0> ", _SUPERSCRIPT.sub(r"^(\g<0>)", text))
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    lines = (" ".join(line.split()) for line in text.splitlines())
    text = re.sub(r" ?(?:\^|\*\*) ?", "^", "\n".join(filter(None, lines)))
    return re.sub(r"\+/?-", "±", _SIMPLE_POWER.sub(r"^\1", text).replace("^°", "°"))


def _from_latex(text: str) -> str:
    text = _LATEX_SPACING.sub("", _MATHS_DELIMITERS.sub(r"\1", text))
    if "\\" not in text and "{" not in text:
        return text
    for _ in range(_DEEPEST_LATEX):
        for pattern, plain in _LATEX_GROUPS:
            text = pattern.sub(plain, text)
    text = re.sub(r"\\([A-Za-z]+|[%,; ])", lambda found: _LATEX_SIGNS.get(found[1], f" {found[1]} "), text)
    return re.sub(r"(?<=[μΔ]) +", "", text)


def _from_mathml(found: re.Match[str]) -> str:
    root = etree.fromstring(found[0].encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    return "" if root is None else _flattened(root)


def _flattened(element: etree._Element) -> str:
    parts = [_flattened(child) for child in element if child.tag != "annotation"]
    if element.tag in _MATHML_LAYOUTS and len(parts) == 2:
        if element.tag == "mfrac" and "".join(parts).isdigit():
            return f" {parts[0]}/{parts[1]} "
        return _MATHML_LAYOUTS[str(element.tag)].format(*parts)
    inner = (element.text or "").strip() + "".join(parts)
    return {"msqrt": " sqrt({})", "mfenced": "({})", "mtext": " {} "}.get(str(element.tag), "{}").format(
        inner
    )
