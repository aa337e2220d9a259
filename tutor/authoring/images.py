"""Store the images of questions. Each is decoded and saved afresh, so that only its pixels are kept."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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


def add_image(session: Session, course: StoredCourse, name: str, data: bytes) -> str:
    """Store an uploaded image and return its token."""
    image = cleaned_image(name, data, new_token())
    store_images(session, course, [image])
    return image.token


def store_images(session: Session, course: StoredCourse, images: Sequence[Image]) -> None:
    held = session.scalars(select(func.count()).where(Image.course_id == course.id)).one()
    if images:
        check_image_count(held + len(images))
    for image in images:
        image.course_id = course.id
    session.add_all(images)


def check_image_count(count: int) -> None:
    if count > MAX_IMAGES:
        raise TutorError(f"A course can hold {MAX_IMAGES:,} images.")


def find_image(session: Session, token: str) -> Image:
    """Find an image with no check of access. Only someone who was shown the question can know its token."""
    if image := session.scalar(select(Image).filter_by(token=token).limit(1)):
        return image
    raise NotFound("image")


def pixels_in(name: str, data: bytes) -> int:
    """Count an image's pixels, which takes far less time than decoding them."""
    with _opened(name, data) as image:
        return _pixels(image)


def cleaned_image(name: str, data: bytes, token: str) -> Image:
    """Save an image afresh, as a row that is in no course yet. This is slow, so do it before any write."""
    saved = BytesIO()
    with _opened(name, data) as image:
        kind = _format(image)
        if _frames(image) > 1:
            image.save(saved, kind, save_all=True, comment=b"")
        else:
            upright = ImageOps.exif_transpose(image)
            upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright.save(saved, kind, quality=90, comment=b"", xmp=b"")
    return Image(token=token, media_type=f"image/{kind.lower()}", data=saved.getvalue())


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[PIL.Image.Image]:
    check_size(name, data, MAX_IMAGE_BYTES)
    try:
        with PIL.Image.open(BytesIO(data), formats=FORMATS) as image:
            if _pixels(image) > MAX_IMAGE_PIXELS:
                raise PIL.Image.DecompressionBombError
            yield image
    except PIL.Image.DecompressionBombError:
        cause = f"The image has over {MAX_IMAGE_PIXELS // 10**6} million pixels. Make it smaller."
        raise InputError.at(name, None, cause) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError):  # Pillow raises these on a bad file.
        raise InputError.at(name, None, "This is not a whole PNG, JPEG, GIF or WebP image.") from None


def _format(image: PIL.Image.Image) -> str:
    # Phones save a JPEG with extra frames, which Pillow calls MPO.
    return image.format if image.format and image.format in FORMATS else "JPEG"


def _frames(image: PIL.Image.Image) -> int:
    return 1 if _format(image) == "JPEG" else getattr(image, "n_frames", 1)


def _pixels(image: PIL.Image.Image) -> int:
    return image.width * image.height * _frames(image)
