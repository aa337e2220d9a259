"""Remarks that are not about the subject, and what the student wants by each.

A remark is a set phrase that `phrases.py` finds, or a run of conversational words that `meaning.py` can read.
Subject matter makes it a statement: "it can help the CPU skip reads".
"""

from typing import NamedTuple

from tutor.text.act import ActKind
from tutor.text.english.answers import HEDGES
from tutor.text.english.conversation import AWAITING_MORE, INTERRUPTIONS, TOPIC_OPENERS, TRAILING_WORDS
from tutor.text.english.grammar import (
    AUXILIARIES,
    CONNECTIVES,
    FIRST_PERSON,
    NOUN_MARKERS,
    PRONOUNS,
    QUESTION_OPENERS,
    QUESTION_WORDS,
)
from tutor.text.speech_acts.meaning import meant_by
from tutor.text.speech_acts.phrases import Intent, Reach, phrases_opening
from tutor.text.speech_acts.words import Sentence

KINDS: dict[Intent, ActKind] = {
    **dict.fromkeys(("dont_know", "nothing_more", "understood", "thinking", "persist"), "metacognitive"),
    **dict.fromkeys(("repeat", "clarify", "hint", "skip", "tell", "check", "objection"), "metacommunicative"),
    **dict.fromkeys(("why", "cost", "frustration"), "metacommunicative"),
    **dict.fromkeys(("yes", "no", "greeting", "thanks", "acknowledgement"), "short_response"),
}  # fmt: skip


_TRAILING = TRAILING_WORDS | AUXILIARIES
_PERSONAL = FIRST_PERSON | {"we", "us", "please", "question"}
_TOPIC_STARTS = QUESTION_WORDS | TOPIC_OPENERS
_GUESS_STARTS = HEDGES | {"probably", "because", "something"}
_LEAD_INS = CONNECTIVES | {"please", "well"}
_NEEDS_MORE = QUESTION_OPENERS | AWAITING_MORE
_LONGEST_REMARK = 24


class Remark(NamedTuple):
    intent: Intent
    end: int
    """This is the index of the first word after the remark."""


def remark_at(sentence: Sentence, start: int) -> Remark | None:
    """Return the remark that begins at this word, if any."""
    words = sentence.words
    while words[start] in _LEAD_INS and start + 1 < len(words):
        start += 1
    stop = _next_break(sentence, start)
    run = words[start:stop]
    for intent, reach, phrase in phrases_opening(" ".join(run)):
        after = start + phrase.count(" ") + 1
        end = _extent(sentence, reach, after, stop, phrase)
        if end is not None:
            # What trails a phrase can change it: "I don't know why that is wrong".
            return Remark((meant_by(run) if after < end == stop else None) or intent, end)
    meant = meant_by(run)
    return Remark(meant, stop) if meant else None


def interrupts(sentence: Sentence, at: int) -> bool:
    """Tell whether a remark breaks into a statement here, as in "it is faster idk what else"."""
    words = sentence.words
    marked = sentence.pauses[at] or words[at] in CONNECTIVES
    if not marked and (words[at] not in INTERRUPTIONS or words[at - 1] in _NEEDS_MORE):
        return False
    remark = remark_at(sentence, at)
    if remark is None or KINDS[remark.intent] == "short_response":
        return remark is not None and remark.intent == "thanks"
    personal = not _PERSONAL.isdisjoint(words[at : remark.end]) or (
        marked and "hint" in words[at : remark.end]
    )
    if remark.intent == "dont_know":
        return personal or words[at + (words[at] in CONNECTIVES)] in ("not", "no")
    return personal or words[at : at + 2] in (["can", "you"], ["could", "you"]) or (marked and sentence.asks)


def _next_break(sentence: Sentence, start: int) -> int:
    words = sentence.words
    limit = min(len(words), start + _LONGEST_REMARK)
    if True in sentence.pauses[start + 1 : limit]:
        limit = sentence.pauses.index(True, start + 1)
    return words.index("but", start + 1) if "but" in words[start + 1 : limit] else limit


def _extent(sentence: Sentence, reach: Reach, end: int, stop: int, phrase: str) -> int | None:
    """Find where a remark ends, given where its phrase does.

    Return None if the phrase only begins a statement.
    """
    words = sentence.words
    tail = words[end:stop]
    if not tail or _is_padding(tail, reach, phrase):
        return stop
    if reach == "alone":
        repeated = set(tail) == {phrase}
        return stop if repeated else end if phrase in ("no", "wait") and tail[0] in ("i", "wait") else None
    if reach == "topic" and (tail[0] in _TOPIC_STARTS or not _starts_afresh(tail, phrase)):
        return next((at for at in range(end + 1, stop) if _turns_away(words, at)), stop)
    return end + 2 if tail[:2] == ["for", "sure"] else end


def _is_padding(tail: list[str], reach: Reach, phrase: str) -> bool:
    if not _TRAILING.issuperset(tail):
        return False
    if " " in phrase:
        return reach != "alone" or tail[0] not in AUXILIARIES or phrase.startswith("how")
    # After one word such as "ok" or "next", the rest may be a remark of its own: "ok what do you mean".
    return len(tail) <= 3 and {"what", "why", "how", "answer", "again", "sure"}.isdisjoint(tail)


def _starts_afresh(tail: list[str], phrase: str) -> bool:
    """Tell whether the words after a phrase are a new act.

    After "I don't know", "the cache" is a guess. After "I don't understand", it is the topic.
    """
    if tail[0] in _GUESS_STARTS or tail[0] in CONNECTIVES or tail[:2] == ["for", "sure"]:
        return True
    if tail[0] in PRONOUNS - {"this"} or tail[0] in AUXILIARIES or meant_by(tail):
        return True
    if tail[0] == "this" or (
        tail[0] in NOUN_MARKERS and tail[1:2] in (["difference"], ["meaning"], ["word"])
    ):
        return False
    return phrase.endswith(("know", "idea", "clue", "sure")) and not _TRAILING.issuperset(tail[:2])


def _turns_away(words: list[str], at: int) -> bool:
    pair = " ".join(words[at : at + 2])
    return words[at] in ("maybe", "probably") or pair in ("i think", "i guess", "can you", "can i", "give me")
