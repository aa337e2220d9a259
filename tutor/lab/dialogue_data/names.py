"""Take the names, usernames and ids of a course's people, and all email addresses, out of a text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.accounts.names import id_key, name_words
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment
from tutor.storage.models.courses import CourseStaff, StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User
from tutor.text.english.conversation import BEFORE_A_NAME
from tutor.text.english.data_file import any_of
from tutor.text.english.stop_words import STOP_WORDS

SHORTEST_ID = 4
"""A shorter id stays in the text, since it is more likely to be a number that the answer needs."""

_MOST_PARTS_OF_AN_ID = 8
"""Longer runs are not tried, so that a text full of hyphens takes little time."""

# The tutor's replies quote students in Markdown, where "_" and "[" have a backslash before them.
_MAILBOX = r"[\w.+%'\\-]"
_AT = r"(?:@| @ | ?\\?[(\[]at\\?[)\]] ?)"
_EMAIL = re.compile(rf"(?<!{_MAILBOX}){_MAILBOX}+(?:{_AT}[\w-]+(?:\.[\w-]+)+|@[a-z][\w-]{{2,}})", re.I)
_ID_JOINT = re.compile(r"((?:[.@+_-]|\\_)+|(?<=\d) (?=\d))")
_JOINED_PARTS = re.compile(rf"[^\W_]+(?:{_ID_JOINT.pattern}[^\W_]+)*")
_WORD = re.compile(r"([^\W\d_]+(?:['’](?!(?:s|d|ll|re|ve)\b)[^\W\d_]+)*)")
_INTRODUCTION = re.compile(rf"\b{any_of(BEFORE_A_NAME)}[.:]? $", re.I)
_RUN_OF_NAMES = re.compile(r"\[name\](?:[ -]\[name\])+")


@lru_cache(maxsize=100_000)
def _key(word: str) -> str:
    return "".join(name_words(word))


@lru_cache(maxsize=100_000)
def _id_forms(text: str) -> frozenset[str]:
    """Return an id as it is written, and without the zeros and dashes that people leave out."""
    written = text.replace("\\", "").strip(".@+_-").casefold()
    return frozenset(form for form in (written, id_key(written)) if len(form) >= SHORTEST_ID)


class NameRemover:
    """This replaces names, ids and email addresses in a text with placeholders.

    A name that is also an `everyday` word, as Will and Ram are, goes only where it reads as a name.
    """

    def __init__(self, names: Iterable[str], ids: Iterable[str] = (), everyday: Iterable[str] = ()) -> None:
        names = [unicodedata.normalize("NFKC", name) for name in names]
        parts = [[key for word in _WORD.findall(name) if len(key := _key(word)) > 1] for name in names]
        self._pairs = {(one, other) for each in parts for one in each for other in each if one != other}
        self._words = {*(word for each in parts for word in each), *map("".join, self._pairs)}
        self._everyday = {*STOP_WORDS, *(_key(word) for text in everyday for word in _WORD.findall(text))}
        self._ids = {form for each in ids for form in _id_forms(each)}
        # Scripts without capitals often have no spaces either, so their names are found inside words too.
        uncased = {
            part
            for name in names
            for part in (*name.split(), name.replace(" ", ""))
            if len(part) > 1 and not part.isascii() and part.lower() == part.upper()
        }
        self._uncased = re.compile("|".join(map(re.escape, sorted(uncased, key=len)[::-1])) or "(?!)")

    def __call__(self, text: str) -> str:
        text = _EMAIL.sub("[email]", unicodedata.normalize("NFC", text))
        text = _JOINED_PARTS.sub(self._without_ids, text)
        segments = _WORD.split(text)  # The words are at the odd places.
        if not self._words.isdisjoint(map(_key, segments[1::2])):
            names = {at for at in range(1, len(segments), 2) if self._is_name(segments, at)}
            text = "".join("[name]" if at in names else segment for at, segment in enumerate(segments))
        return _RUN_OF_NAMES.sub("[name]", self._uncased.sub("[name]", text))

    def _without_ids(self, joined: re.Match[str]) -> str:
        """Replace each run of parts that is an id, which may be joined to a word, as in "S1234-Ann"."""
        if joined[0].isalnum():
            return joined[0] if self._ids.isdisjoint(_id_forms(joined[0])) else "[id]"
        segments, start = _ID_JOINT.split(joined[0]), 0  # The parts are at the even places.
        while start < len(segments):
            for end in range(min(start + 2 * _MOST_PARTS_OF_AN_ID - 1, len(segments)), start, -2):
                if not self._ids.isdisjoint(_id_forms("".join(segments[start:end]))):
                    segments[start:end] = ["[id]"]
                    break
            start += 2
        return "".join(segments)

    def _is_name(self, segments: list[str], at: int) -> bool:
        key = _key(segments[at])
        if key not in self._words:
            return False
        if key not in self._everyday or segments[at].istitle():
            return True
        before = segments[max(at - 6, 0) : at]
        neighbours = [*before[-2:-1], *segments[at + 2 : at + 3]]
        in_full_name = any((key, _key(other)) in self._pairs for other in neighbours)
        return in_full_name or bool(_INTRODUCTION.search("".join(before).replace("’", "'")))


def name_remover(session: Session, course: StoredCourse) -> NameRemover:
    """Make a remover for everyone who studies or teaches the course, whether they opted in or not."""
    classes = select(Assignment.class_id).where(Assignment.course_id == course.id)
    in_class = Enrolment.class_id.in_(classes)
    people = select(User.name, User.login).where(
        User.id.in_(select(Enrolment.user_id).where(in_class))
        | User.id.in_(select(Dialogue.user_id).where(Dialogue.course_id == course.id))
        | User.id.in_(select(ClassStaff.user_id).where(ClassStaff.class_id.in_(classes)))
        | User.id.in_(select(CourseStaff.user_id).where(CourseStaff.course_id == course.id))
    )
    roster = select(Enrolment.roster_name, Enrolment.student_number).where(in_class)
    known = [*session.execute(people), *session.execute(roster)]
    script = course.published.script.documents() if course.published else []
    return NameRemover((name for name, _ in known), (handle for _, handle in known if handle), script)
