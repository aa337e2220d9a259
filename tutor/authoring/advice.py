"""Find the ways in which a question would tutor badly, in plain words. None of them stops publishing."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from tutor.assessment.assess import Answer, assess
from tutor.assessment.checkers.rules import rules_of
from tutor.assessment.result import matched
from tutor.authoring.splitting import claims_of
from tutor.dialogue.cues import expected_polarity
from tutor.dialogue.help.leftovers import elaboration_is_outdated, is_leftover, is_stale, summary_is_outdated
from tutor.dialogue.overlap import states
from tutor.dialogue.state import Pending
from tutor.matchers.protocol import Matcher
from tutor.script.model import Cue, Expectation, Question, alternatives
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import THIRD_PERSON_POSSESSIVES, THIRD_PERSON_PRONOUNS
from tutor.text.terms import terms, tokens

WORDINGS_CHECKED = 3
"""Only this many wordings of each idea and misconception are checked, since the matcher must judge each."""
PAIRS_CHECKED = 50
GIVEAWAY_SHARE = 0.9
"""A sentence with this share of an idea's terms leaves the student nothing to supply."""

_PRONOUN = re.compile(rf"({any_of(map(str.title, THIRD_PERSON_PRONOUNS | THIRD_PERSON_POSSESSIVES))})\s")


def advice_on(question: Question, matcher: Matcher, threshold: float) -> list[str]:
    """List the advice on a question, which must be finished."""
    texts = [
        text
        for each in question.expectations
        for text in (*each.answers[:WORDINGS_CHECKED], *(hint.text for hint in each.hints))
    ]
    texts += [text for each in question.misconceptions for text in each.answers[:WORDINGS_CHECKED]]
    assessments = assess(matcher, [Answer(text, question) for text in texts], threshold)
    earned = {text: matched(each.findings) for text, each in zip(texts, assessments, strict=True)}
    for text, twin_id in _twins(question, matcher, threshold):
        earned[text].add(twin_id)
    advice = []
    for number, idea in enumerate(question.expectations, 1):
        advice += [*_on_wording(question, number, idea), *_on_cues(number, idea, earned)]
    return [*advice, *_on_overlaps(question, earned), *_on_leftovers(question)]


def _twins(question: Question, matcher: Matcher, threshold: float) -> Iterator[tuple[str, str]]:
    """Yield each first wording that would pass for a similarly worded idea, with the id of that idea.

    A matcher may give a claim only to the idea that it is nearest, so the other idea is judged on its own.
    """
    answers = [
        Answer(idea.answers[0], Question(id=question.id, text=question.text, expectations=(other,)))
        for idea, other in permutations(question.expectations, 2)
        if states(idea.answers[0], other)
    ][:PAIRS_CHECKED]
    for answer, assessment in zip(answers, assess(matcher, answers, threshold), strict=True):
        yield from ((answer.text, twin_id) for twin_id in matched(assessment.findings))


def _on_wording(question: Question, number: int, idea: Expectation) -> Iterator[str]:
    rule = rules_of(question)[idea.id]
    if idea.kind not in (None, rule.kind):
        yield f"Idea {number} cannot be read as a {idea.kind}, so it is judged as a claim. Reword it."
    if not rule.claim:
        return
    if (claims := len(claims_of(idea.answers[0]))) > 1:
        yield (
            f"Idea {number} makes {claims} claims, so a student who gives one of them may get nothing."
            " Make each claim its own idea."
        )
    if opening := _PRONOUN.match(idea.answers[0]):
        yield (
            f"Idea {number} starts with “{opening[1]}”. Name what it stands for, since the tutor may say"
            " this idea on its own."
        )
    if len(terms(idea.answers[0])) > 1 and states(question.text, idea, 1.0):
        yield f"The question itself holds all the words of idea {number}, so copying it may earn credit."


def _on_cues(number: int, idea: Expectation, earned: dict[str, set[str]]) -> Iterator[str]:
    for place, hint in enumerate(idea.hints, 1):
        if gives_away(hint.text, idea, earned[hint.text]):
            yield f"Hint {place} of idea {number} gives the answer away. Point to it without saying it."
    for place, prompt in enumerate(idea.prompts, 1):
        if holds_its_answer(prompt):
            yield f"Prompt {place} of idea {number} holds its own answer, “{alternatives(prompt.answer)[0]}”."


def _on_leftovers(question: Question) -> Iterator[str]:
    outdated = "still has an earlier wording, so the tutor does not use it. Correct it or remove it."
    for number, idea in enumerate(question.expectations, 1):
        for place, prompt in enumerate(idea.prompts, 1):
            if is_stale(prompt, idea):
                yield f"Prompt {place} of idea {number} {outdated}"
            elif is_leftover(prompt, idea):
                yield f"Prompt {place} of idea {number} gives way to the tutor's own. Remove it."
        if elaboration_is_outdated(idea):
            yield f"The explanation of idea {number} {outdated}"
    if summary_is_outdated(question):
        yield f"The summary {outdated}"


def gives_away(hint: str, idea: Expectation, earned: set[str]) -> bool:
    """Say whether a hint states its idea. `earned` holds what it would earn as a student's answer."""
    return idea.id in earned or states(hint, idea, GIVEAWAY_SHARE)


def holds_its_answer(prompt: Cue) -> bool:
    """Say whether a prompt contains its own answer. A choice, or a yes-or-no question, never does."""
    words, answer = tokens(prompt.text), tokens(alternatives(prompt.answer)[0])
    pending = Pending(kind="prompt", expectation="", text=prompt.text, answer=prompt.answer)
    if not answer or "or" in words or expected_polarity(pending):
        return False
    return f" {' '.join(answer)} " in f" {' '.join(words)} "


def _on_overlaps(question: Question, earned: dict[str, set[str]]) -> Iterator[str]:
    def matches(wordings: Sequence[str], target_id: str) -> bool:
        return any(target_id in earned[text] for text in wordings[:WORDINGS_CHECKED])

    ideas = list(enumerate(question.expectations, 1))
    for number, idea in ideas:
        for later, other in ideas[number:]:
            if matches(idea.answers, other.id) or matches(other.answers, idea.id):
                yield (
                    f"The matcher cannot tell ideas {number} and {later} apart."
                    " Merge them, or make clear how they differ."
                )
        for place, wrong in enumerate(question.misconceptions, 1):
            if matches(wrong.answers, idea.id):
                yield f"Misconception {place} matches idea {number}, so it would earn credit. Reword one."
            elif matches(idea.answers, wrong.id):
                yield (
                    f"Idea {number} matches misconception {place}, so a right answer may be corrected."
                    " Reword one."
                )
