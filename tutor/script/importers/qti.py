"""QTI question banks: one XML file, or a zip of them as Canvas exports it."""

from tutor.errors import InputError
from tutor.files.markup import Element, check_xml_size, parse_xml
from tutor.files.source import Archive
from tutor.script.importers import qti1, qti2
from tutor.script.importers.builder import CourseBuilder, Imported

QTI_ROOTS = ("questestinterop", "assessmentItem")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def import_qti(name: str, root: Element) -> Imported:
    builder = CourseBuilder(name)
    _read(builder, root, set())
    return builder.finish()


def import_qti_package(name: str, data: bytes) -> Imported:
    archive, builder = Archive(name, data), CourseBuilder(name)
    seen: set[tuple[str, str]] = set()
    # A course from Canvas holds each quiz twice, and the .qti copy has all its questions.
    members = sorted(archive.members, key=lambda member: (not member.endswith(".qti"), member))
    texts = {}
    for member in members:
        if member.lower().endswith((".xml", ".qti")) and not member.startswith("__MACOSX/"):
            text = archive.read(member)
            if any(root.encode() in text for root in QTI_ROOTS):
                texts[member] = text
    check_xml_size(name, texts.values())
    found = False
    for member, text in texts.items():
        root = parse_xml(f"{name} ({member})", text.lstrip())
        if local_name(root) in QTI_ROOTS:
            found = True
            _read(builder, root, seen, numbered=False)
    if not found:
        raise InputError.at(name, None, "The zip holds no questions in QTI 1.2 or 2.1.")
    return builder.finish()


def _read(
    builder: CourseBuilder, root: Element, seen: set[tuple[str, str]], *, numbered: bool = True
) -> None:
    for element in root.iter():
        element.tag = local_name(element)
        if not numbered:  # The line of a file inside a zip would mislead.
            element.sourceline = 0  # type: ignore[misc]
    if root.tag == "assessmentItem":
        qti2.read_item(builder, root)
    else:
        qti1.read_items(builder, root, seen)
