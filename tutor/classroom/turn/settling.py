"""The third stage of a turn: settle which ideas it is credited with, and what a reply would give away."""

from tutor.assessment.findings import CONFIDENT_FROM
from tutor.assessment.result import Assessment, Finding, matched
from tutor.assessment.verdicts import with_credit
from tutor.classroom.lookup import GLOSSARY
from tutor.classroom.turn.judging import Assessments, Purpose, better_referent, made_for
from tutor.classroom.turn.reading import ReadTurn, claim_in
from tutor.dialogue.credit.pieces import is_whole, new_parts
from tutor.dialogue.credit.second_look import faulty_words, found_earlier
from tutor.dialogue.observation import Observation, Slip
from tutor.dialogue.overlap import states
from tutor.dialogue.reading.short_replies import polarity_of, with_polarity_read
from tutor.dialogue.reading.slips import is_gibberish_on
from tutor.dialogue.state import Help
from tutor.matchers.marks import CREDITED_ABOVE, MarkBook
from tutor.text.language import looks_foreign
from tutor.text.speech_acts import intent_of
from tutor.text.terms import all_stems, stems

SURELY_IMPLIED = 0.8
"""A passage in other words than an idea's costs nothing unless the matcher is this sure that it says it."""


def settle_credit(turn: ReadTurn, assessments: Assessments) -> Observation:
    """Gather a turn's assessments into the observation that is stored with it. The function is pure."""
    question, state = turn.question, turn.state
    if remarks := assessments.get(("remarks", "")):
        if turn.no_guess == "probe":
            return Observation(assessment=remarks, probe=claim_in(turn.acts), consent=None)
        found = _found_earlier(turn, assessments)
        return Observation(assessment=remarks, insists=True, found_earlier=found, consent=None)

    own, passage, withheld = assessments["turn", ""], turn.passage, turn.withheld
    gives_away, points_to = _revealed(turn, passage.text, assessments["passage", ""]) if passage else ((), ())
    if not turn.may_answer:
        # An introduction is offered at its cost, however many ideas it states.
        return Observation(
            assessment=own,
            consent=turn.consent,
            catching_up=turn.catching_up,
            pasted=turn.pasted,
            echoed=turn.echoed,
            passage=passage,
            gives_away=gives_away,
            points_to=points_to,
        )
    if passage and passage.source != GLOSSARY and len(gives_away) > 1:
        passage, withheld, gives_away, points_to = None, True, (), ()

    completed, parts = _credit_for_pieces(turn, assessments)
    own, claim = with_credit(question, own, completed), claim_in(own.acts)
    understood = any(each.status == "matched" or _is_read(each) for each in own.expectations)
    foreign = not understood and looks_foreign(turn.text)
    polarity = None if claim else polarity_of(own.acts)
    objects = "objection" in map(intent_of, own.acts)
    corrections = made_for("correction", assessments).values()
    denials = _compared("earlier denial", assessments)
    return Observation(
        assessment=with_polarity_read(own, polarity, state.pending),
        echoed=turn.echoed,
        polarity=polarity,
        completed=completed,
        parts=parts,
        found_earlier=_found_earlier(turn, assessments) if objects else {},
        reaffirmed=tuple(key for key, each in denials.items() if _reaffirms(turn, key, each)),
        retracted=_retracted(assessments),
        referent=better_referent(turn, assessments),
        faulty_words=faulty_words(own, made_for("faulty claim", assessments)),
        passage=None if foreign else passage,
        withheld=withheld,
        gives_away=gives_away,
        points_to=points_to,
        corrections_point_to=tuple(
            sorted({key for each in corrections for key in matched(each.expectations)})
        ),
        consent=None,
        slip=_slip_worth_mending(turn, own, assessments),
        foreign=foreign,
        gibberish=not (understood or foreign) and is_gibberish_on(question, claim, turn.glossary),
    )


def _credit_for_pieces(
    turn: ReadTurn, assessments: Assessments
) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
    """Return the ideas that the turn completes, and the new parts of each that is still incomplete."""
    wholes = made_for("both halves", assessments)
    if completed := tuple(key for key, whole in wholes.items() if key in matched(whole.expectations)):
        return completed, {}
    given = turn.state.parts
    parts = {
        key: new
        for key, by_part in made_for("parts", assessments).items()
        if (new := new_parts(by_part, given.get(key, ())))
    }
    completed = tuple(
        key
        for key, new in parts.items()
        if is_whole(turn.question.expectation(key), given.get(key, ()) + new)
    )
    return completed, {key: new for key, new in parts.items() if key not in completed}


def _found_earlier(turn: ReadTurn, assessments: Assessments) -> dict[str, Help]:
    judged = [(assessments["earlier answers", text], then) for text, then in turn.earlier_answers.items()]
    return found_earlier(turn.state, MarkBook(turn.marks), judged)


def _compared(purpose: Purpose, assessments: Assessments) -> dict[str, Finding]:
    """Return, by idea, what the matcher found when it set the turn against an earlier claim."""
    return {key: each.expectations[0] for key, each in made_for(purpose, assessments).items()}


def _retracted(assessments: Assessments) -> tuple[str, ...]:
    """Return the ideas on which the turn takes an earlier claim back.

    The glossary has already told two subjects apart, so the matcher need only rule out that they are one.
    """
    denials, subjects = _compared("earlier denial", assessments), _compared("earlier subject", assessments)
    contradicted = {key for key, each in denials.items() if each.status == "contradicted"}
    exchanged = {key for key, each in subjects.items() if each.contradiction > each.support}
    return tuple(sorted(contradicted | exchanged))


def _reaffirms(turn: ReadTurn, key: str, on_denial: Finding) -> bool:
    """Tell whether the turn surely repeats a claim that was taken for a denial and is not marked wrong."""
    mark = MarkBook(turn.marks).given(turn.state.denials[key].words, "").get(key, 1.0)
    return on_denial.status == "matched" and on_denial.confidence >= CONFIDENT_FROM and mark > CREDITED_ABOVE


def _slip_worth_mending(turn: ReadTurn, own: Assessment, assessments: Assessments) -> Slip | None:
    """Return the turn's slip, if the mended answer would supply an idea."""
    if not turn.slip:
        return None
    gained = matched(assessments["mended slip", ""].expectations) - turn.state.outcomes.keys()
    return turn.slip.model_copy(update={"forgiven": gained <= matched(own.expectations)}) if gained else None


def _revealed(turn: ReadTurn, text: str, assessment: Assessment) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the open expectations that a text of the tutor's states, and those that it all but states."""
    stated, implied = [], []
    own_terms = stems(text) - stems(turn.question.text)
    for idea, finding in zip(turn.question.expectations, assessment.expectations, strict=True):
        if idea.id in turn.state.covered:
            continue
        is_matched = finding.status == "matched"
        # Being told costs all the credit, so the matcher's word alone is not enough.
        if states(text, idea) or (is_matched and len(own_terms & all_stems(idea.answers)) > 1):
            stated.append(idea.id)
        elif is_matched and finding.support >= SURELY_IMPLIED:
            implied.append(idea.id)
    return tuple(stated), tuple(implied)


def _is_read(finding: Finding) -> bool:
    """Tell whether a checker made sense of the answer. A wrong term may be any string of letters."""
    return (
        finding.is_closed and finding.status != "missing" and (finding.kind != "term" or bool(finding.fault))
    )
