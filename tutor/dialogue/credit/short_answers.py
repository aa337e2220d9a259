"""Answers that the script settles better than a matcher: the very words asked for, or a bare topic."""

import re

from tutor.dialogue.cues import meets
from tutor.dialogue.state import Pending
from tutor.matchers.marks import answer_key
from tutor.script.model import Expectation, Question
from tutor.text.english.grammar import ARTICLES, BE, CONNECTIVES, DEGREE_WORDS
from tutor.text.english.meanings import PLACEHOLDERS
from tutor.text.terms import stem, stems, terms, tokens

_NAMING = BE | {"called", "as"}
_WANTS_EXPLAINING = frozenset({"why", "how", "explain", "describe"})
_OFFERS_CHOICES = frozenset({"or", "which"})
_PLURAL = re.compile(r"\w{2,}[^\Wsiu]s")


def only_names_topic(claim: str, idea: Expectation, question: Question, cue: Pending | None) -> bool:
    """Tell whether the claim is one word that names what the idea is about, and says nothing of it.

    "Hackers" does not say that software has flaws, but "volatile" is all that there is to say of RAM.
    """
    words = [word for word in tokens(claim) if word not in ARTICLES]
    if len(words) != 1:
        return False
    word, is_cued = stem(words[0]), cue is not None and cue.expectation == idea.id
    asked = cue.text if cue and is_cued else question.text
    if word in stems(asked):
        return _OFFERS_CHOICES.isdisjoint(tokens(asked))
    if is_cued or _WANTS_EXPLAINING.isdisjoint(tokens(asked)):
        return False
    if any(stems(wording) - stems(asked) == {word} for wording in idea.answers):
        return False
    uses = [
        (["", "", *said[:at]][-2:], each)
        for said in map(tokens, idea.answers)
        for at, each in enumerate(said)
        if stem(each) == word
    ]
    if any((first if second in ARTICLES else second) in _NAMING for (first, second), _ in uses):
        return False
    return any(second in ARTICLES or _PLURAL.fullmatch(each) for (_, second), each in uses)


def names_nothing(claim: str) -> bool:
    """Tell whether it has only a placeholder where an answer should be, as "some stuff" does."""
    return not PLACEHOLDERS.isdisjoint(tokens(claim)) and set(terms(claim)) <= PLACEHOLDERS | DEGREE_WORDS


def says_one_thing(claim: str) -> bool:
    """Tell whether it has no second part, which could state a second idea."""
    return CONNECTIVES.isdisjoint(tokens(claim)[1:]) and not re.search(r"[,;.&+] ", claim)


def answers_another_cue(claim: str, question: Question, cue: Pending) -> bool:
    """Tell whether it is, word for word, what a hint or prompt of some other idea asks for."""
    others = (each for each in question.expectations if each.id != cue.expectation)
    replies = (reply for idea in others for each in idea.hints + idea.prompts for reply in each.replies)
    return bool(terms(claim)) and terms(claim, stemmed=True) in (
        terms(each, stemmed=True) for each in replies
    )


def given_outright(claim: str, question: Question, cue: Pending | None) -> set[str]:
    """Return the expectations that the claim gives as the pending cue's answer, or word for word."""
    key = answer_key(claim)
    given = {each.id for each in question.expectations if key in map(answer_key, each.answers)}
    if cue and meets(claim, cue, question.expectation(cue.expectation)):
        given.add(cue.expectation)
    return given
