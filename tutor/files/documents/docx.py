"""Word documents, as they read with all tracked changes accepted."""

import re

from tutor.files.documents.office import attribute, main_part, read_part, related_parts
from tutor.files.markup import Element, superscript, tidy
from tutor.files.source import Archive

# Built-in styles have these names in every language; only their ids are translated.
_NOT_PROSE = re.compile(r"(heading|toc|index) ?(\d|heading)|(sub)?title|source code|html preformatted", re.I)
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}


def paragraphs(name: str, data: bytes) -> list[str]:
    archive = Archive(name, data)
    document = main_part(archive)
    skipped = {
        attribute(style, "styleId")
        for part in related_parts(archive, document, "styles").values()
        for style in read_part(archive, part).iter("{*}style")
        if _NOT_PROSE.fullmatch(attribute(style.find("{*}name"), "val"))
    }
    notes = [
        part for kind in ("footnotes", "endnotes") for part in related_parts(archive, document, kind).values()
    ]
    return [text for part in [document, *notes] for text in _texts(read_part(archive, part), skipped)]


def _texts(root: Element, skipped_styles: set[str]) -> list[str]:
    for removed in list(root.iter("{*}del", "{*}moveFrom")):
        removed.clear()
    texts = []
    # Going backwards means that a text box is read and emptied before the paragraph that holds it.
    for paragraph in reversed(list(root.iter("{*}p"))):
        if attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") not in skipped_styles:
            texts.append(tidy("".join(map(_run_text, paragraph.iter("{*}r")))))
        paragraph.clear()
    return list(filter(None, reversed(texts)))


def _run_text(run: Element) -> str:
    text, raised = "", False
    for child in run:
        kind = str(child.tag).rpartition("}")[2]
        if kind == "rPr":
            hidden = child.find("{*}vanish")
            if hidden is not None and attribute(hidden, "val") not in ("0", "false"):
                return ""
            raised = attribute(child.find("{*}vertAlign"), "val") == "superscript"
        text += (child.text or "") if kind == "t" else _CHARACTERS.get(kind, "")
    return superscript(text) if raised else text
