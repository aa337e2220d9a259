"""Splits a student's turn into speech acts, and says what kind each is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from tutor.text.act import Act, ActKind
from tutor.text.english.conversation import ALSO_CONTENT
from tutor.text.normal import with_apostrophes
from tutor.text.speech_acts.clauses import clause_end
from tutor.text.speech_acts.intents import KINDS, remark_at
from tutor.text.speech_acts.phrases import Intent
from tutor.text.speech_acts.questions import is_question
from tutor.text.speech_acts.sentences import sentence_spans
from tutor.text.speech_acts.words import Sentence, read_sentence

__all__ = ["Intent", "intent_of", "split_acts"]

REMEMBERED_TURNS = 1024
"""Several steps of a turn read the same text, and the students of a class often type the same one."""

_OPERATOR = re.compile(r"[-+*/&|<>=%^~#$@\[\]{}∞≤≥≠]")
_EMOTICON = re.compile(r"[:;=]-?[/|()]+|-_-|[-.]{3,}")
_AFFIRMING = re.compile(r"\W*(?:exactly|absolutely|definitely|totally|👍)\W*", re.IGNORECASE)


def split_acts(text: str) -> list[Act]:
    """Split a turn into its acts, in order. A yes or no that comes with its reason is one assertion."""
    acts = _acts_of(mended := with_apostrophes(text))
    return (
        list(acts) if mended == text else [replace(each, text=text[each.start : each.end]) for each in acts]
    )


@lru_cache(maxsize=REMEMBERED_TURNS)
def _acts_of(text: str) -> tuple[Act, ...]:
    acts = [act for start, end in sentence_spans(text) for act in _sentence_acts(text, start, end)]
    if len(acts) < 2:
        return tuple(acts)
    worded = [act for act in acts if any(map(str.isalnum, act.text))]
    return tuple(_join_content(text, worded or acts[:1]))


def intent_of(act: Act) -> Intent | None:
    """Tell what the student wants by an act, or return None for an assertion or a question."""
    return None if act.kind in ("assertion", "question") else _intent_in(act.text)


@lru_cache(maxsize=REMEMBERED_TURNS)
def _intent_in(text: str) -> Intent:
    sentence = read_sentence(with_apostrophes(text))
    remark = remark_at(sentence, 0) if sentence.words else None
    return remark.intent if remark else _wordless_intent(text)


def _wordless_intent(text: str) -> Intent:
    if _AFFIRMING.fullmatch(text):
        return "yes"
    return "dont_know" if "🤷" in text else "clarify" if "?" in text else "acknowledgement"


def _sentence_acts(text: str, start: int, end: int) -> Iterator[Act]:
    sentence, offset = read_sentence(text[start:end]), start
    if not sentence.words:
        piece = text[start:end]
        is_code = _OPERATOR.search(piece) and not _EMOTICON.fullmatch(piece)
        yield Act(piece, "assertion" if is_code else KINDS[_wordless_intent(piece)], start, end)
        return
    for stop, kind in _act_ends(sentence):
        cut = end if stop == len(sentence.words) else offset + _cut_before(sentence, stop)
        piece = text[start:cut].rstrip(" \t\r\n,:–—-" if cut < end else None)
        if piece:
            yield Act(piece, kind, start, start + len(piece))
        start = cut


def _cut_before(sentence: Sentence, word: int) -> int:
    """Find where to cut before a word. An intensifier or an opening quotation mark goes with that word."""
    after_last = sentence.places[word - 1] + 1
    gap = "".join(sentence.pieces[after_last : sentence.places[word]])
    spaces = list(re.finditer(r"[,:–—-]\s+", gap)) or list(re.finditer(r"\s+", gap))[:1]
    return sum(map(len, sentence.pieces[:after_last])) + (spaces[-1].end() if spaces else len(gap))


def _act_ends(sentence: Sentence) -> Iterator[tuple[int, ActKind]]:
    """Yield the index of the word after each act, with the kind of the act."""
    start, length = 0, len(sentence.words)
    while start < length:
        if remark := remark_at(sentence, start):
            stop, kind = remark.end, KINDS[remark.intent]
        else:
            stop = clause_end(sentence, start)
            asks = sentence.asks and stop == length
            asking = is_question(sentence.words[start:stop], sentence.pauses[start:stop], asks)
            kind = "question" if asking else "assertion"
        yield stop, kind
        start = stop


def _join_content(text: str, acts: list[Act]) -> list[Act]:
    joined: list[Act] = []
    for act in acts:
        last = joined[-1] if joined else None
        if last and (
            (act.kind == "assertion" and _is_content(last))
            or (last.kind == "assertion" and _is_content(act) and act is acts[-1])
        ):
            joined[-1] = Act(text[last.start : act.end], "assertion", last.start, act.end)
        else:
            joined.append(act)
    return joined


def _is_content(act: Act) -> bool:
    if act.kind == "assertion":
        return False
    return act.text.lower().strip(".,!:") in ALSO_CONTENT or intent_of(act) in ("yes", "no")
