"""Export and import a zip file of a course's script with its images, which a script only links to."""

from collections.abc import Collection
from io import BytesIO
from pathlib import PureWindowsPath
from zipfile import ZipFile

from sqlalchemy.orm import Session

from tutor.authoring.image_links import linked_tokens, tokens_not_on_site
from tutor.authoring.images import cleaned_image, find_image, pixels_in
from tutor.errors import InputError, TutorError
from tutor.files.source import MAX_UNPACKED_BYTES, MEGABYTE, Archive
from tutor.script.model import Course
from tutor.script.yaml_io import dump_script
from tutor.storage.models.drafts import Image

SCRIPT_NAME = "course.yaml"
MAX_ZIP_PIXELS = 1_000_000_000
"""This limits the time that an import takes, since a small file can hold a very large blank image."""


def pack_course(session: Session, script: Course) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(SCRIPT_NAME, dump_script(script))
        for token in sorted(linked_tokens(script) - tokens_not_on_site(session, script)):
            image = find_image(session, token)
            archive.writestr(f"images/{token}.{image.media_type.removeprefix('image/')}", image.data)
            if packed.tell() > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // MEGABYTE
                raise TutorError(f"The images are over a zip file's limit of {limit} MB. Export as YAML.")
    return packed.getvalue()


class CourseZip:
    """This reads a file that `pack_course` wrote, even if it was unpacked and zipped again in a folder."""

    def __init__(self, archive: Archive, script_member: str) -> None:
        self._archive, self._script_member = archive, script_member
        # Some Windows programs write backslashes in a zip, and this kind of path accepts both separators.
        self.members_by_token = {PureWindowsPath(each).stem: each for each in archive.members}

    @classmethod
    def open(cls, name: str, data: bytes) -> "CourseZip | None":
        """Return None for any other file, such as a zip of QTI questions."""
        if not name.lower().endswith(".zip"):
            return None
        archive = Archive(name, data)
        scripts = [each for each in archive.members if PureWindowsPath(each).name == SCRIPT_NAME]
        return cls(archive, min(scripts, key=len)) if scripts else None

    def script_file(self) -> tuple[str, bytes]:
        return SCRIPT_NAME, self._archive.read(self._script_member)

    def check_images(self, tokens: Collection[str]) -> None:
        """Refuse the file, before any image is decoded, if one of these is no image or they are too large."""
        pixels = 0
        for member in self._members(tokens).values():
            pixels += pixels_in(member, self._archive.read(member))
            if pixels > MAX_ZIP_PIXELS:
                cause = (
                    f"Its images have over {MAX_ZIP_PIXELS // 10**6:,} million pixels in all."
                    " Import it several times into one course, each time with some of the images."
                )
                raise InputError.at(self._archive.name, None, cause)

    def images(self, tokens: Collection[str]) -> list[Image]:
        """Return those of these images that the file holds, each under the token that the script links to."""
        self.check_images(tokens)
        members = self._members(tokens).items()
        return [cleaned_image(member, self._archive.read(member), token) for token, member in members]

    def _members(self, tokens: Collection[str]) -> dict[str, str]:
        return {
            token: self.members_by_token[token] for token in sorted(self.members_by_token.keys() & tokens)
        }
