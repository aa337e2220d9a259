"""Where one proposition ends and the next begins, within a sentence.

A cut needs a whole clause on its left and a subject with a verb on its right, so "programs and data" and
"if it is off, it forgets" stay in one piece.
"""

from tutor.text.english.answers import RELATIVE_CLAUSE_VERBS, RUN_ON_OPENERS
from tutor.text.english.conversation import INTERRUPTIONS
from tutor.text.english.grammar import (
    ADVERBS_BEFORE_VERB,
    AUXILIARIES,
    BASE_VERBS,
    BE,
    CONNECTIVES,
    FINITE_VERBS,
    MODALS,
    NOUN_MARKERS,
    PLURAL_AUXILIARIES,
    PREPOSITIONS,
    PRONOUNS,
    REASON_CONJUNCTIONS,
    REPORTING_VERBS,
    SINGULAR_AUXILIARIES,
    SPEAKERS_PRONOUNS,
    SUBORDINATORS,
)
from tutor.text.speech_acts.intents import interrupts
from tutor.text.speech_acts.questions import opens_question
from tutor.text.speech_acts.words import Sentence

_LONGEST_SUBJECT = 4
_NOT_IN_SUBJECT = SUBORDINATORS | CONNECTIVES | (PREPOSITIONS - {"of"}) | FINITE_VERBS | {"or", "not"}
_LEAVES_CLAUSE_OPEN = (
    _NOT_IN_SUBJECT | NOUN_MARKERS | BASE_VERBS | REPORTING_VERBS | {"of", "time", "way", "sure"}
)
_BEFORE_NOUN = NOUN_MARKERS | PREPOSITIONS
_PLURAL_SUBJECTS = SPEAKERS_PRONOUNS | {"they"}
# "First" can begin a subject, as in "first bulb is on".
_ADVERBS = ADVERBS_BEFORE_VERB - {"first"}
_MAY_BEGIN = CONNECTIVES | INTERRUPTIONS | RUN_ON_OPENERS | {"why", "how"}
# A reply such as "because it is faster" is whole without a main clause.
_OPENS_A_REPLY = REASON_CONJUNCTIONS | {"cause", "while"}
_OPENS_CLAUSE = SUBORDINATORS | REPORTING_VERBS


def clause_end(sentence: Sentence, start: int) -> int:
    """Return the index of the first word after the proposition that begins at `start`."""
    words, pauses, last = sentence.words, sentence.pauses, len(sentence.words) - 1
    verbs_owed, conditional = 1, False
    for at in range(start, len(words)):
        word = words[at]
        if at in sentence.bracketed:
            continue
        # Most words can begin nothing, and are passed over at the cost of a few look-ups.
        may_begin = word in _MAY_BEGIN or pauses[at] or word == words[0]
        may_begin = may_begin or (verbs_owed <= 0 and at < last and words[at + 1] in SINGULAR_AUXILIARIES)
        if may_begin and at > start and _can_cut(sentence, at):
            if interrupts(sentence, at) or (verbs_owed <= 0 and _question_follows(sentence, at)):
                return at
            if (verbs_owed <= 0 or word == "and") and _clause_follows(sentence, at):
                if verbs_owed <= 0 and not (conditional and word == "and"):
                    return at
                verbs_owed += word == "and" and verbs_owed < 2 and conditional
            elif word == "and" and words[at + 1 : at + 2] in (["if"], ["when"]):
                verbs_owed = max(verbs_owed, 1)
        if verbs_owed and _is_verb(words, at, start):
            verbs_owed -= 1
        if word in _OPENS_CLAUSE and not (at == start and word in _OPENS_A_REPLY):
            verbs_owed += 1
            conditional = conditional or word == "if"
    return len(words)


def _can_cut(sentence: Sentence, at: int) -> bool:
    previous = sentence.words[at - 1]
    if previous in ("about", "of") and sentence.words[at] in ("what", "how") and not sentence.pauses[at]:
        return False
    return sentence.places[at] != sentence.places[at - 1] and previous not in CONNECTIVES and previous != "do"


