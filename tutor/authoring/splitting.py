"""Split an ideal answer into draft ideas."""

import re
from collections.abc import Iterator
from itertools import accumulate

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.direction import links_in
from tutor.assessment.checkers.inference import inferred_kind
from tutor.assessment.checkers.notation import plain_notation
from tutor.assessment.checkers.questions import asks_for_reason
from tutor.assessment.checkers.wordings import choice_in, is_paraphrasable
from tutor.authoring.identity import fingerprint, fresh_id, id_ending
from tutor.authoring.questions import tidied
from tutor.dialogue.help.leftovers import is_leftover
from tutor.dialogue.rubric_text import alternatives_in, without_refusals, without_rubric_text
from tutor.dialogue.wording import as_markdown
from tutor.errors import TutorError
from tutor.script.checks import MAX_PARTS, MAX_TEXT_LENGTH
from tutor.script.model import Expectation, IdeaRole, Question
from tutor.text.english.data_file import any_of
from tutor.text.english.grammar import (
    ARTICLES,
    AUXILIARIES,
    CLAUSE_JOINERS,
    CONNECTIVES,
    FINITE_VERBS,
    NEGATIONS,
    PREPOSITIONS,
    SENTENCE_ADVERBS,
    SUBORDINATORS,
    THIRD_PERSON_POSSESSIVES,
    THIRD_PERSON_PRONOUNS,
)
from tutor.text.pronouns import resolved
from tutor.text.speech_acts import split_acts
from tutor.text.subjects import clause_of
from tutor.text.terms import terms, tokens

FEWEST_TERMS = 2
"""A fragment with fewer terms than this, such as "Yes.", is no claim of its own."""
FEWEST_TO_EXPLAIN = 3
"""With this many claims, an answer to a "why" question needs none of their "because" clauses."""

_FIRST_OF_TWO = re.compile(r"([^,(]+,) (?:and|but|while|whereas) (\w+) (.+)", re.DOTALL)
_SUBJECT_STARTS = ARTICLES | THIRD_PERSON_PRONOUNS | THIRD_PERSON_POSSESSIVES | {"each"}
_NOT_SUBJECT_STARTS = AUXILIARIES | CONNECTIVES | FINITE_VERBS | PREPOSITIONS | SUBORDINATORS | NEGATIONS
_EMPTY_IT = re.compile(r"It (?:is|was|takes|follows)\b.*\b(?:to|that)\b")
_LINK = re.compile(
    rf"^(?:[●○•▪◦]\s*|{any_of(CLAUSE_JOINERS)}\s+|{any_of(SENTENCE_ADVERBS)},\s*)+", re.IGNORECASE
)


def with_ideas_from(question: Question, ideal_answer: str, ending: str = "") -> Question:
    """Add the ideas of an ideal answer to the question. The same `ending` gives them the same ids again."""
    if len(ideal_answer) > MAX_TEXT_LENGTH:
        raise TutorError(f"Keep the ideal answer within {MAX_TEXT_LENGTH:,} characters.")
    kept = tidied(question).expectations
    return _with_claims(question, kept, len(kept), ideal_answer, ending)


def can_split(question: Question, idea: Expectation) -> bool:
    """Say whether an idea makes several claims and has no other wordings or prompts that need it whole."""
    return (
        len(idea.answers) == 1
        and not idea.kind
        and all(is_leftover(each, idea) for each in idea.prompts)
        and len(drafts_of(question, idea.answers[0])[0]) > 1
    )


def with_idea_split(question: Question, idea_id: str, ending: str = "") -> Question:
    """Replace an idea with one for each of its claims. The first keeps its hints and its explanation."""
    ideas = tidied(question).expectations
    place = next(
        (n for n, each in enumerate(ideas) if each.id == idea_id and can_split(question, each)), None
    )
    if place is None:
        raise TutorError("That idea can no longer be split. Write each claim as an idea of its own.")
    whole = ideas[place]
    split = _with_claims(question, ideas[:place] + ideas[place + 1 :], place, whole.answers[0], ending)
    parts = list(split.expectations)
    if len(parts) < len(ideas):
        raise TutorError("The other ideas already hold every claim of that one. Remove it.")
    elaboration = whole.elaboration or parts[place].elaboration
    parts[place] = parts[place].model_copy(update={"hints": whole.hints, "elaboration": elaboration})
    summary = split.summary if len(ideas) == 1 else question.summary
    return split.model_copy(update={"expectations": tuple(parts), "summary": summary})


def _with_claims(
    question: Question, kept: tuple[Expectation, ...], place: int, text: str, ending: str
) -> Question:
    known = {wording for each in kept for wording in each.answers}
    drafts, needed = drafts_of(question, text, is_alone=not kept)
    claims = {each.answers[0]: each for each in drafts if each.answers[0] not in known}
    if len(kept) + len(claims) > MAX_PARTS:
        raise TutorError(f"That makes over {MAX_PARTS} ideas. Spread it over several questions.")
    seed = (ending or id_ending(), [each.id for each in kept])
    added = [
        draft.model_copy(update={"id": fresh_id(claim, "idea", fingerprint(seed, claim)[:8])})
        for claim, draft in claims.items()
    ]
    ideas = (*kept[:place], *added, *kept[place:])
    # The whole answer becomes the summary only if it says which idea causes which, as no single idea does.
    within = {link for each in drafts for link in links_in(each.elaboration or each.answers[0])}
    summary = question.summary.strip() or (as_markdown(text).strip() if set(links_in(text)) - within else "")
    return question.model_copy(
        update={"expectations": ideas, "summary": summary, "ideas_needed": needed or question.ideas_needed}
    )


