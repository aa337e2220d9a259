"""Recognise answers that hold the right words without committing to a claim."""

from itertools import pairwise

from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.parsing import LIGHT_WEIGHT, ParsedClause, ParsedText
from tutor.text.english.frequency import common_pairs
from tutor.text.english.grammar import DETERMINERS, PASSIVE_AUXILIARIES

_FEWEST_SALAD_WORDS = 4
_PLAIN_SHARE_OF_SALAD = 0.8
"""A word salad has that many plain words and this share of them, so a formula or a sum is never one."""
_FEWEST_JUMBLED_WORDS = 3
"""An answer needs this many of the wording's or the question's words before their order counts against it."""
_LONG_SALAD = 7
"""From this many words with no grammar, one expected word among them makes a salad."""
_FLUENT_SHARE = 0.3
"""An answer is no salad if this share of its pairs of words are common in English."""
_LONGEST_ITEM = 3
"""An item of a list has at most this many content words."""
_LONGEST_HEDGED = 5
"""Alternatives are a hedge only if each has at most this many content words."""
_ECHOED_SHARE = 0.8
"""An answer is copied from the question if the question has this share of its pairs of words."""
_LONGEST_PLAIN_QUESTION = 14
"""A question with more content words sets a scene."""
_LONGEST_BORROWED_PHRASE = 3
"""An answer may be this many pairs of words from such a scene without being an echo."""


def echoes(alignment: Alignment, question: ParsedText) -> bool:
    """Tell whether the answer only repeats the question's words."""
    answer = alignment.answer
    if all(word.weight <= LIGHT_WEIGHT for word in answer.words) or not answer.keys <= question.keys:
        return False
    pairs = list(pairwise(answer.tokens))
    asked, expected = set(pairwise(question.tokens)), set(pairwise(alignment.wording.tokens))
    copied = bool(pairs) and sum(pair in asked for pair in pairs) >= _ECHOED_SHARE * len(pairs)
    novel = [word for word in alignment.wording.words if word.key not in question.keys]
    if not novel:
        # The question names the choices, so a choice is an answer, unless it comes with the rest.
        surplus = any(not alignment.met[word] for word in answer.words)
        return (
            copied and not expected.issuperset(pairs) and (surplus or answer.tokens[0] == question.tokens[0])
        )
    if len(question.words) > _LONGEST_PLAIN_QUESTION or any(map(alignment.met.get, novel)):
        # A question that sets a scene holds many words from which a real answer can be made.
        return copied and len(pairs) > _LONGEST_BORROWED_PHRASE and not expected.issuperset(pairs)
    negates = any(clause.negated for clause in answer.clauses) and not any(
        c.negated for c in question.clauses
    )
    return not negates and not chooses(alignment, question)


def chooses(alignment: Alignment, question: ParsedText) -> bool:
    """Tell whether the answer picks the expected one of two things that the question joins with "or"."""
    for first, second in pairwise(question.clauses):
        if second.opener == "or" and first.words and second.words:
            keys = {word.key for word in (first.words[-1], *second.words[:2])}
            picked = keys & alignment.answer.keys
            if picked and picked != keys and picked <= alignment.wording.keys:
                return True
    return False


def order_kept(alignment: Alignment) -> float:
    """Return the share of the answer's neighbouring words that are as close and in order in the wording."""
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


def order_broken(alignment: Alignment) -> float:
    """Return the share of the wording's neighbouring words that the answer has the other way round."""
    place = {word: at for at, word in enumerate(alignment.answer.words)}
    places = [place[found[0]] for word in alignment.wording.words if (found := alignment.partners(word))]
    return sum(first > second for first, second in pairwise(places)) / max(len(places) - 1, 1)