def _is_verb(words: list[str], at: int, start: int) -> bool:
    word, previous = words[at], words[at - 1] if at > start else ""
    if word in AUXILIARIES:
        return previous not in AUXILIARIES and previous not in ("to", "not")
    if word in FINITE_VERBS:
        return previous not in _BEFORE_NOUN or previous in ("this", "a")
    if word in BASE_VERBS:
        return previous in _PLURAL_SUBJECTS or (_is_plural(previous) and previous not in FINITE_VERBS)
    return previous in PRONOUNS and word.endswith(("ed", "s")) and len(word) > 4


def _is_plural(word: str) -> bool:
    return len(word) > 3 and word[-1] == "s" and word[-2] not in "sui"


def _after_connectives(words: list[str], at: int) -> int:
    limit = min(len(words), at + 3)
    while at < limit and words[at] in CONNECTIVES:
        at += 1
    return at


def _question_follows(sentence: Sentence, at: int) -> bool:
    start = _after_connectives(sentence.words, at)
    marked = start > at or sentence.pauses[at]
    if not marked and sentence.words[at - 1] in _LEAVES_CLAUSE_OPEN:
        return False
    return opens_question(sentence.words[start : start + 3], marked=marked, asks=sentence.asks)


def _clause_follows(sentence: Sentence, at: int) -> bool:
    words = sentence.words
    start = _after_connectives(words, at)
    if start == at and not sentence.pauses[at]:
        return words[at - 1] not in _LEAVES_CLAUSE_OPEN and _runs_on(sentence, at)
    if start > at and words[start : start + 1] in (["if"], ["when"]):
        return words[at] != "and" or sentence.pauses[at]
    if words[start : start + 2] in (["i", "think"], ["i", "guess"]) and start + 2 == len(words):
        return False
    verb = _verb_after_subject(sentence, start)
    if verb is None:
        return False
    joins_subjects = words[verb] in PLURAL_AUXILIARIES and words[start] not in PRONOUNS
    return not joins_subjects or _is_plural(words[verb - 1]) or words[at] in ("but", "while", "whereas")


def _verb_after_subject(sentence: Sentence, start: int) -> int | None:
    words = sentence.words
    for at in range(start, min(len(words), start + _LONGEST_SUBJECT + 1)):
        if at > start and sentence.pauses[at]:
            return None
        if at > start and _is_verb(words, at, start):
            return at if words[start] not in _ADVERBS or words[start] in ("all", "both") else None
        if at > start and words[at] in PRONOUNS and words[at - 1] not in ("think", "maybe"):
            return None
        if words[at] in _NOT_IN_SUBJECT and not (at > start and words[at] in _ADVERBS):
            return None
    return None


def _runs_on(sentence: Sentence, at: int) -> bool:
    """Tell whether a clause begins here with no comma or conjunction, as in "ram is fast it forgets"."""
    words = sentence.words
    after_complement = any(word in BE for word in words[max(0, at - 2) : at - 1])
    after_noun = at > 1 and words[at - 2] in NOUN_MARKERS
    names_subject = words[at] in RUN_ON_OPENERS or words[at] == words[0]
    if not (names_subject or after_complement or after_noun):
        return False
    verb = _verb_after_subject(sentence, at)
    if (
        verb is None
        or verb + 1 + (words[verb] in MODALS) >= len(words)
        or verb > at + (2 if words[at] in NOUN_MARKERS else 1)
    ):
        return False
    if not names_subject and (words[verb] not in SINGULAR_AUXILIARIES or words[at] in PRONOUNS):
        return False
    main_verb, following = words[verb + (words[verb] in AUXILIARIES)], words[verb + 1]
    if main_verb in RELATIVE_CLAUSE_VERBS and not after_complement:
        return False
    return following not in PREPOSITIONS and following not in BE
