"""The last help before telling: a claim with a gap, the openings of several, or a clue to a closed answer."""

from tutor.assessment.checkers.rules import rules_of
from tutor.dialogue.cues import first_letter
from tutor.dialogue.help.closed import prompt_on
from tutor.dialogue.help.gaps import FILL_IT, GAP, gap_in
from tutor.dialogue.help.hints import hint_for
from tutor.dialogue.help.points import nameable_clause, points_of
from tutor.dialogue.wording import as_markdown, listed, plain
from tutor.script.model import Cue, Expectation, Question
from tutor.text.english.grammar import AUXILIARIES
from tutor.text.subjects import ClauseParts
from tutor.text.terms import stems, terms, tokens

MOST_READ_OUT = 9
"""A point with more terms than this beyond the question's is too long for one gap to stand for it."""
MOST_OPENINGS = 6
LONGEST_OPENING = 6


def prompt_for(question: Question, idea: Expectation) -> Cue:
    rule = rules_of(question)[idea.id]
    if rule.example:
        return Cue(text=plain(rule.example.clue()))
    # A gap in a number, a formula or a list would read the rest of it out.
    if rule.keys:
        return Cue(text=plain(prompt_on(rule.keys[0])))
    points = points_of(idea)
    clauses = [nameable_clause(each, question) for each in points]
    point, news = points[0], stems(" ".join(points)) - stems(question.text)
    if tokens(point) in (["yes"], ["no"]):
        return Cue(text="Go with what seems more likely. Is it yes or no?")
    is_short = len(points) == 1 and len(news) <= MOST_READ_OUT
    if is_short and (gap := gap_in(point, question, idea, clauses[0], hint_for(question, idea).text)):
        gapped = _gapped(point[: gap.start], point[gap.end :])
        return Cue(text=f"{gapped} {FILL_IT}", answer=point[gap.start : gap.end].strip("`"))
    if is_short and len(terms(point)) <= 2:
        return Cue(text=f"{first_letter(' '.join(terms(point)) or point)} What could it be?")
    # One word cannot stand for a long answer, so the reply is judged as an answer of its own.
    openings = dict.fromkeys(_gapped(_opening(*each)) for each in zip(points, clauses, strict=True))
    return Cue(text=f"How would you finish {listed(list(openings)[:MOST_OPENINGS])}?")


def _opening(point: str, clause: ClauseParts | None) -> str:
    """Return the point up to its verb, or else its first half, which does not end inside code or maths."""
    if clause:
        words = [
            clause.setting and f"{clause.setting},",
            clause.subject,
            clause.verb * (clause.verb in AUXILIARIES),
        ]
        return " ".join(filter(None, words))
    words = point.split()
    opening = " ".join(words[: min((len(words) + 1) // 2, LONGEST_OPENING)])
    for mark in "`$":
        opening = opening.rpartition(mark)[0] if opening.count(mark) % 2 else opening
    return opening


def _gapped(before: str, after: str = "") -> str:
    """Quote the text with a gap in it. A stand-in keeps the gap's own underscores from being escaped."""
    text = as_markdown(f"{before.rstrip()} \0{after}".lstrip())
    return f"“{text}”".replace("\0", GAP)
