"""Recognise answers that hold the right words without committing to a claim."""

from itertools import pairwise

from tutor.matchers.meaning.alignment import Alignment
from tutor.matchers.meaning.reading import Clause, Reading

_FEWEST_SALAD_WORDS = 4
_LONGEST_ITEM = 3
_FEWEST_ITEMS = 3
_LONGEST_HEDGED = 5
_ECHOED = 0.8
_LONGEST_PLAIN_QUESTION = 14


def echoes(alignment: Alignment, question: Reading) -> bool:
    """Whether the answer only repeats the question's words."""
    answer = alignment.answer
    if any(word.key not in question.keys for word in answer.words):
        return False
    pairs = list(pairwise(answer.tokens))
    asked, expected = set(pairwise(question.tokens)), set(pairwise(alignment.wording.tokens))
    if not any(word.key not in question.keys for word in alignment.wording.words):
        # The question names the choices, so a choice is an answer, unless it comes with the rest.
        copied = sum(pair in asked for pair in pairs) >= _ECHOED * len(pairs) > 0
        surplus = any(not alignment.met[word] for word in answer.words)
        return (
            copied and not expected.issuperset(pairs) and (surplus or answer.tokens[0] == question.tokens[0])
        )
    copied = bool(pairs) and sum(pair in asked for pair in pairs) >= _ECHOED * len(pairs)
    if len(question.words) > _LONGEST_PLAIN_QUESTION:
        # A question that sets a scene holds many words from which a real answer can be made.
        return copied and len(pairs) > _LONGEST_ITEM and not expected.issuperset(pairs)
    negates = any(clause.negated for clause in answer.clauses) and not any(
        c.negated for c in question.clauses
    )
    return not negates and not _chooses(alignment, question)


def _chooses(alignment: Alignment, question: Reading) -> bool:
    """Whether the answer picks the expected one of two things that the question joins with "or"."""
    for first, second in pairwise(question.clauses):
        if second.opener == "or" and first.words and second.words:
            keys = {word.key for word in (first.words[-1], *second.words[:2])}
            picked = keys & alignment.answer.keys
            if picked and picked != keys and picked <= alignment.wording.keys:
                return True
    return False


def order_kept(alignment: Alignment) -> float:
    """The share of the answer's neighbouring words that also follow each other closely in the wording."""
    place = {word: at for at, word in enumerate(alignment.wording.words)}
    steps = [
        any(
            0 < place[b] - place[a] <= 2
            for a in alignment.partners(first)
            for b in alignment.partners(second)
        )
        for first, second in pairwise(alignment.answer.words)
    ]
    return sum(steps) / len(steps) if steps else 1.0


def is_salad(alignment: Alignment) -> bool:
    """Whether the answer is a heap of words, with neither the grammar nor the order of a sentence."""
    answer, wording = alignment.answer, alignment.wording
    if len(answer.words) < _FEWEST_SALAD_WORDS or len(_items(wording)) > 1 or not _has_grammar(wording):
        return False
    if _has_grammar(answer) or sum(map(bool, map(alignment.met.get, answer.words))) < 2:
        return False
    return order_kept(alignment) < 0.5


def _has_grammar(reading: Reading) -> bool:
    return len(reading.tokens) - len(reading.words) > len(reading.tokens) // 12


def _items(reading: Reading) -> list[Clause]:
    """The longest run of short phrases that commas, "and" and "or" join."""
    runs: list[list[Clause]] = []
    for clause in reading.clauses:
        is_item = len(clause.words) <= _LONGEST_ITEM and not {"is", "are", "it", "they"} & set(clause.glue)
        if runs and clause.opener in (",", "or", "and", ";") and is_item:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return max(runs, key=len, default=[])


def hedges(alignment: Alignment) -> bool:
    """Whether the expected answer is only one of several that are offered."""
    novel = alignment.novel(alignment.wording.words) or alignment.wording.words
    if any(clause.opener == "or" for clause in alignment.wording.clauses) or not novel:
        return False
    runs: list[list[Clause]] = []
    for clause in alignment.answer.clauses:
        if runs and clause.opener in (",", "or") and not clause.negated:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return any(_is_hedge(run, alignment) for run in runs if len(run) > 1)


def _is_hedge(run: list[Clause], alignment: Alignment) -> bool:
    novel = set(alignment.novel(alignment.wording.words) or alignment.wording.words)
    hits = [{p for word in clause.words for p in alignment.partners(word)} & novel for clause in run]
    misses = [clause for clause, hit in zip(run, hits, strict=True) if not hit and clause.words]
    if not any(hits) or not misses or len(novel) > _LONGEST_HEDGED:
        return False
    alternatives = sum(clause.opener == "or" for clause in run)
    if not alternatives:
        bare = all(len(clause.words) <= 2 and set(clause.glue) <= {"the", "a", "an"} for clause in run)
        return bare and len(misses) >= _FEWEST_ITEMS - 1 and len(_items(alignment.wording)) < 2
    if not all(len(clause.words) <= _LONGEST_ITEM for clause in run if clause.opener == "or"):
        return alternatives > 1 and len(misses) > 1
    opposed = any(link.opposite for clause in misses for word in clause.words for link in alignment.of[word])
    rival = any(
        word.quantity or word.is_name
        for clause in misses
        if clause.opener == "or"
        for word in clause.words[:1]
    )
    decisive = len(novel) <= _LONGEST_ITEM and len(misses) > 1
    return (
        opposed
        or (rival and any(word.quantity or word.is_name for hit in hits for word in hit))
        or decisive
        or (alternatives > 1 and len(misses) > 1)
    )
