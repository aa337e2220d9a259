"""What a turn amounts to: the assessment's findings, which are settled, set against the dialogue so far."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tutor.assessment.findings import SEEMS_DENIED
from tutor.assessment.result import Assessment, Finding, Status
from tutor.assessment.rivals import OWN_TERMS
from tutor.assessment.rubric import still_wanted
from tutor.dialogue.credit.reversal import may_take_back, turns_round
from tutor.dialogue.cues import expected_polarity
from tutor.dialogue.observation import Observation
from tutor.dialogue.state import State
from tutor.script.model import Question
from tutor.text.english.grammar import NEGATIONS
from tutor.text.lexicon import opposites, root
from tutor.text.speech_acts import Intent, intent_of
from tutor.text.terms import NEGATION_STEMS, all_stems, stem, stems, terms

FAINT_DENIAL = 0.25
"""From this probability of a contradiction, half an idea gets no encouragement."""
_IDLE_INTENTS = frozenset(
    {"persist", "thinking", "understood", "acknowledgement", "thanks", "greeting", "frustration"}
)
_ABOUT_A_MISS = re.compile(
    r"\b(?:wrong|incorrect|mistake|why not|(?:not|\w+n['’]?t)\b.*\b(?:right|correct|count))\b", re.IGNORECASE
)
"""Such a question follows up the last feedback, whatever else it names: “why is slower wrong?”."""


@dataclass(frozen=True, slots=True)
class TurnEffect:
    """This is what one turn adds to its dialogue. The rules choose the tutor's move from it."""

    claims: tuple[str, ...]
    intents: frozenset[Intent]
    asked: bool
    supplied: tuple[str, ...]
    """These are the expectations that the turn adds."""
    restated: tuple[str, ...]
    """These are the expectations that the turn matches, but that were covered or told before."""
    contradicted: tuple[str, ...]
    doubted: tuple[str, ...]
    """The turn seems to deny these expectations in their own terms, even if it is not called wrong."""
    misconceptions: tuple[str, ...]
    only_suspected: bool
    """This says whether all that is wrong is a misconception of which the matcher is unsure."""
    unsure: tuple[str, ...]
    unsure_words: str
    """This is the claim behind the first `unsure` expectation, unless some of it earned credit."""
    partial: tuple[str, ...]
    reversed: tuple[str, ...]
    """These are the expectations that the turn supplies by turning round an answer that earned nothing."""
    misread: tuple[str, ...]
    """The turn supplies these expectations by repeating what the tutor had taken for a denial."""
    right_polarity: bool | None
    """This says whether a bare yes or no is right, or None if no hint or prompt expected one."""
    faulty: tuple[Finding, ...] = ()
    """These are the findings on ideas still wanted in which a checker has named a fault."""
    guessed: tuple[str, ...] = ()
    """These are the closed ideas at which the turn was a wrong guess."""

    @property
    def wrong(self) -> bool:
        return bool(self.contradicted or self.misconceptions) or self.right_polarity is False

    @property
    def is_idle(self) -> bool:
        """Tell whether the turn is only a passing remark, such as "okay" or "let me think"."""
        return bool(self.intents) and self.intents <= _IDLE_INTENTS and not (self.claims or self.asked)


