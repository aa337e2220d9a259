"""Lists the ways in which a key's name may be written, and tells whether another name could mean it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.letter_case import does_case_count
from tutor.assessment.checkers.names import Name
from tutor.assessment.checkers.typed_words import ROMAN_NUMERALS, with_plain_initials, words_of
from tutor.text.english.answers import CATEGORIES
from tutor.text.english.data_file import any_of, lines_of
from tutor.text.english.grammar import ARTICLES
from tutor.text.english.numbers import MONTHS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.english.tasks import ASKING_FOR_A_PERSON, KINDS_OF_NAME, KINDS_OF_PERSON, WORD_FORMS
from tutor.text.terms import stem, tokens

_ROOT_LENGTH = 6
_LOOK_ALIKE_SIMILARITY = 0.5
_ABOUT_WORD_FORM = re.compile(rf"\b(?:{any_of(WORD_FORMS)}|conjugat\w+|form of)\b")
_ABOUT_A_PERSON = re.compile(
    rf"\b(?:{any_of(ASKING_FOR_A_PERSON)}|(?:which|what|name the)(?: [\w-]+){{0,2}} "
    rf"(?:\w{{3,}}ist|\w+ician|{any_of(KINDS_OF_PERSON)}))\b",
    re.IGNORECASE,
)
_ABOUT_SPELLING = re.compile(r"\bspel[lt]", re.IGNORECASE)
_ABOUT_NOTATION = re.compile(
    r"\b(?:formula|symbol|name of(?! the)|stands? for|abbreviat\w+"
    rf"|{any_of(KINDS_OF_NAME)} (?:name|term))",
    re.IGNORECASE,
)
_VARIANTS = re.compile(
    r" ?\| ?| / |,? or |[,;] (?:also )?(?:accept|allow|called|known as):? | \((?![IVX]+\))"
    r"(?:or |also (?:called |known as |accept )?|accept:? |allow:? )?"
)


def names_in(wording: str, context: IdeaContext) -> tuple[Name, ...]:
    """List every accepted way to write the term of a wording such as "Golgi apparatus (Golgi body)"."""
    wording = with_plain_initials(wording)
    variants = [each.strip(" .)\"'“”") for each in _VARIANTS.split(wording)]
    variants[1:] = [each for each in variants[1:] if not set(tokens(each)) <= set(tokens(context.asked))]
    if not (_ABOUT_NOTATION.search(context.asked) or context.is_case_sensitive):
        others = [other for each in variants for other in _other_names().get(_plain_key(each), ())]
        variants += [
            each
            for each in others
            if len(each) == 1 or f" {_plain_key(each)} " not in f" {_plain_key(context.asked)} "
        ]
    return tuple(name for each in variants for name in _ways_to_write(each, context))


def _ways_to_write(variant: str, context: IdeaContext) -> Iterator[Name]:
    words = words_of(variant)
    words = words[len(words) > 1 and words[0].key in ARTICLES :]
    words = tuple(each for at, each in enumerate(words) if not at or each.key not in ("the", "of"))
    if not words:
        return
    optional = {
        at for at, each in enumerate(words) if each.key in CATEGORIES or stem(each.key) in context.stems
    }
    optional -= {at for at, each in enumerate(words) if each.numeral or len(each.key) == 1}
    if re.match(r"\(|\w+'s \w+ \w", variant):
        optional.add(0)
    if place := next((at for at, each in enumerate(words) if each.gap == "," and not each.numeral), 0):
        optional |= set(range(place, len(words)))  # "Paris, France".
    is_person = _ABOUT_A_PERSON.search(context.asked)
    is_personal = (
        bool(is_person) and words[0].text.istitle() and words[-1].text.istitle() and not words[-1].numeral
    )
    if is_personal:
        optional = set(range(len(words) - 1))
    if all(at in optional or (each.numeral and at == len(words) - 1 > 1) for at, each in enumerate(words)):
        optional = set()
    name = Name(
        words,
        frozenset(optional),
        bool(_ABOUT_WORD_FORM.search(context.asked)),
        bool(_ABOUT_SPELLING.search(context.asked)) or context.is_case_sensitive,
        does_case_count(words, context),
        is_personal and len(words) > 1,
    )
    yield name
    if len(words) > 1 and not context.is_case_sensitive:
        yield from _rearranged(replace(name, optional=frozenset()), context)


def _rearranged(name: Name, context: IdeaContext) -> Iterator[Name]:
    """Yield the name reordered or shortened: WW1 for World War I, and July 14 for 14 July."""
    words = name.words
    initials = "".join(each.key[0] for each in words if not each.numeral).upper()
    if any(each.key in MONTHS for each in words[:2]):
        yield replace(name, words=(words[1], words[0], *words[2:]))
    elif words[-1].numeral and not words[0].numeral:
        yield replace(name, words=(words[-1], *words[:-1]))
        yield from _abbreviated(initials, words[-1].numeral)
    elif words[0].numeral and not words[-1].numeral:
        yield replace(name, words=(*words[1:], words[0]))
        yield from _abbreviated(initials, words[0].numeral)
    elif len(initials) > 1 and not _ABOUT_NOTATION.search(context.asked) and initials not in context.asked:
        yield Name(words_of(initials), is_form_fixed=True, is_case_fixed=initials.lower() in STOP_WORDS)


def _abbreviated(initials: str, numeral: str) -> Iterator[Name]:
    roman = [each.upper() for each, value in ROMAN_NUMERALS.items() if str(value) == numeral]
    for ending in (numeral, f" {numeral}", *roman) if len(initials) > 1 else ():
        yield Name(words_of(initials + ending), is_form_fixed=True)


def may_be_synonym(text: str, name: Name) -> bool:
    """Tell whether a name that is not the key's could still mean it.

    A symbol or a numbered name has no such leeway. A look-alike such as "urethra" for "ureter" is another
    term, unless it is another form of the same word, as "nodal" is of "node".
    """
    is_fixed = name.is_case_fixed or name.is_form_fixed or name.is_spelling_fixed
    if is_fixed or any(each.numeral for each in words_of(text)):
        return False
    if {_plain_key(text), " ".join(each.key for each in name.words)} <= _other_names().keys():
        return False
    return not any(
        typed.key[:_ROOT_LENGTH] != wanted.key[:_ROOT_LENGTH]
        and not re.fullmatch("al|ar|ic", typed.key.removeprefix(re.sub("(?:[ae]|us|um)$", "", wanted.key)))
        and OSA.normalized_similarity(typed.key, wanted.key) >= _LOOK_ALIKE_SIMILARITY
        for typed in words_of(text)
        for wanted in name.words
    )


def _plain_key(name: str) -> str:
    return " ".join(each.key for each in words_of(name) if each.key not in ARTICLES)


@lru_cache(maxsize=1)
def _other_names() -> dict[str, list[str]]:
    groups = [line.split(" | ") for line in lines_of("other-names.txt")]
    return {_plain_key(name): group for group in groups for name in group if len(name) > 2}
