"""Cuts a text into the words that names are compared by."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tutor.text.english.frequency import one_spelling
from tutor.text.english.numbers import ORDINALS
from tutor.text.numbers import in_digits
from tutor.text.terms import tokens

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN_NUMERALS = {"x" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(1, 40)}
_NUMERALS = ORDINALS | {"one": 1} | ROMAN_NUMERALS
_WORD = re.compile(
    r"-?[0-9]+(?:\.[0-9]+)?(?![^\W_])|[^\W_]+(?:'[^\W_]+)?(?:\^?[0-9]?[+#]{1,2}(?!\w)|\^[0-9]?-)?"
)
_BLOOD_GROUP = re.compile(r"\b(A|B|AB|O)(?: (?=[np]))?([+-](?:ve)?|neg|pos)(?![\w+])")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,5}")


@dataclass(frozen=True, slots=True)
class TypedWord:
    text: str
    key: str
    """This is the word in lower case, without accents, and in one of its regional spellings."""
    gap: str
    """This is the punctuation between it and the word before."""

    @property
    def numeral(self) -> str:
        """Return "8" for 8, 8th, eighth and VIII alike, and an empty string for a word that is no number."""
        digits = re.fullmatch(r"(-?[0-9.]+)(?:st|nd|rd|th)?", self.key)
        return digits[1] if digits else str(_NUMERALS.get(self.key, ""))


@lru_cache(maxsize=1024)
def words_of(plain: str) -> tuple[TypedWord, ...]:
    plain = with_plain_initials(plain)
    plain = _BLOOD_GROUP.sub(
        lambda found: f"{found[1]} {'positive' if found[2][0] in '+p' else 'negative'}", plain
    )
    text, words, end = in_digits(re.sub(r"(?<=\d),(?=\d{1,2}\b)|(?<=\w)-(?=\d)", "\\g<0> ", plain)), [], 0
    for found in _WORD.finditer(text):
        typed = found[0].removesuffix("'s").replace("^", "")
        key = re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFKD", typed.casefold()))
        words.append(TypedWord(typed, one_spelling(key[:60]), text[end : found.start()].strip(" ")))
        end = found.end()
    return tuple(words)


def tokens_of(words: Iterable[TypedWord]) -> list[str]:
    """Return the words in lower case, with "isn't" as "is" and "not"."""
    return tokens(" ".join(each.text for each in words))


def with_plain_initials(text: str) -> str:
    """Write "U.S.A." as "USA"."""
    return _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)
