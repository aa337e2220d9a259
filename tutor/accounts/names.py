"""People's names and usernames, as they are shown and as they are compared."""

import re
import secrets
import unicodedata
from itertools import chain

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.errors import TutorError
from tutor.storage.models.users import User

MAX_NAME_LENGTH = 120

_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_USERNAME = re.compile(r"[\w.@+\- ]{2,}")
# Controls, and the marks that would reverse the text around a name.
_UNPRINTED = re.compile("[\x00-\x1f\x7f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(text: str, what: str, *, required: bool = True) -> str:
    """Return a name, title or id without stray spaces. `what` names it in a refusal, as in "your name"."""
    cleaned = _UNPRINTED.sub("", " ".join(unicodedata.normalize("NFC", text).split())).strip()
    if required and not cleaned:
        raise TutorError(f"Enter {what}.")
    if len(cleaned) > MAX_NAME_LENGTH:
        raise TutorError(f"Keep {what} within {MAX_NAME_LENGTH} characters.")
    return cleaned


def name_words(name: str) -> list[str]:
    """Return the words of a name, without case, accents or apostrophes."""
    letters = re.sub("[\u0300-\u036f'’`ʼ]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"[,.\-_()\"]", " ", letters).split()


def family_name_first(name: str) -> list[str]:
    """Return the words of a name in the order that sorts it.

    The family name stands before a comma, or else last.
    """
    parts = [
        [word for word in part.split() if word.casefold().strip(".") not in _SUFFIXES]
        for part in name.split(",")
    ]
    first, *others = [each for each in parts if each] or [[name]]
    return name_words(" ".join([*first, *chain(*others)] if others else [first[-1], *first[:-1]]))


def name_key(name: str) -> str:
    """Return the form in which names are compared. It is the same for "José Díaz" and "diaz, jose"."""
    return " ".join(sorted(name_words(name)))


def without_decimals(student_number: str) -> str:
    """Return 9001 for 9001.0, as a program writes an id that it took for a number."""
    return re.sub(r"^(\d+)\.0+$", r"\1", student_number)


def id_key(student_number: str) -> str:
    """Return a student id without leading zeros, capitals or dashes, which spreadsheets and people drop."""
    plain = without_decimals(student_number).casefold().replace(" ", "").replace("-", "")
    return plain.lstrip("0") or plain[:1]


def share_a_word(name: str, other: str) -> bool:
    """Tell whether two names could be forms of one."""
    return name == other or not set(name_words(name)).isdisjoint(name_words(other))


def username_key(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split())


def chosen_username(typed: str) -> str:
    username = username_key(one_line(typed, "a username"))
    if not _USERNAME.fullmatch(username):
        raise TutorError("A username has two or more letters or digits, and may have . _ - + or @.")
    return username


def student_username(session: Session, name: str) -> str:
    """Make an unused username from the name and a number, which tells a student from their namesakes."""
    stem = ".".join(name_words(name))[:40]
    while True:
        username = username_key(f"{stem}.{1000 + secrets.randbelow(9000)}")
        if not session.scalar(select(User.id).where(User.login == username)):
            return username
        stem += str(secrets.randbelow(10))
