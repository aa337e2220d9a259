"""Remarks and questions that have the form of small talk.

An answer can have the same form, so these are asked only of words in which no subject matter was found.
"""

import re
from typing import Literal, cast

from tutor.text.english.conversation import ABOUT_ONESELF, INTERJECTIONS
from tutor.text.english.data_file import any_of
from tutor.text.english.remarks import QUESTION_TOPICS
from tutor.text.speech_acts.words import read_sentence

QuestionTopic = Literal[
    "tutor", "course", "purpose", "spelling", "form", "aim", "step", "method", "guess", "my words", "word"
]

_ASIDE = re.compile(
    rf"(?:{any_of(INTERJECTIONS)} )*(?:"
    rf"(?:i|we) (?:{any_of(ABOUT_ONESELF)}|have (?:an?|to)|need (?:an?|to|some))\b"
    r"(?! (?:guess|think|going (?:to say|with)|told|taught|(?:\w+ )?sure))"
    r"|you are (?:an? |the )?\w+(?: \w+)?$|wrong \w+(?: lol)?$|(?:ignore|scratch|forget) (?:that|it)\b"
    r"|my (?!answer|guess|example|reason|point)\w+ (?:is|was|died|froze)\b|.*\bnot fair\b"
    r"|(?:it|they|you|that) (?:can|could) (?:do that|happen)$"
    r"|(?:i|we) (?:never|have not|did not) (?:did|do|done) (?:this|that|it)\b"
    r"|.*\b(?:tutor|bot|homework|(?:this|that|your) (?:hint|question|app|class|subject))\b)"
)
_TOPICS = cast(dict[QuestionTopic, str], QUESTION_TOPICS)
_TERM = re.compile(
    r"\b(?:what (?:do|does) (?!you )(?:the (?:word|term) )?(.+?) (?:mean|stand for)\b"
    r"|(?:mean(?: by)?|(?:meaning|definition) of|define|what (?:is|are)) (?:an? )?(.+?)(?: mean| please)?$)"
)


def is_aside(statement: str) -> bool:
    """Tell whether it is about the student or the tutor, or takes an answer back."""
    return bool(_ASIDE.match(_plain(statement)))


def topic_of_question(asked: str) -> QuestionTopic | None:
    plain = _plain(asked)
    return next((topic for topic, pattern in _TOPICS.items() if re.search(pattern, plain)), None)


def words_asked_about(asked: str) -> str:
    """Return the words whose meaning is asked, as they were typed, or nothing if that cannot be told."""
    found = _TERM.search(_plain(asked))
    words = (found[1] or found[2]).split() if found else []
    typed = re.search(rf"\b{'[^a-z0-9]+'.join(map(re.escape, words))}\b", asked, re.IGNORECASE)
    return typed[0] if typed else ""


def _plain(text: str) -> str:
    return " ".join(read_sentence(text).words)
