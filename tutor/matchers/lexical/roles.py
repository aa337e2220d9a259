"""Find where an answer has the expected words but exchanges their roles."""

from itertools import combinations

from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.parsing import ContentWord
from tutor.text.english.grammar import (
    DETERMINERS,
    DO,
    MODALS,
    PASSIVE_AUXILIARIES,
    REASON_CONJUNCTIONS,
    RESULT_CONNECTIVES,
)
from tutor.text.english.meanings import SEQUENCE_ADVERBS, SYMMETRIC_RELATIONS
from tutor.text.lexicon import is_graded, roots

_NOT_IN_A_FRAME = DETERMINERS | DO | MODALS | {"also", "then", "always", "just"}
_LONGEST_PHRASE = 3
"""A verb's subject is sought among this many content words before it."""
_RESTATING_PRECISION = 0.75
"""Clauses can be seen to be exchanged only if the wording has more than this share of the answer's words."""

Partners = dict[ContentWord, ContentWord]
"""This maps a word of the wording to its partner in the answer."""


def roles_swapped(alignment: Alignment) -> bool:
    pairs = _sole_partners(alignment)
    restated = alignment.share_met(alignment.answer.words) > _RESTATING_PRECISION
    return (
        _direction_swapped(pairs)
        or _agent_swapped(alignment, pairs)
        or (restated and (_clauses_crossed(pairs) or _cause_swapped(pairs)))
        or _picks_the_lesser(alignment)
    )


def _picks_the_lesser(alignment: Alignment) -> bool:
    """Tell whether the answer names only the lesser thing: "wood", for "copper is better than wood"."""
    partners = [alignment.partners(word) for word in alignment.answer.words]
    roles = {word.role for found in partners for word in found}
    return (
        all(partners)
        and roles == {"standard"}
        and not any(word.role or word.denied for word in alignment.answer.words)
    )


def _sole_partners(alignment: Alignment) -> Partners:
    partners = {word: alignment.partners(word) for word in alignment.wording.words}
    return {
        word: found[0]
        for word, found in partners.items()
        if len(found) == 1 and len(alignment.partners(found[0])) == 1
    }


def _direction_swapped(pairs: Partners) -> bool:
    """Tell whether a source and a goal are exchanged, as in "turns B into A" for "turns A into B"."""
    moved = [(expected, said) for expected, said in pairs.items() if expected.role != said.role]
    if any(
        {expected.role, said.role} == {"source", "goal"}
        and not _is_infinitive(expected, said)
        and not _is_symmetric(expected.clause.words + said.clause.words)
        for expected, said in moved
    ):
        return True
    return any(
        (a.role, b.role) == (b_said.role, a_said.role)
        and {a.role, b.role} in ({"", "goal"}, {"", "source"}, {"", "agent"})
        and _together(a, b)
        and _together(a_said, b_said)
        and not _is_symmetric(a.clause.words + a_said.clause.words)
        for (a, a_said), (b, b_said) in combinations(moved, 2)
    )


def _together(first: ContentWord, second: ContentWord) -> bool:
    """Tell whether two words share a clause, or only an "and" that may join two nouns parts them."""
    clauses = first.clause, second.clause
    return clauses[0] is clauses[1] or any(
        a.followed_by == b.opener == "and" for a, b in (clauses, clauses[::-1])
    )


def _is_infinitive(*words: ContentWord) -> bool:
    return any(word.before[-1:] == ("to",) for word in words) and any(
        word.text.endswith("ing") for word in words
    )


def _is_symmetric(words: list[ContentWord]) -> bool:
    """Tell whether the words state a two-way relation, as "is connected to" and "links to" do."""
    return any(
        word.key in roots(SYMMETRIC_RELATIONS)
        and (PASSIVE_AUXILIARIES.intersection(word.before) or word.text.endswith(("ed", "s")))
        for word in words
    )


