"""PowerPoint slides. A bullet is too short to stand alone, so each slide is one paragraph."""

from tutor.files.documents.lines import ends_sentence
from tutor.files.documents.office import attribute, main_part, read_part, related_parts
from tutor.files.markup import Element, superscript, tidy
from tutor.files.source import Archive

_BOILERPLATE_PLACEHOLDERS = ("sldNum", "ftr", "hdr", "dt")


def paragraphs(name: str, data: bytes) -> list[str]:
    archive = Archive(name, data)
    presentation = main_part(archive)
    slides = related_parts(archive, presentation, "slide")
    order = (attribute(slide, "id") for slide in read_part(archive, presentation).iter("{*}sldId"))
    found = []
    for part in dict.fromkeys(slides[key] for key in order if key in slides):
        slide = read_part(archive, part)
        if slide.get("show") not in ("0", "false"):
            found.append(" ".join(map(_as_sentence, _lines(slide))))
            for notes in related_parts(archive, part, "notesSlide").values():
                found += _lines(read_part(archive, notes))
    return list(filter(None, found))


def _lines(slide: Element) -> list[str]:
    for shape in list(slide.iter("{*}sp")):
        placeholder = shape.find(".//{*}ph")
        if placeholder is not None and placeholder.get("type") in _BOILERPLATE_PLACEHOLDERS:
            shape.clear()
    lines = ("".join(map(_run_text, line.iterchildren("{*}r", "{*}br"))) for line in slide.iter("{*}p"))
    return list(filter(None, map(tidy, lines)))


def _run_text(run: Element) -> str:
    text = run.findtext("{*}t", " ")
    style = run.find("{*}rPr")
    raised = style is not None and style.get("baseline", "0")[:1] not in "0-"
    return superscript(text) if raised else text


def _as_sentence(line: str) -> str:
    return line if ends_sentence(line) or not line[-1].isalnum() else f"{line}."
