"""Store the images of questions. Each is decoded and saved afresh, so that only its pixels are kept."""

from io import BytesIO

import PIL.Image
from PIL import ImageOps
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from tutor.errors import InputError, NotFound, TutorError
from tutor.files.source import MEGABYTE, check_size
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.drafts import Image
from tutor.storage.models.users import new_token

MAX_IMAGE_BYTES = 20 * MEGABYTE
MAX_IMAGE_PIXELS = 60_000_000
"""The limit is on the pixels of all the frames of an image together."""
MAX_IMAGES = 2_000
LONGEST_SIDE = 2_000
FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


def add_image(session: Session, course: StoredCourse, name: str, data: bytes, token: str = "") -> str:
    """Store an image and return its token, which is a new one unless one is given."""
    check_size(name, data, MAX_IMAGE_BYTES)
    if session.scalars(select(func.count()).where(Image.course_id == course.id)).one() >= MAX_IMAGES:
        raise TutorError(f"A course can hold {MAX_IMAGES:,} images.")
    try:
        kind, cleaned = _saved_afresh(data)
    except PIL.Image.DecompressionBombError:
        cause = f"The image has over {MAX_IMAGE_PIXELS // 10**6} million pixels. Make it smaller."
        raise InputError.at(name, None, cause) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError):  # Pillow raises these on a bad file.
        raise InputError.at(name, None, "This is not a whole PNG, JPEG, GIF or WebP image.") from None
    token = token or new_token()
    session.add(Image(token=token, course_id=course.id, media_type=f"image/{kind.lower()}", data=cleaned))
    return token


def find_image(session: Session, token: str) -> Image:
    """Find an image with no check of access. Only someone who was shown the question can know its token."""
    if image := session.scalar(select(Image).filter_by(token=token).limit(1)):
        return image
    raise NotFound("image")


def _saved_afresh(data: bytes) -> tuple[str, bytes]:
    saved = BytesIO()
    with PIL.Image.open(BytesIO(data), formats=FORMATS) as image:
        # Phones save a JPEG with extra frames, which Pillow calls MPO.
        kind = image.format if image.format in FORMATS else "JPEG"
        frames = 1 if kind == "JPEG" else getattr(image, "n_frames", 1)
        if image.width * image.height * frames > MAX_IMAGE_PIXELS:
            raise PIL.Image.DecompressionBombError
        if frames > 1:
            image.save(saved, kind, save_all=True, comment=b"")
        else:
            upright = ImageOps.exif_transpose(image)
            upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright.save(saved, kind, quality=90, comment=b"", xmp=b"")
    return kind, saved.getvalue()
