"""Put the model's sample answers to the local judge, and offer those that it misjudges as new wordings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tutor.assessment.checkers.rules import rules_of
from tutor.authoring.drafting.proposal import Proposal, ProposedPart
from tutor.script.model import Question

MatchTargets = Callable[[Question, Sequence[str]], list[set[str]]]
"""Such a function gives, for each answer, the ids of the ideas and misconceptions that it matches."""


@dataclass(frozen=True)
class SampleAnswer:
    text: str
    target: str
    """This is the id of the idea or misconception that it states, or that a near miss would become."""
    is_right: bool = True
    correction: str = ""

    def fault(self, question: Question, matched: set[str]) -> str:
        """Say how the answer was misjudged, or return "" if it was not."""
        wrongs = {each.id for each in question.misconceptions}
        if self.is_right and matched & wrongs:
            return "The tutor took this right answer for a misconception."
        if self.is_right:
            return "" if self.target in matched else "The tutor gave this right answer no credit."
        if matched - wrongs:
            return "The tutor gave this wrong answer credit."
        return (
            "The tutor did not see the misconception in this."
            if self.target in wrongs and not matched
            else ""
        )


def add_misjudged_samples(
    proposal: Proposal, samples: Sequence[SampleAnswer], original: Question | None, match: MatchTargets
) -> None:
    """Add the misjudged samples to the proposal, and judge them all again to see that this does no harm."""

    def misjudged(question: Question) -> dict[SampleAnswer, str]:
        found = zip(samples, match(question, [each.text for each in samples]), strict=True)
        return {each: fault for each, matched in found if (fault := each.fault(question, matched))}

    untaught = proposal.question(proposal.sound_parts, original)
    before = after = misjudged(untaught)
    lessons = [part for each, fault in before.items() if (part := _as_part(each, fault, untaught))]
    if wrong := [each for each in lessons if each.target not in rules_of(untaught)]:
        doubt_if_confusable(wrong, proposal.question([*proposal.sound_parts, *lessons], original), match)
    if sound := [each for each in lessons if not each.doubt]:
        after = misjudged(proposal.question([*proposal.sound_parts, *sound], original))
    if harmed := [each.text for each in after if each not in before]:
        after = before
        for part in sound:
            part.doubt = f"With the sample answers added, the tutor misjudges another: “{harmed[0]}”"
    proposal.parts += lessons
    proposal.samples, proposal.misjudged = len(samples), len(before)
    proposal.still_misjudged = [f"“{each.text}” {fault}" for each, fault in after.items()]


def doubt_if_confusable(wrong: Sequence[ProposedPart], question: Question, match: MatchTargets) -> None:
    """Doubt the misconceptions, and wordings of them, that would have a right answer corrected."""
    right = [*(text for idea in question.expectations for text in idea.answers), question.summary]
    # The misconceptions are judged without the ideas, whose exact wordings would always outscore them.
    alone = question.model_copy(update={"expectations": ()})
    matched = set().union(*match(alone, list(filter(None, right))))
    for part in wrong:
        if part.target in matched:
            part.doubt = "With it, the tutor might correct an answer that is right."


def _as_part(sample: SampleAnswer, fault: str, question: Question) -> ProposedPart | None:
    if sample.is_right and rules_of(question)[sample.target].keys:
        return None  # A checker decides a closed idea, and the model never overrules one.
    if sample.is_right or any(each.id == sample.target for each in question.misconceptions):
        return ProposedPart(role="wording", target=sample.target, text=sample.text, lesson=fault)
    if not sample.correction:
        return None
    return ProposedPart(
        role="misconception", target=sample.target, text=sample.text, answer=sample.correction, lesson=fault
    )
