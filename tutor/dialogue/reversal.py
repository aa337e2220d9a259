"""Notices when a right answer is only a rejected one turned round."""

from tutor.dialogue.overlap import NEGATIONS, all_stems, stems
from tutor.matchers.meaning.lexicon import opposites, root
from tutor.script.model import Expectation
from tutor.text.english import is_english
from tutor.text.terms import stem, terms, tokens

FEWEST_KEPT = 3
SAME_SUBJECT = 0.5
"""A claim with this share of its terms in common with another is about the same thing."""


def reverses(rejected: str, claim: str, expectation: Expectation) -> bool:
    """Whether a claim that supplies the expectation negates, swaps or opposes the rejected one."""
    old, new = terms(rejected, stemmed=True), terms(claim, stemmed=True)
    if old != new and sorted(old) == sorted(new):
        return True
    subject = stems(rejected) - NEGATIONS
    known = all_stems([claim, *expectation.answers])
    opposed = _opposed(rejected, claim) or _opposed(rejected, expectation.answers[0])
    if len(subject & known) + opposed < max(SAME_SUBJECT * len(subject), 1):
        return False
    negated = NEGATIONS.isdisjoint(old) != NEGATIONS.isdisjoint(new)
    return opposed or negated or _renumbered(old, new) or _exchanges_a_term(rejected, claim)


def _opposed(one: str, other: str) -> bool:
    first, second = set(map(root, tokens(one))), set(map(root, tokens(other)))
    return any(opposites(word) & (second - first) for word in terms(one) if root(word) not in second)


def _exchanges_a_term(rejected: str, claim: str) -> bool:
    """Whether it is the same sentence with one real word replaced, rather than respelt or enlarged on."""
    kept = stems(rejected) & stems(claim)
    dropped = {word for word in terms(rejected) if stem(word) not in kept}
    alike = len(kept) >= FEWEST_KEPT and 0 < len(stems(claim) - kept) <= 2
    return alike and len(dropped) == 1 and all(map(is_english, dropped))


def _renumbered(old: list[str], new: list[str]) -> bool:
    before, after = ({word for word in words if word[0].isdigit()} for words in (old, new))
    return bool(before - after and after - before)
