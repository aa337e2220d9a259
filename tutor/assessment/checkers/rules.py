"""Builds the keys that check each idea of a question."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tutor.assessment.checkers import questions
from tutor.assessment.checkers.check import AnswerKey, IdeaContext
from tutor.assessment.checkers.claim import ClaimKey
from tutor.assessment.checkers.example import ExampleKey, example_key
from tutor.assessment.checkers.formula import formula_key
from tutor.assessment.checkers.inference import inferred_kind, kind_beside
from tutor.assessment.checkers.lists import list_key
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.number import number_key
from tutor.assessment.checkers.term import term_key
from tutor.assessment.checkers.wordings import choice_in, core_of, listed_items
from tutor.script.model import Expectation, IdeaKind, Question

_CLOSED: tuple[IdeaKind, ...] = ("number", "formula", "list", "term")


@dataclass(frozen=True)
class IdeaRule:
    """A rule says how one idea is checked. Exactly one of `keys`, `example` and `claim` suits its kind."""

    kind: IdeaKind
    keys: tuple[AnswerKey, ...] = ()
    """A closed kind has a key for each wording that can be read as closed. Any of them earns the idea."""
    example: ExampleKey | None = None
    claim: ClaimKey | None = None
    prose: tuple[str, ...] = ()
    """These wordings are left to a matcher."""

    def describe(self) -> str:
        described = self.example or self.claim or self.keys[0]
        return described.describe()


@lru_cache(maxsize=2048)
def rules_of(question: Question) -> dict[str, IdeaRule]:
    """Return the rule for each idea of a question, by the idea's id."""
    rules = {}
    for idea in question.expectations:
        others = tuple(each.answers[0] for each in question.expectations if each is not idea and each.answers)
        rules[idea.id] = rule_for(
            idea, IdeaContext(question.text, others, question.summary, idea.case_sensitive)
        )
    return rules


def rule_for(idea: Expectation, context: IdeaContext) -> IdeaRule:
    """Build an idea's rule. The first wording decides the kind, so adding another never changes it."""
    wordings = tuple(map(plain_notation, idea.answers)) or ("",)
    kind = idea.kind or inferred_kind(wordings[0], context)
    if kind == "example":
        return IdeaRule(kind, example=example_key(wordings, context))
    first = _key(kind, wordings[0], idea, context) if kind in _CLOSED else None
    if first is None:
        return IdeaRule("claim", claim=ClaimKey(wordings, context), prose=idea.answers)
    keys, prose = [first], []
    for typed, wording in zip(idea.answers[1:], wordings[1:], strict=True):
        if key := _key(kind_beside(kind, wording, context), wording, idea, context):
            keys.append(key)
        else:
            prose.append(typed)
    return IdeaRule(kind, tuple(keys), prose=tuple(prose))


def _key(kind: IdeaKind, wording: str, idea: Expectation, context: IdeaContext) -> AnswerKey | None:
    form = idea.form or questions.form_asked_for(context.asked)
    match kind:
        case "number":
            return number_key(wording, context, idea.tolerance, form == "simplified")
        case "formula":
            return formula_key(wording, context, form)
        case "term":
            return term_key(core_of(wording, context), context)
        case "list":
            needed, items = choice_in(wording) or listed_items(wording, context)
            is_sequence = questions.asks_for_order(context.asked) or bool(
                re.search(r"→|->|\bthen\b|^\(.*\)$", wording)
            )
            ordered = is_sequence if idea.ordered is None else idea.ordered
            return list_key(items, context, idea.items_needed or needed, ordered)
    return None
