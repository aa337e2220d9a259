"""Checks the words that a language model gives for its verdict, since a student's text can mislead it."""

import re
from collections.abc import Callable, Iterable, Sequence

from rapidfuzz import fuzz

from tutor.matchers.mark_adapter import Vector
from tutor.matchers.protocol import Case, Target
from tutor.text.english.conversation import GRADING_WORDS
from tutor.text.terms import terms, tokens

Embed = Callable[[Sequence[str]], Vector]

SAME_SUBJECT_COSINE = 0.3
"""This is the cosine from which a quotation is taken to be about what a wording is about."""
MISSPELLING_RATIO = 80
"""This says how alike, of 100, a stem must be to one of the idea's to pass for it."""

_WORD = re.compile(r"[^\W_]+")
_ELLIPSIS = re.compile(r"\.{3}|…")
_SENTENCE = re.compile(r"[^.!?\n]+")


def locate(quote: str, case: Case) -> list[tuple[int, int]]:
    """Return where each piece of the quotation stands in the turn's assertions, or nothing if one is
    not there.

    Case and punctuation may differ, and an ellipsis may stand for words left out.
    """
    spans, position = [], 0
    for words in filter(None, map(_WORD.findall, _ELLIPSIS.split(quote))):
        pattern = re.compile(r"(?<![^\W_])" + r"[\W_]+".join(map(re.escape, words)) + r"(?![^\W_])", re.I)
        found = (each.span() for each in pattern.finditer(case.text, position))
        span = next((each for each in found if any(overlap(each, (a.start, a.end)) for a in case.acts)), None)
        if not span:
            return []
        spans.append(span)
        position = span[1]
    return spans


def overlap(one: tuple[int, int], other: tuple[int, int]) -> int:
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)


def addresses(spans: Sequence[tuple[int, int]], case: Case, target: Target, embed: Embed) -> bool:
    """Tell whether the quoted words could state the target at all. Whether they do is for the model to say.

    One of the target's own terms is enough. A paraphrase or an example has none, so it is trusted only if
    the turn does not speak of grading, and the words are not about another target or another subject.
    """
    asked = _stems([case.question, case.pending])
    known = asked | _stems(text for each in case.targets for text in _wordings(each, case))
    of_grading = _stems(GRADING_WORDS) - known
    sentences = (each for each in _SENTENCE.finditer(case.text) if len(_stems([each[0]]) & of_grading) < 2)
    quote = " ".join(
        case.text[max(start, each.start()) : min(end, each.end())]
        for each in sentences
        for start, end in spans
        if overlap((start, end), each.span())
    )

    def has_terms_of(each: Target) -> bool:
        worded = _stems(each.wordings)
        wanted = (worded - asked or worded) | _stems(each.replies_to(case.pending) or ())
        return any(fuzz.ratio(one, other) >= MISSPELLING_RATIO for one in said for other in wanted)

    said, wordings = _stems([quote]), _wordings(target, case)
    if not said:  # Such as "yes" or "all of them".
        return bool(words := set(tokens(quote))) and any(words <= set(tokens(each)) for each in wordings)
    if has_terms_of(target):
        return True
    if _stems([case.text, case.previous]) & of_grading:
        return False
    if said <= asked and (len(said) < 2 or _is_copied(quote, case)):
        return False
    if target.criterion:
        return True
    if any(has_terms_of(each) for each in case.targets if each.kind == target.kind):
        return False
    if said & asked:
        return True
    own, *others = embed([quote, *wordings])
    return any(own @ each >= SAME_SUBJECT_COSINE for each in others)


def _is_copied(quote: str, case: Case) -> bool:
    return any(" ".join(tokens(quote)) in " ".join(tokens(each)) for each in (case.question, case.pending))


def _wordings(target: Target, case: Case) -> tuple[str, ...]:
    return (*target.wordings, *(target.replies_to(case.pending) or ()))


def _stems(texts: Iterable[str]) -> set[str]:
    return {term for text in texts for term in terms(text, stemmed=True)}
