"""What a turn amounts to. Feedback, progress and credit all follow from this one decision."""

from collections.abc import Iterable
from dataclasses import dataclass

from tutor.assessment.result import Assessment, Finding
from tutor.dialogue.cues import expected_polarity
from tutor.dialogue.observation import Observation
from tutor.dialogue.overlap import NEGATIONS, all_stems, stems
from tutor.dialogue.reversal import reverses
from tutor.dialogue.state import State
from tutor.script.model import Question
from tutor.text.speech_acts import Intent, intent_of

CLEAR_LEAD = 0.1
"""By this much support, one expectation is the better reading of a claim than another."""
SURELY_WRONG = 0.7
"""A weaker sign of contradiction than this is too often a right answer in odd words to be called wrong."""
DOUBTFUL = 0.25
"""Half an idea with this much contradiction in it gets no encouragement."""
ROOM_FOR_TWO = 9
"""A claim with this many terms that matches two expectations may well say both."""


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
    doubted: tuple[str, ...]
    """Those that it seems to deny in their own terms, whether or not it is called wrong."""
    wrong_words: str
    """The claim that contradicts."""
    misconceptions: tuple[str, ...]
    only_suspected: bool
    """Whether all that is wrong is a misconception of which the matcher is unsure."""
    unsure: tuple[str, ...]
    unsure_words: str
    """The claim behind the first of those, unless some of it earned credit."""
    partial: tuple[str, ...]
    reversed: tuple[str, ...]
    """The expectations that it supplies by turning round an answer that earned nothing."""
    right_polarity: bool | None
    """For a bare yes or no to a cue that expects one."""

    @property
    def wrong(self) -> bool:
        return bool(self.contradicted or self.misconceptions) or self.right_polarity is False


def judge(question: Question, state: State, seen: Observation) -> Judgement:
    assessment = seen.assessment
    claims = () if seen.polarity or seen.gibberish else _claims(assessment)
    right, contradicted, misconceptions = sort_findings(question, assessment)
    if state.pending and _is_a_word_of_the_answer(claims, question):
        misconceptions = []
    matched = {each.target for each in right}
    denied = [each for each in assessment.expectations if _seems_denied(each, state)]
    if not (matched or contradicted or misconceptions):
        matched.update(set(seen.completed) - {each.target for each in denied})
    settled = {key for key, outcome in state.outcomes.items() if outcome != "skipped"}
    ids = [each.id for each in question.expectations if each.id in matched]
    near = _near_misses(question, assessment, right, settled | matched) if claims else []
    unsure = [each for each in near if _is_unsure(each)]
    expected = expected_polarity(state.pending)
    return Judgement(
        claims=claims,
        intents=frozenset(filter(None, map(intent_of, assessment.acts))),
        asked=any(act.kind == "question" for act in assessment.acts),
        supplied=tuple(key for key in ids if key not in settled),
        restated=tuple(key for key in ids if key in settled),
        contradicted=tuple(each.target for each in contradicted),
        doubted=tuple(each.target for each in denied if _is_aimed_at(each, question, assessment)),
        wrong_words=words_behind(contradicted[0], assessment) if contradicted else "",
        misconceptions=tuple(each.target for each in misconceptions),
        only_suspected=not contradicted and {each.status for each in misconceptions} == {"unsure"},
        unsure=tuple(each.target for each in unsure),
        unsure_words=_uncredited_words(unsure[0], right, assessment) if unsure else "",
        partial=tuple(each.target for each in near if not _is_unsure(each)),
        reversed=tuple(
            each.target
            for each in right
            for old in state.rejected
            if reverses(old, words_behind(each, assessment), question.expectation(each.target))
        ),
        right_polarity=seen.polarity == expected if seen.polarity and expected else None,
    )


