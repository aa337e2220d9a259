"""A question that points at an idea's subject, and does not state it."""

import re

from tutor.assessment.checkers.formula import FormulaKey
from tutor.assessment.checkers.inference import Rule, rules_of
from tutor.assessment.checkers.lists import ListKey
from tutor.assessment.checkers.number import NumberKey
from tutor.assessment.checkers.quantities import read_quantities
from tutor.assessment.checkers.symbols import read_formulas
from tutor.assessment.checkers.term import TermKey
from tutor.dialogue.help.gaps import pointer_in
from tutor.dialogue.help.points import nameable_clause, points_of
from tutor.dialogue.overlap import all_stems, stems
from tutor.dialogue.wording import as_markdown, listed, plain
from tutor.script.model import Cue, Expectation, Question
from tutor.text.speech_acts.grammar import AUXILIARIES, BE, DETERMINERS
from tutor.text.speech_acts.words import vocabulary
from tutor.text.subjects import Clause, clause_of, is_past
from tutor.text.terms import tokens

MOST_GIVENS = 4
LONGEST_STANDARD = 4
"""In words, of what a subject is compared with."""

_CHANGES = stems(
    """increase decrease rise fall drop grow shrink swell burst expand contract stop die melt freeze boil
    evaporate condense dissolve double halve remain stay move slow"""
)
_STATES = vocabulary("made called named related based located found used needed required")
_STANDARD = re.compile(rf"\bthan ((?:[\w'’-]+ ?){{1,{LONGEST_STANDARD}}})$")


def hint_for(question: Question, idea: Expectation) -> Cue:
    rule = rules_of(question)[idea.id]
    return Cue(text=_on_claim(question, idea) if rule.claim else plain(_on_closed(rule, idea)))


def _on_claim(question: Question, idea: Expectation) -> str:
    points = points_of(idea)
    clauses = list(filter(None, (nameable_clause(each, question) for each in points)))
    lead = f"A full answer makes {len(points)} points. " if len(points) > 1 else ""
    subjects = list(dict.fromkeys(each.subject for each in clauses if not each.setting))
    if len(subjects) > 1 and all_stems(subjects) <= stems(question.text):
        return as_markdown(f"{lead}What can you say about {listed(subjects)}?")
    # A subject that the question has not named tells the student most.
    clause = max(clauses, key=lambda each: not stems(each.subject) <= stems(question.text), default=None)
    _, because, reason = points[0].partition(" because ")
    pointer = pointer_in(reason or points[0], question, idea)
    # Where the question names the subject and wants a reason, to ask about the subject only repeats it.
    if clause and not (because and pointer and stems(clause.subject) <= stems(question.text)):
        asking = _about(clause, question)
        asking = f"{clause.setting}, {asking}" if clause.setting else asking[0].upper() + asking[1:]
        return as_markdown(f"{lead}{asking}")
    if pointer:
        return f"{lead}How might “{pointer}” come into it?"
    if lead:
        return f"{lead}Starting from the one that you are surest of, what are they?"
    if "why" in tokens(question.text):
        return "Think about cause and effect. What is going on here, and what does it lead to?"
    return "Pick out the key words of the question. What do you know about each of them?"


def _about(clause: Clause, question: Question) -> str:
    subject, verb, rest = clause.subject, tokens(clause.verb)[0], tokens(clause.rest)
    past = is_past(verb) or verb in ("was", "were", "had", "did")
    standard = _STANDARD.search(clause.rest)
    if standard and stems(standard[1]) and stems(standard[1]) <= stems(question.text):
        return f"how would you compare {subject} with {standard[1]}?"
    participle, *more = [word for word in rest if word not in ("not", "no", "longer", "be", "also")] or [""]
    # With nothing after it, as in "is tilted", a participle is as likely to be a state as an event.
    is_passive = (
        (verb in BE or "be" in rest[:3]) and is_past(participle) and more and participle not in _STATES
    )
    if is_passive or (stems(verb) & _CHANGES and DETERMINERS.isdisjoint(rest[:1])):
        return f"what {'happened' if past else 'happens'} to {subject}?"
    if verb in AUXILIARIES or (stems(subject) <= stems(question.text) and not clause.setting):
        return f"what can you say about {subject}?"
    does = "did" if past else "does" if verb.endswith("s") else "do"
    return f"what {does} {subject} do?" if clause.setting else f"what part {does} {subject} play here?"


def _on_closed(rule: Rule, idea: Expectation) -> str:
    match rule.keys[0] if rule.keys else None:
        case NumberKey() as key:
            return _on_number(key, idea)
        case FormulaKey() as key if any(each.symbols for each in read_formulas(key.context.asked)[0]):
            return "Work from the expression in the question, one step at a time. What do you get?"
        case FormulaKey():
            return "Think about which quantities it depends on, and how. How would you write that in symbols?"
        case ListKey(ordered=True) as key:
            return f"I am looking for {key.needed} in all, in order. Start from the first. How do they go?"
        case ListKey(needed=1):
            return "Several answers would do, and I need only one. Which have you met in this topic?"
        case ListKey() as key:
            return f"I need {key.needed} in all, and you can give them one by one. Which can you name?"
        case TermKey() as key if key.rivals:
            return "Take each choice in turn, and think what it would mean here. Which one fits?"
        case TermKey() as key:
            count = len(key.names[0].words)
            size = "one word" if count == 1 else f"{count} words"
            return (
                f"I am looking for a name or term of {size}. Which have you met in this topic that would fit?"
            )
    return (
        "Think of a case that you have met in class or in everyday life. What is it, and what makes it count?"
    )


def _on_number(key: NumberKey, idea: Expectation) -> str:
    text, found = read_quantities(key.context.asked)
    givens = [text[each.start : each.end].strip() for each in found if each.units]
    unit = f", in {key.quantity.unit_text}" if key.quantity.units else ""
    clause = clause_of(idea.answers[0]) if len(points_of(idea)) == 1 else None
    is_named = clause and re.fullmatch(r"The \D+", clause.subject)
    sought = f"t{clause.subject[1:]}" if clause and is_named else "the answer"
    if len(givens) == 2:
        return f"You are given {listed(givens)}. How can you get from there to {sought}?"
    if 2 < len(givens) <= MOST_GIVENS:
        return f"You are given {listed(givens)}. Which of these lead to {sought}, and what do you get?"
    if givens or len(found) > 1:
        return (
            f"Start from what the question gives you, one step at a time. What do you get for {sought}{unit}?"
        )
    if key.is_year:
        return "Think about what came before it and after it. Which year would that make it?"
    return f"I am looking for a number{unit}. What do you remember that would help you to place it?"
