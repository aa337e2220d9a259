"""The second stage of a turn: put to the matcher all that needs it.

Whatever reading the turn has shown to be needed goes in one batch. A second batch follows only if the first
result calls for it, and there is never a third.
"""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Literal

from tutor.assessment.assess import Answer, assess
from tutor.assessment.result import Assessment, matched
from tutor.assessment.second_opinion import Adviser, in_doubt, with_opinion
from tutor.assessment.verdicts import with_credit, with_statuses
from tutor.classroom.turn.reading import ReadTurn, claim_in
from tutor.dialogue.credit.effect import claims_in, claims_on, words_behind
from tutor.dialogue.credit.pieces import as_question, halves_completed_by, parts_of
from tutor.dialogue.credit.reversal import said_of_another
from tutor.dialogue.credit.second_look import worst_fault
from tutor.dialogue.credit.short_answers import (
    answers_another_cue,
    given_outright,
    names_nothing,
    only_names_topic,
    says_one_thing,
)
from tutor.dialogue.help.gaps import misses_gap, with_gap_filled
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.state import Pending
from tutor.matchers.marks import MarkBook
from tutor.matchers.protocol import LeansTowardsCue, Matcher
from tutor.script.model import Expectation, Question
from tutor.text.act import Act
from tutor.text.terms import stems

Purpose = Literal[
    "turn",  # These are the student's own words.
    "serious claims",  # These are the same words, without what looks like small talk.
    "referent",  # Here an opening "it" is taken for one of two things, under the claim that named it.
    "remarks",  # This is what is left of a turn once a probe or a protest is set aside.
    "mended slip",  # Here the word that autocorrect may have changed is put back.
    "passage",  # This would answer the student's question.
    "earlier answers",  # These are judged again after an objection, each under its text.
    "both halves",  # An earlier half of a claim is joined to this turn, under its idea's id.
    "parts",  # The turn is set against each point of a long wording, under its idea's id.
    "faulty claim",  # The claim that seems wrong is read by itself, under its target's id.
    "earlier denial",  # A claim is compared with one that seemed to deny an idea, under that idea's id.
    "earlier subject",  # It is compared with one that said the same of something else, under the idea's id.
    "without cue",  # A short reply to a hint or prompt is read as an answer to the question itself.
    "filled gap",  # The same reply is put into the prompt's gap.
    "correction",  # This is what the tutor will say of a misconception, under that one's id.
]
Batch = dict[tuple[Purpose, str], Answer]
Assessments = dict[tuple[Purpose, str], Assessment]
"""These are a turn's assessments.

Each is under its purpose, and a key that is empty if that has only one text.
"""
KnownCorrections = dict[tuple[Question, str], Assessment]
"""A misconception's correction is assessed once and kept here, since it is the same for every student."""
LONGEST_SHORT_REPLY = 8
"""A reply of up to this many words says so little that a matcher may take its meaning from the cue."""


def judge_turn(
    turn: ReadTurn,
    matcher: Matcher,
    threshold: float,
    adviser: Adviser | None,
    corrections: KnownCorrections,
) -> Assessments:
    """Assess the turn and every other text that its credit depends on. It adds to `corrections`."""
    found = _assessed(_first_batch(turn), turn, matcher, threshold)
    if not turn.may_answer:
        return found
    question, own = turn.question, found["turn", ""]
    if _is_set_aside(turn, own):
        remarks = Answer(turn.text, question, acts=tuple(act for act in turn.acts if act.kind != "assertion"))
        return found | _assessed({("remarks", ""): remarks}, turn, matcher, threshold)
    if turn.other_referent:
        found["referent", turn.previous] = own
    turn, unrevised = _likeliest_reading(turn, found)
    own, is_bare_topic = _revised(turn, unrevised, adviser, threshold)
    found["turn", ""] = own

    batch = _halves(turn, own) | ({} if is_bare_topic else _parts(turn, own)) | _comparisons(turn, own)
    if isinstance(matcher, LeansTowardsCue) and matcher.leans_towards_cue:
        batch |= _cue_checks(turn, matched(unrevised.expectations), own)
    if (fault := worst_fault(own)) and len(claims_in(own)) > 1:
        batch["faulty claim", fault.target] = _as_one_claim(turn, words_behind(fault, own))
    elif fault:
        found["faulty claim", fault.target] = own
    shown = matched(own.misconceptions)
    for each in (each for each in question.misconceptions if each.id in shown and each.correction):
        if known := corrections.get((question, each.id)):
            found["correction", each.id] = known
        else:
            batch["correction", each.id] = Answer(each.correction, question)
    found |= _assessed(batch, turn, matcher, threshold)
    found["turn", ""] = _checked_against_cue(turn, found)
    corrections |= {(question, key): each for key, each in made_for("correction", found).items()}
    return found


