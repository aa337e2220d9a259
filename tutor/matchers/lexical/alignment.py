"""Which words of an answer stand for which words of an expected wording."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from tutor.matchers.lexical.parsing import ContentWord, ParsedText
from tutor.text.english.meanings import ABSENCES
from tutor.text.lexicon import is_polar, opposites, roots, synonyms

SAME, DERIVED, SYNONYM = 1.0, 0.85, 0.75
"""These are the similarities of two words with one root, with related roots and with one meaning."""
_SHARED_PREFIX = 5
"""Two roots can be related only if they begin with this many of the same letters."""


@dataclass(frozen=True, slots=True)
class AlignedPair:
    said: ContentWord
    expected: ContentWord
    similarity: float
    """It is 1 for the same root, less for a derived word or a synonym, and 0 for an opposite."""

    @property
    def opposite(self) -> bool:
        return not self.similarity

    @property
    def turned(self) -> bool:
        """Tell whether one text says "A ... than B" and the other speaks of B, or compares with A."""
        if "standard" in (self.said.role, self.expected.role) or not is_polar(self.expected.key):
            return False
        said, expected = _sides(self.said), _sides(self.expected)
        crossed = [said[0] & expected[1] - expected[0], said[1] & expected[0] - expected[1]]
        straight = (said[0] & expected[0] - expected[1]) or (said[1] & expected[1] - expected[0])
        return all(crossed) or (any(crossed) and not straight)


def _sides(word: ContentWord) -> tuple[set[str], set[str]]:
    standard = {each.key for each in word.clause.words if each.role == "standard"}
    return {each.key for each in word.preceding()}, standard


class Alignment:
    """An alignment pairs the words of an answer with those of a wording.

    `given` holds the roots of the question, which earn nothing by being repeated.
    """

    def __init__(self, answer: ParsedText, wording: ParsedText, given: frozenset[str] = frozenset()) -> None:
        self.answer, self.wording, self.given = answer, wording, given
        self.links = [
            AlignedPair(said, expected, similarity)
            for expected in wording.words
            for said, similarity in _related(expected, answer, wording)
        ]
        self.of: dict[ContentWord, list[AlignedPair]] = defaultdict(list)
        """This gives the aligned pairs that a word of either text is in."""
        self.met = dict.fromkeys([*wording.words, *answer.words], 0.0)
        """This says of a word of either text how nearly the other text has it."""
        for link in self.links:
            # "Does not keep" says "loses", and "B is slower than A" says "A is faster than B".
            restated = link.opposite and (link.said.denied != link.expected.denied) != link.turned
            for word in (link.said, link.expected):
                self.of[word].append(link)
                self.met[word] = max(self.met[word], SYNONYM if restated else link.similarity)
            # "Without power" says "the power is off".
            if link.said.focus != link.expected.focus and not link.opposite:
                plain = link.expected if link.said.focus else link.said
                for word in plain.neighbours(1):
                    if word.key in roots(ABSENCES):
                        self.met[word] = max(self.met[word], SYNONYM)

    def novel(self, words: Iterable[ContentWord]) -> list[ContentWord]:
        return [word for word in words if word.key not in self.given]

    def share_met(self, words: Iterable[ContentWord]) -> float:
        """Return the weighted share of these words that the other text has."""
        weights = [(word.weight, self.met[word]) for word in words]
        return sum(weight * met for weight, met in weights) / (sum(weight for weight, _ in weights) or 1)

    def partners(self, word: ContentWord) -> list[ContentWord]:
        """Return the words of the other text that say the same."""
        links = self.of.get(word, ())
        return [link.said if link.expected is word else link.expected for link in links if not link.opposite]

    def earned(self) -> dict[str, float]:
        key_words = self.novel(self.wording.words) or self.wording.words
        total = sum(word.weight for word in key_words)
        return {
            link.said.key: link.expected.weight / total * (link.expected in key_words) for link in self.links
        }

    def missing(self) -> tuple[str, ...]:
        words = self.novel(self.wording.words) or self.wording.words
        return tuple(dict.fromkeys(word.text for word in words if not self.met[word]))


def _related(
    expected: ContentWord, answer: ParsedText, wording: ParsedText
) -> list[tuple[ContentWord, float]]:
    key = expected.key
    if expected.quantity:
        return [
            (word, SAME) for word in answer.words if word.quantity and expected.quantity.equals(word.quantity)
        ]
    similarity = dict.fromkeys(opposites(expected.text.lower()) & answer.keys, 0.0)
    # A word that the wording has itself is not a stand-in for another of its words.
    others = answer.keys - wording.keys
    similarity |= dict.fromkeys(synonyms(key) & others, SYNONYM)
    if len(key) >= _SHARED_PREFIX:
        derived = (other for other in others if other[:_SHARED_PREFIX] == key[:_SHARED_PREFIX])
        similarity |= {
            other: DERIVED for other in derived if other not in similarity and _derived(key, other)
        }
    if key in answer.keys:
        similarity[key] = SAME
    found = (
        [(word, similarity[word.key]) for word in answer.words if word.key in similarity]
        if similarity
        else []
    )
    # In "the same speed" or "a low speed", the noun does not stand for "faster".
    qualified = [
        second
        for (first, near), (second, _) in pairwise(found)
        if not near and second.preceding()[-1:] == [first]
    ]
    return [(word, near) for word, near in found if near != SYNONYM or word not in qualified]


def _derived(first: str, second: str) -> bool:
    """Tell whether two roots look like one word's, as those of "absorb" and "absorption" do."""
    shorter, longer = sorted((first, second), key=len)
    return longer.startswith(shorter[:-1]) and len(longer) - len(shorter) <= 4 and first.isalpha()
