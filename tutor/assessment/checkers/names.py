"""Finds a name in an answer, forgiving what a teacher would and nothing that makes it another name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from tutor.assessment.checkers.letter_case import alleles, is_genotype, is_symbol
from tutor.assessment.checkers.typed_words import ROMAN_NUMERALS, TypedWord
from tutor.text.english.answers import AROUND_A_NAME, CATEGORIES, HEDGES
from tutor.text.english.grammar import NEGATIONS, REPORTING_VERBS
from tutor.text.english.inflection import PLURAL_ENDINGS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.english.tasks import KINDS_OF_PERSON
from tutor.text.spelling import is_slip_for
from tutor.text.terms import stem

_BESIDE_A_SURNAME = AROUND_A_NAME | HEDGES | KINDS_OF_PERSON | NEGATIONS
_PLURALS = [(plural, each) for plural, singulars in PLURAL_ENDINGS.items() for each in singulars]


@dataclass(frozen=True)
class Name:
    """A name is one way to write a term."""

    words: tuple[TypedWord, ...]
    optional: frozenset[int] = frozenset()
    """The words at these positions can be left out."""
    is_form_fixed: bool = False
    is_spelling_fixed: bool = False
    is_case_fixed: bool = False
    is_personal: bool = False
    """For a person's name the surname alone will do, but not after another first name."""

    def spans_in(self, answer: Sequence[TypedWord]) -> Iterator[tuple[int, int]]:
        start = 0
        while start < len(answer):
            end = self._end(answer, start)
            if end and self._follows_middle_name(answer, start):
                yield start - 2, end
            elif end and not self._is_another(answer, start, end):
                yield start, end
            start = end or start + 1

    def _follows_middle_name(self, answer: Sequence[TypedWord], start: int) -> bool:
        if not self.is_personal or start < 2:
            return False
        first, middle, surname = answer[start - 2 : start + 1]
        is_unbroken = not (middle.gap or surname.gap) and middle.key not in STOP_WORDS | NEGATIONS
        return is_unbroken and first.key == self.words[0].key

    def _is_another(self, answer: Sequence[TypedWord], start: int, end: int) -> bool:
        """Tell whether the match is part of another name, as 3:1 is of 9:3:3:1."""
        if self.is_personal and start and end - start == 1 and not answer[start].gap:
            return self._is_other_first_name(answer, start - 1)
        joints = [at for at in (start, end) if 0 < at < len(answer) and answer[at].gap == ":"]
        return any(answer[at - 1].key.isdigit() and answer[at].key.isdigit() for at in joints)

    def _is_other_first_name(self, answer: Sequence[TypedWord], at: int) -> bool:
        """Tell whether the word before the surname makes it another person's."""
        word = answer[at]
        is_own = OSA.distance(word.key, self.words[-2].key) <= 2 or len(word.key) == 1
        if is_own or word.key in STOP_WORDS | CATEGORIES:
            return False
        is_remark = word.key in _BESIDE_A_SURNAME or word.key.endswith("ly") or len(word.key) < 4
        return word.text.istitle() or (len(answer) == 2 and not is_remark)

    def _end(self, answer: Sequence[TypedWord], start: int) -> int:
        """Return where the name ends if it begins at `start`, or else 0."""
        if len(self.words) > 1 and answer[start].key == "".join(each.key for each in self.words):
            return start + 1
        at = start
        for position, wanted in enumerate(self.words):
            after = at + (start < at < len(answer) - 1 and answer[at].key in ("the", "of", "to"))
            is_apart = after > start and after < len(answer) and answer[after].gap in (",", ";", "\n")
            if (
                after < len(answer)
                and (wanted.numeral or wanted.gap == "," or not is_apart)
                and self._is_word(wanted, answer, after)
            ):
                at = after + 1
            elif after + 1 < len(answer) and answer[after].key + answer[after + 1].key == wanted.key != "aa":
                at = after + 2
            elif position not in self.optional:
                return 0
        return at if at > start else 0

    def _is_word(self, wanted: TypedWord, answer: Sequence[TypedWord], at: int) -> bool:
        typed = answer[at]
        if (
            len(self.words) > 1
            and wanted.numeral
            and (wanted.key not in ROMAN_NUMERALS or wanted.text.isupper())
        ):
            is_pronoun = typed.key == "i" and any(
                each.key in REPORTING_VERBS for each in answer[at + 1 : at + 2]
            )
            return wanted.numeral == typed.numeral and not is_pronoun
        if len(wanted.text) == 1 and wanted.key in "ai":
            following = answer[at + 1] if at + 1 < len(answer) and not answer[at + 1].gap else None
            is_letter = typed.text.isupper() and (at or not following or following.key in STOP_WORDS)
            return typed.key == wanted.key and (not following or bool(is_letter and wanted.key == "a"))
        if is_genotype(wanted.text) and (self.is_case_fixed or not wanted.text.isalpha()):
            return alleles(wanted.text) == alleles(typed.text)
        if self.is_case_fixed and is_symbol(wanted.text):
            is_careless = typed.text == wanted.text.lower() and len(typed.text) > 2
            return typed.text == wanted.text or is_careless
        if typed.key == wanted.key:
            return True
        if self.is_form_fixed or self.is_spelling_fixed:
            return False
        if self.is_personal and len(wanted.key) > 4 and OSA.distance(typed.key, wanted.key) == 1:
            return _consonants(typed.key) == _consonants(wanted.key) or _is_slip(
                typed, wanted
            )  # Austin, Austen.
        return (
            are_one_noun(typed.key, wanted.key)
            or _is_verb_of(typed.key, wanted.key, answer[at - 1].key if at else "")
            or _is_slip(typed, wanted)
        )


def _consonants(word: str) -> str:
    return re.sub("[aeiouy]", "", word)


def are_one_noun(first: str, second: str) -> bool:
    """Tell whether one is the plural of the other, as in English, Latin or Greek."""
    return any(
        many.endswith(plural) and len(one) > 2 + (plural[-1] != "s") and many[: -len(plural)] + single == one
        for many, one in ((first, second), (second, first))
        if many[:2] == one[:2]
        for plural, single in _PLURALS
    )


def _is_verb_of(typed: str, wanted: str, before: str) -> bool:
    """Tell whether a verb names the process.

    "It evaporates" does, but "a precipitate" is not precipitation.
    """
    return (
        wanted.endswith("ation")
        and stem(typed) == stem(wanted)
        and (typed.endswith(("ates", "ses", "mes", "ed", "ing")) or before in ("it", "they", "to", "will"))
    )


def _is_slip(typed: TypedWord, wanted: TypedWord) -> bool:
    if abs(len(typed.key) - len(wanted.key)) > 3 or is_symbol(wanted.text):
        return False
    spellings = {
        wanted.key,
        wanted.text.lower(),
        wanted.key.removesuffix("s"),
        re.sub("(?<=i)a$", "on", wanted.key),
    }
    return any(is_slip_for(typed.key, each) for each in spellings)
