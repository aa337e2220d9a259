"""Group answers that are so alike that one mark fits them all."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from tutor.assessment.checkers.names import cased_symbols
from tutor.matchers.lexical.reading import BE, DETERMINERS, Word, read
from tutor.matchers.marks import answer_key
from tutor.text.normal import normalised
from tutor.text.speech_acts.words import vocabulary
from tutor.text.spelling import Speller

_IGNORED = (
    (DETERMINERS - {"some", "any", "each"})
    | BE
    | vocabulary(
        """do does did will would it they i think guess believe just really basically actually well um uh
        that which also"""
    )
)
_EXCLAIMED = re.compile(r"(?<=\w\w)!+(?!=)")


def like_answers(texts: Sequence[str]) -> list[list[int]]:
    """Every text's position, in groups in order of first appearance.

    Answers in a group have the same words in the same order, but for misspellings, inflections, articles and
    the way that numbers are written. So a group never mixes negations, numbers, opposites or roles.
    """
    speller = Speller(())
    keys = {text: _skeleton(speller.correct(normalised(text))) or answer_key(text) for text in set(texts)}
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for position, text in enumerate(texts):
        groups[keys[text], cased_symbols(text)].append(position)
    return list(groups.values())


def _skeleton(text: str) -> Hashable:
    reading = read(text)
    clauses = tuple(
        (
            clause.opener
            if clause.opener.isalpha() and (at or clause.opener not in ("because", "so"))
            else "",
            clause.negations,
            tuple(word for word in clause.glue if word not in _IGNORED),
            tuple(map(_shape, clause.words)),
        )
        for at, clause in enumerate(reading.clauses)
    )
    # The reading passes over some signs, and they matter in code and formulas.
    signs = "".join(
        sign
        for sign in _EXCLAIMED.sub("", text)
        if not (sign.isalnum() or sign.isspace() or sign in ".,;:'\"")
    )
    return (clauses, signs) if reading.words else None


def _shape(word: Word) -> Hashable:
    is_symbol = word.text[1:] != word.text[1:].lower() and not word.text.isupper()
    compares = word.text.lower()[-3:] == "est", word.text.lower()[-2:] == "er"
    is_passive = word.text.endswith(("ed", "en")) and bool(BE.intersection(word.before))
    return word.text if is_symbol else word.key, word.denied, word.role, word.quantity, compares, is_passive
