"""Tests a connection with real grading requests, which hold no student's text."""

from dataclasses import dataclass

from tutor.llm.client import Client
from tutor.llm.usage import Usage
from tutor.matchers.llm.matcher import Llm
from tutor.matchers.protocol import Case, Target
from tutor.text.act import Act

SECONDS_TO_TEST = 60
"""The test waits this long, since a local server may first have to load its model."""
_QUESTION = "Why does a computer need RAM as well as a disk?"
_IDEA = Target("speed", ("RAM is faster than a disk.",))
_IS_RIGHT = {"The processor can read RAM faster.": True, "The disk is faster than RAM.": False}


@dataclass(frozen=True)
class ConnectionTest:
    judged_rightly: bool
    usage: Usage


def try_out(client: Client) -> ConnectionTest:
    model = Llm(client=client, seconds=SECONDS_TO_TEST, fresh=True)
    cases = [Case(text, (Act(text, "assertion", 0, len(text)),), _QUESTION, (_IDEA,)) for text in _IS_RIGHT]
    credited = [match.acts.support.max() > model.threshold for match in model.match(cases)]
    return ConnectionTest(credited == list(_IS_RIGHT.values()), model.usage)
