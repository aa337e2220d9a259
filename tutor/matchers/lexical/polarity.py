"""Find where an answer says the reverse of a wording, by a negation, an opposite or a reversed comparison."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from tutor.matchers.lexical.alignment import AlignedPair, Alignment
from tutor.matchers.lexical.parsing import ContentWord, ParsedClause
from tutor.text.english.grammar import CONDITIONS, POSSIBILITY_MODALS, THIRD_PERSON_PRONOUNS
from tutor.text.english.meanings import PREVENTING, PRIVATIVES
from tutor.text.lexicon import root, roots, synonyms

_PRONOUNS = THIRD_PERSON_PRONOUNS | {"this"}
_PRONOUN_WEIGHT = 0.4
"""A pronoun in the answer's clause counts as a shared neighbour of this weight."""
_FIT_IF_OTHER_SUBJECT = 0.5
"""The fit of two words is multiplied by this if the answer speaks of another subject."""
_INCONCLUSIVE_STRENGTH = 0.4
"""This strength counts as evidence, but refuses no credit by itself."""
_CLEAR_MARGIN = 0.4
"""One pair of words clearly fits better than another if it leads by this much."""


class Reversals(NamedTuple):
    """Each field says how surely, from 0 to 1, the answer reverses the wording in that way."""

    negation: float
    opposite: float
    retraction: float
    """A retraction makes the expected claim, and also its reverse."""


def reversals(alignment: Alignment) -> Reversals:
    judged = [(link, same) for link in alignment.links if (same := agrees(link, alignment)) is not None]
    if all(same for _, same in judged):
        return Reversals(0.0, 0.0, float(_retracts(alignment)))
    accord: dict[ContentWord, float] = {}
    for link in (link for link, same in judged if same and not _is_incidental(link, alignment)):
        fit = _fit(link, alignment)
        for word in (link.said, link.expected):
            accord[word] = max(accord.get(word, 0.0), fit)
    weighed = ((link, _strength(link, accord, alignment)) for link, same in judged if not same)
    found = [(link, strength) for link, strength in weighed if strength]
    certainty = _INCONCLUSIVE_STRENGTH if _is_inverse([link for link, _ in found], alignment) else 1.0
    # Only where the answer has nothing but the wording's words is it plain that it goes back on itself.
    is_plain = all(alignment.of[word] or word.key in alignment.given for word in alignment.answer.words)
    both_ways = [fit for link, fit in found if is_plain and link.expected in accord]
    return Reversals(
        max((fit for link, fit in found if not link.opposite), default=0.0) * certainty,
        max((fit for link, fit in found if link.opposite), default=0.0) * certainty,
        max(max(both_ways, default=0.0) * certainty, float(_retracts(alignment))),
    )


def _is_incidental(link: AlignedPair, alignment: Alignment) -> bool:
    """Tell whether two opposites are linked only because each text happens to have both."""
    return (
        link.opposite
        and link.said.key in alignment.wording.keys
        and link.expected.key in alignment.answer.keys
    )


def _strength(link: AlignedPair, accord: dict[ContentWord, float], alignment: Alignment) -> float:
    """Measure how surely a word that disagrees with one of the wording's makes the answer wrong."""
    fit = _fit(link, alignment)
    if link.said in accord:
        # The wording has this very claim too, of something else or under another condition.
        return fit if fit - accord[link.said] > _CLEAR_MARGIN and link.expected not in accord else 0.0
    # "No oxygen" can be a terse way to say why "burning needs oxygen" matters.
    if alignment.answer.tokens == ["no", link.said.text.lower()] and link.expected.preceding():
        return _INCONCLUSIVE_STRENGTH
    mates = _with_synonyms(link.expected.clause.words)
    others = [word for word in link.said.clause.words if word is not link.said]
    foreign = sum(word.weight for word in others if word.key not in mates and word.key not in alignment.given)
    if link.expected in accord:
        # The answer also makes the expected claim, so this one must speak of nothing else to count.
        conditional = any(clause.opener in CONDITIONS for clause in alignment.answer.clauses)
        known = all(word.key in mates for word in others) and fit >= accord[link.expected] - _CLEAR_MARGIN
        same_condition = (
            not conditional or all(map(alignment.of.get, alignment.answer.words)) or not link.opposite
        )
        apart = all(
            word.clause is not link.said.clause
            for word in alignment.partners(link.expected)
            if word is not link.said
        )
        return fit if known and same_condition and apart else fit * _INCONCLUSIVE_STRENGTH
    return fit / (1 + foreign / 4)