def made_for(purpose: Purpose, assessments: Assessments) -> Mapping[str, Assessment]:
    """Return the assessments that were made for one purpose, by which text each is of."""
    return {key: each for (why, key), each in assessments.items() if why == purpose}


def better_referent(turn: ReadTurn, assessments: Assessments) -> str:
    """Choose which of two claims the turn's pronoun points to, if either fits better."""
    fits = {claim: _fit(turn, each) for claim, each in made_for("referent", assessments).items()}
    return max(fits, key=fits.__getitem__) if len(set(fits.values())) > 1 else ""


def _first_batch(turn: ReadTurn) -> Batch:
    batch: Batch = {("turn", ""): turn}
    if turn.serious_acts:
        batch["serious claims", ""] = replace(turn, acts=turn.serious_acts)
    if turn.other_referent:
        batch["referent", turn.other_referent] = replace(turn, previous=turn.other_referent)
    if turn.slip:
        batch["mended slip", ""] = _as_one_claim(turn, turn.slip.mended, turn.pending)
    if turn.passage:
        batch["passage", ""] = Answer(turn.passage.text, turn.question)
    for text in turn.earlier_answers:
        batch["earlier answers", text] = _as_one_claim(turn, text)
    return batch


def _assessed(batch: Batch, turn: ReadTurn, matcher: Matcher, threshold: float) -> Assessments:
    """Assess the batch in one call of the matcher, or in none if no text in it makes a claim."""
    results = assess(matcher, list(batch.values()), threshold) if batch else []
    found = dict(zip(batch, results, strict=True))
    # A bare topic earns no more when it is judged again, apart from its turn, than it did at first.
    for key, answer in batch.items():
        if key[0] in ("earlier answers", "faulty claim") and not MarkBook(turn.marks).given(answer.text, ""):
            topics = _bare_topics(turn, answer.text, found[key], None)
            found[key] = _without_credit(turn.question, found[key], topics)
    return found


def _likeliest_reading(turn: ReadTurn, found: Assessments) -> tuple[ReadTurn, Assessment]:
    """Choose the reading of the turn that the student meant, and return it with its assessment."""
    own = found["turn", ""]
    if referent := better_referent(turn, found):
        return replace(turn, previous=referent), found["referent", referent]
    if turn.serious_acts and not any(each.status in ("matched", "partial") for each in own.findings):
        return replace(turn, acts=turn.serious_acts), found["serious claims", ""]
    return turn, own


def _fit(turn: ReadTurn, assessment: Assessment) -> tuple[bool, int]:
    """Return how well a reading fits: whether it is right with no fault, and then how many ideas it adds."""
    right = matched(assessment.expectations)
    is_denied = any(each.status == "contradicted" for each in assessment.expectations)
    is_sound = bool(right) and not (is_denied or matched(assessment.misconceptions))
    return is_sound, len(right - turn.state.outcomes.keys()) if is_sound else 0


def _revised(
    turn: ReadTurn, own: Assessment, adviser: Adviser | None, threshold: float
) -> tuple[Assessment, bool]:
    """Revise the assessment by the script and a second opinion, and tell whether it only named a topic."""
    claim, cue = claim_in(turn.acts), turn.state.pending
    if given := _given_outright(turn, claim, own):
        own = with_credit(turn.question, own, given)
    elif adviser and turn.rules:  # The 1999 paper's matchers stay as published, with no second opinion.
        doubted = in_doubt(turn, own, turn.state.settled)
        if opinion := adviser(turn) if doubted else None:
            own = with_opinion(turn.question, own, opinion, doubted, threshold)
    if turn.marked:
        return own, False
    # A matcher takes "carbon" for "carbon dioxide", so the words of a prompt's gap are checked exactly.
    if cue and (misses_gap(claim, cue) or (turn.rules and names_nothing(claim) and not given)):
        own = _without_credit(turn.question, own, {cue.expectation})
    topics = _bare_topics(turn, claim, own, cue) - given
    return _without_credit(turn.question, own, topics), bool(topics)


def _halves(turn: ReadTurn, own: Assessment) -> Batch:
    joined = halves_completed_by(own, turn.question, turn.state)
    return {("both halves", key): _as_one_claim(turn, text, turn.pending) for key, text in joined.items()}


def _parts(turn: ReadTurn, own: Assessment) -> Batch:
    """An idea's parts are looked for only in an unmarked claim that earned nothing and had no fault."""
    if (
        not (turn.rules and claim_in(turn.acts))
        or turn.marked
        or matched(own.findings) - turn.state.outcomes.keys()
        or any(each.status == "contradicted" or each.fault for each in own.expectations)
    ):
        return {}
    # An author who gives an idea several wordings has made one point of it.
    return {
        ("parts", each.id): replace(turn, question=as_question(turn.question, each), marks=())
        for each in open_expectations(turn.question, turn.state)
        if turn.rules[each.id].claim and len(each.answers) == 1 and parts_of(each)
    }