def _cause_swapped(pairs: Partners) -> bool:
    """Tell whether the answer has "B because A", or "A, so B", for "A because B"."""
    sides = [(_is_cause(expected), _is_cause(said)) for expected, said in pairs.items()]
    return (
        (True, False) in sides
        and (False, True) in sides
        and (True, True) not in sides
        and (False, False) not in sides
    )


def _is_cause(word: ContentWord) -> bool | None:
    """Tell whether the word's clause gives a cause or a result; None if the text does not say."""
    clause, following = word.clause, word.clause.followed_by
    if clause.opener in REASON_CONJUNCTIONS or following in RESULT_CONNECTIVES:
        return True
    return False if following == "because" or clause.opener in RESULT_CONNECTIVES else None


def _agent_swapped(alignment: Alignment, pairs: Partners) -> bool:
    """Tell whether the answer has "the mouse eats the cat", or its passive, for "the cat eats the mouse"."""
    for link in alignment.links:
        verb, said_verb = link.expected, link.said
        if (
            link.opposite
            or verb not in pairs
            or verb.is_name
            or verb.quantity
            or verb.key in roots(SYMMETRIC_RELATIONS)
            or _is_symmetric(verb.preceding()[-1:])
        ):
            continue
        doers, done_to, frame = _frame(verb)
        said_doers, said_done_to, said_frame = _frame(said_verb)
        if frame != said_frame or frame is None:
            continue
        doers, done_to = (
            [pairs[word] for word in side if word in pairs and _can_have_role(word)]
            for side in (doers, done_to)
        )
        crossed = set(doers) & set(said_done_to) and set(done_to) & set(said_doers)
        if crossed:
            return True
    return False


def _can_have_role(word: ContentWord) -> bool:
    return word.key not in SEQUENCE_ADVERBS and not is_graded(word.text.lower())


def _frame(verb: ContentWord) -> tuple[list[ContentWord], list[ContentWord], tuple[str, ...] | None]:
    """Take the word for a verb, and return who does it, to what, and the prepositions that join them."""
    words, at = verb.clause.words, verb.at
    left, right = words[max(at - _LONGEST_PHRASE, 0) : at], words[at + 1 :]
    if not left or not right:
        return [], [], None
    before, after = (
        tuple(each for each in word.before if each not in _NOT_IN_A_FRAME) for word in (verb, right[0])
    )
    if "than" in after or (DETERMINERS.intersection(verb.before[-1:]) - {"that"} and not after):
        return [], [], None
    if PASSIVE_AUXILIARIES.intersection(after):
        return [], [], None
    if after == ("by",):
        return right, left, ()
    return (
        left,
        right,
        tuple(each for each in (*before, *after) if each not in PASSIVE_AUXILIARIES or "that" in verb.before),
    )


def _clauses_crossed(pairs: Partners) -> bool:
    """Tell whether two clauses have exchanged their ends, as in "takes in oxygen and gives off carbon
    dioxide" for the reverse.
    """
    expected_clauses = list(dict.fromkeys(word.clause for word in pairs))
    # Only clauses that are restated nearly whole can be seen to be crossed.
    expected_clauses = [
        each
        for each in expected_clauses
        if sum(word not in pairs for word in each.words) < max(len(each.words) / 2, 2)
    ]
    for first, second in combinations(expected_clauses, 2):
        ones, others = ([pairs[word] for word in clause.words if word in pairs] for clause in (first, second))
        homes = {word.clause for word in ones}
        if len(homes) != 2 or homes != {word.clause for word in others}:
            continue
        # Each clause of the answer begins as one of the wording's does, and ends as the other does.
        begins, ends = ones[0].clause, others[0].clause
        if (
            begins is not ends
            and not _is_symmetric(begins.words + ends.words)
            and ones[-1].clause is ends
            and others[-1].clause is begins
        ):
            in_order = begins.words.index(ones[0]) < begins.words.index(others[-1])
            if in_order and ends.words.index(others[0]) < ends.words.index(ones[-1]):
                return True
    return False
