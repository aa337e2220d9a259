"""Puts an answer to the checkers, and lets what they compute replace a matcher's opinion."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from tutor.assessment.checkers.check import ABSENT, RIGHT, WRONG_CASE, AnswerKey, CheckResult, IdeaContext
from tutor.assessment.checkers.comparisons import comparisons_in
from tutor.assessment.checkers.letter_case import has_wrong_case
from tutor.assessment.checkers.lists import ListKey
from tutor.assessment.checkers.notation import plain_notation, without_markup
from tutor.assessment.checkers.rules import IdeaRule, rule_for
from tutor.assessment.checkers.wordings import is_paraphrasable
from tutor.assessment.result import Finding, Status
from tutor.matchers.protocol import Case, Target
from tutor.script.model import Expectation, Question
from tutor.text.act import Act
from tutor.text.english.grammar import NEGATIONS
from tutor.text.numbers import without_commas
from tutor.text.terms import tokens

UNDECIDED_CONFIDENCE = 0.3
"""This is the confidence of a finding that an instructor should look at."""
BARE_ANSWER_WORDS = 6
"""A right answer of no more words than this has no room for a misconception as well."""

_GUESS = re.compile(
    r"(?:(?:is|was|would|could|might|will|should)(?:n'?t)? (?:it|that|this|the answer)"
    r"|are they|(?:what|how) about)\b"
    r"|(?:is|are|would|could) .{1,80} (?:right|correct|the answer|it)\W*$",
    re.IGNORECASE,
)
_CONTRAST = re.compile(r"[,;(]|\.\s|\b(?:but|because|so|since|and)\b")
"""In an answer of several clauses, a negation is as likely to be about something else."""
_RETRACTION = re.compile(
    r"\b(?:no\W+wait|wait\W+no|actually\W+no(?=[,.!])|scratch that|(?:no|sorry|oops)\W+i meant?"
    r"|i (?:first )?thought [^.]{1,60} but"
    r"(?= (?:it'?s|it is)(?: actually| the| an?)*(?: (?!not\b)\S+){1,2}$))\b[\s,.:;!]*",
    re.IGNORECASE,
)
_OTHER_NAME = "That is not the name that I have in mind. If it means the same, give the usual one."
_BEST_FIRST = ("right", "partial", "wrong", "absent")
_STATUS: dict[str, Status] = {
    "right": "matched",
    "partial": "partial",
    "wrong": "contradicted",
    "absent": "missing",
}

ListPlace = tuple[str, int]
"""This names one list among a question's keys, by its idea's id and its place among that idea's keys."""
MeantItems = Mapping[ListPlace, Collection[str]]
"""By list, this holds the items that a matcher finds the answer to give in other words."""


def with_guesses(acts: Sequence[Act], rules: Mapping[str, IdeaRule]) -> tuple[Act, ...]:
    """Return the acts, with each guess at a closed idea made an assertion.

    "Is it a frog?" is such a guess, and so is a bare "K" where that is the key.
    """
    keys = [key for rule in rules.values() for key in rule.keys]

    def is_answer(act: Act) -> bool:
        is_guess = act.kind == "question" and _GUESS.match(act.text)
        if (
            not keys
            or act.kind == "assertion"
            or not (is_guess or (len(acts) == 1 and len(act.text.split()) < 3))
        ):
            return False
        outcome = _best(keys, plain_notation(act.text)).outcome
        return outcome != "absent" if is_guess else outcome == "right"

    return tuple(replace(act, kind="assertion") if is_answer(act) else act for act in acts)


