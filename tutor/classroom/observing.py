"""Looks at a student's turn with the matcher, the glossary and the reading, for the dialogue's rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.assessment.assess import Answer, assess, rules_for, threshold_for
from tutor.assessment.checking import with_guesses
from tutor.assessment.result import Assessment, Finding
from tutor.assessment.second_opinion import Adviser, in_doubt, with_opinion
from tutor.assessment.verdicts import with_credit, with_statuses
from tutor.classroom.lookup import GLOSSARY, look_up
from tutor.classroom.passages import Reading, introduction
from tutor.classroom.second_look import faulty_words, found_earlier
from tutor.dialogue.credit.effect import claims_in
from tutor.dialogue.credit.pieces import as_question, halves_completed_by, parts_of
from tutor.dialogue.credit.short_answers import given_outright, only_names_topic
from tutor.dialogue.help.gaps import misses_gap
from tutor.dialogue.observation import Observation, Slip
from tutor.dialogue.overlap import states
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.reading.copying import is_pasted, own_words
from tutor.dialogue.reading.no_guesses import is_probe, stands_by_answer
from tutor.dialogue.reading.short_replies import consent_to, is_sought, polarity_of, with_polarity_read
from tutor.dialogue.reading.slips import confirms, is_gibberish_on, slip_in
from tutor.dialogue.state import History, State
from tutor.matchers.marks import MarkBook
from tutor.matchers.protocol import Mark, Matcher
from tutor.script.model import Course, Question
from tutor.text.act import Act
from tutor.text.language import looks_foreign
from tutor.text.speech_acts import intent_of
from tutor.text.speech_acts.asides import is_aside
from tutor.text.speech_acts.catching_up import asks_to_catch_up
from tutor.text.terms import all_stems, stems

SURELY_IMPLIED = 0.8
"""A passage in other words than an idea's costs nothing unless the matcher is this sure that it says it."""


