"""A sentence as plain words: lower case, with contractions and chat spellings written out."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from tutor.text.english.conversation import INTENSIFIERS
from tutor.text.english.spelling import (
    BEFORE_IT_IS,
    CHAT_ABBREVIATIONS,
    CONVERSATIONAL_SPELLINGS,
    NEGATED_VERBS,
    OFTEN_MISTYPED,
)


def _spellings() -> dict[str, str]:
    spellings = {contraction: f"{verb} not" for contraction, verb in NEGATED_VERBS.items()}
    spellings |= CHAT_ABBREVIATIONS | CONVERSATIONAL_SPELLINGS
    for word in sorted(OFTEN_MISTYPED):
        for at in range(1, len(word)):
            doubled, swapped = word[: at + 1] + word[at:], word[: at - 1] + word[at] + word[at - 1]
            spellings.update(dict.fromkeys([doubled, swapped + word[at + 1 :]], word))
    return spellings


_SPELLINGS = _spellings()
_IRREGULAR = frozenset({"", "its", *(meant for meant in _SPELLINGS.values() if " " in meant)})
_WORD = re.compile(r"""(\w++(?:(?:['’‘`´]|"(?=[tms]\b)|[-./]+|->|::)\w++)*+)""")
_APOSTROPHES = str.maketrans(dict.fromkeys('’‘`´"', "'"))
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_PAUSE = re.compile(r"[,:]\s|,$|\s[-–]+\s|—")
_MAY_PAUSE = re.compile(r"[-,:–—]")
_OPENING_BRACKET = re.compile(r"[([{]")


@dataclass(slots=True)
class Sentence:
    """`words`, `places` and `pauses` each have one entry for each plain word of the sentence."""

    words: list[str]
    places: list[int]
    """Each is the word's index in `pieces`. The words of one contraction share it."""
    pauses: list[bool]
    """Each says whether a comma, a colon or a dash stands before the word."""
    pieces: list[str]
    """These spell the sentence as typed: the gap before the first word, that word, the next gap, and so on.
    """
    bracketed: Container[int]
    """These are the indices of the words that stand in brackets."""
    asks: bool
    """A sentence asks if it ends in a question mark."""


def read_sentence(text: str) -> Sentence:
    """Cut a sentence into plain words.

    Intensifiers are left out, so that no pattern has to allow for them.
    """
    pieces = _WORD.split(text)
    words = list(map(_written_out, pieces[1::2]))
    places = list(range(1, len(pieces), 2))
    pauses = list(map(_is_pause, pieces[:-1:2])) if _MAY_PAUSE.search(text) else [False] * len(words)
    sentence = Sentence(words, places, pauses, pieces, (), "?" in text[-3:])
    if not _IRREGULAR.isdisjoint(words):
        _one_entry_a_word(sentence)
    if _OPENING_BRACKET.search(text):
        sentence.bracketed = _bracketed(sentence)
    return sentence


def _one_entry_a_word(sentence: Sentence) -> None:
    """Drop the entries that stand for no word, and divide those that stand for several."""
    entries = zip(sentence.words, sentence.places, sentence.pauses, strict=True)
    sentence.words, sentence.places, sentence.pauses = [], [], []
    words, places, pauses = sentence.words, sentence.places, sentence.pauses
    pause = False
    for written, place, follows_pause in entries:
        pause = pause or follows_pause
        if written == "its" and (pause or not words or words[-1] in BEFORE_IT_IS):
            written = "it is"
        for word in written.split():
            words.append(word)
            places.append(place)
            pauses.append(pause)
            pause = False


def _bracketed(sentence: Sentence) -> set[int]:
    depth, depths = 0, []
    for gap in sentence.pieces[::2]:
        if gap != " ":
            depth = max(0, depth + sum(map(gap.count, "([{")) - sum(map(gap.count, ")]}")))
        depths.append(depth)
    return {at for at, place in enumerate(sentence.places) if depths[place // 2]}


@lru_cache(maxsize=1024)
def _is_pause(gap: str) -> bool:
    return bool(_PAUSE.search(gap))


@lru_cache(maxsize=50_000)
def _written_out(typed: str) -> str:
    typed = typed.lower().translate(_APOSTROPHES)
    if typed in INTENSIFIERS:
        return ""
    if len(typed) > 3 and typed[-1] == typed[-2] == typed[-3]:
        typed = _DRAWN_OUT.sub(r"\1", typed)
    return _SPELLINGS.get(typed) or _SPELLINGS.get(typed.replace("'", ""), typed)
