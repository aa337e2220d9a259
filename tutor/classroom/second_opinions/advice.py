"""A stored second opinion, as an instructor reads it and as a regrade reuses it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.assessment.result import Assessment, Status
from tutor.assessment.second_opinion import is_decided, stands
from tutor.dialogue.credit.effect import words_behind
from tutor.dialogue.observation import Observation
from tutor.script.model import Question
from tutor.storage.models.dialogues import Turn
from tutor.storage.models.llm import SecondOpinion


@dataclass(frozen=True)
class Advice:
    """This is what a second opinion says about one idea."""

    number: int
    status: Status
    words: str
    """These are the student's own words that the opinion rests on."""
    differs: bool
    """This is true if the opinion would change the credit that the turn got."""


def advice_from(judged: Assessment, opinion: Assessment) -> list[Advice]:
    """List the advice on each idea, except where a checker decided or the model's quotation failed."""
    pairs = zip(judged.expectations, opinion.expectations, strict=True)
    return [
        Advice(
            number,
            new.status,
            words_behind(new, opinion),
            (old.status == "matched") != (new.status == "matched"),
        )
        for number, (old, new) in enumerate(pairs, 1)
        if stands(new) and not is_decided(old)
    ]


def opinion_on(session: Session, turn_id: int) -> tuple[SecondOpinion | None, list[Advice]]:
    """Return a turn's second opinion and its advice. The caller checks that the reader may see the turn."""
    found = session.execute(
        select(SecondOpinion, Turn.observation).join(Turn).where(Turn.id == turn_id)
    ).first()
    if not found:
        return None, []
    stored, observation = found
    opinion = stored.opinion
    return stored, advice_from(Observation.model_validate(observation).assessment, opinion) if opinion else []


def credit_advised(session: Session, turn_ids: Collection[int]) -> dict[tuple[int, str], bool]:
    """Return, by turn and idea, whether an opinion that came too late to count would give the credit."""
    late = select(SecondOpinion, Turn.observation).join(Turn).where(SecondOpinion.status == "advice")
    return {
        (stored.turn_id, opinion.expectations[each.number - 1].target): each.status == "matched"
        for stored, observation in session.execute(late.where(Turn.id.in_(turn_ids)))
        if (opinion := stored.opinion)
        for each in advice_from(Observation.model_validate(observation).assessment, opinion)
    }


def opinions_used(session: Session, dialogue_ids: Collection[int]) -> dict[int, Assessment]:
    """Return, by turn id, the second opinions that helped to judge these dialogues.

    A regrade asks for no others.
    """
    used = select(SecondOpinion).join(Turn).where(SecondOpinion.status == "used")
    stored = session.scalars(used.where(Turn.dialogue_id.in_(dialogue_ids)))
    return {each.turn_id: opinion for each in stored if (opinion := each.opinion)}


def still_applicable(opinion: Assessment, asked: Question, regraded: Question) -> Assessment:
    """Keep the opinion only on the ideas whose first wording has not changed since it was given."""
    keys = {each.id: each.answers[0] for each in asked.expectations}
    same = {each.id for each in regraded.expectations if keys.get(each.id) == each.answers[0]}
    return replace(opinion, expectations=tuple(each for each in opinion.expectations if each.target in same))
