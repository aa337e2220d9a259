"""What a turn amounts to. Feedback, progress and credit all follow from this one decision."""

from dataclasses import dataclass

from rapidfuzz.distance import OSA

from tutor.assessment.result import Assessment, Finding
from tutor.dialogue.cues import expected_polarity
from tutor.dialogue.observation import Observation
from tutor.dialogue.overlap import NEGATIONS, all_stems, stems
from tutor.dialogue.state import State
from tutor.script.model import Question
from tutor.text.speech_acts import Intent, intent_of
from tutor.text.terms import terms, tokens

DOUBTFUL = 0.25
"""Half an idea with this much contradiction in it gets no encouragement."""


@dataclass(frozen=True, slots=True)
class Judgement:
    claims: tuple[str, ...]
    intents: frozenset[Intent]
    asked: bool
    supplied: tuple[str, ...]
    """The expectations that the turn adds."""
    restated: tuple[str, ...]
    """Those that it matches, but that were covered or told before."""
    contradicted: tuple[str, ...]
    wrong_words: str
    """The claim that contradicts them."""
    misconceptions: tuple[str, ...]
    unsure: tuple[str, ...]
    partial: tuple[str, ...]
    reverses: bool
    """Whether it merely turns round an answer that earned nothing."""
    right_polarity: bool | None
    """For a bare yes or no to a cue that expects one."""

    @property
    def wrong(self) -> bool:
        return bool(self.contradicted or self.misconceptions) or self.right_polarity is False


def judge(question: Question, state: State, seen: Observation) -> Judgement:
    assessment = seen.assessment
    claims = () if seen.polarity or seen.gibberish else _claims(assessment)
    right, contradicted, misconceptions = sort_findings(question, assessment)
    matched = {each.target for each in right}
    if not (contradicted or misconceptions):
        matched.update(seen.completed)
    settled = {key for key, outcome in state.outcomes.items() if outcome != "skipped"}
    ids = [each.id for each in question.expectations if each.id in matched]
    near = _near_misses(question, assessment, right, settled | matched) if claims else []
    expected = expected_polarity(state.pending)
    return Judgement(
        claims=claims,
        intents=frozenset(filter(None, map(intent_of, assessment.acts))),
        asked=any(act.kind == "question" for act in assessment.acts),
        supplied=tuple(key for key in ids if key not in settled),
        restated=tuple(key for key in ids if key in settled),
        contradicted=tuple(each.target for each in contradicted),
        wrong_words=words_behind(contradicted[0], assessment) if contradicted else "",
        misconceptions=tuple(each.target for each in misconceptions),
        unsure=tuple(each.target for each in near if each.status == "unsure"),
        partial=tuple(
            each.target for each in near if each.status == "partial" and each.contradiction < DOUBTFUL
        ),
        reverses=any(_reverses(old, new) for old in state.rejected for new in claims),
        right_polarity=seen.polarity == expected if seen.polarity and expected else None,
    )


def sort_findings(
    question: Question, assessment: Assessment
) -> tuple[list[Finding], list[Finding], list[Finding]]:
    """The expectations matched, those contradicted, and the misconceptions shown.

    One claim often resembles both an expectation and an error. The weaker reading stands only if the claim
    has words that point to it alone.
    """
    matched = [each for each in assessment.expectations if each.status == "matched"]
    errors = [each for each in assessment.misconceptions if each.status == "matched"]
    right = [
        each
        for each in matched
        if _stands(question, assessment, each, [error for error in errors if error.support > each.support])
    ]
    misconceptions = [
        error
        for error in errors
        if _stands(question, assessment, error, [each for each in matched if each.support >= error.support])
    ]
    contradicted = [
        each
        for each in assessment.expectations
        if each.status == "contradicted" and _stands(question, assessment, each, right)
    ]
    return right, contradicted, misconceptions


def words_behind(finding: Finding, assessment: Assessment) -> str:
    """The claims that a finding rests on."""
    start, end = finding.span or (0, 0)
    return " ".join(act.text for act in assessment.acts if act.start < end and start < act.end)


def _claims(assessment: Assessment) -> tuple[str, ...]:
    return tuple(act.text for act in assessment.acts if act.kind == "assertion")


def _stands(question: Question, assessment: Assessment, finding: Finding, rivals: list[Finding]) -> bool:
    words = words_behind(finding, assessment)
    rivals = [each for each in rivals if words_behind(each, assessment) == words]
    if not rivals:
        return True
    wordings = {each.id: each.answers for each in question.expectations}
    wordings |= {each.id: each.answers for each in question.misconceptions}
    explained = all_stems(text for each in rivals for text in wordings[each.target]) | stems(question.text)
    return len((stems(words) & all_stems(wordings[finding.target])) - explained - NEGATIONS) > 1


def _near_misses(
    question: Question, assessment: Assessment, right: list[Finding], closed: set[str]
) -> list[Finding]:
    near = [each for each in assessment.expectations if each.status in ("unsure", "partial")]
    near = [each for each in near if each.target not in closed and _stands(question, assessment, each, right)]
    return sorted(near, key=lambda each: -each.support)


def _reverses(old: str, new: str) -> bool:
    """Whether the new claim is the old one negated, turned back to front, or with one word exchanged."""
    before, after = terms(old, stemmed=True), terms(new, stemmed=True)
    changed = set(before) ^ set(after)
    if changed <= NEGATIONS:
        return before != after and (bool(changed) or len(before) == len(after))
    before, after = tokens(old), tokens(new)
    if len(before) != len(after) or len(before) < 2:
        return False
    exchanged = [(one, other) for one, other in zip(before, after, strict=True) if one != other]
    return len(exchanged) == 1 and (exchanged[0][0][0].isdigit() or OSA.distance(*exchanged[0]) > 1)
