"""Files on their way to and from the browser."""

from io import BytesIO

from flask import Response, request, send_file

from tutor.errors import TutorError


def uploaded(field: str = "file") -> tuple[str, bytes]:
    """Return the name and content of the file sent in a form field."""
    file = request.files.get(field)
    if not file or not file.filename:
        raise TutorError("Choose a file first.")
    return file.filename, file.read()


def download(name: str, data: bytes) -> Response:
    """Send a file, always as an attachment, so that it cannot run as a page of this site."""
    return send_file(BytesIO(data), as_attachment=True, download_name=" ".join(name.split()))
