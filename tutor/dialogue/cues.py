"""What a question, hint or prompt asks for, and whether a short reply gives it."""

import re

from rapidfuzz.distance import OSA

from tutor.dialogue.overlap import sentences
from tutor.dialogue.state import Pending
from tutor.script.model import Expectation, alternatives
from tutor.text.english.frequency import is_english
from tutor.text.english.grammar import AUXILIARIES, NEGATIONS
from tutor.text.english.numbers import MULTIPLES
from tutor.text.numbers import in_digits
from tutor.text.terms import all_stems, stem, terms, tokens

SHORTEST_MISSPELLING = 4
"""A misspelling is forgiven only in a word that has more letters than this."""

_MULTIPLE = re.compile(
    r"(?:(?:it|they|is|are|will|would|be|gets?) )*"
    rf"(?:(?P<digits>[\d.]+) ?(?:times|x|×|-?fold)|(?P<word>{'|'.join(MULTIPLES.values())}))"
    r"(?: as (?:large|big|great|high|much|many)| (?:larger|bigger|greater|higher|more))?"
)


def first_letter(answer: str) -> str:
    """Give the answer's first letter as a last clue, unless that would give a very short answer away."""
    main = alternatives(answer)[0]
    if len(main) < SHORTEST_MISSPELLING or not main[0].isalpha():
        return "The answer that I have in mind is very short."
    return f"The answer that I have in mind starts with “{main[0]}”."


def expected_polarity(cue: Pending | None) -> str | None:
    """Return the reply "yes" or "no" if the cue expects one of them, and otherwise None."""
    words = tokens(alternatives(cue.answer)[0]) if cue else []
    return {"yes": "yes", "true": "yes", "no": "no", "false": "no"}.get(" ".join(words))


def meets(reply: str, cue: Pending, expectation: Expectation) -> bool:
    """Tell whether a reply gives the cue's answer and little else.

    A longer one is for the matcher to judge.
    """
    if not cue.answer or expected_polarity(cue):
        return False
    return any(_gives(reply, answer, cue, expectation) for answer in alternatives(cue.answer))


def _gives(reply: str, answer: str, cue: Pending, expectation: Expectation) -> bool:
    if reply.strip(" .!?`") == answer.strip(" .`"):
        return True
    if factor_in(answer) and factor_in(answer) == factor_in(reply):
        return True
    wanted, typed = terms(answer) or tokens(answer), tokens(reply)
    if (
        not wanted
        or _has_symbols(answer)
        or not all(any(_same(word, each) for each in typed) for word in wanted)
    ):
        return False
    rest = [word for word in terms(reply) if not any(_same(each, word) for each in wanted)]
    if not NEGATIONS.isdisjoint(rest):
        return False
    # What the cue itself offers as the other choice counts as a second guess.
    context = [cue.answer, *expectation.answers, *([] if "or" in tokens(cue.text) else [cue.text])]
    return {stem(word) for word in rest} <= all_stems(context) | {"mayb", "need", "call"}


def factor_in(phrase: str) -> str | None:
    """Return the factor that a phrase states: "four times as large", "4x" and "it quadruples" all give 4."""
    found = _MULTIPLE.fullmatch(in_digits(phrase.lower().strip(" .!?")))
    if not found:
        return None
    return found["digits"] or next(
        key for key, words in MULTIPLES.items() if re.fullmatch(words, found["word"])
    )


def _has_symbols(answer: str) -> bool:
    """Tell whether signs or letter case matter, as in -5 or mM. Tokens keep neither."""
    return bool(re.search(r"(?<!\w)-\d|[+*<>=&^]|\b[a-zµμ][A-Z]", answer))


def _same(wanted: str, typed: str) -> bool:
    if stem(wanted) == stem(typed):
        return True
    edits = 2 if len(wanted) > 2 * SHORTEST_MISSPELLING else 1
    near = len(wanted) > SHORTEST_MISSPELLING and wanted.isalpha() and OSA.distance(wanted, typed) <= edits
    return near and not is_english(typed)


def is_closed_question(text: str) -> bool:
    """Tell whether yes or no would answer the last question in the text, which "Explain." may follow."""
    last = next((each for each in reversed(sentences(text)) if each.endswith("?")), "")
    openings = (tokens(clause)[:1] for clause in (last, last.rpartition(",")[2]))
    return any(not AUXILIARIES.isdisjoint(opening) for opening in openings)
