"""From text to words, and from words to the terms that carry its content."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from Stemmer import Stemmer

from tutor.text.english.grammar import NEGATIONS
from tutor.text.english.spelling import NEGATED_VERBS
from tutor.text.english.stop_words import STOP_WORDS

JOINERS = "'."
"""These are the only ASCII punctuation marks that can stand inside a word: doesn't, 1.5."""

_WORD = re.compile(r"[^\W_]+(?:(?:'|(?<=\d)\.(?=\d))[^\W_]+)*")
_CLITIC = re.compile(r"(?:'(?:s|re|ve|ll|d|m))+$")
_NEGATED = {contraction: (verb, "not") for contraction, verb in NEGATED_VERBS.items()}


def tokens(text: str) -> list[str]:
    """Return the words of a text in order, in lower case.

    CO₂ is co2, "RAM's" is ram, and "doesn't", "doesn’t" and "doesnt" are each does, not.
    """
    if not text.isascii():
        text = text.replace("’", "'").replace("ʼ", "'").replace("´", "'").replace("\N{SOFT HYPHEN}", "")
        text = unicodedata.normalize("NFKC", text)
    words: list[str] = []
    text = text.casefold()
    for word in (text,) if text.isalnum() else _WORD.findall(text):
        if "'" in word:
            word = _CLITIC.sub("", word).replace("'", "")
        words += _NEGATED.get(word) or (word,)
    return words


def terms(text: str, *, stemmed: bool = False, stop_list: bool = True) -> list[str]:
    """Return the words of a text that carry its content, in order and in lower case.

    Args:
        text: Any text. Contractions are written out, so that a negation is a word of its own.
        stemmed: Whether to reduce each word to its Snowball stem.
        stop_list: Whether to leave out words such as "the" and "of". Negations always stay.

    Example:
        >>> terms("The routers aren't forwarding packets.")
        ['routers', 'not', 'forwarding', 'packets']
        >>> terms("The routers aren't forwarding packets.", stemmed=True)
        ['router', 'not', 'forward', 'packet']
    """
    words = tokens(text)
    if stop_list:
        words = [word for word in words if word not in STOP_WORDS]
    return [stem(word) for word in words] if stemmed else words


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(terms(text, stemmed=True))


def all_stems(texts: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*map(stems, texts))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Return the Snowball stem of a token: running and runs are both run."""
    # A stemmer cannot be shared between threads, and costs next to nothing to make.
    stemmed: str = Stemmer("english", 0).stemWord(word)
    return stemmed


NEGATION_STEMS = frozenset(map(stem, NEGATIONS))
"""Compare stems with these and not with `NEGATIONS`, since the stem of "nothing" is "noth"."""