def effect_of(question: Question, state: State, seen: Observation) -> TurnEffect:
    """Set a turn's observation against the dialogue as it stood before the turn."""
    assessment = seen.assessment
    claims = () if seen.polarity or seen.gibberish else claims_in(assessment)
    right = _with_status("matched", assessment.expectations)
    matched = {each.target for each in right}.union(seen.found_earlier)
    # Credit that rests on a mark alone would go with the mark, so saying the idea again still supplies it.
    settled = {*state.covered, *state.told} - seen.found_earlier.keys()
    wanted = {each.id for each in still_wanted(question, state.settled | matched)}
    # A closed idea that is no longer wanted is not contradicted by the answer to another.
    at_issue = [each for each in assessment.expectations if each.target in wanted or not each.is_closed]
    contradicted = _with_status("contradicted", at_issue)
    misconceptions = _with_status("matched", assessment.misconceptions)
    if not (right or misconceptions):
        misconceptions = [
            each
            for each in _with_status("unsure", assessment.misconceptions)
            if each.support > each.contradiction
        ]
    if state.pending and _is_a_word_of_the_answer(claims, question):
        misconceptions = []
    denied = [each for each in assessment.expectations if seems_denied(each, state) and not each.is_closed]
    ids = [each.id for each in question.expectations if each.id in matched]
    near = _near_misses(question, assessment, wanted) if claims else []
    near = [each for each in near if each.target not in seen.parts]
    unsure = _with_status("unsure", near)
    expected = expected_polarity(state.pending)
    intents = set() if seen.consent in ("yes", "no") else set(filter(None, map(intent_of, assessment.acts)))
    if seen.insists:
        intents.add("objection")
    questions = [act.text for act in assessment.acts if act.kind == "question"]
    if state.miss and not seen.passage and any(map(_ABOUT_A_MISS.search, questions)):
        intents, questions = intents | {"why"}, []
    changes = {each.target: change_of_answer(question, state, seen, each) for each in right}
    return TurnEffect(
        claims=claims,
        intents=frozenset(intents),
        asked=bool(questions or seen.probe),
        supplied=tuple(key for key in ids if key not in settled),
        restated=tuple(key for key in ids if key in settled),
        contradicted=tuple(each.target for each in contradicted),
        doubted=tuple(each.target for each in denied if _is_aimed_at(each, question, assessment)),
        misconceptions=tuple(each.target for each in misconceptions),
        only_suspected=not contradicted and {each.status for each in misconceptions} == {"unsure"},
        unsure=tuple(each.target for each in unsure),
        unsure_words=_uncredited_words(unsure[0], right, assessment) if unsure else "",
        partial=(*seen.parts, *(each.target for each in near if each.status != "unsure")),
        reversed=tuple(key for key, change in changes.items() if change == "reversed"),
        misread=tuple(key for key, change in changes.items() if change == "misread"),
        right_polarity=seen.polarity == expected if seen.polarity and expected else None,
        faulty=tuple(each for each in at_issue if each.fault and each.target in wanted),
        guessed=_guessed([each for each in at_issue if each.target in wanted], bool(claims and not right)),
    )


def change_of_answer(
    question: Question, state: State, seen: Observation, finding: Finding
) -> Literal["reversed", "misread"] | None:
    """Tell whether, by supplying this idea, the turn reverses an earlier answer or shows it was misread.

    The finding need not be a match, since a mark or a regrade may credit the turn later.
    """
    if finding.is_closed:
        return None  # A wrong guess at a closed idea has a cost of its own.
    key, claims = finding.target, claims_on(finding, seen.assessment)
    if key in seen.retracted or any(turns_round(question, state, key, each) for each in claims):
        return "reversed"
    return "misread" if key in seen.reaffirmed and _was_misread(key, " ".join(claims), state) else None


def _was_misread(key: str, claim: str, state: State) -> bool:
    """Tell whether a claim that the matcher finds to repeat a seeming denial should clear it."""
    denial = state.denials.get(key)
    if not denial or key not in state.opposed or denial.help in ("prompt", "told"):
        return False  # There is no limit to lift, or other help has set the same one.
    return not may_take_back(denial.words, claim)


def _guessed(wanted: list[Finding], is_miss: bool) -> tuple[str, ...]:
    """Return the closed ideas that the turn guessed wrongly.

    If one term is all that is left, any miss counts.
    """
    is_last = is_miss and len(wanted) == 1 and wanted[0].kind == "term"
    return tuple(
        each.target
        for each in wanted
        if each.is_closed and (each.status in ("contradicted", "unsure") or is_last)
    )


def _with_status(status: Status, findings: Iterable[Finding]) -> list[Finding]:
    return [each for each in findings if each.status == status]


def words_behind(finding: Finding, assessment: Assessment) -> str:
    """Return the claims that a finding rests on."""
    start, end = finding.span or (0, 0)
    return " ".join(act.text for act in assessment.acts if act.start < end and start < act.end)


def claims_on(finding: Finding, assessment: Assessment) -> tuple[str, ...]:
    """Return the claims that may supply an idea. If the matcher did not find it, any of them may."""
    return (words_behind(finding, assessment),) if finding.status == "matched" else claims_in(assessment)


