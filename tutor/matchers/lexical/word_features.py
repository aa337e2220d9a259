"""What the words of an answer say about how well it meets a wording."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log1p
from statistics import fmean

import numpy as np

from tutor.lsa.space import Doubles, Space, unit_rows
from tutor.matchers.lexical.alignment import SAME, Alignment
from tutor.matchers.lexical.gaming import chooses, order_broken, order_kept
from tutor.matchers.lexical.objections import Objections
from tutor.matchers.lexical.parsing import ContentWord, ParsedText
from tutor.matchers.lexical.question import ParsedTarget, ParsedWording
from tutor.text.english.frequency import is_english
from tutor.text.lexicon import is_polar

Features = dict[str, float]
_CHANCE_COSINE = 0.3
"""Cosines between words below this are mostly chance."""


class WordVectors:
    """This looks up the unit vector of each word in the course's space."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._vector = lru_cache(maxsize=10_000)(self._looked_up)

    def _row(self, word: str) -> int | None:
        return self._space.index.get(self._space.settings.term(word))

    def knows(self, word: str) -> bool:
        row = self._row(word)
        # In a space of stems, a misspelt ending could pass for a word of the course.
        return row is not None and self._space.settings.term(word) == word

    def _looked_up(self, word: str) -> Doubles:
        row, space = self._row(word), self._space
        return (
            np.zeros(space.dims)
            if row is None
            else unit_rows(space.u[[row]].astype(float) * space.singular_values)[0]
        )

    def of(self, words: Sequence[ContentWord]) -> Doubles:
        return np.array([self._vector(word.text.lower()) for word in words]).reshape(
            len(words), self._space.dims
        )


def word_features(
    alignment: Alignment,
    wording: ParsedWording,
    target: ParsedTarget,
    objections: Objections,
    vectors: WordVectors,
) -> Features:
    return {
        **_overlap(alignment, target),
        **_parts(alignment, wording),
        **_form(alignment, target),
        **_particulars(alignment),
        **_by_space(alignment, vectors),
        **vars(objections),
    }


def _weight(words: Sequence[ContentWord]) -> float:
    return sum(word.weight for word in words)


def _share_in(words: Sequence[ContentWord], keys: frozenset[str]) -> float:
    return _weight([word for word in words if word.key in keys]) / (_weight(words) or 1)


def _overlap(alignment: Alignment, target: ParsedTarget) -> Features:
    answer, wording, met = alignment.answer, alignment.wording, alignment.met
    wanted, offered = alignment.novel(wording.words), alignment.novel(answer.words)
    key_words = wanted or wording.words
    heaviest = sorted(key_words, key=lambda word: -word.weight)
    recall, precision = alignment.share_met(key_words), alignment.share_met(offered or answer.words)
    by_wording = [_share_in(each.parsed.words, answer.keys) for each in target.wordings]
    return {
        "recall": alignment.share_met(wording.words),
        "exact_recall": fmean([met[word] == SAME for word in wording.words] or [0]),
        "novel_recall": recall,
        "any_novel": float(recall > 0),
        "all_novel": float(all(met[word] for word in key_words)),
        "heaviest_met": alignment.share_met(heaviest[:1]),
        "heaviest_three_met": alignment.share_met(heaviest[:3]),
        "precision": alignment.share_met(answer.words),
        "novel_precision": precision,
        "balance": 2 * recall * precision / (recall + precision or 1),
        "weight_met": log1p(sum(word.weight * met[word] for word in key_words)),
        "weight_missing": log1p(sum(word.weight * (1 - met[word]) for word in key_words)),
        "weight_extra": log1p(sum(word.weight * (1 - met[word]) for word in offered)),
        "precision_in_any_wording": _share_in(offered or answer.words, target.keys),
        "mean_recall_of_wordings": fmean(by_wording),
        "given_recall": alignment.share_met([word for word in wording.words if word.key in alignment.given]),
        "answer_given": _share_in(answer.words, alignment.given),
        "wording_given": _share_in(wording.words, alignment.given),
    }


def _parts(alignment: Alignment, wording: ParsedWording) -> Features:
    """Measure the answer against each clause and each claim of the wording."""
    answer = alignment.answer
    clauses = [alignment.novel(clause.words) for clause in alignment.wording.clauses]
    by_clause = [alignment.share_met(words) for words in clauses if words] or [
        alignment.share_met(alignment.wording.words)
    ]
    by_claim = [
        _share_in(alignment.novel(claim.words) or claim.words, answer.keys) for claim in wording.claims
    ]
    return {
        "worst_clause": min(by_clause),
        "best_clause": max(by_clause),
        "first_clause": by_clause[0],
        "last_clause": by_clause[-1],
        "clauses_touched": fmean(share > 0 for share in by_clause),
        "clauses": log1p(len(by_clause)),
        "is_reply": float(wording.is_reply),
        "worst_claim": min(by_claim),
        "best_claim": max(by_claim),
    }


