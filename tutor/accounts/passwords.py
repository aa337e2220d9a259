"""Passwords, kept as Argon2id hashes."""

import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from tutor.errors import TutorError

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 256
HASHES_AT_ONCE = 2

_FIRST_GUESSES = {
    "12345678", "123456789", "1234567890", "87654321", "abcd1234", "abcdefgh", "iloveyou", "password",
    "password1", "qwerty123", "qwertyui", "qwertyuiop",
}  # fmt: skip
# A hash takes 19 MB, so a class that signs in together queues for a few slots.
_hasher = PasswordHasher(memory_cost=19 * 1024, time_cost=2, parallelism=1)
_slots = threading.BoundedSemaphore(HASHES_AT_ONCE)


def hash_password(password: str, *names: str) -> str:
    """Check a new password, which may not be one of its owner's names, and hash it."""
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise TutorError(f"A password needs {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.")
    plain = _squeezed(password)
    if plain in _FIRST_GUESSES or plain in map(_squeezed, names) or len(set(plain)) < 2:
        raise TutorError("That password is too easy to guess. A few unrelated words make a good one.")
    with _slots:
        return _hasher.hash(_composed(password))


def is_password(password_hash: str | None, password: str) -> bool:
    """Check the password. It takes as long with no hash, so the time does not show that an account exists."""
    with _slots:
        try:
            _hasher.verify(password_hash or _decoy(), _composed(password[: MAX_PASSWORD_LENGTH + 1]))
        except (VerificationError, InvalidHashError):
            return False
    return password_hash is not None


@cache
def _decoy() -> str:
    return _hasher.hash("")


def _composed(password: str) -> str:
    """Normalise the password, since keyboards differ in how they encode an accented letter."""
    return unicodedata.normalize("NFKC", password)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())
