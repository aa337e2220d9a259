"""Turning a script, a spreadsheet or another program's question bank into a draft course."""

from collections.abc import Callable
from pathlib import PurePath

from tutor.errors import InputError, Problem
from tutor.files.markup import parse_xml
from tutor.files.source import MEGABYTE, check_size, decode, without_fence
from tutor.files.tables import TABLE_SUFFIXES, read_table
from tutor.script.checks import Flaw, structure_problems
from tutor.script.importers.builder import Imported
from tutor.script.importers.cards import import_card_table, import_cards, is_card_table, is_cards
from tutor.script.importers.gift import import_gift
from tutor.script.importers.moodle import import_moodle
from tutor.script.importers.opentutor import import_opentutor
from tutor.script.importers.qti import QTI_ROOTS, import_qti, import_qti_package, local_name
from tutor.script.importers.spreadsheet import import_spreadsheet
from tutor.script.importers.spreadsheet_export import export_spreadsheet, spreadsheet_template
from tutor.script.model import Course
from tutor.script.question_table import column_sources
from tutor.script.yaml_io import parse_script
from tutor.text.language import looks_foreign

__all__ = [
    "IMPORT_SUFFIXES",
    "MAX_IMPORT_BYTES",
    "Imported",
    "export_spreadsheet",
    "import_course",
    "language_notes",
    "spreadsheet_template",
]

MAX_IMPORT_BYTES = 50 * MEGABYTE

_LANGUAGE_SAMPLE = 20_000
_NOT_CARDS = "If these are cards, keep only two columns, or put a row above that names Term and Definition."
_NOT_ENGLISH = (
    "This course does not seem to be in English. The matchers are made for English, "
    "so their judgement of answers in other languages is not dependable."
)


def _faults(course: Course) -> list[Flaw]:
    """List the flaws that even a draft may not have."""
    return [flaw for flaw in structure_problems(course) if not flaw.unfinished]


def _import_yaml(name: str, data: bytes) -> Imported:
    return Imported(parse_script(name, data, _faults))


def _import_table(name: str, data: bytes) -> Imported:
    try:
        return import_spreadsheet(name, data)
    except InputError as error:
        try:
            table = read_table(name, data)
        except InputError:
            raise error from None
        if is_card_table(table):
            return import_card_table(table)
        if column_sources(table):
            raise
        raise InputError([*error.problems, Problem(_NOT_CARDS, name)]) from None


def _import_xml(name: str, data: bytes) -> Imported:
    root = parse_xml(name, data.lstrip())
    if local_name(root) in QTI_ROOTS:
        return import_qti(name, root)
    if root.tag != "quiz":
        cause = "This is not Moodle XML, whose outer element is <quiz>, and not QTI 1.2 or 2.1."
        raise InputError.at(name, root.sourceline, cause)
    return import_moodle(name, root)


def _import_text(name: str, data: bytes) -> Imported:
    text = without_fence(decode(name, data))
    if is_cards(text):
        return import_cards(name, text)
    if "{" not in text:
        cause = "This is not GIFT, which has answers in {braces}, and not cards with a tab after each front."
        raise InputError.at(name, None, cause)
    return import_gift(name, data)


_IMPORTERS: dict[str, Callable[[str, bytes], Imported]] = {
    ".yaml": _import_yaml,
    ".yml": _import_yaml,
    **dict.fromkeys(TABLE_SUFFIXES, _import_table),
    ".xml": _import_xml,
    ".qti": _import_xml,
    ".zip": import_qti_package,
    ".imscc": import_qti_package,
    ".gift": import_gift,
    ".txt": _import_text,
    ".json": import_opentutor,
}
IMPORT_SUFFIXES = tuple(_IMPORTERS)


def import_course(name: str, data: bytes) -> Imported:
    """Import the whole file or raise `InputError`. The notes name what must be finished before publishing."""
    check_size(name, data, MAX_IMPORT_BYTES)
    importer = _IMPORTERS.get(PurePath(name).suffix.lower())
    if importer is None:
        kinds = "a YAML script, a spreadsheet, Moodle XML, GIFT, QTI, cards or OpenTutor JSON"
        raise InputError.at(name, None, f"Choose {kinds}. Its name must end in {', '.join(IMPORT_SUFFIXES)}.")
    if not data.strip():
        raise InputError.at(name, None, "The file is empty.")
    imported = importer(name, data)
    if not imported.course.questions:
        raise InputError(
            [Problem("The file has no essay, short-answer or numerical question.", name), *imported.skipped]
        )
    flaws = structure_problems(imported.course)
    if faults := [Problem(flaw.message, name) for flaw in flaws if not flaw.unfinished]:
        raise InputError(faults)
    imported.notes.extend(f"Cannot be published yet: {flaw.message}" for flaw in flaws)
    imported.notes.extend(language_notes(imported.course))
    return imported


def language_notes(course: Course) -> list[str]:
    return [_NOT_ENGLISH] if looks_foreign(" ".join(course.documents())[:_LANGUAGE_SAMPLE]) else []