def _comparisons(turn: ReadTurn, own: Assessment) -> Batch:
    """Set the turn against earlier claims on each open idea, to learn whether the answer has changed.

    An idea that the turn seems to miss is included, so that a mark or a regrade which credits it later earns
    what the dialogue would have given.
    """
    batch: Batch = {}
    for finding in own.expectations:
        key, claims = finding.target, claims_on(finding, own)
        if not claims or finding.is_closed or key in turn.state.outcomes:
            continue
        if denial := turn.state.denials.get(key):
            batch["earlier denial", key] = _set_against(turn, " ".join(claims), denial.words)
        for claim in claims:
            if earlier := said_of_another(turn.state, turn.question.expectation(key), claim, turn.glossary):
                batch["earlier subject", key] = _set_against(turn, claim, earlier)
    return batch


def _set_against(turn: ReadTurn, claim: str, earlier: str) -> Answer:
    """Make the claim an answer to a copy of the question whose one idea is the earlier claim."""
    idea = Expectation(id="earlier", answers=(earlier,), kind="claim")
    question = Question(id=turn.question.id, text=turn.question.text, expectations=(idea,))
    return replace(_as_one_claim(turn, claim), question=question, marks=())


def _cue_checks(turn: ReadTurn, by_matcher: Set[str], own: Assessment) -> Batch:
    """A short reply is read again if only the matcher, with no marks to go by, says that it meets the cue."""
    cue, claim = turn.state.pending, claim_in(turn.acts)
    if (
        not (cue and turn.rules[cue.expectation].claim)
        or cue.expectation not in by_matcher & matched(own.expectations)
        or len(claim.split()) > LONGEST_SHORT_REPLY
        or turn.marked
        or any(mark.pending == turn.pending for mark in turn.marks)
        or cue.expectation in _given_outright(turn, claim, own)
        or (stems(claim) and stems(claim) <= stems(cue.answer))
    ):
        return {}
    batch: Batch = {("without cue", ""): replace(turn, pending="")}
    if filled := with_gap_filled(claim, cue):
        batch["filled gap", ""] = _as_one_claim(turn, filled)
    return batch


def _checked_against_cue(turn: ReadTurn, found: Assessments) -> Assessment:
    """Return the turn's assessment, without any credit that the cue's own words have earned for it.

    A reply that states the cue's idea by itself keeps its credit. Otherwise it loses it if it belongs to
    another idea, or if it does not make the prompt's sentence say the idea.
    """
    own, alone, cue = found["turn", ""], found.get(("without cue", "")), turn.state.pending
    if not (cue and alone) or cue.expectation in matched(alone.expectations):
        return own
    question, claim = turn.question, claim_in(turn.acts)
    alone = _without_credit(question, alone, _bare_topics(turn, claim, alone, None))
    support = next(each.support for each in own.expectations if each.target == cue.expectation)
    is_for_another = says_one_thing(claim) and any(
        each.status == "matched" and each.support > support for each in alone.expectations
    )
    is_sound, _ = _fit(turn, alone)
    if is_for_another and is_sound and not worst_fault(own):
        return alone
    if filled := found.get(("filled gap", "")):
        fits = cue.expectation in matched(filled.expectations)
    else:
        fits = not answers_another_cue(claim, question, cue)
    return own if fits and not is_for_another else _without_credit(question, own, {cue.expectation})


def _as_one_claim(turn: ReadTurn, text: str, pending: str = "") -> Answer:
    return Answer(text, turn.question, pending, turn.marks, (Act(text, "assertion", 0, len(text)),))


def _is_set_aside(turn: ReadTurn, own: Assessment) -> bool:
    """Tell whether a probe or a protest goes unjudged, as it does unless it is right.

    After one probe a right one is set aside too, or probes would be guesses without a cost.
    """
    if turn.no_guess == "probe" and turn.state.probed:
        return True
    return bool(turn.no_guess) and matched(own.expectations) <= turn.state.outcomes.keys()


def _given_outright(turn: ReadTurn, claim: str, own: Assessment) -> set[str]:
    """Return the ideas that the claim gives in the script's own words.

    A checker or a mark outranks the script.
    """
    given = given_outright(claim, turn.question, turn.state.pending) if claim else set()
    return given - turn.marked.keys() - {each.target for each in own.expectations if each.is_closed}


def _bare_topics(turn: ReadTurn, claim: str, assessment: Assessment, cue: Pending | None) -> set[str]:
    """Return the claims that the matcher has credited to one word which only names their topic."""
    question, rules = turn.question, turn.rules
    return {
        key
        for key in matched(assessment.expectations)
        if rules and rules[key].claim and only_names_topic(claim, question.expectation(key), question, cue)
    }


def _without_credit(question: Question, assessment: Assessment, refused: set[str]) -> Assessment:
    if not refused:
        return assessment
    return with_statuses(question, assessment, matched(assessment.expectations) - refused)