@dataclass(frozen=True)
class Checking:
    """This checks one answer by the rules of its question."""

    question: Question
    rules: Mapping[str, IdeaRule]
    case: Case
    earlier_items: Mapping[str, Sequence[str]]

    @cached_property
    def text(self) -> str:
        """Return the assertions in plain notation, with the punctuation that stood between them."""
        case, start, pieces = self.case, self._start, [""]
        acts = [act for act in case.acts if act.end > start]
        for before, act in zip((None, *acts), acts, strict=False):
            between = case.text[before.end : act.start] if before else ""
            pieces += [
                ". " if any(map(str.isalnum, between)) else between,
                act.text[max(start - act.start, 0) :],
            ]
        return plain_notation("".join(pieces))

    @property
    def _start(self) -> int:
        """Return where the answer starts. For one term, number or formula, that is after any "no wait"."""
        case, kinds = self.case, [each.kind for each in self.rules.values()]
        if not case.acts or kinds not in (["term"], ["number"], ["formula"]):
            return 0
        ends = (each.end() for each in _RETRACTION.finditer(case.text))
        return max((each for each in ends if each < case.acts[-1].end), default=0)

    @property
    def needs_matcher(self) -> bool:
        is_open = any(rule.prose or rule.example for rule in self.rules.values())
        return is_open or bool(self.question.misconceptions) or self._may_deny or self._may_be_synonym

    @cached_property
    def _may_be_synonym(self) -> bool:
        named = (rule for rule in self.rules.values() if rule.kind in ("term", "list"))
        return any(_best(rule.keys, self.text).may_be_synonym for rule in named)

    @cached_property
    def _may_deny(self) -> bool:
        """Tell whether the answer has a "not" outside a comparison, whose scope only a matcher can tell."""
        if NEGATIONS.isdisjoint(tokens(self.text)) or _CONTRAST.search(self.text):
            return False
        return not comparisons_in(self.text, plain_notation(self.question.text))

    @cached_property
    def _lists_by_name(self) -> dict[ListPlace, tuple[ListKey, CheckResult]]:
        """Return each list's key, with what it makes of the answer when only the items' own names count."""
        return {
            (idea.id, at): (key, key.check(self.text, self._given_earlier(idea.id, key)))
            for idea in self.question.expectations
            for at, key in enumerate(self.rules[idea.id].keys)
            if isinstance(key, ListKey) and self.case.acts and not self._is_verbatim(idea)
        }

    @cached_property
    def item_cases(self) -> dict[ListPlace, Case]:
        """Set the answer against the missing items of each list, where those could be paraphrased."""
        cases = {}
        for place, (key, check) in self._lists_by_name.items():
            if check.outcome == "right" or key.ordered:
                continue
            if lacking := [each for each in key.items if each not in check.items and is_paraphrasable(each)]:
                targets = tuple(Target(each, (each,)) for each in lacking)
                cases[place] = replace(self.case, targets=targets, marks=())
        return cases

    def for_matcher(self) -> Case:
        """Return the case with each idea in the wordings that a matcher should compare the answer with."""
        return replace(self.case, targets=tuple(map(self._target, self.case.targets)))

    def _target(self, target: Target) -> Target:
        rule = self.rules.get(target.id) if target.kind == "expectation" else None
        if rule and rule.example:
            instances = rule.example.wordings(self.text) or target.wordings[:1]
            return replace(target, wordings=instances, criterion=rule.example.criterion)
        wordings = tuple(map(without_markup, (rule and rule.prose) or target.wordings))
        converted = tuple(rule.claim.as_written_in(self.text)) if rule and rule.claim else ()
        return replace(target, wordings=wordings + converted)

    def revised(self, findings: Sequence[Finding], meant: MeantItems) -> tuple[Finding, ...]:
        """Return the matcher's findings, expectations first, with each that a checker decides replaced."""
        if not self.case.acts:
            return tuple(findings)
        count = len(self.question.expectations)
        ideas = [
            self._in_its_case(idea, self._idea(idea, finding, meant))
            for idea, finding in zip(self.question.expectations, findings[:count], strict=True)
        ]
        if all(rule.claim for rule in self.rules.values()):
            return (*ideas, *findings[count:])
        is_right = any(each.kind != "claim" and each.status == "matched" for each in ideas)
        errors = zip(self.question.misconceptions, findings[count:], strict=True)
        return (*ideas, *(self._misconception(each.answers, finding, is_right) for each, finding in errors))

    def _idea(self, idea: Expectation, finding: Finding, meant: MeantItems) -> Finding:
        rule = self.rules[idea.id]
        if rule.claim:
            check = rule.claim.check(self.text)
            is_relevant = check and (
                finding.status != "missing" or check.outcome == "right" or not check.is_incidental
            )
            return self._as_finding(finding, check, rule) if check and is_relevant else finding
        if rule.example:
            return self._example(finding, rule)
        check = self._closed(idea, rule, meant)
        if (
            check.outcome == "right"
            and self._may_deny
            and not check.denies_another
            and finding.status == "contradicted"
            and _is_sentence(idea)
        ):
            return self._as_finding(finding, CheckResult("wrong"), rule)
        # Other wordings in prose are for the matcher, which may not overrule a fault that was computed.
        is_unrecognised = check.outcome == "absent" or (rule.kind == "term" and len(self.text.split()) > 2)
        if rule.prose and finding.status == "matched" and is_unrecognised and not check.fault:
            return replace(finding, kind=rule.kind, is_checked=True)
        # A matcher takes "mitosis" for "meiosis" too readily to credit a synonym, but it can rule one out.
        if check.may_be_synonym and finding.status != "contradicted":
            check = replace(check, is_sure=False, fault=check.fault or _OTHER_NAME)
        return self._as_finding(finding, check, rule)

    def _in_its_case(self, idea: Expectation, finding: Finding) -> Finding:
        is_at_issue = idea.case_sensitive and (finding.status == "matched" or finding.items)
        if is_at_issue and has_wrong_case(self.text, list(map(plain_notation, idea.answers))):
            return self._as_finding(finding, WRONG_CASE, self.rules[idea.id])
        return finding

    def _closed(self, idea: Expectation, rule: IdeaRule, meant: MeantItems) -> CheckResult:
        if self._is_verbatim(idea):
            return RIGHT
        checks = [
            self._list((idea.id, at), key, meant) if isinstance(key, ListKey) else key.check(self.text)
            for at, key in enumerate(rule.keys)
        ]
        check = min(checks, key=lambda each: _BEST_FIRST.index(each.outcome))
        cue = next((each for each in idea.prompts + idea.hints if each.text == self.case.pending), None)
        if check.outcome == "right" or not (cue and cue.answer):
            return check
        replies = [key for each in cue.replies for key in _keys(each, cue.text)]
        if any(_best(rule.keys, plain_notation(each)).outcome == "right" for each in cue.replies):
            return RIGHT if _best(replies, self.text).outcome == "right" else check
        # The cue asked for a step on the way, so the reply is not a guess at the answer.
        if _best(replies, self.text).outcome != "right":
            return check if check.fault or check.items else ABSENT
        return RIGHT if cue in idea.prompts else CheckResult("partial", "That answers my last question.")

    def _list(self, place: ListPlace, key: ListKey, meant: MeantItems) -> CheckResult:
        if place not in self.item_cases:
            return self._lists_by_name[place][1]
        paraphrased = [each.id for each in self.item_cases[place].targets if each.id in meant[place]]
        return key.check(self.text, self._given_earlier(place[0], key), paraphrased)

    def _given_earlier(self, idea_id: str, key: ListKey) -> list[str]:
        return [each for each in self.earlier_items.get(idea_id, ()) if each in key.items]

    def _is_verbatim(self, idea: Expectation) -> bool:
        return self.text.strip(" .") in (plain_notation(each).strip(" .") for each in idea.answers)

    def _example(self, finding: Finding, rule: IdeaRule) -> Finding:
        """Decide an example. No list holds them all, so one that is not credited is only undecided."""
        assert rule.example
        if rule.example.names_an_instance(self.text):
            return self._as_finding(finding, RIGHT, rule)
        if finding.status == "matched" and rule.example.offers_an_instance(self.text):
            return replace(finding, kind="example")
        support = min(finding.support, UNDECIDED_CONFIDENCE)
        return replace(
            finding,
            kind="example",
            is_checked=True,
            status="unsure",
            support=support,
            contradiction=0.0,
            confidence=UNDECIDED_CONFIDENCE,
            span=self._span,
            missing=(),
            reason="It could not be decided whether this is such an example.",
        )

    def _misconception(self, wordings: Sequence[str], finding: Finding, is_right: bool) -> Finding:
        """Check a wrong number or term as the right one is, so that BB is wrong and bb is not."""
        kinds = {rule.kind for rule in self.rules.values() if rule.keys}
        if kinds == {"number"}:  # Beside a number, "1,5" is another number and no list.
            wordings = list(map(without_commas, wordings))
        rules = [_rule(each, self.question.text) for each in wordings]
        keys = [key for rule in rules if rule.kind in kinds for key in rule.keys]
        if not is_right and keys and _best(keys, self.text).outcome == "right":
            return replace(
                finding, status="matched", support=1.0, contradiction=0.0, confidence=1.0, span=self._span
            )
        is_other_example = finding.status == "unsure" and any(rule.example for rule in self.rules.values())
        if (
            is_other_example
            or len(keys) >= len(wordings)
            or (is_right and len(self.text.split()) <= BARE_ANSWER_WORDS)
        ):
            return replace(finding, status="missing", support=0.0, confidence=1.0)
        return finding

    @property
    def _span(self) -> tuple[int, int]:
        return self.case.acts[0].start, self.case.acts[-1].end

    def _as_finding(self, finding: Finding, check: CheckResult, rule: IdeaRule) -> Finding:
        support = 1.0 if check.outcome == "right" else check.share
        is_absent = check.outcome == "absent"
        return Finding(
            finding.target,
            _STATUS[check.outcome] if check.is_sure else "unsure",
            similarity=float(not is_absent),
            support=support,
            contradiction=float(check.outcome == "wrong" and check.is_sure),
            confidence=1.0 if check.is_sure else UNDECIDED_CONFIDENCE,
            span=None if is_absent else (rule.claim and finding.span) or self._span,
            missing=(),
            reason=check.fault,
            kind=rule.kind,
            is_checked=True,
            fault=check.fault,
            read_as=check.read_as,
            items=check.items,
        )


def _is_sentence(idea: Expectation) -> bool:
    """Tell whether the idea is a sentence with no negation, and so one that a matcher can find denied."""
    words = tokens(idea.answers[0])
    return len(words) > 2 and NEGATIONS.isdisjoint(words)


def _best(keys: Sequence[AnswerKey], text: str) -> CheckResult:
    return min(
        (key.check(text) for key in keys), key=lambda each: _BEST_FIRST.index(each.outcome), default=ABSENT
    )


@lru_cache(maxsize=2048)
def _rule(wording: str, question: str) -> IdeaRule:
    return rule_for(Expectation(id="", answers=(wording,)), IdeaContext(question))


def _keys(reply: str, cue: str) -> tuple[AnswerKey, ...]:
    """Return the keys of a cue's expected reply.

    That reply is short, so it is a term if it is nothing else.
    """
    return (
        _rule(reply, cue).keys
        or rule_for(Expectation(id="", answers=(reply,), kind="term"), IdeaContext(cue)).keys
    )
