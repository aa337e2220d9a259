"""Getting at a user's file: its bytes within a limit, its text, or the members of its archive."""

import io
import re
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import IO

from tutor.errors import InputError

MEGABYTE = 1024 * 1024
MAX_LINES = 3_000_000
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_MEMBER_BYTES = 50 * MEGABYTE
MAX_MEMBERS = 20_000

_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
_FENCED = re.compile(r"(?P<above>\s*+)```\w* *(?P<body>\n.*\n) *```", re.DOTALL)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def check_size(name: str, data: bytes, limit: int) -> None:
    if len(data) > limit:
        cause = f"The file is over the limit of {limit // MEGABYTE} MB. Split it into smaller files."
        raise InputError.at(name, None, cause)


def read_bytes(path: Path | str, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError.at(str(path), None, f"The file cannot be read: {error.strerror}.") from error
    check_size(str(path), data, limit)
    return data


def decode(name: str, data: bytes) -> str:
    """Decode a file in UTF-8, UTF-16 or Windows-1252, and make every line ending a newline."""
    if not data:  # The library would log a warning about it.
        return ""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text:
        cause = (
            "The file holds null characters, so it is UTF-16 without a byte-order mark, or is damaged or"
            " not a text file. Save it as UTF-8 (in a spreadsheet, as XLSX or CSV UTF-8)."
        )
        raise InputError.at(name, None, cause)
    if not encoding.startswith(("utf", "windows-1252")):
        cause = "The text's encoding is unclear. Save it as UTF-8 (in a spreadsheet, as XLSX or CSV UTF-8)."
        raise InputError.at(name, None, cause)
    if encoding == "windows-1252" and _reads_better_as_mac_roman(data):
        cause = (
            "The text seems to be in Mac Roman, as Excel's CSV (Macintosh) is, so its quotes and accents"
            " would be misread. Save it as UTF-8 (in a spreadsheet, as XLSX or CSV UTF-8)."
        )
        raise InputError.at(name, None, cause)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise InputError.at(name, None, f"The file has over the limit of {MAX_LINES:,} lines.")
    return text


def _reads_better_as_mac_roman(data: bytes) -> bool:
    """Ask charset-normalizer. It samples a long text, so it gets only the places where the two differ."""
    from charset_normalizer import from_bytes

    data = _UTF8_LETTER.sub(b"", data)  # Rows pasted in from a UTF-8 file are mended later, and tell nothing.
    places = islice(re.finditer(rb"[\x80-\xff]", data), 100)
    excerpts = b"\n".join(data[max(each.start() - 12, 0) : each.end() + 12] for each in places)
    found = from_bytes(excerpts, cp_isolation=["cp1252", "mac_roman"], threshold=1)
    chaos = {each.encoding: each.chaos for each in found}
    return chaos.get("mac_roman", 1) < chaos.get("cp1252", 1)


def without_fence(text: str) -> str:
    """Remove the ``` lines that a chat assistant puts around a whole file. Line numbers stay as they were."""
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced["above"] + fenced["body"] if fenced else text


def mended(text: str, *, entities: bool = True) -> str:
    """Restore garbled text, such as "doesnâ€™t" or, with `entities`, "doesn&#39;t"."""
    if text.isascii() and "&" not in text:  # Plain text is spared the library's import.
        return text
    from ftfy import fix_encoding
    from ftfy.fixes import unescape_html

    # Unlike html.unescape, this wants the semicolon, so the code "a&&not b" is left alone.
    return fix_encoding(unescape_html(text) if entities else text)


class Archive:
    """This is a zip container such as DOCX or EPUB. Nothing is unpacked to disk."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged() from error
        members = self._zip.infolist()
        self.members = {member.filename for member in members}
        self._unread = MAX_UNPACKED_BYTES
        if len(members) > MAX_MEMBERS:
            raise InputError.at(name, None, f"The file holds over {MAX_MEMBERS:,} parts, which is the limit.")
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise self._too_large("The file", MAX_UNPACKED_BYTES)

    def open(self, member: str) -> IO[bytes]:
        """Open a member as a stream, which ends at the size that the archive states for it."""
        if member not in self.members:
            raise InputError.at(self.name, None, f"The file is incomplete: its part {member} is missing.")
        self._unread -= self._zip.getinfo(member).file_size  # An index can name one member many times.
        if self._unread < 0:
            raise self._too_large("The file", MAX_UNPACKED_BYTES)
        try:
            return self._zip.open(member)
        except _DAMAGE as error:
            raise self._damaged() from error

    def read(self, member: str) -> bytes:
        try:
            with self.open(member) as file:
                data = file.read(MAX_MEMBER_BYTES + 1)
        except _DAMAGE as error:
            raise self._damaged() from error
        if len(data) > MAX_MEMBER_BYTES:
            raise self._too_large(f"The part {member}", MAX_MEMBER_BYTES)
        return data

    def _damaged(self) -> InputError:
        cause = "The file is damaged, has a password, or is not what its name says. Save a new copy of it."
        return InputError.at(self.name, None, cause)

    def _too_large(self, what: str, limit: int) -> InputError:
        return InputError.at(self.name, None, f"{what} unpacks to over the limit of {limit // MEGABYTE} MB.")
