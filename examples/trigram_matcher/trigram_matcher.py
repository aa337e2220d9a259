"""A matcher that forgives typos: the share of a target's letter triples that a text has."""

from tutor.matchers.similarity import SimilarityMatcher
from tutor.text.terms import terms


def trigrams(text):
    words = [f" {word} " for word in terms(text)]
    return {word[at : at + 3] for word in words for at in range(len(word) - 2)}


class Trigram(SimilarityMatcher):
    threshold = 0.6

    def similarity(self, texts, targets):
        wanted = [trigrams(target) for target in targets]
        found = [trigrams(text) for text in texts]
        return [[len(has & needs) / max(len(needs), 1) for needs in wanted] for has in found]
