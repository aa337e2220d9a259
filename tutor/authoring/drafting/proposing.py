"""Turn a question as the model wrote it into proposed parts, with the checks that need no judge."""

from collections.abc import Iterator
from typing import get_args

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.example import has_example
from tutor.assessment.checkers.rules import rule_for, rules_of
from tutor.assessment.checkers.wordings import LONGEST_TERM
from tutor.authoring.drafting.chapter import SourceText, letters_of
from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.proposal import Proposal, ProposedPart
from tutor.authoring.drafting.samples import SampleAnswer
from tutor.authoring.drafting.shape import WrittenIdea, WrittenQuestion
from tutor.authoring.identity import fingerprint, fresh_id
from tutor.script.importers.escaping import typed_markdown
from tutor.script.markdown import markdown_parser
from tutor.script.model import Expectation, IdeaKind, Question
from tutor.text.terms import all_stems, stems

_MARKDOWN = markdown_parser()


def propose(
    written: WrittenQuestion, commission: Commission, source: SourceText
) -> tuple[Proposal, list[SampleAnswer]]:
    """Return the proposal and its sample answers. The same reply always gives the same ids."""
    original, ending = commission.original, fingerprint(written)[:8]
    text = original.text if original else written.question
    question_id = original.id if original else fresh_id(text, "question", ending)
    proposal, samples = Proposal(id=question_id, text=text, parts=[]), []
    if original and not (commission.may_split and len(written.ideas) > 1):
        ideas = _instructors_ideas(written, original, is_whole=commission.may_split)
        if len(ideas) < len(written.ideas):
            proposal.advice.append("The model changed or added ideas. What it wrote for those is left out.")
    else:
        ideas = {f"idea-{number}-{ending}": each for number, each in enumerate(written.ideas, 1)}
        proposal.parts += [_idea(key, each, text, source) for key, each in ideas.items()]
    base = proposal.question(proposal.parts, original)
    for key, idea in ideas.items():
        proposal.parts += _parts_of(idea, base.expectation(key), rules_of(base)[key].kind)
        samples += [SampleAnswer(each, key) for each in idea.samples]
    known = {letters_of(wording) for each in base.misconceptions for wording in each.answers}
    for number, wrong in enumerate(written.misconceptions, 1):
        if letters_of(wrong.claim) not in known:
            key = f"misconception-{number}-{ending}"
            proposal.parts.append(
                ProposedPart(role="misconception", target=key, text=wrong.claim, answer=wrong.correction)
            )
            samples += [SampleAnswer(each, key, is_right=False) for each in wrong.samples]
    samples += [
        SampleAnswer(each.answer, f"near-miss-{number}-{ending}", is_right=False, correction=each.correction)
        for number, each in enumerate(written.near_misses, 1)
    ]
    if written.summary and not base.summary:
        proposal.parts.append(ProposedPart(role="summary", text=written.summary))
    for part in proposal.parts:
        if has_link(part.text, part.answer):
            part.doubt = "It holds a link or an image."
    return proposal, [each for each in samples if not has_link(each.text, each.correction)]


def has_link(*texts: str) -> bool:
    """Say whether a text holds a link or image, which a chapter could tell a model to show to students."""
    stored = {*texts, *map(typed_markdown, texts)}  # Converting a text's maths can uncover a link.
    inline = (each for text in stored for block in _MARKDOWN.parse(text) for each in block.children or ())
    return any(each.type in ("link_open", "image") for each in inline)


def _instructors_ideas(
    written: WrittenQuestion, original: Question, is_whole: bool
) -> dict[str, WrittenIdea]:
    """Map the id of each of the instructor's ideas to what the model wrote for it.

    An idea that the model split is left out, since a wording of half of it would earn all of it.
    """
    if is_whole:
        return {original.expectations[0].id: written.ideas[0]}
    ideas = {}
    for own in original.expectations:
        same = [each for each in written.ideas if letters_of(each.passage) == letters_of(own.answers[0])]
        if len(same) == 1:
            ideas[own.id] = same[0]
    return ideas


def _idea(key: str, idea: WrittenIdea, asked: str, source: SourceText) -> ProposedPart:
    passage, doubt = source.passage(idea.passage), ""
    if not passage:
        doubt = f"Its passage is not in your text, so the model may have made it up: “{idea.passage}”"
    elif (own := all_stems([*idea.wordings, idea.explanation])) and own.isdisjoint(stems(passage)):
        doubt = "Its passage seems to be about something else."
    kind = _stated_kind(idea, asked)
    return ProposedPart(
        role="idea", target=key, text=idea.wordings[0], kind=kind, passage=passage, doubt=doubt
    )


def _stated_kind(idea: WrittenIdea, asked: str) -> IdeaKind | None:
    """Return the model's kind if the wording has that form but would be taken for a claim, or else None.

    A sentence that is checked as a term would refuse every paraphrase, and a number that is judged as a
    claim would pass with the wrong unit. So the model's word alone decides neither.
    """
    wording, context = idea.wordings[0], IdeaContext(asked, (), "")
    kind = next((each for each in get_args(IdeaKind) if each == idea.kind.lower()), None)
    if (
        kind in (None, "claim", "term")
        or rule_for(Expectation(id="", answers=(wording,)), context).claim is None
    ):
        return None
    is_bare = all(len(item.split()) <= LONGEST_TERM for item in wording.split(","))
    is_readable = rule_for(Expectation(id="", answers=(wording,), kind=kind), context).kind == kind
    return kind if is_readable and (has_example(wording) if kind == "example" else is_bare) else None


def _parts_of(written: WrittenIdea, idea: Expectation, kind: IdeaKind) -> Iterator[ProposedPart]:
    for wording in dict.fromkeys(written.wordings):
        if letters_of(wording) not in map(letters_of, idea.answers):
            doubt = (
                "" if kind in ("claim", "example") else f"It would be accepted as well as the {kind} above."
            )
            yield ProposedPart(role="wording", target=idea.id, text=wording, doubt=doubt)
    for hint in written.hints:
        yield ProposedPart(role="hint", target=idea.id, text=hint.text, answer=hint.answer)
    for prompt in written.prompts:
        if prompt.answer.replace("|", "").strip():
            yield ProposedPart(role="prompt", target=idea.id, text=prompt.text, answer=prompt.answer)
    if written.explanation and not idea.elaboration:
        yield ProposedPart(role="explanation", target=idea.id, text=written.explanation)