def sort_findings(
    question: Question, assessment: Assessment
) -> tuple[list[Finding], list[Finding], list[Finding]]:
    """The expectations matched, those contradicted, and the misconceptions shown.

    One claim often resembles several of them. A weaker reading stands only if the claim
    has words that point to it alone.
    """
    matched = [each for each in assessment.expectations if each.status == "matched"]
    errors = [each for each in assessment.misconceptions if each.status == "matched"]
    if not matched and not errors:
        errors = [each for each in assessment.misconceptions if each.status == "unsure"]

    def stands(finding: Finding, rivals: Iterable[Finding], own_terms: int = 2) -> bool:
        return _stands(question, assessment, finding, rivals, own_terms)

    def stronger(findings: Iterable[Finding], than: Finding, by: float = 0.0) -> list[Finding]:
        return [each for each in findings if each.support > than.support + by]

    def is_said_too(finding: Finding) -> bool:
        is_long = len(stems(words_behind(finding, assessment))) >= ROOM_FOR_TWO
        return is_long or stands(finding, stronger(matched, finding, CLEAR_LEAD), 1)

    right = [each for each in matched if stands(each, stronger(errors, each)) and is_said_too(each)]
    misconceptions = [each for each in errors if stands(each, stronger(assessment.expectations, each))]
    contradicted = [
        each
        for each in assessment.expectations
        if each.status == "contradicted"
        and each.contradiction >= SURELY_WRONG
        and stands(
            each, [*right, *(one for one in assessment.expectations if one.similarity > each.similarity)]
        )
    ]
    return right, contradicted, misconceptions


def words_behind(finding: Finding, assessment: Assessment) -> str:
    """The claims that a finding rests on."""
    start, end = finding.span or (0, 0)
    return " ".join(act.text for act in assessment.acts if act.start < end and start < act.end)


def _uncredited_words(finding: Finding, right: Iterable[Finding], assessment: Assessment) -> str:
    words = words_behind(finding, assessment)
    credited = (words_behind(each, assessment) for each in right)
    return "" if any(each in words or words in each for each in credited) else words


def _is_unsure(finding: Finding) -> bool:
    doubted = finding.status == "contradicted" and finding.contradiction < SURELY_WRONG
    return doubted or finding.status == "unsure"


def _seems_denied(finding: Finding, state: State) -> bool:
    """A student who has turned one answer round already gets less benefit of the doubt."""
    leans_against = finding.contradiction > max(finding.support, DOUBTFUL)
    return finding.status == "contradicted" or (leans_against and state.reversals > 0)


def _is_aimed_at(finding: Finding, question: Question, assessment: Assessment) -> bool:
    """Whether a denial is put in this expectation's terms, and more so than in any other's."""
    own = stems(words_behind(finding, assessment)) - NEGATIONS - stems(question.text)
    shared = {each.id: len(own & all_stems(each.answers)) for each in question.expectations}
    most = shared.pop(finding.target)
    return 2 * most >= len(own) and most > max(shared.values(), default=0)


def _is_a_word_of_the_answer(claims: tuple[str, ...], question: Question) -> bool:
    """Such a word, given to a hint or prompt, shows no belief, though a misconception may use it too."""
    own = all_stems(claims)
    return len(own) == 1 and any(own <= all_stems(each.answers) for each in question.expectations)


def _claims(assessment: Assessment) -> tuple[str, ...]:
    return tuple(act.text for act in assessment.acts if act.kind == "assertion")


def _stands(
    question: Question,
    assessment: Assessment,
    finding: Finding,
    rivals: Iterable[Finding],
    own_terms: int = 2,
) -> bool:
    words = words_behind(finding, assessment)
    rivals = [each for each in rivals if words_behind(each, assessment) == words]
    if not rivals:
        return True
    wordings = {each.id: each.answers for each in question.expectations}
    wordings |= {each.id: each.answers for each in question.misconceptions}
    explained = all_stems(text for each in rivals for text in wordings[each.target]) | stems(question.text)
    return len((stems(words) & all_stems(wordings[finding.target])) - explained - NEGATIONS) >= own_terms


def _near_misses(
    question: Question, assessment: Assessment, right: list[Finding], closed: set[str]
) -> list[Finding]:
    def has_part(finding: Finding) -> bool:
        wanted = all_stems(question.expectation(finding.target).answers)
        own = stems(words_behind(finding, assessment)) - stems(question.text)
        if finding.contradiction >= DOUBTFUL or not (own & wanted) - NEGATIONS:
            return False
        return finding.status == "partial" or (finding.status == "missing" and own <= wanted)

    near = [each for each in assessment.expectations if _is_unsure(each) or has_part(each)]
    near = [each for each in near if each.target not in closed and _stands(question, assessment, each, right)]
    return sorted(near, key=lambda each: -each.support)
