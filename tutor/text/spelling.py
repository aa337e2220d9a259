"""Forgive misspelling, without ever turning one real word or symbol into another."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tutor.text.english.affixes import contrasting_forms, denied_forms
from tutor.text.english.frequency import is_english, word_counts
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.terms import stem, tokens

SHORTEST_CORRECTED = 4
"""Shorter unknown words are too likely to be symbols, such as adp, unless they scramble a common word."""
LONGEST_CORRECTED = 30
_TWO_SLIPS_FROM = 6
_COMMON_WORD_COUNT = 5_000_000
_WORD = re.compile(r"(?<![\w'])[A-Za-z]+(?![\w'])")
_PAIR = re.compile(r"(?<![\w'])([A-Za-z]{3,}) (?=([A-Za-z]{3,})(?![\w']))")
_CHEMICAL_ENDING = re.compile(r"([aeioy]ne|[ai]te|ide|[ao]se|[aoy]l)s?$")
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in [
        (r"^(?:kn|gn|pn)", "n"),
        (r"^wr", "r"),
        (r"^wh(?=o)", "h"),
        (r"wh", "w"),
        (r"ph", "f"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"ck|ch(?=[lr])|c(?!h)|q", "k"),
        (r"ight|yte", "ite"),
        (r"(?<=\w)y(?=[^aeiou])", "i"),
        (r"e[ae]|ie(?=[^aeiou]\w)", "E"),
        (r"ai([^aeiou])(?=s?$)", r"a\1e"),
        (r"oa([^aeiou])(?=s?$)", r"o\1e"),
        (r"(?<=\w\w)[ae]nt(?=s?$)", "nt"),
        (r"(?<=\w\w)(?:al|le|el)(?=s?$)", "l"),
        (r"([^aeiou])\1", r"\1"),
    ]
]


class Speller:
    """A speller corrects towards the words of one question first, and then towards English at large."""

    def __init__(self, context: Iterable[str], in_course: Callable[[str], bool] = lambda word: False) -> None:
        self._context = sorted({word for text in context for word in tokens(text) if word.isalpha()})
        self._known = set(self._context)
        self._by_sound = {_sound(word): word for word in self._context if len(word) >= _TWO_SLIPS_FROM}
        self._in_course = in_course
        self._corrected = lru_cache(maxsize=4096)(self._correction)

    def correct(self, text: str) -> str:
        return _WORD.sub(lambda word: self._corrected(word[0]), _PAIR.sub(self._rejoined, text))

    def _rejoined(self, pair: re.Match[str]) -> str:
        """Join one of the question's words that was typed as two, such as "arch duke"."""
        halves = pair[1].lower(), pair[2].lower()
        is_split = "".join(halves) in self._known and self._known.isdisjoint(halves)
        return pair[1] if is_split and halves[0] != "not" and STOP_WORDS.isdisjoint(halves) else pair[0]

    def is_real(self, word: str) -> bool:
        return word in self._known or is_english(word) or self._in_course(word)

    def _correction(self, typed: str) -> str:
        word = typed.lower()
        is_symbol = typed[1:] != word[1:]
        if is_symbol or len(word) > LONGEST_CORRECTED or self.is_real(word):
            return typed
        if len(word) < SHORTEST_CORRECTED:
            return _unscrambled(word) or typed
        rivals = contrasting_forms(word) | {form for form in denied_forms(word) if len(form) < len(word)}
        if rivals & self._known:
            return typed
        reach = 1 if len(word) < _TWO_SLIPS_FROM else 2
        found = process.extract(word, self._context, scorer=OSA.distance, score_cutoff=reach)
        # A letter is more often left out than put in.
        near, slips, _ = min(found, key=lambda each: (each[1], -len(each[0])), default=("", 0, 0))
        if len(word) == SHORTEST_CORRECTED and near and not is_english(near):
            return typed
        if slips == 1:
            return near
        if sounds_like := self._by_sound.get(_sound(word)):
            return sounds_like
        general = _nearest_english(word)
        if near[:1] == word[0] and is_english(near) and word_counts().get(general, 0) < _COMMON_WORD_COUNT:
            return near
        return self._split(word) or general or typed

    def _split(self, word: str) -> str:
        """Part two of the question's words that were typed without the space between them."""
        halves = ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))
        return next((" ".join(pair) for pair in halves if self._known.issuperset(pair)), "")


