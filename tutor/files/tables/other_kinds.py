"""Naming a file that was chosen in place of a table, so that its owner knows what went wrong."""

import re

from tutor.errors import InputError
from tutor.files.source import XLS_SIGNATURE, ZIP_SIGNATURE, Archive

_BEGINNINGS = {
    "a PDF": re.compile(rb"%PDF-\d"),
    "an image": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,9}\0|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp(hei|mif|avif)", re.S
    ),
    "an RTF document": re.compile(rb"\{\\rtf"),
    "a web page": re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html\b|table[^>]*>\s*<t)", re.I),
    "an OpenDocument text": re.compile(rb"PK\x03\x04.{26}mimetype[\w/.]+opendocument\.text", re.S),
}
_TELLING_MEMBERS = {
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "a Numbers or Pages document",
}
_WORKBOOK_MEMBER = re.compile(r"workbook\.(xml|bin)$|^content\.xml$", re.I)


def refuse_other_kinds(name: str, data: bytes) -> None:
    """Refuse a file whose content shows that it is something else, or an archive that unpacks to too much."""
    if kind := _kind(name, data):
        cause = f"This is {kind}, not a table. Put the rows in a spreadsheet, and save it as XLSX or CSV."
        raise InputError.at(name, None, cause)


def _kind(name: str, data: bytes) -> str | None:
    for kind, beginning in _BEGINNINGS.items():
        if beginning.match(data):
            return kind
    if data.startswith(ZIP_SIGNATURE):
        members = Archive(name, data).members
        if not any(map(_WORKBOOK_MEMBER.search, members)):
            return next((kind for each, kind in _TELLING_MEMBERS.items() if each in members), "a zip archive")
    if data.startswith(XLS_SIGNATURE):  # Word's older format has the same container, with its own streams.
        has_text, has_cells = (each.encode("utf-16-le") in data for each in ("WordDocument", "Workbook"))
        if has_text and not has_cells:
            return "a Word document"
    return None
