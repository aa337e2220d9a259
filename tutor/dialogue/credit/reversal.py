"""Notices when a right answer is only a rejected one turned round.

A right answer that the matcher missed is rejected too, and its author will say it again in other words.
So only the same sentence with one thing changed counts.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile

from tutor.dialogue.overlap import subjects_of
from tutor.dialogue.state import State
from tutor.script.model import Expectation, Question
from tutor.text.english.frequency import is_english
from tutor.text.english.grammar import NEGATIONS, PREPOSITIONS
from tutor.text.lexicon import is_polar, opposites, root, synonyms
from tutor.text.terms import NEGATION_STEMS, all_stems, stem, stems, terms, tokens

KEPT_FOR_EACH_DROPPED = 3
"""It is still the same sentence if it keeps this many terms for each that it drops."""
LONGEST_NAME = 2
"""This is the most words that can take the place of one, as "hard disk" does of "SSD"."""
SHORTEST_PREDICATE = 2
"""Two claims say the same of their subjects only if they share this many of the idea's terms."""
KIND_WITHIN = 3
"""A definition says what kind of thing it defines within this many terms, as in "a small piece of text"."""
_COORDINATORS = frozenset({"and", "or"})
_LINKING_WORDS = PREPOSITIONS | _COORDINATORS | {"then"}


def turns_round(question: Question, state: State, expectation_id: str, claim: str) -> bool:
    """Tell whether a claim that supplies the idea reverses an earlier answer that earned nothing."""
    if not state.rejected:
        return False
    # A denial comes near to its idea too, but it leaves no fragment.
    was_near = expectation_id in state.nearness and expectation_id in state.fragments
    return any(_reverses_in(question, expectation_id, old, claim, was_near) for old in state.rejected)


@lru_cache(maxsize=16384)  # Each turn weighs all the earlier turns of its dialogue again.
def _reverses_in(question: Question, expectation_id: str, rejected: str, claim: str, was_near: bool) -> bool:
    idea = question.expectation(expectation_id)
    rivals = subjects_of(each for each in question.expectations if each is not idea)
    return reverses(rejected, claim, idea, rivals, was_near)


def reverses(
    rejected: str, claim: str, idea: Expectation, rivals: Collection[str] = (), was_near: bool = False
) -> bool:
    """Tell whether a claim that supplies the idea negates, swaps or opposes the rejected one.

    Args:
        rejected: An earlier claim that earned nothing.
        claim: The claim that supplies the idea.
        idea: The expectation that it supplies.
        rivals: The stems of the things that the question's other ideas are about.
        was_near: Whether the tutor took an earlier answer for part of the idea. It then asked for other
            words, so a better word is no second guess unless the one that it replaces was a rival.
    """
    old, new = terms(rejected, stemmed=True), terms(claim, stemmed=True)
    if sorted(old) == sorted(new):
        return old != new and _swaps_roles(rejected, claim)
    if _exchanges_subject(old, new, subjects_of([idea]), rivals):
        return True
    kept = (stems(rejected) & stems(claim)) - NEGATION_STEMS
    dropped, added = _terms_lacking_in(claim, rejected), _terms_lacking_in(rejected, claim)
    fresh = set(map(root, tokens(claim))) - set(map(root, tokens(rejected)))
    flipped = {word for word in dropped if opposites(word) & fresh or _is_renumbered(word, added)}
    if KEPT_FOR_EACH_DROPPED * len(dropped - flipped) > len(kept):
        return False
    if NEGATION_STEMS.isdisjoint(old) != NEGATION_STEMS.isdisjoint(new):
        # "Not slower" and "faster" agree, and a claim that adds much may have its "not" in what it adds.
        if NEGATION_STEMS.isdisjoint(new):
            return not flipped and _denies(rejected, kept, added)
        return not flipped and len(added) <= 1 and _denies(claim, kept, dropped)
    if flipped:
        return not _is_converse(rejected, claim, flipped)
    if len(dropped) != 1 or not 0 < len(added) <= LONGEST_NAME:
        return False
    [word] = dropped
    was_right = stem(word) in all_stems(idea.answers) or synonyms(root(word)) & set(map(root, added))
    return not was_right and (stem(word) in rivals or (is_english(word) and not was_near))


def said_of_another(state: State, idea: Expectation, claim: str, glossary: Mapping[str, str]) -> str:
    """Return the latest answer that earned nothing and says what this claim does, but of another thing.

    That thing must be in the glossary, as "the CPU" is. Any other subject may be only a vaguer name for the
    right one, as "nodes" is for routers, and a matcher finds a contradiction there just as readily.
    """
    wanted = all_stems(idea.answers)
    for rejected in reversed(state.rejected):
        subject = _replaced_subject(rejected, claim, wanted)
        for name in _specific_names(glossary) if subject else ():
            if subject[-len(name) :] == name and not wanted.issuperset(name):
                return rejected
    return ""


