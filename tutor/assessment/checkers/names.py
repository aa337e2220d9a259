"""Finds a name in an answer, forgiving what a teacher would and nothing that makes it another name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from tutor.assessment.checkers.check import Context
from tutor.text.english.answers import CATEGORIES
from tutor.text.english.data_file import any_of, lines_of
from tutor.text.english.frequency import one_spelling
from tutor.text.english.grammar import ARTICLES, REPORTING_VERBS
from tutor.text.english.inflection import PLURAL_ENDINGS
from tutor.text.english.numbers import MONTHS, ORDINALS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.english.tasks import ASKING_FOR_A_PERSON, KINDS_OF_NAME, KINDS_OF_PERSON, WORD_FORMS
from tutor.text.numbers import in_digits
from tutor.text.spelling import is_slip_for
from tutor.text.terms import stem, tokens

_SAME_ROOT = 6
_LOOK_ALIKE = 0.5
_SHORT_WORDS = STOP_WORDS | {"no", "up"}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(1, 40)}
_NUMERALS = ORDINALS | {"one": 1} | _ROMAN
_WORD = re.compile(
    r"-?[0-9]+(?:\.[0-9]+)?(?![^\W_])|[^\W_]+(?:'[^\W_]+)?(?:\^?[0-9]?[+#]{1,2}(?!\w)|\^[0-9]?-)?"
)
_PLURALS = [(plural, each) for plural, singulars in PLURAL_ENDINGS.items() for each in singulars]
_BLOOD_GROUP = re.compile(r"\b(A|B|AB|O)(?: (?=[np]))?([+-](?:ve)?|neg|pos)(?![\w+])")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,5}")
_GENOTYPE = re.compile(r"(?:([A-Za-z])(?i:\1))+")
_CHEMICAL = re.compile(r"(?:[A-Z][a-z]?[0-9]*)+\^?[0-9]?[+-]?")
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


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    key: str
    """In lower case, without accents, and in one of its regional spellings."""
    gap: str
    """What stands between it and the word before."""

    @property
    def numeral(self) -> str:
        """The same for 8, 8th, eighth and VIII. It is blank for other words."""
        digits = re.fullmatch(r"(-?[0-9.]+)(?:st|nd|rd|th)?", self.key)
        return digits[1] if digits else str(_NUMERALS.get(self.key, ""))


@lru_cache(maxsize=1024)
def words_of(plain: str) -> tuple[Word, ...]:
    plain = _INITIALS.sub(_without_stops, plain)
    plain = _BLOOD_GROUP.sub(
        lambda found: f"{found[1]} {'positive' if found[2][0] in '+p' else 'negative'}", plain
    )
    text, words, end = in_digits(re.sub(r"(?<=\d),(?=\d{1,2}\b)|(?<=\w)-(?=\d)", "\\g<0> ", plain)), [], 0
    for found in _WORD.finditer(text):
        typed = found[0].removesuffix("'s").replace("^", "")
        key = re.sub("[\u0300-\u036f']", "", unicodedata.normalize("NFKD", typed.casefold()))
        words.append(Word(typed, one_spelling(key[:60]), text[end : found.start()].strip(" ")))
        end = found.end()
    return tuple(words)


def _without_stops(initials: re.Match[str]) -> str:
    return initials[0].replace(".", "")


@dataclass(frozen=True)
class Name:
    """One way to write a term."""

    words: tuple[Word, ...]
    optional: frozenset[int] = frozenset()
    """The positions of words that can be left out."""
    is_form_fixed: bool = False
    is_spelling_fixed: bool = False
    is_case_fixed: bool = False
    is_personal: bool = False
    """A surname alone will do, but not after another first name."""

    def spans_in(self, answer: Sequence[Word]) -> Iterator[tuple[int, int]]:
        start = 0
        while start < len(answer):
            end = self._end(answer, start)
            if end and not self._is_another(answer, start, end):
                yield start, end
            start = end or start + 1

    def _is_another(self, answer: Sequence[Word], start: int, end: int) -> bool:
        """Erasmus Darwin is not Charles Darwin, and 9:3:3:1 is not 3:1."""
        if self.is_personal and start and end - start == 1 and not answer[start].gap:
            before = answer[start - 1]
            is_own = OSA.distance(before.key, self.words[-2].key) <= 2 or len(before.key) == 1
            return before.text.istitle() and not is_own and before.key not in STOP_WORDS | CATEGORIES
        joints = [at for at in (start, end) if 0 < at < len(answer) and answer[at].gap == ":"]
        return any(answer[at - 1].key.isdigit() and answer[at].key.isdigit() for at in joints)

    def _end(self, answer: Sequence[Word], start: int) -> int:
        """Where the name ends if it begins at `start`, or else 0."""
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

    def _is_word(self, wanted: Word, answer: Sequence[Word], at: int) -> bool:
        typed = answer[at]
        if len(self.words) > 1 and wanted.numeral and (wanted.key not in _ROMAN or wanted.text.isupper()):
            is_pronoun = typed.key == "i" and any(
                each.key in REPORTING_VERBS for each in answer[at + 1 : at + 2]
            )
            return wanted.numeral == typed.numeral and not is_pronoun
        if len(wanted.text) == 1 and wanted.key in "ai":
            following = answer[at + 1] if at + 1 < len(answer) and not answer[at + 1].gap else None
            is_letter = typed.text.isupper() and (at or not following or following.key in STOP_WORDS)
            return typed.key == wanted.key and (not following or bool(is_letter and wanted.key == "a"))
        if is_genotype(wanted.text) and (self.is_case_fixed or not wanted.text.isalpha()):
            return _alleles(wanted.text) == _alleles(typed.text)
        if self.is_case_fixed and _is_symbol(wanted.text):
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
    """Whether one is the plural of the other, as in English, Latin or Greek."""
    return any(
        many.endswith(plural) and len(one) > 2 + (plural[-1] != "s") and many[: -len(plural)] + single == one
        for many, one in ((first, second), (second, first))
        if many[:2] == one[:2]
        for plural, single in _PLURALS
    )


def _is_verb_of(typed: str, wanted: str, before: str) -> bool:
    """ "It evaporates" names evaporation, but "a precipitate" is not precipitation."""
    return (
        wanted.endswith("ation")
        and stem(typed) == stem(wanted)
        and (typed.endswith(("ates", "ses", "mes", "ed", "ing")) or before in ("it", "they", "to", "will"))
    )


def _is_slip(typed: Word, wanted: Word) -> bool:
    if abs(len(typed.key) - len(wanted.key)) > 3 or _is_symbol(wanted.text):
        return False
    spellings = {
        wanted.key,
        wanted.text.lower(),
        wanted.key.removesuffix("s"),
        re.sub("(?<=i)a$", "on", wanted.key),
    }
    return any(is_slip_for(typed.key, each) for each in spellings)


def is_genotype(text: str) -> bool:
    return bool(_GENOTYPE.fullmatch(text))


@lru_cache(maxsize=8192)
def cased_symbols(text: str) -> tuple[str, ...]:
    """The words of an answer whose letter case may carry meaning: genotypes, and symbols such as CO."""
    words = re.findall("[A-Za-z]+", text)
    return tuple(
        each for each in words if is_genotype(each) or (len(each) == 2 and each.lower() not in _SHORT_WORDS)
    )


def has_wrong_case(answer: str, wordings: Sequence[str]) -> bool:
    """Whether the answer has a word of the wordings only in other capitals. A first "The" is no such word."""
    wanted = {
        word.text
        for words in map(words_of, wordings)
        for word in words[len(words) > 1 and words[0].key in ARTICLES :]
    }
    typed = {word.text for word in words_of(answer)}
    lacking = set(map(str.casefold, wanted)) - set(map(str.casefold, wanted & typed))
    return not lacking.isdisjoint(map(str.casefold, typed))


def _alleles(genotype: str) -> list[list[str]]:
    return [sorted(genotype[at : at + 2]) for at in range(0, len(genotype), 2)]


def _is_symbol(text: str) -> bool:
    return len(text) <= 2 or (bool(_CHEMICAL.fullmatch(text)) and not text.isupper()) or not text.isalpha()


def _does_case_count(words: Sequence[Word], context: Context) -> bool:
    """It does in a genotype, in a chemical formula, and where the question asks for a symbol."""
    symbol = max((each.text for each in words), key=is_genotype)
    if len(symbol) == 1:
        return bool(re.search(r"\b(?:symbol|allele|prefix|case)", context.asked))
    is_asked = re.search(r"\b(?:symbol|formula)", context.asked) and _is_symbol(symbol)
    is_mixed = _CHEMICAL.fullmatch(symbol) and len(words) == 1 and _is_symbol(symbol) and not symbol.isupper()
    return (
        is_genotype(symbol) or bool(is_asked or (is_mixed and not symbol.istitle())) or symbol in ("CO", "Co")
    )


def names_in(wording: str, context: Context) -> tuple[Name, ...]:
    """Every accepted way to write the term of a wording such as "Golgi apparatus (Golgi body)"."""
    wording = _INITIALS.sub(_without_stops, wording)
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


def _ways_to_write(variant: str, context: Context) -> Iterator[Name]:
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
        _does_case_count(words, context),
        is_personal and len(words) > 1,
    )
    yield name
    if len(words) > 1 and not context.is_case_sensitive:
        yield from _rearranged(replace(name, optional=frozenset()), context)


def _rearranged(name: Name, context: Context) -> Iterator[Name]:
    """The First World War and WW1 for World War I, July 14 for 14 July, and ER for endoplasmic reticulum."""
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
    roman = [each.upper() for each, value in _ROMAN.items() if str(value) == numeral]
    for ending in (numeral, f" {numeral}", *roman) if len(initials) > 1 else ():
        yield Name(words_of(initials + ending), is_form_fixed=True)


def may_be_synonym(text: str, name: Name) -> bool:
    """Whether a name that is not the key's could still mean it.

    A symbol or a numbered name has no such leeway. A look-alike such as "urethra" for "ureter" is another
    term, unless it is another form of the same word, as "nodal" is of "node".
    """
    is_fixed = name.is_case_fixed or name.is_form_fixed or name.is_spelling_fixed
    if is_fixed or any(each.numeral for each in words_of(text)):
        return False
    if {_plain_key(text), " ".join(each.key for each in name.words)} <= _other_names().keys():
        return False
    return not any(
        typed.key[:_SAME_ROOT] != wanted.key[:_SAME_ROOT]
        and not re.fullmatch("al|ar|ic", typed.key.removeprefix(re.sub("(?:[ae]|us|um)$", "", wanted.key)))
        and OSA.normalized_similarity(typed.key, wanted.key) >= _LOOK_ALIKE
        for typed in words_of(text)
        for wanted in name.words
    )


def _plain_key(name: str) -> str:
    return " ".join(each.key for each in words_of(name) if each.key not in ARTICLES)


@lru_cache(maxsize=1)
def _other_names() -> dict[str, list[str]]:
    groups = [line.split(" | ") for line in lines_of("other-names.txt")]
    return {_plain_key(name): group for group in groups for name in group if len(name) > 2}