def _unscrambled(word: str) -> str:
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    return next((each for each in swaps if len(each) > 2 and (each in STOP_WORDS or each == "not")), "")


@lru_cache(maxsize=50_000)
def _nearest_english(word: str) -> str:
    """Return the commonest word that is one slip away."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    edits = {head + tail[1:] for head, tail in cuts}
    edits |= {head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1}
    edits |= {
        head + letter + tail[skip:] for head, tail in cuts for letter in ascii_lowercase for skip in (0, 1)
    }
    counts = word_counts()
    edits = {edit for edit in edits if edit[0] == word[0] or sorted(edit) == sorted(word)}
    return max(sorted((edits & counts.keys()) - contrasting_forms(word)), key=counts.__getitem__, default="")


def is_slip_for(typed: str, meant: str) -> bool:
    """Tell whether a word in lower case is a misspelling of `meant`, and could not be another word."""
    if min(len(typed), len(meant) - 1) < SHORTEST_CORRECTED or len(typed) > LONGEST_CORRECTED:
        return False
    slips = OSA.distance(typed, meant, score_cutoff=3)
    if slips > 3 or not typed.isalpha() or is_english(typed) or is_english(typed.removesuffix("s")):
        return False
    if meant in contrasting_forms(typed) | denied_forms(typed) or _differ_in_chemical_ending(typed, meant):
        return False
    if _sound(typed) == _sound(meant):
        return True
    if typed[0] != meant[0] and sorted(typed[:2]) != sorted(meant[:2]):
        return False
    consonants = (re.sub("[aeiouy]", "", each) for each in (typed, meant))
    if slips > 1 + (len(meant) > _TWO_SLIPS_FROM + 1) or OSA.distance(*consonants) > 1:
        return False
    # "Meitosis" is as near to mitosis as to meiosis. A short everyday word is no such rival.
    nearest = _nearest_english(typed)
    return stem(nearest) == stem(meant) or not nearest or (slips == 1 and len(nearest) < _TWO_SLIPS_FROM + 1)


def _differ_in_chemical_ending(one: str, other: str) -> bool:
    """Tell names such as propanol and propanal apart.

    Both are real, though no everyday word list has them.
    """
    first, second = _CHEMICAL_ENDING.search(one), _CHEMICAL_ENDING.search(other)
    return bool(first and second and first[1] != second[1])


def likely_slip(text: str, expected_wordings: Sequence[str]) -> tuple[str, str] | None:
    """Find a real word that stands where an expected word of the same sound belongs, as (typed, meant).

    Only a word that sounds the same counts, since a student who wrote it already had the answer. Any other
    near miss, such as hypotonic for hypertonic, may be a wrong answer that "did you mean" would put right.
    """
    typed = tokens(text)
    typed_stems = {stem(word) for word in typed}
    expected_stems, expected_pairs, by_sound = _expected_words(tuple(expected_wordings))
    lacking = {sound: word for sound, word in by_sound if stem(word) not in typed_stems}
    for before, word, after in zip(["", *typed], typed, [*typed[1:], ""], strict=False):
        meant = lacking.get(_sound(word)) if _may_slip(word) and stem(word) not in expected_stems else None
        if not meant or not is_english(word) or meant in contrasting_forms(word):
            continue
        if {(stem(before), stem(meant)), (stem(meant), stem(after))} & expected_pairs:
            return word, meant
    return None


@lru_cache(maxsize=2048)
def _expected_words(texts: tuple[str, ...]) -> tuple[set[str], set[tuple[str, str]], list[tuple[str, str]]]:
    """Return the wordings' stems, their pairs of adjacent stems, and the sounds of words that may slip."""
    wordings = [tokens(each) for each in texts]
    return (
        {stem(word) for wording in wordings for word in wording},
        {pair for wording in wordings for pair in pairwise(map(stem, ["", *wording, ""]))},
        [(_sound(word), word) for wording in wordings for word in wording if _may_slip(word)],
    )


def _may_slip(word: str) -> bool:
    return word.isalpha() and SHORTEST_CORRECTED <= len(word) <= LONGEST_CORRECTED and word not in STOP_WORDS


@lru_cache(maxsize=50_000)
def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word
