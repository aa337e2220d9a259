"""What DOCX and PPTX share: parts that point to one another."""

import posixpath
from urllib.parse import unquote

from tutor.files.markup import Element, parse_xml
from tutor.files.source import Archive


def read_part(archive: Archive, part: str) -> Element:
    root = parse_xml(f"{archive.name} ({part})", archive.read(part))
    # A text box is stored twice: once more for older programs.
    for fallback in root.findall(".//{*}Fallback"):
        fallback.clear()
    return root


def related_parts(archive: Archive, part: str, kind: str) -> dict[str, str]:
    """Return the parts of one kind that `part` points to, by relationship id. "" is the package itself."""
    folder, file = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{file}.rels")
    if part and index not in archive.members:
        return {}
    return {
        link.get("Id", ""): resolve(part, link.get("Target", ""))
        for link in read_part(archive, index)
        if link.get("Type", "").endswith(f"/{kind}")
    }


def main_part(archive: Archive) -> str:
    return next(iter(related_parts(archive, "", "officeDocument").values()), "officeDocument")


def resolve(part: str, target: str) -> str:
    """Return the name in the archive of what a link in `part` points to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(target))).lstrip("/")


def attribute(element: Element | None, name: str) -> str:
    """Return an attribute in any namespace, since strict and transitional Office files use different ones."""
    items = element.items() if element is not None else []
    return next((value for key, value in items if key.endswith(f"}}{name}")), "")