def _form(alignment: Alignment, target: ParsedTarget) -> Features:
    answer, wording = alignment.answer, alignment.wording
    shared = answer.character_ngrams & wording.character_ngrams
    fresh = wording.character_ngrams - target.asked.character_ngrams
    pairs = set(pairwise(answer.tokens)), set(pairwise(wording.tokens))
    return {
        "ngram_recall": len(shared) / (len(wording.character_ngrams) or 1),
        "ngram_precision": len(shared) / (len(answer.character_ngrams) or 1),
        "novel_ngram_recall": len(shared & fresh) / (len(fresh) or 1),
        "pair_recall": len(pairs[0] & pairs[1]) / (len(pairs[1]) or 1),
        "order_kept": order_kept(alignment),
        "order_broken": order_broken(alignment),
        "answer_length": log1p(len(answer.tokens)),
        "answer_content": log1p(len(answer.keys - alignment.given)),
        "wording_length": log1p(len(wording.tokens)),
        "question_length": log1p(len(target.asked.tokens)),
        "wording_rarity": fmean([word.weight for word in wording.words] or [0]),
        "wording_names": fmean([bool(word.is_name or word.quantity) for word in wording.words] or [0]),
        # The nearest of many wordings is nearer by chance, and like wordings leave little freedom.
        "wordings": log1p(len(target.wordings)),
        "wordings_alike": fmean(
            [
                _share_in(each.parsed.words, wording.keys)
                for each in target.wordings
                if each.parsed is not wording
            ]
            or [0]
        ),
        "chooses": float(chooses(alignment, target.asked) and all(map(alignment.met.get, answer.words))),
        "shortfall": max(log1p(len(wording.words)) - log1p(len(answer.words)), 0),
        "grammar": 1 - len(answer.words) / (len(answer.tokens) or 1),
        "unknown_words": fmean(
            [not (alignment.met[word] or _is_known(word)) for word in answer.words] or [1]
        ),
    }


def _is_known(word: ContentWord) -> bool:
    return word.is_name or not word.text.isalpha() or is_english(word.text.lower())


def _negated(parsed: ParsedText) -> bool:
    return any(clause.negated for clause in parsed.clauses)


def _particulars(alignment: Alignment) -> Features:
    """Measure the words that must be exactly right: negations, poles of a scale, numbers and names."""
    answer, wording, met = alignment.answer, alignment.wording, alignment.met
    wanted = alignment.novel(wording.words)
    polar = [word for word in wording.words if is_polar(word.key)]
    unlike = [
        link for link in alignment.links if link.said.denied != link.expected.denied and not link.opposite
    ]
    return {
        "denial_added": float(_negated(answer) and not _negated(wording)),
        "denial_dropped": float(_negated(wording) and not _negated(answer)),
        "denial_shared": float(_negated(wording) and _negated(answer)),
        "denied_apart": len(unlike) / (len(alignment.links) or 1),
        "poles_met": log1p(sum(met[word] for word in polar)),
        "poles_missing": log1p(sum(not met[word] for word in polar)),
        "poles_opposed": float(any(link.opposite and not met[link.said] for link in alignment.links)),
        "number_missing": float(any(word.quantity and not met[word] for word in wanted)),
        "number_met": float(any(word.quantity and met[word] for word in wanted)),
        "number_extra": float(any(word.quantity and not met[word] for word in answer.words)),
        "names_missing": fmean(
            [not met[word] for word in wording.words if word.is_name or word.quantity] or [0]
        ),
        "name_extra": float(any(word.is_name and not met[word] for word in answer.words)),
    }


def _by_space(alignment: Alignment, vectors: WordVectors) -> Features:
    wanted = alignment.novel(alignment.wording.words) or alignment.wording.words
    offered = alignment.novel(alignment.answer.words) or alignment.answer.words
    if not (wanted and offered):
        return {"lsa_recall": 0.0, "lsa_precision": 0.0, "lsa_cosine": 0.0}
    rows, columns = vectors.of(wanted), vectors.of(offered)
    cosines = np.maximum(rows @ columns.T - _CHANCE_COSINE, 0) / (1 - _CHANCE_COSINE)

    def soft_share(words: Sequence[ContentWord], nearest: Doubles) -> float:
        shares = zip(words, nearest.tolist(), strict=True)
        return float(
            sum(word.weight * max(alignment.met[word], near) for word, near in shares) / _weight(words)
        )

    sums = unit_rows(np.array([[w.weight for w in wanted] @ rows, [w.weight for w in offered] @ columns]))
    recall = soft_share(wanted, cosines.max(axis=1))
    return {
        "lsa_recall": recall,
        "lsa_precision": soft_share(offered, cosines.max(axis=0)),
        # A space that lacks the subject's words has no opinion, and the overlap of words stands in for it.
        "lsa_cosine": float(sums[0] @ sums[1]) if sums.any(axis=1).all() else recall,
    }
