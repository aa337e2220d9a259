"""Find where an answer puts a wrong number, name or look-alike in the place of the expected one."""

import re

from rapidfuzz.distance import OSA

from tutor.matchers.lexical.alignment import Alignment
from tutor.matchers.lexical.parsing import ContentWord, ParsedText

_TECHNICAL_WEIGHT = 0.55
"""From this weight a word is a term of art, and a near miss is more likely another term than a slip."""
_LOOK_ALIKE_SIMILARITY = 0.68
"""Two terms of art that are spelt more alike than this are rivals, as nitrate and nitrite are."""
_LONGEST_TERSE_ANSWER = 3
"""In an answer of up to this many content words, any word can be a rival, wherever it stands."""
_LONGEST_SYMBOL = 3
"""A text with a word of more letters than this is not a bare formula."""
_SIGN = re.compile(r"[=<>^*/+(]")
_LEAD_IN = re.compile(r"^(?:(?:it'?s|it|is|so|the) )+")
_SHORT_QUESTION = 12
"""Two words of the question are sure rivals only if it has fewer roots than this."""


def wrong_number(alignment: Alignment) -> bool:
    expected = [word for word in alignment.wording.words if word.quantity]
    said = [word for word in alignment.answer.words if word.quantity]
    for extra in (word for word in said if not alignment.met[word]):
        for number in expected:
            if _competes(extra, number, alignment, alone=len(said) == len(expected) == 1):
                return True
    return False


def _competes(extra: ContentWord, number: ContentWord, alignment: Alignment, alone: bool) -> bool:
    counts_the_same = bool(_counted(extra)) and _counted(extra) == _counted(number)
    if alignment.met[number]:
        # The right number is there too, so this one must be offered as a second answer, and not as working.
        others = [word for word in extra.clause.words if word is not extra]
        restates = not any(word.quantity for word in others) and all(map(alignment.met.get, others))
        offered = counts_the_same or (not others and extra.clause.opener == "or")
        return (
            extra.key not in alignment.given
            and restates
            and offered
            and not extra.denied
            and len(_values(alignment)) == 1
        )
    if "one" in (extra.text.lower(), number.text.lower()):
        return counts_the_same or (len(alignment.answer.words) == 1 and number.key not in alignment.given)
    if extra.denied != number.denied:
        return False
    if counts_the_same or _slot(extra, number, alignment):
        return True
    return alone and extra.key not in alignment.given and number.key not in alignment.given


def _values(alignment: Alignment) -> set[str]:
    return {word.key for word in alignment.wording.words if word.quantity}


def _counted(number: ContentWord) -> str:
    """Return the unit or the noun that follows a number."""
    following = _beside(number, 1)
    return following.key if following and not following.before else ""


def _beside(word: ContentWord, step: int) -> ContentWord | None:
    at = word.at + step
    return word.clause.words[at] if 0 <= at < len(word.clause.words) else None


def _slot(said: ContentWord, expected: ContentWord, alignment: Alignment) -> float:
    """Return 1 if both words have the same neighbours, a half if one differs, and 0 if none is shared."""
    sides = [(_beside(said, step), _beside(expected, step)) for step in (-1, 1)]
    shared = sum(bool(mine and theirs and theirs in alignment.partners(mine)) for mine, theirs in sides)
    edges = sum(mine is theirs is None for mine, theirs in sides)
    return (shared + edges) / 2 if shared else 0.0


def other_formula(alignment: Alignment) -> bool:
    """Tell whether both are formulas, and not the same one. Every sign and its place matter there."""
    said, expected = (_formula(each) for each in (alignment.answer, alignment.wording))
    return (
        bool(said and expected) and said.partition("=")[2] != expected != said != expected.partition("=")[2]
    )


def _formula(parsed: ParsedText) -> str:
    """Return the text as a bare formula if it has a sign and no long word, and otherwise an empty string."""
    text = _LEAD_IN.sub("", parsed.text.lower())
    is_formula = _SIGN.search(text) and not any(
        len(token) > _LONGEST_SYMBOL and token.isalpha() for token in parsed.tokens
    )
    return text.rstrip(".").replace(" ", "").replace("*", "") if is_formula else ""


def substitutions(alignment: Alignment) -> tuple[float, float]:
    """Measure how surely a rival replaces an expected word, and the weight of the heaviest one replaced."""
    lacking = [word for word in alignment.wording.words if not alignment.met[word] and not word.quantity]
    extra = [word for word in alignment.answer.words if not alignment.met[word] and not word.quantity]
    terse = len(alignment.answer.words) <= _LONGEST_TERSE_ANSWER
    rival = replaced = 0.0
    for expected in lacking:
        # Only these words can share a neighbour with it, and trying every pair is slow on long answers.
        beside = {
            _beside(partner, -step)
            for step in (-1, 1)
            if (neighbour := _beside(expected, step))
            for partner in alignment.partners(neighbour)
        }
        for said in extra:
            slot = _slot(said, expected, alignment) if said in beside else 0.0
            if slot == 1 and expected.key not in alignment.given:
                replaced = max(replaced, expected.weight)
            if slot or terse or expected.is_name:
                rival = max(rival, _rivalry(said, expected, slot, alignment))
    return rival, replaced


def _rivalry(said: ContentWord, expected: ContentWord, slot: float, alignment: Alignment) -> float:
    first, second = said.text.lower(), expected.text.lower()
    if (
        expected.is_name
        and len(second) > 1
        and len(first) == len(second)
        and OSA.distance(first, second) == 1
    ):
        return 1.0 if slot or said.is_name or said.weight > _TECHNICAL_WEIGHT else 0.0
    if said.is_name and expected.is_name:
        return slot if len(first) == len(second) == 1 or min(len(first), len(second)) > 1 else 0.0
    # The rarer two words are, the less alike they need be to belong to one family of terms.
    beyond = min(said.weight, expected.weight) - _TECHNICAL_WEIGHT
    if beyond > 0 and OSA.normalized_similarity(first, second) > _LOOK_ALIKE_SIMILARITY - beyond / 4:
        return 1.0 if said.key[:-1] not in expected.key and expected.key[:-1] not in said.key else 0.0
    if not {said.key, expected.key} <= alignment.given:
        return 0.0
    # The question names both, so they are two things, but only a parallel sentence shows the exchange.
    rest = [word for word in alignment.answer.words if word is not said]
    parallel = (
        slot == 1
        and len(rest) > 2
        and all(map(alignment.met.get, rest))
        and len(alignment.given) < _SHORT_QUESTION
        and len(rest) >= len(alignment.wording.words) - 2
    )
    return 1.0 if parallel else slot / 2
