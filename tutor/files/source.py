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
ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

_MAX_JAVA_SEQUENCES = 100
_JAVA_SEQUENCES = re.compile(rb"\xc0\x80"), re.compile(rb"\xed[\xa0-\xaf].\xed")
"""These are Java's misspellings of UTF-8. ftfy copies the rest of a file at each, so many would hang it."""
_NOT_IN_WINDOWS_1252 = re.compile("[\x81\x8d\x8f\x90\x9d]")
_SAVE_AS_UTF8 = "Save it as UTF-8 (in a spreadsheet, as XLSX or CSV UTF-8)."
_MAC_APOSTROPHE = re.compile(r"(?<=[a-z])Õ")
"""Mac Roman's ’ looks like this in Windows-1252. ftfy leaves it, and "doesnÕt" would hide a denial."""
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
    """Decode a file in UTF-8, UTF-16, Windows-1252 or Mac Roman, and make every line ending a newline."""
    from ftfy import guess_bytes

    unreadable = InputError.at(name, None, f"The text is damaged or in an unknown encoding. {_SAVE_AS_UTF8}")
    if any(any(islice(each.finditer(data), _MAX_JAVA_SEQUENCES, None)) for each in _JAVA_SEQUENCES):
        raise unreadable
    try:
        text, encoding = guess_bytes(data)
    except UnicodeDecodeError as error:
        raise unreadable from error
    if "\0" in text:
        cause = (
            "This is not a text file, or it is damaged, or it is UTF-16 without a byte-order mark."
            f" {_SAVE_AS_UTF8}"
        )
        raise InputError.at(name, None, cause)
    if encoding.endswith("1252") and _NOT_IN_WINDOWS_1252.search(text):
        raise unreadable
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        raise InputError.at(name, None, f"The file has over the limit of {MAX_LINES:,} lines.")
    return text.removeprefix("\N{BYTE ORDER MARK}")


def without_fence(text: str) -> str:
    """Remove the ``` lines that a chat assistant puts around a whole file. Line numbers stay as they were."""
    fenced = _FENCED.fullmatch(text.rstrip())
    return fenced["above"] + fenced["body"] if fenced else text


def mended(text: str, *, entities: bool = True) -> str:
    """Restore garbled text, such as "doesnâ€™t" or, with `entities`, "doesn&#39;t"."""
    if text.isascii() and "&" not in text:  # Most cells are plain, and this check is much faster.
        return text
    from ftfy import fix_encoding
    from ftfy.fixes import unescape_html

    # Unlike html.unescape, this wants the semicolon, so the code "a&&not b" is left alone.
    return _MAC_APOSTROPHE.sub("’", fix_encoding(unescape_html(text) if entities else text))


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