@dataclass(frozen=True)
class Observer:
    """The setting of one turn."""

    course: Course
    matcher: Matcher
    reading: Reading
    question: Question
    state: State
    history: History
    marks: tuple[Mark, ...]
    adviser: Adviser | None = None

    def observe(self, typed: str) -> Observation:
        question, state = self.question, self.state
        if state.offer and (consent := consent_to(state.offer, typed)):
            choice = Answer(typed, question, acts=(Act(typed, "short_response", 0, len(typed)),))
            return Observation(assessment=self._assess([choice])[0], consent=consent)
        if asks_to_catch_up(typed, stems(question.text)):
            return self._catching_up(typed)
        confirmed = confirms(typed, state.suggestion)
        turn = self._own_answer(state.suggestion if confirmed else typed)
        if is_pasted(turn.text, question, self.course.open):
            [nothing] = self._assess([Answer("", question)])
            return Observation(assessment=nothing, echoed=True, pasted=True, consent=None)
        acts = turn.acts or ()
        claim = _claim_in(acts)
        passage, withheld = look_up(
            acts, question, state.pending_text, self.course.glossary, self.reading, self.matcher
        )
        slip = None if state.suggestion else slip_in(claim, question)
        cases = [
            turn,
            *([self._as_one_claim(slip.mended)] if slip else []),
            *([self._tutor_text(passage.text)] if passage else []),
        ]
        assessment, *others = self._assess(cases)
        if no_guess := None if slip else self._no_guess(turn, assessment):
            return no_guess
        if asides := self._asides(acts, assessment):
            acts = tuple(replace(act, kind="short_response") if act in asides else act for act in acts)
            turn, claim = replace(turn, acts=acts), _claim_in(acts)
            [assessment] = self._assess([turn])
        closed = {each.target for each in assessment.expectations if each.is_closed}
        given = self._given_outright(claim, turn) - closed
        assessment = with_credit(question, assessment, given) if given else self._advised(turn, assessment)
        assessment = self._without_near_miss(claim, turn, assessment)
        topics = self._only_named(claim, turn, assessment) - given
        assessment = with_statuses(question, assessment, _matched(assessment.expectations) - topics)
        completed = self._completed(assessment)
        parts = self._new_parts(turn, assessment) if claim and not (completed or topics) else {}
        completed += tuple(key for key in parts if self._is_whole(key, parts[key]))
        assessment = with_credit(question, assessment, completed)
        gives_away, points_to = self._revealed(passage.text, others.pop()) if passage else ((), ())
        if passage and passage.source != GLOSSARY and len(gives_away) > 1:
            passage, withheld, gives_away, points_to = None, True, (), ()
        slip = self._telling(slip, assessment, others.pop()) if slip else None
        understood = any(each.status == "matched" or _is_read(each) for each in assessment.expectations)
        foreign = not understood and looks_foreign(turn.text)
        polarity = None if claim else polarity_of(acts)
        objects = "objection" in map(intent_of, acts)
        return Observation(
            assessment=with_polarity_read(assessment, polarity, state.pending),
            echoed=turn.text != typed and not confirmed,
            polarity=polarity,
            completed=completed,
            parts={key: new for key, new in parts.items() if key not in completed},
            found_earlier=found_earlier(state, MarkBook(self.marks), self._assess_alone) if objects else {},
            faulty_words=faulty_words(assessment, self._assess_alone),
            passage=None if foreign else passage,
            withheld=withheld,
            gives_away=gives_away,
            points_to=points_to,
            corrections_point_to=self._implied_by_corrections(assessment),
            consent=None,
            slip=slip,
            foreign=foreign,
            gibberish=not understood
            and not foreign
            and is_gibberish_on(question, claim, self.course.glossary),
        )

    def _catching_up(self, typed: str) -> Observation:
        """However many ideas the passage states, it is offered at its cost."""
        passage = introduction(self.question, self.state, self.reading, self.matcher)
        request = Answer(typed, self.question, acts=(Act(typed, "metacommunicative", 0, len(typed)),))
        assessment, *others = self._assess([request, *([self._tutor_text(passage.text)] if passage else [])])
        gives_away, points_to = self._revealed(passage.text, others[0]) if passage else ((), ())
        return Observation(
            assessment=assessment,
            catching_up=True,
            passage=passage,
            gives_away=gives_away,
            points_to=points_to,
            consent=None,
        )

    def _no_guess(self, turn: Answer, assessment: Assessment) -> Observation | None:
        """For a probe or a protest, neither of which may cost what a wrong answer does."""
        question, state, acts = self.question, self.state, turn.acts or ()
        claim, earns = _claim_in(acts), _matched(assessment.expectations) - state.outcomes.keys()
        if not rules_for(self.matcher, question) or any(act.kind == "question" for act in acts):
            return None
        # After one probe a right one is handed back too, or probes would be guesses without a cost.
        probes = len(claims_in(assessment)) == 1 and is_probe(claim, question, state)
        probes = probes and (state.probed or not earns)
        if not (probes or (not earns and stands_by_answer(claim, question, state))):
            return None
        remarks = tuple(act for act in acts if act.kind != "assertion")
        [rest] = self._assess([Answer(turn.text, question, acts=remarks)])
        if probes:
            return Observation(assessment=rest, probe=claim, consent=None)
        found = found_earlier(state, MarkBook(self.marks), self._assess_alone)
        return Observation(assessment=rest, insists=True, found_earlier=found, consent=None)

    def _only_named(self, claim: str, turn: Answer, assessment: Assessment) -> set[str]:
        """The claims that a matcher credits to a word that only names their topic. A mark still holds."""
        question, rules = self.question, rules_for(self.matcher, self.question)
        cue = self.state.pending if turn.pending else None
        named = {
            key
            for key in _matched(assessment.expectations)
            if rules
            and rules[key].claim
            and only_names_topic(claim, question.expectation(key), question, cue)
        }
        return set() if not named or MarkBook(self.marks).given(turn.text, turn.pending) else named

    def _assess(self, answers: Sequence[Answer]) -> list[Assessment]:
        return assess(self.matcher, answers, threshold_for(self.matcher, self.course.settings))

    def _advised(self, turn: Answer, own: Assessment) -> Assessment:
        """The 1999 paper's matchers stay as published, with no checkers and no second opinion."""
        if not self.adviser or not rules_for(self.matcher, self.question):
            return own
        doubted = in_doubt(turn, own, self.state.settled)
        opinion = self.adviser(turn) if doubted else None
        cut = threshold_for(self.matcher, self.course.settings)
        return with_opinion(self.question, own, opinion, doubted, cut) if opinion else own

    def _assess_alone(self, texts: Sequence[str]) -> list[Assessment]:
        """Without the pending hint or prompt, which these words may not have been a reply to."""
        answers = [replace(self._as_one_claim(text), pending="") for text in texts]
        return [
            with_statuses(
                self.question, each, _matched(each.expectations) - self._only_named(a.text, a, each)
            )
            for a, each in zip(answers, self._assess(answers), strict=True)
        ]

    def _completed(self, assessment: Assessment) -> tuple[str, ...]:
        halves = halves_completed_by(assessment, self.question, self.state)
        wholes = self._assess([self._as_one_claim(text) for text in halves.values()])
        return tuple(
            key for key, whole in zip(halves, wholes, strict=True) if key in _matched(whole.expectations)
        )

    def _asides(self, acts: Sequence[Act], assessment: Assessment) -> list[Act]:
        """Small talk, which must not be taken for a wrong answer and so bring help that costs credit."""
        findings = assessment.expectations + assessment.misconceptions
        if any(each.status in ("matched", "partial") for each in findings):
            return []
        subject = all_stems(text for each in self.question.expectations for text in each.answers)
        subject -= stems(self.question.text)
        return [
            act
            for act in acts
            if act.kind == "assertion"
            and is_aside(act.text)
            and subject.isdisjoint(stems(act.text))
            and not any(map(str.isdigit, act.text))
        ]

    def _new_parts(self, turn: Answer, assessment: Assessment) -> dict[str, tuple[str, ...]]:
        """Looked for only where the turn earned nothing and had no fault, and no instructor has marked it."""
        rules, state = rules_for(self.matcher, self.question), self.state
        if (
            not rules
            or _matched(assessment.expectations + assessment.misconceptions) - state.outcomes.keys()
            or any(each.status == "contradicted" or each.fault for each in assessment.expectations)
            or MarkBook(self.marks).given(turn.text, turn.pending)
        ):
            return {}
        # Several wordings are the mark of an idea that its author has made one point of.
        ideas = [
            each
            for each in open_expectations(self.question, state)
            if rules[each.id].claim and len(each.answers) == 1 and parts_of(each)
        ]
        cases = [replace(turn, question=as_question(self.question, each), marks=()) for each in ideas]
        found = {
            idea.id: tuple(sorted(_matched(result.expectations) - set(state.parts.get(idea.id, ()))))
            for idea, result in zip(ideas, self._assess(cases) if cases else [], strict=True)
            if all(each.status != "contradicted" for each in result.expectations)
        }
        return {key: new for key, new in found.items() if new}

    def _is_whole(self, key: str, new: tuple[str, ...]) -> bool:
        return {*self.state.parts.get(key, ()), *new} >= set(parts_of(self.question.expectation(key)))

    def _as_one_claim(self, text: str) -> Answer:
        acts = (Act(text, "assertion", 0, len(text)),)
        return Answer(text, self.question, self.state.pending_text, self.marks, acts)

    def _tutor_text(self, text: str) -> Answer:
        return Answer(text, self.question)

    def _own_answer(self, text: str) -> Answer:
        said = [each for state in (self.state, *self.history.earlier) for each in state.said]
        text, acts = own_words(text, [self.question.text, *dict.fromkeys(said)])
        acts = tuple(
            replace(act, kind="assertion") if is_sought(act.text, self.question, self.state.pending) else act
            for act in acts
        )
        acts = with_guesses(acts, rules_for(self.matcher, self.question))
        state = self.state
        return Answer(text, self.question, state.pending_text, self.marks, acts, state.previous, state.items)

    def _given_outright(self, claim: str, turn: Answer) -> set[str]:
        """An instructor's mark on the same words outranks the script."""
        given = given_outright(claim, self.question, self.state.pending) if claim else set()
        return given - MarkBook(self.marks).given(turn.text, turn.pending).keys() if given else given

    def _without_near_miss(self, claim: str, turn: Answer, assessment: Assessment) -> Assessment:
        """A matcher takes "carbon" for "carbon dioxide". An instructor's mark still holds."""
        cue = self.state.pending
        if not (cue and misses_gap(claim, cue)) or MarkBook(self.marks).given(turn.text, turn.pending):
            return assessment
        return with_statuses(self.question, assessment, _matched(assessment.expectations) - {cue.expectation})

    def _telling(self, slip: Slip, typed: Assessment, mended: Assessment) -> Slip | None:
        """The slip, if mending it would supply something."""
        gained = _matched(mended.expectations) - set(self.state.outcomes)
        return (
            slip.model_copy(update={"forgiven": gained <= _matched(typed.expectations)}) if gained else None
        )

    def _revealed(self, text: str, assessment: Assessment) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The open expectations that a text of the tutor's states, and those that it all but states."""
        stated, implied = [], []
        matched, own = _matched(assessment.expectations), stems(text) - stems(self.question.text)
        support = {each.target: each.support for each in assessment.expectations}
        for each in self.question.expectations:
            shared = len(own & all_stems(each.answers))
            if each.id in self.state.covered:
                continue
            # Being told costs all the credit, so the matcher's word alone is not enough.
            if states(text, each) or (each.id in matched and shared > 1):
                stated.append(each.id)
            elif each.id in matched and support[each.id] >= SURELY_IMPLIED:
                implied.append(each.id)
        return tuple(stated), tuple(implied)

    def _implied_by_corrections(self, assessment: Assessment) -> tuple[str, ...]:
        shown = _matched(assessment.misconceptions)
        texts = [
            each.correction for each in self.question.misconceptions if each.id in shown and each.correction
        ]
        results = self._assess([self._tutor_text(text) for text in texts]) if texts else []
        return tuple(sorted({key for result in results for key in _matched(result.expectations)}))


def _claim_in(acts: Sequence[Act]) -> str:
    return " ".join(act.text for act in acts if act.kind == "assertion")


def _is_read(finding: Finding) -> bool:
    """Whether a checker made sense of the answer. A wrong term may be any string of letters."""
    return (
        finding.is_closed and finding.status != "missing" and (finding.kind != "term" or bool(finding.fault))
    )


def _matched(findings: Sequence[Finding]) -> set[str]:
    return {each.target for each in findings if each.status == "matched"}
