"""The first stage of a turn: find out all that its words show before any claim is judged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from tutor.assessment.assess import Answer, rules_for
from tutor.assessment.checkers.rules import IdeaRule
from tutor.assessment.checking import with_guesses
from tutor.classroom.lookup import look_up
from tutor.classroom.passages.search import CourseReading
from tutor.classroom.passages.suggesting import introduction
from tutor.dialogue.credit.second_look import answers_so_far
from tutor.dialogue.observation import CoursePassage, Slip
from tutor.dialogue.reading.copying import is_pasted, own_words
from tutor.dialogue.reading.no_guesses import is_probe, stands_by_answer, without_small_talk
from tutor.dialogue.reading.short_replies import consent_to, is_sought
from tutor.dialogue.reading.slips import confirms, slip_in
from tutor.dialogue.state import Help, History, State
from tutor.matchers.marks import MarkBook, Means
from tutor.matchers.protocol import Mark, Matcher
from tutor.script.model import Course, Question
from tutor.text.act import Act
from tutor.text.pronouns import points_back
from tutor.text.speech_acts import intent_of, split_acts
from tutor.text.speech_acts.catching_up import asks_to_catch_up
from tutor.text.speech_acts.consent import Consent
from tutor.text.terms import stems


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadTurn(Answer):
    """This is a student's own words as an answer to assess, with all else that reading them has shown."""

    state: State
    """This is the dialogue as it stood before this turn."""
    acts: tuple[Act, ...] = ()
    rules: Mapping[str, IdeaRule] = field(default_factory=dict)
    """This says how each idea is checked.

    It is empty for the 1999 paper's matchers, which use no checkers.
    """
    glossary: Mapping[str, str] = field(default_factory=dict)
    marked: Means = field(default_factory=dict)
    """These are the marks that an instructor has given to these very words."""
    consent: Consent | None = None
    catching_up: bool = False
    pasted: bool = False
    echoed: bool = False
    slip: Slip | None = None
    passage: CoursePassage | None = None
    withheld: bool = False
    no_guess: Literal["probe", "protest"] | None = None
    """This is set if the claim has the form of a probe or a protest, and so is no wrong answer."""
    serious_acts: tuple[Act, ...] | None = None
    """If some assertion looks like small talk, these are the acts with it made a mere remark."""
    other_referent: str = ""
    """If the turn opens with a pronoun, it may point to this earlier claim instead of `previous`."""
    earlier_answers: Mapping[str, Mapping[str, Help]] = field(default_factory=dict)
    """If the student objects, these texts are judged again, each with the help there had been."""

    @property
    def may_answer(self) -> bool:
        """Tell whether the turn is open to judging, as consent, a request to catch up and a paste are not."""
        return not (self.consent or self.catching_up or self.pasted)


def read_turn(
    typed: str,
    question: Question,
    state: State,
    history: History,
    marks: Sequence[Mark],
    course: Course,
    reading: CourseReading,
    matcher: Matcher,
) -> ReadTurn:
    """Split the turn into speech acts, drop what it copies, and look for a slip and a question to answer.

    The matcher judges nothing here. It only lends its embeddings to a search of the reading.
    """
    acts: Sequence[Act] = split_acts(typed)
    if state.offer and (consent := consent_to(state.offer, typed, acts)):
        reply = Act(typed, "short_response", 0, len(typed))
        return ReadTurn(typed, question, state=state, acts=(reply,), consent=consent)
    if asks_to_catch_up(typed, stems(question.text)):
        request = Act(typed, "metacommunicative", 0, len(typed))
        passage = introduction(question, state, reading, matcher)
        return ReadTurn(typed, question, state=state, acts=(request,), catching_up=True, passage=passage)
    if confirmed := confirms(typed, acts, state.suggestion):
        typed, acts = state.suggestion, split_acts(state.suggestion)

    said = dict.fromkeys(each for attempt in (state, *history.earlier) for each in attempt.said)
    text, acts = own_words(typed, acts, [question.text, *said])
    if is_pasted(text, question, course.open):
        return ReadTurn("", question, state=state, pasted=True, echoed=True)
    rules, pending = rules_for(matcher, question), state.pending_text
    acts = with_guesses([_as_answer_if_sought(act, question, state) for act in acts], rules)
    claim = claim_in(acts)
    passage, withheld = look_up(acts, question, pending, course.glossary, reading, matcher)
    slip = None if state.suggestion else slip_in(claim, question)
    no_guess = _no_guess_form(acts, question, state) if claim and rules and not slip else None
    serious_acts = without_small_talk(acts, question)
    objects = no_guess == "protest" or "objection" in map(intent_of, serious_acts)
    return ReadTurn(
        text,
        question,
        pending,
        tuple(marks),
        acts=acts,
        previous=state.previous,
        earlier_items=state.items,
        state=state,
        rules=rules,
        glossary=course.glossary,
        marked=MarkBook(marks).given(text, pending) if marks else {},
        echoed=text != typed and not confirmed,
        slip=slip,
        passage=passage,
        withheld=withheld,
        no_guess=no_guess,
        serious_acts=None if serious_acts == acts else serious_acts,
        other_referent=state.also_named if rules and not pending and points_back(claim) else "",
        earlier_answers=answers_so_far(state) if objects else {},
    )


def claim_in(acts: Sequence[Act]) -> str:
    """Return the assertions among the acts, as one text."""
    return " ".join(act.text for act in acts if act.kind == "assertion")


def _as_answer_if_sought(act: Act, question: Question, state: State) -> Act:
    """A remark such as "repeat" is an assertion where it is the very word that was asked for."""
    is_answer = act.kind != "assertion" and is_sought(act.text, question, state.pending)
    return replace(act, kind="assertion") if is_answer else act


def _no_guess_form(
    acts: Sequence[Act], question: Question, state: State
) -> Literal["probe", "protest"] | None:
    kinds, claim = [act.kind for act in acts], claim_in(acts)
    if "question" in kinds:
        return None
    if kinds.count("assertion") == 1 and is_probe(claim, question, state):
        return "probe"
    return "protest" if stands_by_answer(claim, question, state) else None
