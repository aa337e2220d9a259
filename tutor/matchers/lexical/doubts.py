"""Find where an answer may say the reverse of a wording, though its words alone cannot settle that."""

from collections import defaultdict

from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.parsing import LIGHT_WEIGHT, ParsedClause
from tutor.matchers.lexical.polarity import agrees, implies_denial
from tutor.text.english.grammar import CONDITIONS

_MAIN_CLAUSE_SHARE = 0.4
"""A clause is the answer's main point if it holds this share of the words that the answer has right."""
_FEWEST_WORDS = 3
"""An answer with fewer content words is too short to be the wording with one word replaced."""
_LEAST_REPLACED_WEIGHT = 0.35
"""A replaced word raises a doubt only if it and its replacement both weigh more than this."""


def doubtful(alignment: Alignment) -> bool:
    """Tell whether the clause that earns the answer its credit has another negation, pole or subject."""
    shared: dict[tuple[ParsedClause, ParsedClause], float] = defaultdict(float)
    for link in alignment.links:
        shared[link.said.clause, link.expected.clause] += link.expected.weight
    best = {
        expected: (weight, said)
        for (said, expected), weight in sorted(shared.items(), key=lambda each: each[1])
    }
    total = sum(weight for weight, _ in best.values())
    return _one_word_replaced(alignment) or any(
        _denied_apart(said, expected, alignment)
        or _opposed(said, expected, alignment)
        or _other_subject(said, expected, alignment)
        for expected, (weight, said) in best.items()
        if weight >= _MAIN_CLAUSE_SHARE * total
    )


def _one_word_replaced(alignment: Alignment) -> bool:
    """Tell whether the answer is the wording with one weighty word changed, and not for a known synonym."""
    said, expected = alignment.answer.words, alignment.wording.words
    lacking, extra = ([word for word in words if not alignment.met[word]] for words in (expected, said))
    if len(extra) != 1 or not 0 < len(lacking) <= 2 or len(said) < _FEWEST_WORDS:
        return False
    same_place = said.index(extra[0]) == expected.index(lacking[0])
    return same_place and min(extra[0].weight, max(word.weight for word in lacking)) > _LEAST_REPLACED_WEIGHT


def _denied_apart(said: ParsedClause, expected: ParsedClause, alignment: Alignment) -> bool:
    if said.negated == expected.negated or (said.opener in CONDITIONS) != (expected.opener in CONDITIONS):
        return False
    denying, other = (said, expected) if said.negated else (expected, said)
    denied = [word for word in denying.words if word.denied]
    # "The data that is not in use" denies something of its own, beside the point.
    if (
        denied
        and not any(map(alignment.of.get, denied))
        and denying is said
        and len(denied) < len(said.words) / 2
    ):
        return False
    return not implies_denial(None, other, denying, alignment)


def _opposed(said: ParsedClause, expected: ParsedClause, alignment: Alignment) -> bool:
    return any(
        link.opposite
        and (link.said.clause, link.expected.clause) == (said, expected)
        and link.said.weight > LIGHT_WEIGHT
        and not (alignment.met[link.said] or alignment.met[link.expected])
        and agrees(link, alignment) is False
        for link in alignment.links
    )


def _other_subject(said: ParsedClause, expected: ParsedClause, alignment: Alignment) -> bool:
    """Tell whether the two begin with different things that the question names."""
    first, second = said.words[0], expected.words[0]
    starts = not {"it", "they", "this"}.intersection((*first.before, *second.before))
    unmet = not any(
        word.key in parsed.keys or alignment.met[word]
        for word, parsed in [(first, alignment.wording), (second, alignment.answer)]
    )
    return (
        starts and unmet and {first.key, second.key} <= alignment.given and (first.is_name or second.is_name)
    )
