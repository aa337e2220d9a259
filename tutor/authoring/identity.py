"""Make ids for the parts of a draft, and fingerprints that show whether a part has changed."""

import hashlib
import secrets

from pydantic_core import to_json

from tutor.script.ids import new_id

_READABLE_LENGTH = 28


def id_ending() -> str:
    return secrets.token_hex(4)


def fresh_id(text: str, kind: str, ending: str = "") -> str:
    """Make a readable id from a text.

    Students' work and marks refer to ids, so a random ending keeps a new part from taking an old one's id.
    """
    start = text if len(text) <= _READABLE_LENGTH else text[: _READABLE_LENGTH + 1].rsplit(" ", 1)[0]
    return f"{new_id(start, (), kind)}-{ending or id_ending()}"


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(to_json(parts)).hexdigest()[:24]
