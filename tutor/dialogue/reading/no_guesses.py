"""Words that could be taken for one more wrong answer, though the student gave none."""

import re
from dataclasses import replace

from tutor.assessment.checkers.rules import rules_of
from tutor.assessment.checkers.term import TermKey
from tutor.dialogue.planning import open_expectations
from tutor.dialogue.state import State
from tutor.script.model import Question
from tutor.text.act import Act
from tutor.text.english.conversation import PROBING, PROTESTING
from tutor.text.english.data_file import any_of
from tutor.text.speech_acts.asides import is_aside
from tutor.text.speech_acts.words import read_sentence
from tutor.text.terms import all_stems, stems

_PROBE = re.compile(
    r"(?:(?:so|and|but|well|wait|then|or) )*(?:is|was|are|were) (?:it|that|this|the answer|he|she|they) "
    rf"(?:an?|some\w*|(?:one|part|kinds?|types?) of|{any_of(PROBING)}) \w"
)
_PROTEST = re.compile(
    r"^\W*(?:(?:no|ok|yes|yeah)\W+)?but\b|\b(?:literally|definitely|clearly|obviously|i (?:just )?said)\b"
    r"|^\W*yes,? (?:it|they) (?:is|are|does|do)\b|\b(?:is|are) (?:right|correct)\b",
    re.IGNORECASE,
)
_WORDS_OF_PROTEST = all_stems(PROTESTING)


def is_probe(claim: str, question: Question, state: State) -> bool:
    """Tell whether the claim asks what kind of thing a wanted name stands for, as "Is it a gland?" does.

    Where the question offers the choices, any such question picks one of them.
    """
    by_idea = rules_of(question)
    rules = [by_idea[each.id] for each in open_expectations(question, state)]
    keys = [key for rule in rules for key in rule.keys if isinstance(key, TermKey)]
    wants_a_name = all(rule.kind == "term" for rule in rules) and not any(key.rivals for key in keys)
    return wants_a_name and bool(_PROBE.match(" ".join(read_sentence(claim).words)))


def stands_by_answer(claim: str, question: Question, state: State) -> bool:
    """Tell whether the claim defends the answer that has just missed, and offers no other."""
    if not (state.miss and state.earlier_answers and _PROTEST.search(claim)):
        return False
    last = state.earlier_answers[-1]
    before, now = stems(f"{last.text} {state.miss.words}"), stems(claim) - _WORDS_OF_PROTEST
    # Beside a word of the question, the same words may be another answer: "but RAM is faster".
    figures = {each for each in stems(question.text) if each[0].isdigit()}
    return not last.earned and bool(now & before) and now <= before | figures


def without_small_talk(acts: tuple[Act, ...], question: Question) -> tuple[Act, ...]:
    """Make a remark of each assertion such as "I was eating", so that it brings no help."""
    subject = all_stems(text for each in question.expectations for text in each.answers) - stems(
        question.text
    )

    def is_small_talk(act: Act) -> bool:
        is_off_subject = subject.isdisjoint(stems(act.text)) and not any(map(str.isdigit, act.text))
        return act.kind == "assertion" and is_off_subject and is_aside(act.text)

    return tuple(replace(act, kind="short_response") if is_small_talk(act) else act for act in acts)
