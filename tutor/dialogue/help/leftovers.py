"""Recognises text that was copied from an idea and stored, and that an edit of the idea has left behind.

Release 0.2.0 stored a prompt for each idea that it split from a model answer, and the answer as the summary.
"""

import re
from collections.abc import Iterator

from rapidfuzz.distance import Postfix, Prefix

from tutor.dialogue.overlap import sentences, share_within
from tutor.script.model import Cue, Expectation, Question
from tutor.text.english.grammar import CONNECTIVES, NEGATIONS
from tutor.text.terms import all_stems, stems, tokens

LONGEST_EDIT = 3
"""A clause that differs from a wording in one place, by at most so many words, is a copy of it."""

_STORED_PROMPT = re.compile(
    r"“(?P<gapped>.*_____.*)” What goes in the gap\?"
    r"|The answer that I have in mind (?:starts with “.”|is very short)\. What is it\?",
    re.DOTALL,
)
_JOINT = re.compile(r",? (?:because|so|whereas|while|but) |, and ")


def is_leftover(prompt: Cue, idea: Expectation) -> bool:
    """Tell whether it is a stored prompt, unless the author has added to its answer and it still fits."""
    if not (prompt.answer and _STORED_PROMPT.fullmatch(prompt.text)):
        return False
    return len(prompt.replies) == len(prompt.answer.split()) == 1 or is_stale(prompt, idea)


def is_stale(prompt: Cue, idea: Expectation) -> bool:
    """Tell whether it is a stored prompt that spells out something other than the idea."""
    source = _source_of(prompt)
    return bool(source) and tokens(source) not in map(tokens, idea.answers)


def summary_is_outdated(question: Question) -> bool:
    """Tell whether the summary is a copy of the ideas that still has one as it was before an edit."""
    summary, ideas = question.summary, question.expectations
    earlier = [_source_of(cue) for each in ideas for cue in each.prompts if is_stale(cue, each)]
    edited = [each for each in ideas if not any(_holds(summary, wording) for wording in each.answers)]
    if not (summary and edited):
        return False
    if any(_holds(summary, each) for each in earlier) or all(
        _has_older_copy(summary, each) for each in edited
    ):
        return True
    # Most ideas are there word for word, and in place of the rest stands something that no idea says.
    known = all_stems(text for each in ideas for text in each.answers)
    is_rewritten = all(share_within(each.answers[0], summary) < 0.5 for each in edited)
    return bool(stems(summary) - known) and 2 * len(edited) + (not is_rewritten) <= len(ideas)


def elaboration_is_outdated(idea: Expectation) -> bool:
    """Tell whether the elaboration is the "X because Y" of a split answer, and the idea "X" has since been
    edited.
    """
    claim, because, _ = idea.elaboration.partition(" because ")
    is_current = any(_holds(idea.elaboration, each) for each in idea.answers)
    return bool(because) and not is_current and _has_older_copy(claim, idea)


def _has_older_copy(text: str, idea: Expectation) -> bool:
    """Tell whether a clause of the text is the first wording but for a changed phrase, order or denial."""
    wording = idea.answers[0]
    words = _words(wording)
    for clause in _clauses(text):
        theirs = _words(clause)
        same = Prefix.similarity(words, theirs) + Postfix.similarity(words, theirs)
        edited = max(len(words), len(theirs)) - same
        is_near = same > 0 and (edited == 1 or edited <= min(LONGEST_EDIT, same - 1))
        is_replaced = stems(wording) - stems(clause) and stems(clause) - all_stems(idea.answers)
        is_denied = NEGATIONS.isdisjoint(words) != NEGATIONS.isdisjoint(theirs)
        if (is_near and (is_replaced or is_denied)) or (words != theirs and sorted(words) == sorted(theirs)):
            return True
    return False


def _source_of(prompt: Cue) -> str:
    """Return the wording that a stored prompt was made from."""
    stored = _STORED_PROMPT.fullmatch(prompt.text)
    return (stored["gapped"] or "_____").replace("_____", prompt.replies[0]) if stored else ""


def _holds(text: str, wording: str) -> bool:
    return f" {' '.join(_words(wording))} " in f" {' '.join(_words(text))} "


def _words(text: str) -> list[str]:
    return [word for word in tokens(text) if word not in CONNECTIVES]


def _clauses(text: str) -> Iterator[str]:
    for sentence in sentences(text):
        yield from (sentence, *_JOINT.split(sentence))
