"""Chooses the phrase that carries a claim, to be left out of it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor.dialogue.cues import factor_in
from tutor.dialogue.state import Pending
from tutor.script.model import Expectation, Question
from tutor.text.english.data_file import any_of
from tutor.text.english.frequency import rarity
from tutor.text.english.grammar import DEGREE_WORDS, FINITE_VERBS, NEGATIONS
from tutor.text.english.meanings import COMPARATIVE_STEMS, COMPARING, NOT_WORTH_A_GAP
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.numbers import in_digits
from tutor.text.phrase_breaks import starts_phrase
from tutor.text.subjects import ClauseParts, clause_of, is_past
from tutor.text.terms import all_stems, stems, terms, tokens

GAP = "_____"
FILL_IT = "What fills the gap?"
LONGEST_GAP = 5
"""A gap stands for at most this many words."""

_SIGNS = r"[=+*/^×÷<>≤≥→]"
_TOKEN = re.compile(
    rf"`[^`]+`|\$[^$]+\$"
    rf"|[\w(.]+(?: ?{_SIGNS} ?[\w()-]+(?:\.\d+)?)+(?: [a-zA-Z]{{1,3}}{_SIGNS}[\w(){_SIGNS[1:-1]}]+)*"
    r"|\w+(?:[-.,'’]\w+)*(?:\([^()]{1,12}\)|[%+°]\w?)?"
)
_WITHIN_A_PHRASE = re.compile(r" | and | or |(?<=times) as |(?<=twice) as |(?<=half) as | ?°")
_AMOUNT = re.compile(
    rf"\d|\b(?:{any_of(COMPARING)}|{any_of(COMPARATIVE_STEMS)}e(?:r|st))\b|(?:in|de)creas|often"
)


class Gap(NamedTuple):
    start: int
    end: int


def gap_in(
    point: str, question: Question, idea: Expectation, named: ClauseParts | None, hint: str
) -> Gap | None:
    """Choose the phrase to leave out.

    Return None if no phrase adds to the question, or if nothing would be left. `named` is the point's clause
    if its subject is no part of the answer.
    """
    asked = stems(question.text)
    elsewhere = all_stems(
        text for each in question.expectations if each.id != idea.id for text in each.answers
    )
    clause = clause_of(point)
    is_cause = bool(clause and _is_cause(clause, asked, stems(hint)))
    given = stems(hint) - asked | stems(f"{named.setting} {named.subject}" if named and not is_cause else "")
    verb_at = point.find(f" {clause.verb}", len(clause.setting) + len(clause.subject)) + 1 if clause else -1

    def weight(gap: Gap) -> tuple[float, ...]:
        phrase = point[gap.start : gap.end]
        own, before = stems(phrase), tokens(point[: gap.start])
        is_hidden = not own <= stems(point[: gap.start] + point[gap.end :]) | given
        is_denied = not NEGATIONS.isdisjoint(before[-1:]) or before[-2:] == ["no", "longer"]
        # Many verbs fit a gap, so a student could know the idea and still miss the word.
        is_name = not (gap.start == verb_at or _is_verb(phrase) or _follows_what(point, gap))
        return (
            is_hidden,
            not own <= asked,
            is_cause and gap.end < verb_at,
            bool(_AMOUNT.search(in_digits(phrase).lower())),
            is_denied,
            is_name,
            not own <= elsewhere,
            max(map(rarity, terms(phrase)), default=0),
        )

    gaps = [
        each for each in _phrases(point, asked, verb_at) if terms(point[: each.start] + point[each.end :])
    ]
    best = max(gaps, key=weight, default=None)
    return best if best and weight(best)[0] else None


def _is_cause(clause: ClauseParts, asked: frozenset[str], hinted: frozenset[str]) -> bool:
    """Tell whether the subject is what is sought, as in "Bad harvests raised prices"."""
    subject = stems(clause.subject)
    is_agent = is_past(clause.verb) and len(subject) > 1
    return subject.isdisjoint(asked | hinted) and (is_agent or bool(stems(clause.rest) & hinted - asked))


def misses_gap(reply: str, cue: Pending) -> bool:
    """Tell whether a reply has another multiple than the gap's, or only its least telling words."""
    if not cue.text.endswith(FILL_IT):
        return False
    if factor_in(reply) and factor_in(cue.answer):
        return factor_in(reply) != factor_in(cue.answer)
    words = terms(cue.answer)
    telling = [word for word in words if _AMOUNT.search(in_digits(word))] or words[-1:]
    return bool(stems(reply)) and stems(reply) < stems(cue.answer) and not all_stems(telling) <= stems(reply)


def with_gap_filled(reply: str, cue: Pending) -> str:
    """Return the prompt's sentence with the reply in its gap, or nothing if the cue has no gap."""
    if not cue.text.endswith(FILL_IT):
        return ""
    return cue.text.partition("“")[2].rpartition("”")[0].replace(GAP, reply.rstrip(" .!?"), 1)


def _phrases(point: str, asked: frozenset[str], verb_at: int) -> Iterator[Gap]:
    """Yield each run of content words, cut into phrases, and without the question's words at its ends."""
    run: list[re.Match[str]] = []
    for token in filter(_has_content, _TOKEN.finditer(point)):
        if run and not _is_one_phrase(run[-1], token, verb_at):
            yield from _trimmed(run, asked)
            run = []
        run.append(token)
    yield from _trimmed(run, asked)


def _is_one_phrase(first: re.Match[str], second: re.Match[str], verb_at: int) -> bool:
    between = _WITHIN_A_PHRASE.fullmatch(first.string, first.end(), second.start())
    if not between:
        return False
    if between[0] in (" and ", " or "):  # A pair, as in "swells and bursts", and not "energy and dies".
        return first[0].endswith("s") or not second[0].endswith("s")
    if any(
        each.start() == verb_at or each[0] in FINITE_VERBS or is_past(each[0]) for each in (first, second)
    ):
        return False
    point = first.string
    return not starts_phrase(point[: first.start()], first[0], second[0], point[second.end() :], verb_at > 0)


def _trimmed(run: Sequence[re.Match[str]], asked: frozenset[str]) -> Iterator[Gap]:
    """Drop the question's words from the ends of a run.

    A run of nothing else is kept whole, since it may be one of the choices that the question offers.
    """
    new = [at for at, token in enumerate(run) if not stems(token[0]) <= asked or _AMOUNT.search(token[0])]
    kept = (run[new[0] : new[-1] + 1] if new else run)[-LONGEST_GAP:]
    if kept:
        yield Gap(kept[0].start(), kept[-1].end())


def _has_content(token: re.Match[str]) -> bool:
    words = tokens(token[0])
    is_symbol = token[0].isupper() and token.start() > 0 and token[0] != "I"
    previous = "".join(tokens(token.string[: token.start()])[-1:])
    if words == ["longer"]:
        return previous not in ("no", "any")
    if words == ["often"]:
        return previous in DEGREE_WORDS
    is_empty = (
        STOP_WORDS.issuperset(words) or not NEGATIONS.isdisjoint(words) or token[0].lower() in NOT_WORTH_A_GAP
    )
    return is_symbol or not is_empty


def _follows_what(point: str, gap: Gap) -> bool:
    return tokens(point[: gap.start])[-1:] in (["what"], ["which"])


def _is_verb(phrase: str) -> bool:
    return " " not in phrase and (phrase in FINITE_VERBS or is_past(phrase) or phrase.endswith(("ing", "ly")))
