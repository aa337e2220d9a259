"""Hints that come from the kind of question, and so use no word of the idea."""

import re

from tutor.script.model import Expectation, Question

_THING = r"((?:[\w'’-]+ ){0,3}?[\w'’-]+)"
_NUDGES = [
    (re.compile(asking, re.IGNORECASE), nudge)
    for asking, nudge in [
        (
            r"\b(?:differences? between|differs?|compare|contrast)\b",
            "Take them one at a time. What is true of one that is not true of the other?",
        ),
        (
            rf"^(?:what does {_THING} do|what is {_THING} for\b.*"
            rf"|.*\b(?:role|purpose|function|job) of {_THING})[.?]$",
            "Imagine doing without {}. What would no longer get done?",
        ),
        (
            rf"^(?:what is (?:meant by )?|define )(?!the\b){_THING}[.?]$",
            "Think of an example of {}. What makes it count as one?",
        ),
        (
            r"^why (?:(?:do|should) (?:[\w-]+ ){1,2})?(?:use|add|need)\b",
            "Imagine doing without it. What would go wrong?",
        ),
        (r"^why (?:should|must)\b", "Suppose that nobody followed this advice. What could go wrong?"),
        (
            r"\bwhat (?:happens|will happen|would happen)\b",
            "Picture it just before and just after. What has changed?",
        ),
        (
            r"^why did\b|^what (?:caused|led to)\b",
            "Think back to the situation at the time. What was pushing things that way?",
        ),
        (
            r"\bwhy\b|^what (?:causes|makes)\b",
            "Think about cause and effect. What could be bringing this about?",
        ),
        (r"^(?:explain |describe )?how\b", "Try going through it step by step. What changes along the way?"),
    ]
]
_IN_STEPS = re.compile(r"\b(?:steps|stages|process|sequence)\b", re.IGNORECASE)
_NEXT_STEP = re.compile(r"\b(?:then|next,|finally|afterwards|repeats)", re.IGNORECASE)


def nudge_for(question: Question) -> str:
    for asking, nudge in _NUDGES:
        if found := asking.search(question.text):
            return nudge.format(*filter(None, found.groups()))
    return "Start with the key words of the question. What do you remember about them?"


def step_nudge_for(question: Question, idea: Expectation) -> str:
    """Point at the idea's place if the ideas are steps.

    No other step is quoted, since the student may not have it yet.
    """
    ideas = question.expectations
    is_told_in_order = re.search(r"\bhow\b", question.text, re.IGNORECASE) and any(
        _NEXT_STEP.search(each.answers[0]) for each in ideas[1:]
    )
    if len(ideas) < 2 or not (_IN_STEPS.search(question.text) or is_told_in_order):
        return ""
    place = [each.id for each in ideas].index(idea.id)
    if place == 0:
        return "Start at the very beginning. What is the first thing that happens?"
    if place == len(ideas) - 1:
        return "Follow it through to the end. How does it finish?"
    return "What happens just after the first step?" if place == 1 else "What happens next, before the end?"