def agrees(link: AlignedPair, alignment: Alignment) -> bool | None:
    """Tell whether the two words make the same claim; None when their negations leave it open."""
    said, expected = link.said, link.expected
    turned = link.turned
    if link.opposite and said.denied == expected.denied and _is_offset(link, alignment):
        return None
    if link.opposite or turned:
        return (link.opposite != turned) == (said.denied != expected.denied)
    if said.clause.negated == expected.clause.negated:
        return True
    if _averts(said.clause, expected.clause):
        return None
    denial, other = (said, expected) if said.clause.negated else (expected, said)
    if not denial.focus:
        return None if denial.denied or any(word.focus for word in denial.clause.words) else False
    return None if implies_denial(other, other.clause, denial.clause, alignment) else False


def _averts(said: ParsedClause, expected: ParsedClause) -> bool:
    """Tell whether a purpose, "so it does not get damaged", is set against a risk, "heat can damage it"."""
    is_purpose = said.negated and said.opener == "so" and POSSIBILITY_MODALS.isdisjoint(said.function_words)
    return is_purpose and not POSSIBILITY_MODALS.isdisjoint(expected.function_words)


def _is_offset(link: AlignedPair, alignment: Alignment) -> bool:
    """Tell whether another word may undo an opposite, as in "stops it from getting too high"."""
    said = link.said
    stops = any(word.key in PREVENTING and not alignment.met[word] for word in said.preceding())
    return (
        stops
        or ("too" in said.before and "too" not in link.expected.before)
        or said.clause.negated != link.expected.clause.negated
    )


def implies_denial(
    word: ContentWord | None, clause: ParsedClause, denying: ParsedClause, alignment: Alignment
) -> bool:
    """Tell whether a clause is negative without a "not", and apart from `word`, as in "the power is off"."""
    for other in clause.words:
        if other is word or any(partner.clause is denying for partner in alignment.partners(other)):
            continue
        opposes = any(
            link.opposite and denying in (link.said.clause, link.expected.clause)
            for link in alignment.of[other]
        )
        if opposes or other.key in roots(PRIVATIVES) or other.text.endswith("less"):
            return True
    return False


def _fit(link: AlignedPair, alignment: Alignment) -> float:
    """Measure how far the two words have the same words around them, and so are about the same thing."""
    said, expected = link.said, link.expected
    mates = _with_synonyms(word for word in expected.clause.words if word is not expected)
    neighbours = said.neighbours()
    known = total = (
        _PRONOUN_WEIGHT if not neighbours or _PRONOUNS.intersection(said.clause.function_words) else 0.0
    )
    for word in neighbours:
        total += word.weight
        if word.key in mates:
            known += word.weight
        elif word.key in alignment.given or word.key in alignment.wording.keys:
            known += word.weight / 2
    subject = [word.key for word in said.preceding() if word.weight > _PRONOUN_WEIGHT / 2]
    named_apart = any(key in alignment.given or key in alignment.wording.keys for key in subject)
    if named_apart and expected.preceding() and not mates.intersection(subject):
        return known / total * _FIT_IF_OTHER_SUBJECT
    if not neighbours and len(alignment.answer.words) > 2 and said.clause.opener in ("without", "if", "when"):
        return _INCONCLUSIVE_STRENGTH
    return known / total


def _with_synonyms(words: Iterable[ContentWord]) -> set[str]:
    return {key for word in words for key in (word.key, *synonyms(word.key))}


def _is_inverse(links: list[AlignedPair], alignment: Alignment) -> bool:
    """Tell whether both a condition and its result are reversed: "if it is shorter, the pitch is higher"."""
    conditions = [
        link for link in links if link.said.clause.opener in CONDITIONS or _is_correlative(link.said)
    ]
    free = [link for link in conditions if link.expected.key not in alignment.given]
    return bool(free) and len({link.expected for link in links}) == len({link.said for link in links}) == 2


def _is_correlative(word: ContentWord) -> bool:
    return word.before[-1:] == ("the",) and word.text.lower().endswith(("er", "more", "less"))


def _retracts(alignment: Alignment) -> bool:
    """Tell whether a matching claim is taken back by a bare denial: "but it does not", "that is false"."""
    for claim, denial in pairwise(alignment.answer.clauses):
        keys = {word.key for word in denial.words} - {"no"}
        bare = (
            denial.negated
            and not keys
            and denial.opener not in CONDITIONS | {"and", "or"}
            and not claim.negated
        )
        refuted = (
            keys in ({root("false")}, {root("wrong")})
            and not denial.negated
            and not any(map(alignment.met.get, denial.words))
        )
        if (bare or refuted) and any(map(alignment.met.get, alignment.answer.words)):
            return True
    return False
