"""Put a model's reply through the course's own checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.assessment.result import matched
from tutor.authoring.advice import advice_on, gives_away, holds_its_answer
from tutor.authoring.drafting.chapter import SourceText, letters_of
from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.proposal import Batch, Proposal, glossary_in, proposals_in
from tutor.authoring.drafting.proposing import has_link, propose
from tutor.authoring.drafting.reply import salvage
from tutor.authoring.drafting.samples import add_misjudged_samples, doubt_if_confusable
from tutor.authoring.drafting.shape import WrittenQuestion
from tutor.matchers.protocol import Matcher
from tutor.progress import Progress, no_progress
from tutor.script.checks import MAX_TITLE_LENGTH
from tutor.script.model import Cue, Question, Settings

MAX_TERMS = 100
MAX_NOTES = 20


@dataclass(frozen=True)
class Vetter:
    commission: Commission
    matcher: Matcher
    settings: Settings
    progress: Progress = no_progress

    def batch(self, section: int, reply: str, earlier: Sequence[Batch]) -> Batch:
        """Check each new and usable question of the reply, up to the number that was asked for."""
        found, wanted = salvage(reply), self.commission.wanted
        source = SourceText("\n\n".join(each.text for each in self.commission.sections))
        batch = Batch(section=section, proposals=[], glossary={}, notes=found.notes[:MAX_NOTES])
        for written in found.questions:
            have = proposals_in([*earlier, batch])
            if len(have) >= wanted:
                batch.notes.append("The reply has more questions than you asked for. The rest are left out.")
                break
            if letters_of(written.question) in (letters_of(each.text) for each in have):
                note = "A question that was drafted already is left out."
            elif not self.commission.original and has_link(written.question):
                note = "A question that holds a link or an image is left out."
            else:
                self.progress(f"Checking question {len(have) + 1} of {wanted}", len(have) / wanted)
                batch.proposals.append(self._proposal(written, source))
                continue
            if note not in batch.notes:
                batch.notes.append(note)
        if not self.commission.original:
            terms = [
                (" ".join(each.term.split()), each.meaning)
                for each in found.terms[: max(MAX_TERMS - len(glossary_in(earlier)), 0)]
                if len(each.term) <= MAX_TITLE_LENGTH and source.mentions(each.term)
                if not has_link(each.term, each.meaning)
            ]
            batch.glossary = dict(terms)
        return batch

    def _proposal(self, written: WrittenQuestion, source: SourceText) -> Proposal:
        original = self.commission.original
        proposal, samples = propose(written, self.commission, source)
        if wrong := [each for each in proposal.sound_parts if each.role == "misconception"]:
            doubt_if_confusable(wrong, proposal.as_offered(original), self._matched)
        if not proposal.doubt:
            add_misjudged_samples(proposal, samples, original, self._matched)
        # Sample answers may have become wordings, so the cues are checked last.
        self._doubt_cues(proposal, proposal.as_offered(original))
        proposal.advice += advice_on(proposal.as_offered(original), self.matcher, self._threshold)
        return proposal

    def _doubt_cues(self, proposal: Proposal, question: Question) -> None:
        for part in proposal.sound_parts:
            if part.role == "prompt" and holds_its_answer(Cue(text=part.text, answer=part.answer)):
                part.doubt = "It holds its own answer."
            elif part.role == "hint":
                idea = question.expectation(part.target)
                alone = Question(id=question.id, text=question.text, expectations=(idea,))
                if gives_away(part.text, idea, *self._matched(alone, [part.text])):
                    part.doubt = "It gives the idea away."

    def _matched(self, question: Question, texts: Sequence[str]) -> list[set[str]]:
        answers = [Answer(text, question) for text in texts]
        assessments = assess(self.matcher, answers, self._threshold) if answers else []
        return [matched(each.findings) for each in assessments]

    @property
    def _threshold(self) -> float:
        return threshold_for(self.matcher, self.settings)
