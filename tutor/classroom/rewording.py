"""Whether an edit left a wording's meaning as it was, so that marks given before it still hold.

In doubt it says no: a mark that is set aside can be brought back, but one that teaches the old meaning
gives wrong grades unseen.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from rapidfuzz.distance import OSA

from tutor.matchers.lexical.parsing import ContentWord, ParsedText, parse_text
from tutor.matchers.marks import answer_key
from tutor.script.model import Question
from tutor.text.english.frequency import is_english
from tutor.text.lexicon import is_polar, synonyms
from tutor.text.normal import normalised

WORDS_PER_FREE_WORD = 4
"""A rewording may add or drop one word in this many."""


def lasting_expectations(old: Question, new: Question) -> set[str]:
    """Return the expectations of which some wording is still there, as it was or reworded."""
    wordings = {each.id: each.answers for each in new.expectations}
    return {each.id for each in old.expectations if shares_a_meaning(each.answers, wordings.get(each.id, ()))}


def shares_a_meaning(old: Sequence[str], new: Sequence[str]) -> bool:
    return any(same_meaning(before, after) for before in old for after in new)


def reworded_cues(old: Question, new: Question) -> dict[str, str]:
    """Return, for each hint or prompt that was reworded, its new text."""
    cues = {each.id: [cue.text for cue in each.hints + each.prompts] for each in new.expectations}
    return {
        cue.text: text
        for each in old.expectations
        for cue in each.hints + each.prompts
        for text in cues.get(each.id, ())
        if cue.text not in cues[each.id] and same_meaning(cue.text, text)
    }


@lru_cache(maxsize=4096)
def same_meaning(before: str, after: str) -> bool:
    if answer_key(before) == answer_key(after):
        return True
    old, new = parse_text(normalised(before)), parse_text(normalised(after))
    if sum(each.negated for each in old.clauses) != sum(each.negated for each in new.clauses):
        return False
    if old.words and _clauses(old) == _clauses(new):
        return True
    dropped, added = _differences(old.words, new.words)
    changed = dropped + added
    if (dropped and added) or any(each.quantity or each.is_name or is_polar(each.key) for each in changed):
        return False
    shared = len(old.words) - len(dropped)
    return shared > len(changed) and len(changed) <= max(1, shared // WORDS_PER_FREE_WORD)


def _sense(word: ContentWord) -> str:
    is_symbol = not (word.text.isupper() or word.text[1:].islower())
    return f"{word.text if is_symbol else word.key} {word.role} {word.denied}"


def _clauses(reading: ParsedText) -> list[tuple[str, list[str]]]:
    """Return the clauses in a form that ignores their order, but keeps a cause or a condition as one."""
    return sorted(
        (each.opener if each.opener.isalpha() and each.opener != "and" else "", list(map(_sense, each.words)))
        for each in reading.clauses
    )


def _differences(
    old: Sequence[ContentWord], new: Sequence[ContentWord]
) -> tuple[list[ContentWord], list[ContentWord]]:
    """Return the words dropped and added, leaving out those exchanged for a synonym or mended."""
    dropped: list[ContentWord] = []
    added: list[ContentWord] = []
    edits = SequenceMatcher(None, list(map(_sense, old)), list(map(_sense, new)), autojunk=False)
    for kind, old_start, old_end, new_start, new_end in edits.get_opcodes():
        gone, come = old[old_start:old_end], new[new_start:new_end]
        if kind != "equal" and not (len(gone) == len(come) and all(map(_stands_for, gone, come))):
            dropped += gone
            added += come
    return dropped, added


def _stands_for(old: ContentWord, new: ContentWord) -> bool:
    if (old.role, old.denied) != (new.role, new.denied) or old.is_name or old.quantity:
        return False
    mended = not is_english(old.text.lower()) and is_english(new.text.lower())
    return new.key in synonyms(old.key) or (mended and OSA.distance(old.text, new.text) <= 2)
