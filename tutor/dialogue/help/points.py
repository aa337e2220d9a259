"""The points that a wording makes, and which of their subjects can be named without giving it away."""

import re

from tutor.assessment.checkers.notation import without_markup
from tutor.dialogue.overlap import sentences
from tutor.dialogue.rubric_text import without_rubric_text
from tutor.script.model import Expectation, Question
from tutor.text.english.frequency import common_pairs, is_english
from tutor.text.english.grammar import NOUN_MARKERS
from tutor.text.subjects import ClauseParts, clause_of
from tutor.text.terms import NEGATION_STEMS, stem, stems, terms

_JOINT = re.compile(r", (?:and|but|so|whereas|while) (?:then )?")


def points_of(idea: Expectation) -> list[str]:
    """Cut the first wording into sentences, and again where a clause with its own subject is joined on."""
    points: list[str] = []
    for sentence in sentences(without_rubric_text(without_markup(idea.answers[0]))):
        start = 0
        for joint in _JOINT.finditer(sentence):
            if clause_of(sentence[joint.end() :]) and len(terms(sentence[start : joint.start()])) > 2:
                points.append(sentence[start : joint.start()])
                start = joint.end()
        points.append(sentence[start:])
    claims = [each for each in points if len(terms(each)) > 1]
    return [each.rstrip(";") for each in claims] or [" ".join(points) or idea.answers[0]]


def nameable_clause(point: str, question: Question) -> ClauseParts | None:
    """Return the point's parts if a hint can name its subject without giving the answer away."""
    clause = clause_of(point)
    if not clause:
        return None
    asked = stems(question.text)
    news = (
        stems(f"{clause.verb} {clause.rest}")
        - stems(f"{clause.setting} {clause.subject}")
        - asked
        - NEGATION_STEMS
    )
    given = stems(f"{clause.setting} {clause.subject}") - asked
    is_asked_for = bool(given and stems(clause.verb) & asked and not clause.setting)
    if not news or is_asked_for or len(given) > len(news) + 1:
        return None
    return clause._replace(
        subject=clause.subject if clause.setting else _mid_sentence(clause.subject, question)
    )


def _mid_sentence(subject: str, question: Question) -> str:
    """Return the subject without the capital that it had only for coming first. A possible name keeps it."""
    first, *others = subject.split()
    word = first.lower()
    around = " ".join([question.text, *(each.answers[0] for each in question.expectations)])
    if word in NOUN_MARKERS or re.search(rf"\b{re.escape(word)}\b", around):
        return " ".join([word, *others])
    is_name = (
        not first[1:].islower()
        or re.search(rf"[a-z,] {re.escape(first)}\b", around)
        or (others and others[0][0].isupper())
    )
    # The word list has names too, in lower case, but few of them follow "more" or are plurals of a word.
    is_common = is_english(word) and (
        any(
            f"{each} {word}" in common_pairs()
            for each in ("more", "some", "these", "your", *(["a"] if others else []))
        )
        or word.endswith(("ing", "ed", "sis", "ion"))
        or (word.endswith("s") and not word.endswith("ans") and f"a {stem(word)}" in common_pairs())
    )
    return " ".join([word, *others]) if is_common and not is_name else subject
