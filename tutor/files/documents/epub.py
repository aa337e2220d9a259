"""EPUB books, chapter by chapter in reading order."""

import re

from tutor.errors import InputError
from tutor.files.documents.html import page_paragraphs
from tutor.files.documents.office import read_part, resolve
from tutor.files.source import Archive, decode

_ENCRYPTION = "META-INF/encryption.xml"
_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*)?/>")


def paragraphs(name: str, data: bytes) -> list[str]:
    archive = Archive(name, data)
    chapters = _chapters(archive)
    if _ENCRYPTION in archive.members:
        locked = {each.get("URI") for each in read_part(archive, _ENCRYPTION).iter("{*}CipherReference")}
        if locked.intersection(chapters):
            raise InputError.at(name, None, "The book is copy-protected (DRM), so its text cannot be read.")
    found = []
    for chapter in chapters:
        # To an HTML parser, XHTML's <title/> would open an element that swallows the chapter.
        html = _SELF_CLOSED.sub(r"<\1\2></\1>", decode(name, archive.read(chapter)))
        found += page_paragraphs(f"{name} ({chapter})", html)
    return found


def _chapters(archive: Archive) -> list[str]:
    rootfile = read_part(archive, "META-INF/container.xml").find(".//{*}rootfile")
    part = "rootfile" if rootfile is None else rootfile.get("full-path", "")
    package = read_part(archive, part)
    pages = {
        item.get("id"): resolve(part, item.get("href", ""))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (reference.get("idref") for reference in package.iter("{*}itemref"))
    return list(dict.fromkeys(pages[key] for key in spine if key in pages))
