"""Looks at a student's turn with the matcher, the glossary and the reading, for the dialogue's rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.assessment.result import Assessment
from tutor.classroom.lookup import GLOSSARY, Reading, look_up
from tutor.dialogue.echo import own_words
from tutor.dialogue.halves import halves_completed_by
from tutor.dialogue.judgement import sort_findings
from tutor.dialogue.observation import Observation, Slip
from tutor.dialogue.overlap import all_stems, states, stems
from tutor.dialogue.reference import resolved
from tutor.dialogue.short_replies import (
    given_outright,
    is_sought,
    polarity_of,
    with_given,
    with_polarity_read,
)
from tutor.dialogue.slips import confirms, is_gibberish, slip_in
from tutor.dialogue.state import History, State
from tutor.matchers.marks import MarkBook
from tutor.matchers.protocol import Mark, Matcher
from tutor.script.model import Course, Question
from tutor.text.act import Act
from tutor.text.language import looks_foreign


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

    def observe(self, typed: str) -> Observation:
        question, state = self.question, self.state
        confirmed = confirms(typed, state.suggestion)
        turn = self._own_answer(state.suggestion if confirmed else typed)
        acts = turn.acts or ()
        claim = " ".join(act.text for act in acts if act.kind == "assertion")
        passage, withheld = look_up(acts, question, state.pending_text, self.course.glossary, self.reading)
        slip = None if state.suggestion else slip_in(claim, question)
        halves = halves_completed_by(claim, question, state)
        extra = [*halves.values(), *([slip.mended] if slip else [])]
        cases = [
            turn,
            *map(self._as_one_claim, extra),
            *([self._tutor_text(passage.text)] if passage else []),
        ]
        assessment, *others = self._assess(cases)
        assessment = with_given(self._with_pronoun_read(assessment), self._given_outright(claim, turn))
        gives_away, points_to = self._revealed(passage.text, others.pop()) if passage else ((), ())
        if passage and passage.source != GLOSSARY and len(gives_away) > 1:
            passage, withheld, gives_away, points_to = None, True, (), ()
        slip = self._telling(slip, assessment, others.pop()) if slip else None
        understood = bool(self._matched(assessment))
        foreign = not understood and looks_foreign(turn.text)
        polarity = None if claim else polarity_of(acts)
        return Observation(
            assessment=with_polarity_read(assessment, polarity, state.pending),
            echoed=turn.text != typed and not confirmed,
            polarity=polarity,
            completed=tuple(
                key for key, both in zip(halves, others, strict=True) if key in self._matched(both)
            ),
            passage=None if foreign else passage,
            withheld=withheld,
            gives_away=gives_away,
            points_to=(*points_to, *self._implied_by_corrections(assessment)),
            slip=slip,
            foreign=foreign,
            gibberish=not understood and not foreign and is_gibberish(claim, question, self.course.glossary),
        )

    def _assess(self, answers: Sequence[Answer]) -> list[Assessment]:
        return assess(self.matcher, answers, threshold_for(self.matcher, self.course.settings))

    def _matched(self, assessment: Assessment) -> set[str]:
        return {each.target for each in sort_findings(self.question, assessment)[0]}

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
        return Answer(text, self.question, self.state.pending_text, self.marks, acts)

    def _given_outright(self, claim: str, turn: Answer) -> set[str]:
        """An instructor's mark on the same words outranks the script."""
        given = given_outright(claim, self.question, self.state.pending) if claim else set()
        return given - MarkBook(self.marks).given(turn.text, turn.pending).keys() if given else given

    def _with_pronoun_read(self, assessment: Assessment) -> Assessment:
        """After a claim about RAM, "it keeps files" says that RAM does, however true it is of a disk."""
        claims = [act for act in assessment.acts if act.kind == "assertion"]
        meant = resolved(claims[0].text, self.state.subject) if len(claims) == 1 else ""
        if not meant or self.state.pending or not self._matched(assessment):
            return assessment
        [reading] = self._assess([self._as_one_claim(meant)])
        right, contradicted, misconceptions = sort_findings(self.question, reading)
        if right or not (contradicted or misconceptions):
            return assessment
        span = claims[0].start, claims[0].end
        return replace(
            reading,
            acts=assessment.acts,
            expectations=tuple(replace(each, span=span) for each in reading.expectations),
            misconceptions=tuple(replace(each, span=span) for each in reading.misconceptions),
        )

    def _telling(self, slip: Slip, typed: Assessment, mended: Assessment) -> Slip | None:
        """The slip, if mending it would supply something."""
        gained = self._matched(mended) - set(self.state.outcomes)
        return slip.model_copy(update={"forgiven": gained <= self._matched(typed)}) if gained else None

    def _revealed(self, text: str, assessment: Assessment) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The open expectations that a text of the tutor's states, and those that it all but states."""
        stated, implied = [], []
        matched, own = self._matched(assessment), stems(text) - stems(self.question.text)
        for each in self.question.expectations:
            shared = len(own & all_stems(each.answers))
            if each.id in self.state.covered:
                continue
            # Being told costs all the credit, so the matcher's word alone is not enough.
            if states(text, each) or (each.id in matched and shared > 1):
                stated.append(each.id)
            elif each.id in matched:
                implied.append(each.id)
        return tuple(stated), tuple(implied)

    def _implied_by_corrections(self, assessment: Assessment) -> tuple[str, ...]:
        shown = {each.target for each in sort_findings(self.question, assessment)[2]}
        texts = [
            each.correction for each in self.question.misconceptions if each.id in shown and each.correction
        ]
        results = self._assess([self._tutor_text(text) for text in texts]) if texts else []
        return tuple(sorted({key for result in results for key in self._matched(result)}))