def _replaced_subject(rejected: str, claim: str, wanted: frozenset[str]) -> list[str]:
    """Return the stems that open the rejected claim, if the later one puts wanted ones in their place."""
    shared = stems(rejected) & stems(claim)
    if len(shared & wanted) < SHORTEST_PREDICATE:
        return []
    old, new = terms(rejected, stemmed=True), terms(claim, stemmed=True)
    old_at, new_at = len(_opening(rejected, shared)), len(_opening(claim, shared))
    dropped = set(old[old_at:]) - shared
    goes_on_alike = old[old_at] == new[new_at] and KEPT_FOR_EACH_DROPPED * len(dropped) <= len(shared)
    return old[:old_at] if goes_on_alike and not wanted.isdisjoint(new[:new_at]) else []


def _specific_names(glossary: Mapping[str, str]) -> list[list[str]]:
    """Return the stems of each of its terms, except a broad one such as "software" that defines others."""
    kinds = {each for meaning in glossary.values() for each in terms(meaning, stemmed=True)[:KIND_WITHIN]}
    names = (terms(each, stemmed=True) for each in glossary)
    return [name for name in names if not kinds.issuperset(name)]


def may_take_back(earlier: str, claim: str) -> bool:
    """Tell whether a claim could differ from an earlier one in a way that a matcher can miss among
    shared words.

    It could if it has their shared terms in another order, if it says them of something else, if it leaves
    out a number or a word that has an opposite, or if only one of the two negates a shared term.
    """
    shared = stems(earlier) & stems(claim)
    old, new = (
        [each for each in dict.fromkeys(terms(text, stemmed=True)) if each in shared]
        for text in (earlier, claim)
    )
    if old != new:
        return True
    said = {each for word in tokens(claim) for each in (root(word), *synonyms(root(word)))}
    left_out = {word for word in terms(earlier) if root(word) not in said} - NEGATIONS
    if any(word[0].isdigit() or is_polar(root(word)) for word in left_out):
        return True
    if _opening(claim, shared) and not left_out.isdisjoint(_opening(earlier, shared)):
        return True
    return not shared.isdisjoint(_negated_terms(earlier) ^ _negated_terms(claim))


def _opening(text: str, shared: Collection[str]) -> list[str]:
    """Return the terms of a text that come before the first of the shared stems."""
    return list(takewhile(lambda word: stem(word) not in shared, terms(text)))


def _exchanges_subject(old: list[str], new: list[str], own: Collection[str], rivals: Collection[str]) -> bool:
    """Tell whether what was said of another idea's subject is now said of this idea's own."""
    of_rival = list(dropwhile(lambda each: each in rivals and each not in own, old))
    of_own = list(dropwhile(lambda each: each in own, new))
    return of_rival == of_own and 0 < len(of_own) < min(len(old), len(new))


def _terms_lacking_in(other: str, text: str) -> set[str]:
    return {word for word in terms(text) if stem(word) not in stems(other)} - NEGATIONS


def _is_renumbered(word: str, added: set[str]) -> bool:
    return word[0].isdigit() and any(each[0].isdigit() for each in added)


def _swaps_roles(rejected: str, claim: str) -> bool:
    """Tell whether the same terms in another order say something else.

    They do not if a phrase has moved, if a list is in another order, or if one sentence is passive.
    Steps that "then" joins are no mere list.
    """
    old, new = (
        [stem(each) for each in tokens(text) if terms(each) or each in _LINKING_WORDS]
        for text in (rejected, claim)
    )
    if ("by" in old) != ("by" in new):
        return False
    if ("then" in old) != ("then" in new):
        old, new = ([each for each in words if each != "then"] for words in (old, new))
    for end in (0, -1):
        while old and new and old[end] == new[end]:
            del old[end], new[end]
    has_moved = any(old[at:] + old[:at] == new for at in range(len(old)))
    return not has_moved and (_COORDINATORS.isdisjoint(old) or "then" in old)


def _denies(negated: str, kept: Collection[str], only_in_plain: Collection[str]) -> bool:
    """Tell whether a sentence's negation is of something that the plain sentence says.

    "Without power" only adds to "the drive keeps files", and "with no power" is the same as "power off".
    """
    is_said_otherwise = any(is_polar(root(each)) for each in only_in_plain)
    return not is_said_otherwise and not _negated_terms(negated).isdisjoint(kept)


def _negated_terms(text: str) -> set[str]:
    """Return the stem of the term after each negation, or before one that ends the text."""
    words = terms(text)
    pairs = [*pairwise(words), *pairwise(words[:-3:-1])]
    return {stem(term) for word, term in pairs if word in NEGATIONS}


def _is_converse(rejected: str, claim: str, flipped: Collection[str]) -> bool:
    """Tell whether they are one comparison from two sides: "RAM is faster", "a disk is slower than RAM"."""
    if len(flipped) != 1 or "than" not in tokens(f"{rejected} {claim}"):
        return False
    [word], old, new = flipped, terms(rejected), [root(each) for each in terms(claim)]
    at = next((at for at, each in enumerate(new) if each in opposites(word)), None)
    if at is None:
        return False
    first = set(map(root, old[: old.index(word)]))
    return not first.isdisjoint(set(new[at:]) - set(new[:at]))
