"""Looks at a student's turn with the matcher, the glossary and the reading, for the dialogue's rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.assessment.result import Assessment
from tutor.classroom.lookup import GLOSSARY, Reading, define, find_answer, topic_of
from tutor.dialogue.cues import alternatives, expected_polarity, meets
from tutor.dialogue.echo import is_closed_question, own_words
from tutor.dialogue.judgement import sort_findings
from tutor.dialogue.observation import Observation, Passage, Slip
from tutor.dialogue.overlap import all_stems, states, stems
from tutor.dialogue.progress import joined
from tutor.dialogue.reference import resolved
from tutor.dialogue.state import History, State
from tutor.matchers.marks import MarkBook, answer_key
from tutor.matchers.protocol import Mark, Matcher
from tutor.script.model import Course, Question
from tutor.text.act import Act
from tutor.text.english import is_english
from tutor.text.language import looks_foreign
from tutor.text.speech_acts import intent_of, split_acts
from tutor.text.spelling import likely_slip
from tutor.text.terms import terms, tokens

MOST_HALVES = 2
"""Earlier half-claims tried with one turn. Each costs the matcher one more case."""
ASKED_BACK = 0.66
"""A question with this share of its terms from the tutor's own question is that question."""
LEADING = 0.6
MISSPELT = 58
"""A word this like one of the question's, out of 100, is an attempt at it: "clorofil"."""
GIBBERISH = 0.3
"""A turn with a smaller share of real words than this is gibberish."""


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
        turn = self._own_answer(typed)
        acts = turn.acts or ()
        claim = " ".join(act.text for act in acts if act.kind == "assertion")
        passage, withheld = self._look_up(acts)
        slip, halves = self._slip(claim), self._halves(claim)
        extra = [*halves.values(), *([slip.mended] if slip else [])]
        cases = [
            turn,
            *map(self._as_one_claim, extra),
            *([self._tutor_text(passage.text)] if passage else []),
        ]
        assessment, *others = self._assess(cases)
        assessment = self._with_cue_met(turn, self._with_pronoun_read(assessment))
        gives_away, points_to = self._revealed(passage.text, others.pop()) if passage else ((), ())
        if passage and passage.source != GLOSSARY and len(gives_away) > 1:
            passage, withheld, gives_away, points_to = None, True, (), ()
        slip = self._telling(slip, assessment, others.pop()) if slip else None
        understood = bool(self._matched(assessment))
        foreign = not understood and looks_foreign(turn.text)
        polarity = None if claim else _polarity(acts)
        return Observation(
            assessment=self._with_polarity_read(assessment, polarity),
            echoed=turn.text != typed and not self._confirms(typed),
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
            gibberish=not understood and not foreign and self._is_gibberish(claim),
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

    def _confirms(self, typed: str) -> bool:
        """Whether the turn says yes to "did you mean", or gives just the word that was meant."""
        if not self.state.suggestion:
            return False
        acts = split_acts(typed)
        agreed = _polarity(acts) == "yes" and all(act.kind != "assertion" for act in acts)
        rest = stems(typed) - {"yes", "meant", "mean", "sorri", "typo", "autocorrect"}
        return agreed or (bool(stems(typed)) and rest <= stems(self.state.suggestion))

    def _own_answer(self, typed: str) -> Answer:
        said = [text for state in (self.state, *self.history.earlier) for text in state.said]
        text = self.state.suggestion if self._confirms(typed) else typed
        text, acts = own_words(text, [self.question.text, *dict.fromkeys(said)])
        # "Repeat" or "true" may be the very word that was asked for.
        acts = tuple(replace(act, kind="assertion") if self._is_sought(act.text) else act for act in acts)
        return Answer(text, self.question, self.state.pending_text, self.marks, acts)

    def _is_sought(self, words: str) -> bool:
        cue = self.state.pending
        sought = [text for each in self.question.expectations for text in each.answers]
        sought += alternatives(cue.answer) if cue and cue.answer and not expected_polarity(cue) else []
        return answer_key(words) in map(answer_key, sought)

    def _exactly_given(self, words: str) -> set[str]:
        """The expectations that these words give outright: as the pending cue's answer, or word for word."""
        key, cue = answer_key(words), self.state.pending
        given = {each.id for each in self.question.expectations if key in map(answer_key, each.answers)}
        if cue and meets(words, cue, self.question.expectation(cue.expectation)):
            given.add(cue.expectation)
        return given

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

    def _with_cue_met(self, turn: Answer, assessment: Assessment) -> Assessment:
        """A prompt is met by its one word, however little that word means to the matcher."""
        claims = [act for act in assessment.acts if act.kind == "assertion"]
        given = self._exactly_given(" ".join(act.text for act in claims)) if claims else set()
        given -= MarkBook(self.marks).given(turn.text, turn.pending).keys() if given else set()
        if not given:
            return assessment
        span = claims[0].start, claims[-1].end
        findings = tuple(
            replace(
                each, status="matched", support=1.0, contradiction=0.0, confidence=1.0, span=span, missing=()
            )
            if each.target in given
            else each
            for each in assessment.expectations
        )
        coverage = sum(each.status == "matched" for each in findings) / len(findings)
        return replace(
            assessment,
            expectations=findings,
            act_support=(1.0,) * len(claims),
            compatibility=1.0,
            coverage=coverage,
            score=max(assessment.score, coverage),
            verdict="correct" if coverage == 1 else "partial",
        )

    def _with_polarity_read(self, assessment: Assessment, polarity: str | None) -> Assessment:
        """A yes or no that answers the pending cue is a proposition, though it covers nothing."""
        expected = expected_polarity(self.state.pending)
        if not (polarity and expected):
            return assessment
        answer = next(act for act in assessment.acts if intent_of(act) == polarity)
        acts = tuple(replace(act, kind="assertion") if act is answer else act for act in assessment.acts)
        share = float(polarity == expected)
        return replace(assessment, acts=acts, act_support=(share,), compatibility=share)

    def _halves(self, claim: str) -> dict[str, str]:
        """By expectation, its earlier fragment joined with this claim, where the claim could complete it."""
        state = self.state

        def adds(key: str) -> int:
            wanted = all_stems(self.question.expectation(key).answers) - stems(self.question.text)
            return len((stems(claim) - stems(state.fragments[key])) & wanted)

        keys = sorted((key for key in state.fragments if key not in state.outcomes and adds(key)), key=adds)
        return {key: joined(state.fragments[key], claim) for key in keys[-MOST_HALVES:]}

    def _slip(self, claim: str) -> Slip | None:
        wordings = [text for each in self.question.expectations for text in each.answers]
        found = likely_slip(claim, wordings) if claim and not self.state.suggestion else None
        if not found:
            return None
        typed, meant = found
        mended = re.sub(rf"\b{re.escape(typed)}\b", lambda _: meant, claim, flags=re.IGNORECASE)
        return Slip(typed=typed, meant=meant, mended=mended)

    def _telling(self, slip: Slip, typed: Assessment, mended: Assessment) -> Slip | None:
        """The slip, if mending it would supply something."""
        gained = self._matched(mended) - set(self.state.outcomes)
        return slip.model_copy(update={"forgiven": gained <= self._matched(typed)}) if gained else None

    def _is_gibberish(self, claim: str) -> bool:
        words = tokens(claim)
        known = sorted(set(terms(" ".join([*self.question.documents(), *self.course.glossary]))))
        real = sum(
            not word.isalpha()
            or is_english(word)
            or bool(extractOne(word, known, scorer=ratio, score_cutoff=MISSPELT))
            for word in words
        )
        return real < GIBBERISH * len(words)

    def _look_up(self, acts: Sequence[Act]) -> tuple[Passage | None, bool]:
        """The answer to the turn's question, and whether it is withheld instead."""
        asked = " ".join(act.text for act in acts if act.kind == "question")
        doubt = " ".join(act.text for act in acts if intent_of(act) == "dont_know")
        if asked and self._is_asked_back(asked, fully=True):
            return None, True
        if definition := define(asked or doubt, self.course.glossary) if asked or doubt else None:
            return definition, False
        if asked and self._is_asked_back(asked, fully=False):
            return None, True
        return find_answer(asked, self.reading) if asked else None, False

    def _is_asked_back(self, asked: str, fully: bool) -> bool:
        """Whether it is the tutor's own question: all of it, or else any part or a proposed answer."""
        topic = topic_of(asked)
        for own in map(topic_of, filter(None, [self.question.text, self.state.pending_text])):
            shared = len(topic & own)
            if shared and shared >= ASKED_BACK * (max(len(topic), len(own)) if fully else max(len(topic), 2)):
                return True
        proposes = not fully and is_closed_question(f"{asked.rstrip('?. ')}?")
        return proposes and any(states(asked, each, LEADING) for each in self.question.expectations)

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


def _polarity(acts: Sequence[Act]) -> Literal["yes", "no"] | None:
    intents = {intent_of(act) for act in acts}
    if "yes" in intents:
        return None if "no" in intents else "yes"
    return "no" if "no" in intents else None
