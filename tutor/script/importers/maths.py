"""Other programs' maths, in TeX or MathML, as a script has it: TeX between dollar signs."""

import html
import re

from lxml import etree

from tutor.files.markup import parse_html

_OPEN, _CLOSE = "\ufde1", "\ufde2"
_HELD = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_TEX = r"\\\((?:(?!\\[()]).)*+\\\)|\\\[(?:\\\\|(?!\\[\[\]]).)*+\\\]"
_IN_MARKDOWN = re.compile(rf"(?P<ticks>`++)[^`]*+(?P=ticks)|\\\\|(?P<tex>{_TEX})", re.DOTALL)
_IN_HTML = re.compile(
    r"<(?P<code>pre|code)\b(?:(?!</?(?P=code)\b).)*+"
    r"|(?P<mathml><(?:\w+:)?math\b(?:(?!</?(?:\w+:)?math\b).)*+</(?:\w+:)?math>)"
    # Canvas shows an equation as a picture, and keeps its TeX beside it.
    r'|<img\b[^<]*?\bdata-equation-content="(?P<canvas>[^"]*+)"(?:"[^"]*+"|[^<>"])*+>'
    r"|<[a-z]\w*+\s[^<>=]*+=[^<>]*+>"
    rf"|(?P<tex>{_TEX}|\$\$(?:(?!\$\$).)++\$\$)",
    re.DOTALL | re.IGNORECASE,
)
_LAYOUT = re.compile(r"</?(?:br|p|div|span)\b[^<>]*+>", re.IGNORECASE)


class Formulas:
    """This holds the maths of one text aside, where a conversion cannot take its backslashes for text."""

    def __init__(self) -> None:
        self._held: list[str] = []
        self.unreadable = False

    def out_of_html(self, name: str, source: str) -> str:
        def hold(found: re.Match[str]) -> str:
            if found["mathml"]:
                return self._hold(self._from_mathml(name, found["mathml"]))
            tex = found["canvas"] or _LAYOUT.sub(" ", found["tex"] or "")[2:-2]
            return self._hold(html.unescape(tex)) if tex else found[0]

        return _IN_HTML.sub(hold, _unmarked(source))

    def out_of_markdown(self, source: str) -> str:
        return _IN_MARKDOWN.sub(
            lambda found: self._hold(found["tex"][2:-2]) if found["tex"] else found[0], _unmarked(source)
        )

    def put_back(self, text: str) -> str:
        def formula(found: re.Match[str]) -> str:
            tex, start, end = self._held[int(found[1])], found.start(), found.end()
            before, after = text[max(start - 2, 0) : start], text[end : end + 2]
            if not before.strip("\n") and not after.strip("\n") and (before or after):
                return f"$${tex}$$"
            if text.startswith("|", text.rfind("\n", 0, start) + 1):  # It is in a row of a table.
                tex = tex.replace("|", r"\|")
            # Beside a digit, a dollar sign is read as a price.
            return f"{' ' * before[-1:].isdigit()}${tex}${' ' * (after[:1].isdigit() or after[:1] == _OPEN)}"

        return _HELD.sub(formula, text)

    def _hold(self, tex: str) -> str:
        if not tex.strip():
            return ""
        self._held.append(" ".join(tex.split()))
        return f"{_OPEN}{len(self._held) - 1}{_CLOSE}"

    def _from_mathml(self, name: str, source: str) -> str:
        from mathml_to_latex.converter import MathMLToLaTeX

        page = parse_html(name, re.sub(r"(</?)\w+:", r"\1", source))
        math = next(page.iter("math"), page)
        if tex := math.findtext(".//annotation[@encoding='application/x-tex']"):
            return tex
        etree.strip_elements(math, "annotation", "annotation-xml")
        math.attrib.clear()
        try:
            return str(MathMLToLaTeX.convert(etree.tostring(math, encoding="unicode", with_tail=False)))
        except Exception:  # The converter has no common base class for what it raises.
            self.unreadable = True
            return ""


def _unmarked(source: str) -> str:
    return source.replace(_OPEN, "")


def with_dollars(markdown: str) -> str:
    formulas = Formulas()
    return formulas.put_back(formulas.out_of_markdown(markdown))
