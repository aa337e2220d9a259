"""Separates a student's own words from those copied from the tutor."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.fuzz import partial_ratio

from tutor.dialogue.overlap import sentences
from tutor.dialogue.wording import STOCK_SENTENCES
from tutor.text.act import Act
from tutor.text.english.conversation import FRAMING_WORDS
from tutor.text.english.grammar import ARTICLES, AUXILIARIES
from tutor.text.speech_acts import split_acts
from tutor.text.terms import stem, stems, tokens

SHORTEST_COPY = 4
"""Fewer words than this can be the same by chance."""
NEAR_COPY = 90
FEWEST_BORROWED_TERMS = 3

_GLUE = AUXILIARIES | ARTICLES | FRAMING_WORDS
_WORD = re.compile(r"[^\W_]+")


def own_words(text: str, said: Sequence[str]) -> tuple[str, tuple[Act, ...]]:
    """The turn with spaces in place of what it copies from `said`, and the acts that are left."""
    sources = [sentence for each in said for sentence in sentences(each)]
    text = _blanked(text, list(_copied_spans(text, [*sources, *STOCK_SENTENCES])))
    acts = split_acts(text)
    echoes = [act for act in acts if act.kind == "assertion" and any(_echoes(act.text, s) for s in sources)]
    own = tuple(act for act in acts if act not in echoes)
    return _blanked(text, [(act.start, act.end) for act in echoes]), own


def is_closed_question(text: str) -> bool:
    """Whether yes or no would answer the last question in the text, which "Explain." may follow."""
    last = next((each for each in reversed(sentences(text)) if each.endswith("?")), "")
    openings = (tokens(clause)[:1] for clause in (last, last.rpartition(",")[2]))
    return any(not AUXILIARIES.isdisjoint(opening) for opening in openings)


def _copied_spans(text: str, sources: Sequence[str]) -> Iterator[tuple[int, int]]:
    found = list(_WORD.finditer(text))
    typed = f" {' '.join(word[0].casefold() for word in found)} "
    for source in sources:
        words = [word.casefold() for word in _WORD.findall(source)]
        wanted = f" {' '.join(words)} "
        at = typed.find(wanted) if len(words) >= SHORTEST_COPY else -1
        while at >= 0:
            first = typed.count(" ", 0, at)
            end = found[first + len(words) - 1].end()
            closing = len(text[end : end + 3]) - len(text[end : end + 3].lstrip("?.!:”"))
            yield found[first].start(), end + closing
            at = typed.find(wanted, at + len(wanted) - 1)


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _echoes(claim: str, source: str) -> bool:
    """Whether a claim adds nothing to one of the tutor's sentences."""
    if not stems(claim) or not stems(claim) <= stems(source):
        return False
    words, source_words = tokens(claim), tokens(source)
    if source.endswith("?"):
        # "Is RAM faster or slower?" is rightly answered in its own words. "What does RAM lose?" is not.
        offers_answer = "or" in source_words or is_closed_question(source)
        borrowed = set(map(stem, words)) <= set(map(stem, [*source_words, *_GLUE]))
        return borrowed and not offers_answer and len(stems(claim)) >= FEWEST_BORROWED_TERMS
    return len(words) >= SHORTEST_COPY and partial_ratio(" ".join(words), " ".join(source_words)) >= NEAR_COPY
