"""Remarks and questions that have the form of small talk.

An answer can have the same form, so these are asked only of words in which no subject matter was found.
"""

import re
from typing import Literal

from tutor.text.speech_acts.words import read_sentence

Topic = Literal[
    "tutor", "course", "purpose", "spelling", "form", "aim", "step", "method", "guess", "my words", "word"
]

_ASIDE = re.compile(
    r"(?:(?:and|but|so|well|oh|sorry|lol|wait|oops|brb) )*(?:"
    r"(?:i|we) (?:am|was|were|feel|hate|love|have been|had|have (?:an?|to)|need (?:an?|to|some))\b"
    r"(?! (?:guess|think|going (?:to say|with)|told|taught|(?:\w+ )?sure))"
    r"|you are (?:an? |the )?\w+(?: \w+)?$|wrong \w+(?: lol)?$|(?:ignore|scratch|forget) (?:that|it)\b"
    r"|my (?!answer|guess|example|reason|point)\w+ (?:is|was|died|froze)\b|.*\bnot fair\b"
    r"|(?:it|they|you|that) (?:can|could) (?:do that|happen)$"
    r"|(?:i|we) (?:never|have not|did not) (?:did|do|done) (?:this|that|it)\b"
    r"|.*\b(?:tutor|bot|homework|(?:this|that|your) (?:hint|question|app|class|subject))\b)"
)
_TOPICS: dict[Topic, str] = {
    "tutor": r"\bare you (?:\w+ ){0,2}(?:real|human|person|bot|robot|ai|chatgpt|computer|machine)\b"
    r"|\bwho (?:are|made) you\b|\byour name\b|\bam i talking to\b",
    "course": r"\b(?:(?:on|in|for|is) the (?:exam|test|quiz|final|midterm)|deadline|due(?! to)|extension"
    r"|office hours|extra credit)\b",
    "purpose": r"\bwhy (?:do|should|must|would) (?:i|we) (?:need|have|learn|care|know)\b|\bthe point of this"
    r"|\bwhat is the point$|\b(?:i|we) ever (?:\w+ ){0,2}(?:use|need)\b|\bwhy does this matter\b"
    r"|\bdo (?:i|we) have to$",
    "spelling": r"\bspell(?:ing|ed|t)?\b",
    "form": r"\b(?:i|you)\b.*\b(?:units?|round|decimals?|fraction|sentences?|bullet|working|in order)\b",
    "aim": r"\b(?:is|are) (?:the|your) (?:last|next|other|missing|remaining|second|third) "
    r"(?:ones?|ideas?|points?|parts?|pieces?|bit)\b|\b(?:are you|do you) (?:asking|looking|after|want|mean\b"
    r" (?:like|something))",
    "step": r"^(?:so |and |ok )?(?:do|should) (?:i|we) (?!.*\bor\b)",
    "method": r"^(?:so |and |ok )?(?:how (?:do|would|should|can) (?:i|we)|(?:do|should) (?:i|we))\b"
    r"|\b(?:what|which) (?:is the )?(?:formula|equation|method)\b|\bwork (?:it|that|this) out\b",
    "guess": r"^(?:so |and |ok )?(?:do|does|is|are|would|will) (?:it|they) (?!.*\bor\b)",
    "my words": r"\bwhat (?:do|did) you mean (?!by \S+(?: \S+)?$)\w",
    "word": r"(?<!you )\bmeans?\b|\bmean by\b|\bdefin\w+|\bstands? for\b"
    r"|^(?:\w+ )?what (?:is|are) (?:an? )?\S+(?: \S+)?$",
}
_TERM = re.compile(
    r"\b(?:what (?:do|does) (?!you )(?:the (?:word|term) )?(.+?) (?:mean|stand for)\b"
    r"|(?:mean(?: by)?|(?:meaning|definition) of|define|what (?:is|are)) (?:an? )?(.+?)(?: mean| please)?$)"
)


def is_aside(statement: str) -> bool:
    """Whether it is about the student or the tutor, or takes an answer back."""
    return bool(_ASIDE.match(_plain(statement)))


def topic_of_question(asked: str) -> Topic | None:
    plain = _plain(asked)
    return next((topic for topic, pattern in _TOPICS.items() if re.search(pattern, plain)), None)


def words_asked_about(asked: str) -> str:
    """The words whose meaning is asked, as they were typed, or nothing if that cannot be told."""
    found = _TERM.search(_plain(asked))
    words = (found[1] or found[2]).split() if found else []
    typed = re.search(rf"\b{'[^a-z0-9]+'.join(map(re.escape, words))}\b", asked, re.IGNORECASE)
    return typed[0] if typed else ""


def _plain(text: str) -> str:
    return " ".join(read_sentence(text).words)
