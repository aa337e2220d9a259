"""Short answers to single claims, as dialogues have them and the rating sets do not."""

import random
from collections.abc import Iterator, Sequence
from importlib.resources import files

import yaml

from tutor.assessment.assess import Answer
from tutor.lab.refit.examples import Example, ExampleSet, assign_folds
from tutor.lab.scale import VERDICT_VALUES
from tutor.matchers.lexical.parsing import parse_text
from tutor.script.bundled import bundled_course
from tutor.script.model import Cue, Expectation, Question
from tutor.text.english.grammar import FINITE_VERBS
from tutor.text.normal import normalised

_SIBLING_ANSWERS = 3
"""A claim gets this many answers that are made from its question's other claims."""
_SHORTEST_SHUFFLED = 5
"""Only a wording of more words is shuffled into a wrong answer."""
_LONGEST_SUBJECT = 5
"""A verb to deny is sought among this many of a wording's first words."""


def practice_set() -> ExampleSet:
    """Return model-labelled answers to single claims, and what the bundled course's own wordings imply."""
    written = yaml.load(files(__package__).joinpath("practice.yaml").read_bytes(), yaml.BaseLoader)
    course = bundled_course().questions
    folds = assign_folds([*written, *(question.text for question in course)])
    rng = random.Random(0)
    labelled = [each for text, claims in written.items() for each in _written(text, claims, rng)]
    labelled += [each for question in course for each in _implied(question, rng)]
    examples = [
        Example(answer, VERDICT_VALUES[label], label, folds[answer.question.text])
        for answer, label in labelled
    ]
    return ExampleSet("practice", examples)


def _asking(text: str, expectation: Expectation) -> Question:
    return Question(id=f"{text} {expectation.answers}", text=text, expectations=(expectation,))


def _written(text: str, claims: list[dict[str, str]], rng: random.Random) -> Iterator[tuple[Answer, str]]:
    parted = [{key: value.split(" | ") for key, value in claim.items()} for claim in claims]
    for claim in parted:
        question = _asking(text, Expectation(id="claim", answers=tuple(claim["wordings"])))
        for label in reversed(VERDICT_VALUES):  # The shipped weights were fitted in this order.
            yield from ((Answer(each, question), label) for each in claim.get(label, ()))
        others = [each for other in parted if other is not claim for each in other["correct"]]
        for each in rng.sample(others, min(_SIBLING_ANSWERS, len(others))):
            yield Answer(each, question), "irrelevant"
        yield from _garbled(claim["wordings"][0], question, rng)
    if len(parted) > 1:
        yield from _combined(text, parted, rng)


def _combined(
    text: str, claims: list[dict[str, list[str]]], rng: random.Random
) -> Iterator[tuple[Answer, str]]:
    """Against a reference that joins the claims, one of them is partial and all of them are correct."""
    question = _asking(
        text, Expectation(id="claims", answers=(" ".join(each["wordings"][0] for each in claims),))
    )
    for _ in range(_SIBLING_ANSWERS):
        right = [rng.choice(each["wordings"][:1] + each["correct"]).rstrip(".") for each in claims]
        rng.shuffle(right)
        yield Answer(". ".join(right), question), "correct"
        yield Answer(right[0], question), "partial"
    yield Answer(claims[0]["wordings"][0], question), "partial"
    yield (
        Answer(f"{claims[0]['wordings'][0]} {rng.choice(claims[1]['contradictory'])}", question),
        "contradictory",
    )


def _garbled(wording: str, question: Question, rng: random.Random) -> Iterator[tuple[Answer, str]]:
    words = wording.rstrip(".").lower().split()
    if len(words) > _SHORTEST_SHUFFLED:
        yield Answer(" ".join(rng.sample(words, len(words))), question), "irrelevant"


def _negated(wording: str) -> str:
    """Return the wording with its first verb denied, or nothing if that is not safely done."""
    words = wording.split()
    if any(clause.negations for clause in parse_text(normalised(wording)).clauses):
        return ""
    for at, word in enumerate(words[1:_LONGEST_SUBJECT], 1):
        if word in ("is", "are", "can", "must", "should", "will"):
            return " ".join([*words[: at + 1], "not", *words[at + 1 :]])
        if word in FINITE_VERBS and words[at + 1 : at + 2] not in ([], ["is"], ["are"], ["can"]):
            return " ".join([*words[:at], "never", *words[at:]])
    return ""


def _implied(question: Question, rng: random.Random) -> Iterator[tuple[Answer, str]]:
    """A wording answers the other wordings of its expectation. Its denial and other claims do not."""
    for expectation in question.expectations:
        others = [each for each in question.expectations if each is not expectation]
        beside = [each for other in others for each in other.answers]
        beside += [each for other in question.misconceptions for each in other.answers]
        for wording in expectation.answers if len(expectation.answers) > 1 and beside else ():
            rest = tuple(each for each in expectation.answers if each != wording)
            # Right and wrong answers face one target, or the weights would learn to tell targets apart.
            target = expectation.model_copy(update={"answers": rest if rng.random() < 0.7 else rest[:1]})
            pending = rng.choice(["", "", "", *(cue.text for cue in expectation.hints[:1])])
            asked = _asking(question.text, target)
            yield Answer(wording, asked, pending), "correct"
            yield from (
                (Answer(each, asked, pending), "irrelevant")
                for each in rng.sample(beside, min(2, len(beside)))
            )
            if (denial := _negated(wording)) and rng.random() < 0.6:
                yield Answer(denial, asked, pending), "contradictory"
        yield from _replies(question, expectation, others, rng)


def _replies(
    question: Question, expectation: Expectation, others: Sequence[Expectation], rng: random.Random
) -> Iterator[tuple[Answer, str]]:
    """A prompt's last reply answers its other replies. Replies to other prompts do not."""
    wrong = [reply.strip() for other in others for cue in other.prompts for reply in cue.answer.split("|")]
    for prompt in expectation.prompts:
        rest, _, last = prompt.answer.rpartition("|")
        if rest and wrong:
            narrowed = expectation.model_copy(update={"prompts": (Cue(text=prompt.text, answer=rest),)})
            asked = _asking(question.text, narrowed)
            yield Answer(last.strip(), asked, prompt.text), "correct"
            yield Answer(f"I think it is {rest.split('|')[0].strip()}", asked, prompt.text), "correct"
            yield from (
                (Answer(each, asked, prompt.text), "irrelevant")
                for each in rng.sample(wrong, min(2, len(wrong)))
            )
