"""Tells questions by word order, since students leave out question marks and add them to guesses."""

import re
from itertools import pairwise

from tutor.text.english.answers import PREDICATE_OPENERS
from tutor.text.english.conversation import BEFORE_A_QUESTION, NOT_A_GUESS
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import (
    AUXILIARIES,
    BASE_VERBS,
    BE,
    CONNECTIVES,
    DETERMINERS,
    FINITE_VERBS,
    HAVE,
    NOUN_MARKERS,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
    SUBORDINATORS,
)
from tutor.text.english.inflection import PREDICATE_ENDINGS

_LONGEST_UNMARKED_QUESTION = 18
_LEAD_INS = CONNECTIVES | BEFORE_A_QUESTION
_SUBJECT_STARTS = PRONOUNS | DETERMINERS
_REQUEST = re.compile(
    r"(?:(?:can|could|would|will) you (?:please )?)?(?:explain|tell me|remind me|teach me)\b"
    r"|(?:define|describe) (?:what|the (?:word|term)|\S+(?: please| for me)?$)"
    r"|i (?:wonder|(?:am|was) wondering|have a question|am curious)\b"
    r"|i (?:want|would like|need) to (?:know|ask)\b"
    r"|(?:quick |one |a )?question (?:what|why|how|is|does|can|do)\b"
    r"|(?:the )?(?:meaning|definition) of \S+(?: \S+)?$"
)
_GUESS = re.compile(
    r"(?:is|was) (?:not )?(?:it|that|the answer|the reason) (?:maybe )?(?:because|due|so|that|to|by)\b"
    rf"|(?:is|was) (?:not )?(?:it|the answer) (?!{any_of(NOT_A_GUESS)})"
    r"(?:not |maybe |the |a |an |in |on |called )*\S+(?: \S+)?$"
    r"|(?:could|might|would) (?:not )?(?:it|that|the answer) be\b"
    r"|(?:is|does) (?:it|this) (?:have )?(?:something )?to do with\b"
    r"|(?:is|does|do|would|are) not (?:it|they|that|the)\b|how about\b"
)
_DOUBLE_VERB = re.compile(
    r"(?:what|how|why) (?!is|are|do)(?:\S+ ){1,3}(?:does|do|did) is\b"
    r"|why (?:it|they|this) (?:is|are) \S+ is\b"
)
_CLEFT = re.compile(r"what (?:(?!when |if |that |which |after |while )\S+ ){1,6}?(?:is|was) \S")
_CLEFT_WITH_BE = re.compile(
    r"what (?:is|was) (?:left|lost|kept|made|\w+(?:ed|ing|ant|ent))(?: over| behind| here| out)? "
    r"(?:is|are|was|were) (?!it\b|this\b|they\b|what$)"
)
_PREDICATE = re.compile(rf"\w+{any_of(PREDICATE_ENDINGS)}$")
_PHRASE_OPENERS = PREPOSITIONS | SUBORDINATORS
_UNLIKELY_SUBJECT = (_PHRASE_OPENERS | PREDICATE_OPENERS) - {"that"}
_NEVER_A_SUBJECT = _UNLIKELY_SUBJECT - {"a", "an", "more"}


def is_question(words: list[str], pauses: list[bool], asks: bool) -> bool:
    """Tell whether a clause seeks information. A guess such as "is it the cache?" offers some instead."""
    if words[0] in _LEAD_INS:
        start = next((at for at, word in enumerate(words) if word not in _LEAD_INS), 0)
        words, pauses = words[start:], pauses[start:]
    if words[0] in PREPOSITIONS and not QUESTION_WORDS.isdisjoint(words[1:2]):
        return asks or _inverts_later(words[1:])
    if asks and words[:2] == ["difference", "between"]:
        return True
    opening = " ".join(words[:12])
    if _REQUEST.match(opening):
        return True
    if not _has_question_order(words, pauses, opening, asks):
        return False
    return not (_GUESS.match(opening) or _DOUBLE_VERB.match(opening) or (not asks and _explains(words)))


