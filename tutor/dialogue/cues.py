"""Hints and prompts: making one where the script has none, and telling whether a short reply meets one."""

import re
from itertools import pairwise

from rapidfuzz.distance import OSA

from tutor.assessment.checkers.inference import rules_of
from tutor.dialogue.overlap import all_stems, stems
from tutor.dialogue.state import Pending
from tutor.dialogue.wording import as_markdown, plain
from tutor.script.model import Cue, Expectation, Question, alternatives
from tutor.text.english import is_english
from tutor.text.speech_acts.grammar import BASE_VERBS, FINITE_VERBS
from tutor.text.terms import NEGATIONS, stem, terms, tokens

BLANK = "_____"
SHORTEST_MISSPELLING = 4

_WORD = re.compile(r"\w+(?:[-.'’]\w+)*")
_EMPTY = re.compile(r"\b(?:only|all|both|every|each|always|(?<=no )longer)\b", re.IGNORECASE)
_TELLING = re.compile(
    r".*\d.*|(?:fast|slow|high|low|larg|small|long|short|great|cheap)e(?:r|st)|more|less|fewer|same|.*(?:in|de)creas.*"
)


def prompts_of(question: Question, expectation: Expectation) -> tuple[Cue, ...]:
    return expectation.prompts or (
        _closed_prompt(question, expectation) or blanked_prompt(question, expectation),
    )


def _closed_prompt(question: Question, expectation: Expectation) -> Cue | None:
    """A gap in a number, a formula or a list would read the rest of it out, so its checker gives a clue."""
    rule = rules_of(question)[expectation.id]
    key = rule.example or next(iter(rule.keys), None)
    return Cue(text=plain(key.clue())) if key else None


def blanked_prompt(question: Question, expectation: Expectation) -> Cue:
    """The expectation's first wording, with its most informative term left out."""
    wording = expectation.answers[0]
    words = _WORD.findall(wording)
    elsewhere = all_stems(
        text for each in question.expectations if each != expectation for text in each.answers
    )

    empty = all_stems(_EMPTY.findall(wording))
    # In "fresh air" the first word only describes the second.
    describing = {word for word, after in pairwise(words) if stems(after) - NEGATIONS and not _is_verb(after)}

    def informativeness(word: str) -> tuple[int, ...]:
        own = stems(word) - NEGATIONS - empty
        in_wordings = sum(own <= stems(each) for each in expectation.answers)
        unasked, distinctive = not own <= stems(question.text), not own <= elsewhere
        telling = bool(_TELLING.fullmatch(word))
        # Many verbs fit a gap, so a student could know the idea and still miss the word.
        is_name = not _is_verb(word), distinctive, word not in describing
        return bool(own), unasked, telling, *is_name, in_wordings, len(word)

    answer = max(words, key=informativeness, default=wording)

    def hide(word: re.Match[str]) -> str:
        same = word[0] == answer or (stems(answer) and stems(word[0]) == stems(answer))
        return "\0" if same else word[0]

    gapped = _WORD.sub(hide, wording)
    if not terms(gapped):
        return Cue(text=f"{first_letter(answer)} What is it?", answer=answer)
    return Cue(text=f"“{as_markdown(gapped)}” What goes in the gap?".replace("\0", BLANK), answer=answer)


def _is_verb(word: str) -> bool:
    return word.lower() in FINITE_VERBS | BASE_VERBS or word.endswith(("ed", "ing"))


def first_letter(answer: str) -> str:
    """A last clue. The first letter of a very short answer would give it away."""
    main = alternatives(answer)[0]
    if len(main) < SHORTEST_MISSPELLING or not main[0].isalpha():
        return "The answer that I have in mind is very short."
    return f"The answer that I have in mind starts with “{main[0]}”."


def expected_polarity(cue: Pending | None) -> str | None:
    """Whether the cue is to be answered yes or no, if either."""
    words = tokens(alternatives(cue.answer)[0]) if cue else []
    return {"yes": "yes", "true": "yes", "no": "no", "false": "no"}.get(" ".join(words))


def meets(reply: str, cue: Pending, expectation: Expectation) -> bool:
    """Whether a reply gives the cue's answer and little else. A longer one is for the matcher to judge."""
    if not cue.answer or expected_polarity(cue):
        return False
    return any(_gives(reply, answer, cue, expectation) for answer in alternatives(cue.answer))


def _gives(reply: str, answer: str, cue: Pending, expectation: Expectation) -> bool:
    if reply.strip(" .!?`") == answer.strip(" .`"):
        return True
    wanted, typed = terms(answer) or tokens(answer), tokens(reply)
    if (
        not wanted
        or _has_symbols(answer)
        or not all(any(_same(word, each) for each in typed) for word in wanted)
    ):
        return False
    rest = [word for word in terms(reply) if not any(_same(each, word) for each in wanted)]
    if not NEGATIONS.isdisjoint(rest):
        return False
    # What the cue itself offers as the other choice counts as a second guess.
    context = [cue.answer, *expectation.answers, *([] if "or" in tokens(cue.text) else [cue.text])]
    return {stem(word) for word in rest} <= all_stems(context) | {"mayb", "need", "call"}


def _has_symbols(answer: str) -> bool:
    """Signs and letter case tell -5 from 5 and mM from MM, and tokens keep neither."""
    return bool(re.search(r"(?<!\w)-\d|[+*<>=&^]|\b[a-zµμ][A-Z]", answer))


def _same(wanted: str, typed: str) -> bool:
    if stem(wanted) == stem(typed):
        return True
    edits = 2 if len(wanted) > 2 * SHORTEST_MISSPELLING else 1
    near = len(wanted) > SHORTEST_MISSPELLING and wanted.isalpha() and OSA.distance(wanted, typed) <= edits
    return near and not is_english(typed)
