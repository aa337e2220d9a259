"""The printed lines of a PDF, with their places and type, from PDFium."""

import ctypes
import math
import re
import unicodedata
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from tutor.errors import InputError

MAX_PAGES = 3_000

_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")  # PDFium marks a hyphen at the end of a line as \x02.
_SYMBOL_FONT = re.compile(r"wingding|webding|dingbat", re.I)
_BOLD_FONT = re.compile(r"bold|black|heavy|cmbx|sfbx|-medi\b", re.I)
_CODE_FONT = re.compile(r"courier|mono(?!type)|consol|menlo|cmtt|sftt|typewriter", re.I)
_BULLET = re.compile(r"[•◦▪■□●○‣⁃✓✔➢►\ue000-\uf8ff]\s*|[-–*·]\s+")
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\uf8ff\ufffd-\uffff]")


class PrintedLine(NamedTuple):
    """This is a line as it stands on the page. Measures are in points, and `baseline` grows up the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    code: bool
    bullet: bool


def printed_pages(name: str, data: bytes) -> list[list[PrintedLine]]:
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > MAX_PAGES:
            raise InputError.at(
                name, None, f"The PDF has over the limit of {MAX_PAGES:,} pages. Split it into smaller files."
            )
        pages = []
        for page in document:
            pages.append(_PageReader(page.get_textpage()).lines())
            page.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError.at(name, None, "The PDF has a password. Save a copy without one.") from error
        raise InputError.at(
            name, None, "The file is damaged or is not a PDF. Save a new copy of it."
        ) from error
    return pages


class _PageReader:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page

    def lines(self) -> list[PrintedLine]:
        # Characters are read singly, because their positions differ in PDFium's text of the whole page.
        code_at, handle = pdfium.FPDFText_GetUnicode, self._page.raw
        text = "".join([chr(min(code_at(handle, at), 0x10FFFF)) for at in range(self._page.count_chars())])
        lines = (self._line(match.start(), match[0].rstrip()) for match in _LINE.finditer(text))
        return [line for line in lines if line.text]

    def _line(self, start: int, text: str) -> PrintedLine:
        bullet = _BULLET.match(text)
        skip = bullet.end() if bullet else int(bool(_SYMBOL_FONT.search(self._font(start))))
        inked = [start + at for at in range(skip, len(text)) if text[at] != " "] or [start]
        samples = [inked[(len(inked) - 1) * step // 4] for step in range(5)]
        fonts = [self._font(at) for at in samples]
        words = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text[skip:])
        return PrintedLine(
            text=_UNPRINTABLE.sub("", words.replace("\x02", "-").replace("\t", " ")).strip(),
            left=self._page.get_charbox(inked[0], loose=True)[0],
            right=self._page.get_charbox(inked[-1], loose=True)[2],
            baseline=median(map(self._baseline, samples)),
            size=max(1.0, round(median(map(self._size, samples)), 1)),
            bold=all(map(_BOLD_FONT.search, fonts)),
            code=all(map(_CODE_FONT.search, fonts)),
            bullet=bool(skip),
        )

    def _font(self, at: int) -> str:
        name = ctypes.create_string_buffer(128)
        pdfium.FPDFText_GetFontInfo(self._page.raw, at, name, len(name), None)
        return name.value.decode("latin-1")

    def _baseline(self, at: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.FPDFText_GetCharOrigin(self._page.raw, at, x, y)
        return y.value

    def _size(self, at: int) -> float:
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self._page.raw, at, matrix)
        return abs(float(pdfium.FPDFText_GetFontSize(self._page.raw, at))) * math.hypot(matrix.c, matrix.d)
