"""Notices when a right answer is only a rejected one turned round.

A right answer that the matcher missed is rejected too, and its author will say it again in other words.
So only the same sentence with one thing changed counts.
"""

from tutor.script.model import Expectation
from tutor.text.english.frequency import is_english
from tutor.text.english.grammar import NEGATIONS
from tutor.text.lexicon import opposites, root, synonyms
from tutor.text.terms import all_stems, stem, stems, terms, tokens

KEPT_FOR_EACH_DROPPED = 3
"""It is still the same sentence if it keeps this many terms for each that it drops."""
LONGEST_NAME = 2


def reverses(rejected: str, claim: str, expectation: Expectation) -> bool:
    """Whether a claim that supplies the expectation negates, swaps or opposes the rejected one."""
    old, new = terms(rejected, stemmed=True), terms(claim, stemmed=True)
    if sorted(old) == sorted(new):
        return old != new
    kept = (stems(rejected) & stems(claim)) - NEGATIONS
    dropped, added = _terms_lacking_in(claim, rejected), _terms_lacking_in(rejected, claim)
    fresh = set(map(root, tokens(claim))) - set(map(root, tokens(rejected)))
    flipped = {word for word in dropped if opposites(word) & fresh or _is_renumbered(word, added)}
    if KEPT_FOR_EACH_DROPPED * len(dropped - flipped) > len(kept):
        return False
    if NEGATIONS.isdisjoint(old) != NEGATIONS.isdisjoint(new):
        # "Not slower" and "faster" agree, and a claim that adds much may have its "not" in what it adds.
        return bool(kept) and not flipped and (NEGATIONS.isdisjoint(new) or len(added) <= 1)
    return bool(flipped) or _exchanges_a_term(dropped, added, expectation)


def _terms_lacking_in(other: str, text: str) -> set[str]:
    return {word for word in terms(text) if stem(word) not in stems(other)} - NEGATIONS


def _is_renumbered(word: str, added: set[str]) -> bool:
    return word[0].isdigit() and any(each[0].isdigit() for each in added)


def _exchanges_a_term(dropped: set[str], added: set[str], expectation: Expectation) -> bool:
    """Whether one real word gave way to another that means something else."""
    if len(dropped) != 1 or not 0 < len(added) <= LONGEST_NAME:
        return False
    [word] = dropped
    was_right = stem(word) in all_stems(expectation.answers) or synonyms(root(word)) & set(map(root, added))
    return is_english(word) and not was_right
