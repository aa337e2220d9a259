"""A question that points at an idea, and does not state it."""

import re

from tutor.assessment.checkers.rules import rules_of
from tutor.dialogue.help.closed import hint_on
from tutor.dialogue.help.nudges import nudge_for, step_nudge_for
from tutor.dialogue.help.points import nameable_clause, points_of
from tutor.dialogue.wording import as_markdown, listed, plain
from tutor.script.model import Cue, Expectation, Question
from tutor.text.english.frequency import common_pairs, rarity
from tutor.text.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    BE,
    FINITE_VERBS,
    MODALS,
    NEGATIONS,
    NOUN_MARKERS,
    PREPOSITIONS,
)
from tutor.text.english.meanings import CAUSATIVES, CHANGE_VERBS, STATE_PARTICIPLES, VAGUE_NOUNS
from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.subjects import ClauseParts, clause_of, is_past
from tutor.text.terms import all_stems, stems, terms, tokens

LONGEST_STANDARD = 4
"""What a subject is compared with is quoted only if it has at most this many words."""
LEAST_UNSAID = 2
"""This many terms of an idea must be left to say, after a hint has named one."""
TAUGHT_RARITY = 0.72
"""A word of this rarity is likely to be one that the course taught."""

_CHANGES = all_stems(CHANGE_VERBS)
_STANDARD = re.compile(rf"\bthan ((?:[\w'’-]+ ?){{1,{LONGEST_STANDARD}}})$")
_PEOPLE = re.compile(r"(?:the )?(?:people|firms|[a-z]+(?:yers|llers|mers|kers|ducers|oters|stors))")
_ASKS_FOR_CAUSE = re.compile(r"\bwhy\b|\bwhat (?:cause[sd]|led to|makes|made)\b", re.IGNORECASE)
_OBJECT = re.compile(
    r"(?:(?:on|up|down) )?((?:the|its|their) "
    r"(?:[a-z]+ of [a-z]+$|[a-z]+(?=$|,| (?:and|by|in|at|with|from) )))"
)
_NO_OBJECT = (STOP_WORDS | NEGATIONS | PREPOSITIONS) - ARTICLES - {"for"}
"""A verb that is followed by one of these has no object that "what" could ask for."""
_AMOUNT = re.compile(r"^(?:more|less|fewer|no) ", re.IGNORECASE)


def hint_for(question: Question, idea: Expectation) -> Cue:
    rule = rules_of(question)[idea.id]
    if rule.claim:
        return Cue(text=as_markdown(_on_claim(question, idea)))
    return Cue(text=plain(hint_on(next(iter(rule.keys), None))))


def _on_claim(question: Question, idea: Expectation) -> str:
    points = points_of(idea)
    claim, _, reason = points[0].partition(" because ")
    parts = [claim, *filter(None, [reason]), *points[1:]]
    clauses = list(filter(None, (nameable_clause(each, question) for each in parts)))
    # "More" or "no" before a subject is part of what is claimed.
    clauses = [each._replace(subject=_AMOUNT.sub("", each.subject)) for each in clauses]
    subjects = list(dict.fromkeys(each.subject for each in clauses if not each.setting))
    if len(subjects) > 1 and all_stems(subjects) <= stems(question.text):
        return f"Take {listed(subjects)} one at a time. What is special about each?"
    hints = (
        *(_about(each, question) for each in clauses),
        step_nudge_for(question, idea),
        _on_effect(claim, question),
        *(_on_object(each, question) for each in clauses),
        _on_plural(reason or claim, question),
        _on_key_term(claim, question),
        *(_on_known_subject(each, question) for each in clauses),
    )
    return next(filter(None, hints), "") or nudge_for(question)


def _about(clause: ClauseParts, question: Question) -> str:
    """Ask about the subject, unless that would give the answer or only repeat the question."""
    asking = _asking(clause, question)
    if asking and clause.setting:
        return f"{clause.setting}, {asking}"
    return asking[:1].upper() + asking[1:]


def _asking(clause: ClauseParts, question: Question) -> str:
    subject, verb, rest = clause.subject, tokens(clause.verb)[0], tokens(clause.rest)
    asked = stems(question.text)
    past = is_past(verb) or verb in ("was", "were", "had", "did")
    standard = _STANDARD.search(clause.rest)
    if standard and stems(standard[1]) and stems(f"{subject} {standard[1]}") & asked:
        return f"how would you compare {subject} with {standard[1]}?"
    is_asked = stems(subject) <= asked and not clause.setting
    if is_asked and len(question.expectations) == 1:
        return ""
    participle, *more = [word for word in rest if word not in ("not", "no", "longer", "be", "also")] or [""]
    # With nothing after it, as in "is tilted", a participle is as likely to be a state as an event.
    is_passive = (
        (verb in BE or "be" in rest[:3])
        and is_past(participle)
        and more
        and participle not in STATE_PARTICIPLES
    )
    if is_passive or (stems(verb) & _CHANGES and NOUN_MARKERS.isdisjoint(rest[:1])):
        return f"what {'happened' if past else 'happens'} to {subject}?"
    if verb in AUXILIARIES - MODALS:
        return f"what do you know about {subject} that matters here?"
    # Whatever acts is often the very cause that is asked for. People, and the parts of a mechanism, are not.
    is_part = re.fullmatch(r"(?:the|each) .*(?<!ing)", subject) and not _ASKS_FOR_CAUSE.search(question.text)
    if is_part and verb in ("becomes", "become", "gets", "get"):
        return f"what happens to {subject}?"
    if clause.setting or is_part or _PEOPLE.fullmatch(subject):
        does = "could" if verb in MODALS else "did" if past else "does" if verb.endswith("s") else "do"
        return f"what {does} {subject} do{'' if clause.setting else ' here'}?"
    return ""