def _has_question_order(words: list[str], pauses: list[bool], opening: str, asks: bool) -> bool:
    if words[0] in QUESTION_WORDS and _asks_openly(words, opening, asks):
        return True
    if words[0] in AUXILIARIES and _is_inverted(words, asks):
        return True
    if words[-1] in QUESTION_WORDS and (asks or words[-2:] in (["is", "what"], ["means", "what"])):
        return True
    return asks and any(
        opens_question(words[at : at + 3], marked=pauses[at], asks=True) for at in range(1, len(words))
    )


def _explains(words: list[str]) -> bool:
    """Tell whether it reads as "Why I chose it is that...": an answer that borrows its question's opening."""
    if len(words) > _LONGEST_UNMARKED_QUESTION or "because" in words:
        return True
    return ("is", "that") in pairwise(words) and len(words) > 6


def opens_question(words: list[str], *, marked: bool, asks: bool) -> bool:
    """Tell whether a question starts in mid-sentence. `marked` means after a comma or a conjunction."""
    if len(words) < 2:
        return False
    first, second = words[:2]
    if first in ("what", "why", "how"):
        inverted = second in AUXILIARIES and (asks or marked or first != "what" or second in ("does", "do"))
        return inverted or (marked and asks)
    if first in ("where", "when", "who"):
        return asks and marked and second in AUXILIARIES
    return first in AUXILIARIES and marked and asks and second in _SUBJECT_STARTS and len(words) > 2


def _asks_openly(words: list[str], opening: str, asks: bool) -> bool:
    first, second = words[0], words[1] if len(words) > 1 else ""
    if _CLEFT_WITH_BE.match(opening):
        return False
    if not second or second in AUXILIARIES:
        return first != "which" or asks or "or" in words
    if first in ("when", "where"):
        return False
    if first == "what":
        if second in ("if", "about", "else", "kind", "type", "sort"):
            return True
        if words[-1] in ("mean", "means") or AUXILIARIES.intersection(words[2:3]) - BE:
            return second not in PRONOUNS or asks
        cleft = _CLEFT.match(opening) and (
            second in _SUBJECT_STARTS or not FINITE_VERBS.isdisjoint(words[1:3])
        )
        return asks or not (cleft or second in _SUBJECT_STARTS)
    if first == "how" and not asks:
        # "How fast it runs" answers a question; "how fast is it" asks one.
        return second == "come" or _inverts_later(words)
    if first == "who" and second in PRONOUNS:
        return False
    return asks or first != "which" or _inverts_later(words)


def _inverts_later(words: list[str]) -> bool:
    for at, word in enumerate(words[1:5], 1):
        if word in _SUBJECT_STARTS:
            return False
        if word in AUXILIARIES:
            return at + 1 < len(words)
    return False


def _is_inverted(words: list[str], asks: bool) -> bool:
    """Tell whether a subject follows the auxiliary. In the clipped answer "can be reused" none does."""
    if len(words) < 3:
        return asks and words[-1] in PRONOUNS
    first, second = words[:2]
    if first in HAVE:
        return second in PRONOUNS or (asks and "been" in words)
    if second in PRONOUNS or second == "that":
        return first != "do" or second not in ("it", "this", "that")
    if asks:
        return second not in BASE_VERBS and second not in _NEVER_A_SUBJECT
    if first in BE:
        if second in ("a", "an"):
            return (
                "than" in words
                or words[3:4] in (["a"], ["an"], ["the"])
                or len(words) == 4
                or "part" in words[3:4]
            )
        if second == "the":
            return len(words) > 3 and _PHRASE_OPENERS.isdisjoint(words[2:4])
        return (
            second not in _UNLIKELY_SUBJECT and not _PREDICATE.match(second) and words[2] not in PREPOSITIONS
        )
    if second in _NEVER_A_SUBJECT or second in BASE_VERBS:
        return False
    if words[:3] == ["do", "the", "same"]:
        return False
    return first in ("does", "did") or second in NOUN_MARKERS or not BASE_VERBS.isdisjoint(words[2:4])