def _uncredited_words(finding: Finding, right: Iterable[Finding], assessment: Assessment) -> str:
    words = words_behind(finding, assessment)
    credited = (words_behind(each, assessment) for each in right)
    return "" if any(each in words or words in each for each in credited) else words


def leans_against(finding: Finding) -> bool:
    """Tell whether the matcher finds more sign of a denial than of the idea, however faint."""
    return finding.contradiction > max(finding.support, FAINT_DENIAL)


def seems_denied(finding: Finding, state: State) -> bool:
    """Tell whether the turn probably denies the idea. After one reversal, a faint sign of that is enough."""
    return leans_against(finding) and (finding.contradiction > SEEMS_DENIED or state.reversals > 0)


def _is_aimed_at(finding: Finding, question: Question, assessment: Assessment) -> bool:
    """Tell whether a denial is put in this expectation's terms, and more so than in any other's."""
    own = stems(words_behind(finding, assessment)) - NEGATION_STEMS - stems(question.text)
    shared = {each.id: len(own & all_stems(each.answers)) for each in question.expectations}
    most = shared.pop(finding.target)
    return 2 * most >= len(own) and most > max(shared.values(), default=0)


def _is_a_word_of_the_answer(claims: tuple[str, ...], question: Question) -> bool:
    """Tell whether the reply is one word of an expected answer.

    Given to a hint or prompt, such a word shows no belief, though a misconception may use it too.
    """
    own = all_stems(claims)
    return len(own) == 1 and any(own <= all_stems(each.answers) for each in question.expectations)


def claims_in(assessment: Assessment) -> tuple[str, ...]:
    return tuple(act.text for act in assessment.acts if act.kind == "assertion")


def is_about_another_idea(question: Question, assessment: Assessment, finding: Finding) -> bool:
    """Tell whether the claim behind a seeming denial is better taken as an attempt at another idea.

    It is if it earned another idea and has no word that bears on this one alone. If the denial is only
    doubtful, it is enough that the claim came near to another idea.
    """
    near = (each for each in _with_status("unsure", assessment.expectations) if not leans_against(each))
    if finding.status != "contradicted" and any(each.span == finding.span for each in near):
        return True
    words = words_behind(finding, assessment)
    explained = _terms_earned_by(words, question, assessment)
    wanted = {root(word) for each in question.expectation(finding.target).answers for word in terms(each)}
    rest = [word for word in terms(words) if stem(word) not in explained | stems(question.text)]
    return bool(explained) and not any(
        word in NEGATIONS or root(word) in wanted or opposites(word) & wanted for word in rest
    )


def _terms_earned_by(words: str, question: Question, assessment: Assessment) -> frozenset[str]:
    """Return the stems of the wordings of every idea that this claim earned."""
    right = _with_status("matched", assessment.expectations)
    earned = (each.target for each in right if words_behind(each, assessment) == words)
    return all_stems(text for key in earned for text in question.expectation(key).answers)


def _has_own_terms(question: Question, assessment: Assessment, finding: Finding) -> bool:
    """Tell whether the claim has terms of this expectation that the ideas it earned do not explain."""
    words = words_behind(finding, assessment)
    explained = _terms_earned_by(words, question, assessment)
    own = stems(words) & all_stems(question.expectation(finding.target).answers)
    return not explained or len(own - explained - stems(question.text) - NEGATION_STEMS) >= OWN_TERMS


def _near_misses(question: Question, assessment: Assessment, wanted_ids: set[str]) -> list[Finding]:
    """Return the findings on wanted ideas that the turn came near to, the nearest first."""

    def has_part(finding: Finding) -> bool:
        if finding.is_closed:
            return finding.status == "partial"
        wanted = all_stems(question.expectation(finding.target).answers)
        own = stems(words_behind(finding, assessment)) - stems(question.text)
        if finding.contradiction >= FAINT_DENIAL or not (own & wanted) - NEGATION_STEMS:
            return False
        return finding.status == "partial" or (finding.status == "missing" and own <= wanted)

    near = [each for each in assessment.expectations if each.status == "unsure" or has_part(each)]
    near = [
        each
        for each in near
        if each.target in wanted_ids and (each.is_closed or _has_own_terms(question, assessment, each))
    ]
    return sorted(near, key=lambda each: -each.support)