def _on_effect(claim: str, question: Question) -> str:
    """Point at what the subject acts on, where the subject is the cause that is asked for."""
    clause, asked = clause_of(claim), stems(question.text)
    if not clause or clause.verb in AUXILIARIES or stems(clause.subject) <= asked:
        return ""
    found = _OBJECT.match(clause.rest)
    is_acted_on = is_past(clause.verb) or clause.rest.startswith("on the ")
    if not (found and is_acted_on and _ASKS_FOR_CAUSE.search(question.text)) or stems(found[1]) <= asked:
        return ""
    them = "them" if re.search(r"[^su]s$", found[1].split()[1]) else "it"
    return (
        f"Think about {found[1]}. What {'affected' if is_past(clause.verb) else 'acts on'} {them}, and how?"
    )


def _on_object(clause: ClauseParts, question: Question) -> str:
    """Give the verb of a subject that the question has named, and ask for its object."""
    asked, verb, rest = stems(question.text), clause.verb, tokens(clause.rest)
    if (
        not stems(clause.subject) <= asked
        or not stems(clause.rest) - asked
        or stems(verb) & asked
        or is_past(verb)
        or not verb.isalpha()
        or verb in AUXILIARIES - {"has", "have"}
        or (verb.removesuffix("s") in CAUSATIVES and len(rest) > LONGEST_STANDARD)
        or rest[0] in _NO_OBJECT
        or rest[0].endswith(("ly", "er", "ed", "ing"))
    ):
        return ""
    is_singular = verb.endswith("s") and not verb.endswith("ss")
    base = re.sub(r"(?<=ss|sh|ch)es$|(?<=[xo])es$|s$", "", re.sub(r"(?<=\w\w)ies$", "y", verb))
    asking = (
        f"does {clause.subject} {'have' if verb == 'has' else base}"
        if is_singular
        else f"do {clause.subject} {verb}"
    )
    return f"What {asking}{' for' * (rest[0] == 'for')}?"


def _on_key_term(claim: str, question: Question) -> str:
    """Give the first letter of a technical subject, which is too much of the answer to be named."""
    clause = clause_of(claim)
    if not clause or is_past(clause.verb) or stems(clause.subject) & stems(question.text):
        return ""
    is_shared = sum(stems(clause.subject) <= stems(each.answers[0]) for each in question.expectations) > 1
    if is_shared or re.search(r"[A-Z]{2}", clause.subject):
        return ""
    words = terms(clause.subject)
    if not (0 < len(words) <= 2 and words[0].isalpha() and max(map(rarity, words)) >= TAUGHT_RARITY):
        return ""
    return f"There is a key term here that starts with “{words[0][0]}”. What is it, and what does it do?"


def _on_known_subject(clause: ClauseParts, question: Question) -> str:
    is_known = stems(clause.subject) <= stems(question.text) and not is_past(clause.verb)
    if not (is_known and re.match(r"(?:explain )?why (?:is|are|do|does)\b", question.text, re.IGNORECASE)):
        return ""
    return f"What do you know about {clause.subject} that could explain it?"


def _on_plural(claim: str, question: Question) -> str:
    """Name a plural as the topic. After a determiner, a preposition or an adjective, it is surely a noun."""
    words, news = claim.rstrip(".").split(), stems(claim) - stems(question.text)
    clause = clause_of(claim)
    # The last word tends to be the one that tells, and is left for the prompt.
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        is_described = f"very {before}" in common_pairs() and stems(before) <= news
        is_placed = is_described or before.lower() in NOUN_MARKERS | PREPOSITIONS
        if (
            is_placed
            and re.fullmatch(r"[a-z]{3,}[^sui]s", word)
            and word not in STOP_WORDS | FINITE_VERBS | VAGUE_NOUNS
            and not (clause and word == clause.verb)
            and after in (PREPOSITIONS | AUXILIARIES | {"that", "which"}) - {"of"}
            and stems(word) <= news
            and len(news - stems(word)) >= LEAST_UNSAID
        ):
            return f"Think about {word}. How do they come into it?"
    return ""