def is_salad(alignment: Alignment) -> bool:
    """Tell whether the answer is a heap of words, with neither the grammar nor the order of a sentence."""
    answer = alignment.answer
    plain = sum(word.text.isalpha() and len(word.text) > 1 for word in answer.words)
    if (
        plain < max(_FEWEST_SALAD_WORDS, _PLAIN_SHARE_OF_SALAD * len(answer.words))
        or _has_grammar(answer)
        or _is_list(alignment.wording)
    ):
        return False
    exact = sum(word.key in alignment.wording.keys or word.key in alignment.given for word in answer.words)
    jumbled = exact >= _FEWEST_JUMBLED_WORDS and (order_broken(alignment) > 0 or exact >= _LONG_SALAD - 2)
    if len(answer.clauses) > 1 and all(len(clause.words) > 1 for clause in answer.clauses):
        return False
    # Among so few words, one pair in its place is a sign of a phrase.
    in_order = order_kept(alignment) >= (0.3 if plain == _FEWEST_SALAD_WORDS else 0.5)
    if in_order or not (jumbled or (exact > 0 and plain >= _LONG_SALAD)):
        return False
    fluent = sum(" ".join(pair) in common_pairs() for pair in pairwise(answer.tokens))
    return fluent < _FLUENT_SHARE * (len(answer.tokens) - 1)


def _has_grammar(parsed: ParsedText) -> bool:
    content = sum(word.weight > LIGHT_WEIGHT for word in parsed.words)
    return len(parsed.tokens) - content > len(parsed.tokens) // 8


def _is_list(wording: ParsedText) -> bool:
    """Tell whether the wording is itself a few terms, in no particular order."""
    items = [
        len(clause.words) <= _LONGEST_ITEM and not PASSIVE_AUXILIARIES.intersection(clause.function_words)
        for clause in wording.clauses
    ]
    listed = [clause.opener in (",", "and", "or", ";") for clause in wording.clauses[1:]]
    later_items = sum(item and joined for item, joined in zip(items[1:], listed, strict=True))
    return later_items > 1 or (len(items) == 2 and later_items == 1 and items[0])


def hedges(alignment: Alignment) -> bool:
    """Tell whether the expected answer is only one of several that are offered."""
    if any(clause.opener == "or" for clause in alignment.wording.clauses):
        return False
    runs: list[list[ParsedClause]] = []
    for clause in alignment.answer.clauses:
        if runs and clause.opener in (",", "or") and not clause.negated:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return any(_is_hedge(run, alignment) for run in runs if len(run) > 1)


def _is_hedge(run: list[ParsedClause], alignment: Alignment) -> bool:
    novel = alignment.novel(alignment.wording.words) or alignment.wording.words
    hits = [
        [each for word in clause.words for each in alignment.partners(word) if each in novel]
        for clause in run
    ]
    # Of a clause that leads into the list, only the last words are an item.
    options = [clause.words[-2:] if clause is run[0] else clause.words for clause in run]
    misses = [words for words, hit in zip(options, hits, strict=True) if words and not hit]
    found = max(hits, key=len)
    if not found or not misses:
        return False
    alternatives = sum(clause.opener == "or" for clause in run)
    if alternatives > 1 and len(misses) > 1 and len(novel) <= _LONGEST_HEDGED:
        return all(len(words) <= _LONGEST_HEDGED for words in misses)
    foreign = [
        word for word in run[0].words[:-2] if not alignment.met[word] and word.key not in alignment.given
    ]
    if foreign or any(len(words) > _LONGEST_ITEM for words in options):
        return False
    is_the_answer = 2 * sum(word.weight for word in set(found)) >= sum(word.weight for word in novel)
    if len(misses) > 1 and is_the_answer and not _is_list(alignment.wording):
        return bool(alternatives) or all(set(clause.function_words) <= DETERMINERS for clause in run[1:])
    if alternatives and len(novel) == 1 and len(alignment.answer.words) <= _LONGEST_ITEM:
        return True
    named = any(word.quantity or word.is_name for word in found) and is_the_answer
    return bool(alternatives) and any(
        any(link.opposite for link in alignment.of[word]) or (named and bool(word.quantity or word.is_name))
        for words in misses
        for word in words
    )
