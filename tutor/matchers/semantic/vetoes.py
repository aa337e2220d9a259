"""The two kinds of turn that the model can credit though they claim nothing."""

from rapidfuzz.distance import LCSseq

from tutor.matchers.protocol import Case, Target
from tutor.text.english.grammar import QUESTION_WORDS
from tutor.text.gibberish import is_gibberish
from tutor.text.terms import terms, tokens

_MOST_OF_A_QUESTION = 0.7
"""A turn that copies less than this share of what was asked may be picking its answer out of it."""


def veto(case: Case, target: Target, text: str) -> str:
    """Return why the turn cannot say the target, if it cannot. Another wording can only lift a veto."""
    words = tokens(text)
    if words in map(tokens, target.wordings):
        return ""
    if any(_copies(words, tokens(asked)) for asked in (case.question, case.pending)):
        return "It only repeats the question."
    known = terms(" ".join([case.question, *target.wordings, *(target.replies_to(case.pending) or ())]))
    return "It has too few real words." if is_gibberish(text, known) else ""


def _copies(words: list[str], asked: list[str]) -> bool:
    """Tell whether the words only repeat an open question.

    A closed one is rightly answered in its own words.
    """
    is_open = "or" not in asked and not QUESTION_WORDS.isdisjoint(asked)
    is_long = len(words) >= _MOST_OF_A_QUESTION * len(asked)
    return is_open and is_long and LCSseq.similarity(words, asked) == len(words)