def drafts_of(question: Question, text: str, is_alone: bool = True) -> tuple[list[Expectation], int | None]:
    """Return the ideas of a model answer, as yet without ids, and how many are needed if not all."""
    text = without_refusals(text)
    alternatives = alternatives_in(text)
    # In a closed key, "(accept crimson)" is a variant that its checker reads.
    if alternatives or inferred_kind(plain_notation(text), IdeaContext(question.text)) == "claim":
        text = without_rubric_text(text)
    drafts, needed = _drafts_of_answer(question, text, is_alone)
    if len(drafts) == 1:
        drafts = [drafts[0].model_copy(update={"answers": (*drafts[0].answers, *alternatives)})]
    return drafts, needed


def _drafts_of_answer(question: Question, text: str, is_alone: bool) -> tuple[list[Expectation], int | None]:
    plain, context = plain_notation(text), IdeaContext(question.text)
    kind, choice = inferred_kind(plain, context), choice_in(plain)
    if choice and is_alone and all(map(is_paraphrasable, choice[1])):
        return [_draft(_as_sentence(each)) for each in choice[1]], min(choice[0], len(choice[1]))
    *steps, last = claims = list(dict.fromkeys(claims_of(text)))
    if kind == "number" and steps and inferred_kind(plain_notation(last), context) == "number":
        return [*(_draft(each, "working") for each in steps), _draft(last)], None
    if kind != "claim":
        return [_draft(text.strip() if kind == "list" else " ".join(text.split()))], None
    if len(claims) < (FEWEST_TO_EXPLAIN if asks_for_reason(question.text) else 2):
        return list(map(_draft, claims)), None
    return [_without_passing_reason(each) for claim in claims for each in _one_predicate_each(claim)], None


def _draft(wording: str, role: IdeaRole = "required", elaboration: str = "") -> Expectation:
    return Expectation(id="", answers=(wording,), role=role, elaboration=elaboration)


def _without_passing_reason(claim: str) -> Expectation:
    """Make an idea that does not demand the claim's "because" clause, but keeps it for the explanation."""
    main, because, _ = claim.partition(" because ")
    if not because or len(terms(main)) <= FEWEST_TERMS:
        return _draft(claim)
    return _draft(_as_sentence(main), elaboration=claim)


def claims_of(text: str) -> list[str]:
    """Return each claim of the text as a sentence."""
    spans: list[tuple[int, int]] = []
    for start, end in _clause_spans(text):
        if spans and min(len(terms(text[slice(*spans[-1])])), len(terms(text[start:end]))) < FEWEST_TERMS:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    if len(spans) < 2:
        return [" ".join(text.split())]
    return list(accumulate((_as_sentence(text[start:end]) for start, end in spans), _with_subject))


def _with_subject(before: str, claim: str) -> str:
    """Replace a claim's opening pronoun with the subject of the claim before, since each is judged alone.

    This is done only where it is certain: after "Sound is a wave", "it" can only be sound.
    """
    clause = clause_of(before)
    if not (clause and clause.verb == "is" and re.match("an? ", clause.rest)) or clause.setting:
        return claim
    names_another = not (PREPOSITIONS | SUBORDINATORS).isdisjoint(tokens(clause.rest))
    return claim if names_another or _EMPTY_IT.match(claim) else resolved(claim, clause.subject) or claim


def _one_predicate_each(claim: str) -> list[str]:
    """Split a claim with two verbs, such as "Diffusion needs no energy and moves solutes downhill"."""
    words = claim.rstrip(".").split()
    verbs = [at for at, word in enumerate(words) if word in FINITE_VERBS - AUXILIARIES]
    is_simple = (SUBORDINATORS | AUXILIARIES).isdisjoint(tokens(claim)) and not re.search("[,;:(]", claim)
    if not is_simple or len(verbs) != 2 or words[verbs[1] - 1] != "and" or "of" in words[verbs[1] + 1 :][:1]:
        return [claim]
    subject, first, second = words[: verbs[0]], words[verbs[0] : verbs[1] - 1], words[verbs[1] :]
    # A pronoun in the second half would lose what it stands for.
    stands_alone = {"it", "them", "then"}.isdisjoint(second) and NEGATIONS.isdisjoint(
        tokens(" ".join(subject))
    )
    if (
        not (stands_alone and terms(" ".join(subject)))
        or min(len(terms(" ".join(each))) for each in (first, second)) <= FEWEST_TERMS
    ):
        return [claim]
    return [_as_sentence(" ".join(subject + each)) for each in (first, second)]


def _clause_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each clause.

    Speech acts are cut only at known verbs, so an act is cut again where the author's comma starts a clause.
    """
    for act in split_acts(text):
        two = _FIRST_OF_TWO.match(act.text)
        if two and SUBORDINATORS.isdisjoint(tokens(two[1])) and _starts_a_clause(two[2], two[3]):
            yield act.start, act.start + two.end(1)
            yield act.start + two.end(1), act.end
        else:
            yield act.start, act.end


def _starts_a_clause(word: str, rest: str) -> bool:
    """Say whether the word starts a new subject, which it does not in "and produces water"."""
    if word in _SUBJECT_STARTS:
        return True
    if word in _NOT_SUBJECT_STARTS or (word.islower() and word.endswith(("ed", "ing", "ly", "s"))):
        return False
    following = tokens(rest)[:3]
    return any(each in FINITE_VERBS or each.endswith("ed") for each in following) and len(terms(rest)) > 1


def _as_sentence(clause: str) -> str:
    words = _LINK.sub("", " ".join(clause.split())).rstrip(",;: ") or clause
    first = words.split(" ", 1)[0]
    if first.isalpha() and first.islower() and (len(first) > 1 or first == "a"):
        words = words[0].upper() + words[1:]
    return f"{words}." if words[-1].isalnum() else words
