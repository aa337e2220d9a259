"""Export and import a zip file of a course's script with its images, which a script only links to."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from sqlalchemy.orm import Session

from tutor.authoring.image_links import images_with, linked_tokens, tokens_not_on_site
from tutor.authoring.images import add_image
from tutor.files.source import Archive
from tutor.script.model import Course
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import StoredCourse

SCRIPT_NAME = "course.yaml"


def pack_course(session: Session, script: Course) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(SCRIPT_NAME, dump_script(script))
        for image in images_with(session, linked_tokens(script)):
            archive.writestr(f"images/{image.token}.{image.media_type.removeprefix('image/')}", image.data)
    return packed.getvalue()


class CourseZip:
    """This reads a file that `pack_course` wrote, even if it was unpacked and zipped again in a folder."""

    def __init__(self, archive: Archive, script_member: str) -> None:
        self._archive, self._script_member = archive, script_member
        self.members_by_token = {PurePosixPath(each).stem: each for each in archive.members}

    @classmethod
    def open(cls, name: str, data: bytes) -> "CourseZip | None":
        """Return None for any other file, such as a zip of QTI questions."""
        if not name.lower().endswith(".zip"):
            return None
        archive = Archive(name, data)
        scripts = [each for each in archive.members if PurePosixPath(each).name == SCRIPT_NAME]
        return cls(archive, min(scripts, key=len)) if scripts else None

    def script_file(self) -> tuple[str, bytes]:
        return SCRIPT_NAME, self._archive.read(self._script_member)

    def add_images(self, session: Session, course: StoredCourse, script: Course) -> None:
        """Store each image that the script links to and the site lacks, under the token in its link."""
        for token in sorted(tokens_not_on_site(session, script) & self.members_by_token.keys()):
            member = self.members_by_token[token]
            add_image(session, course, member, self._archive.read(member), token)
