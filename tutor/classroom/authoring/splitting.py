"""From an ideal answer to draft ideas, each with a draft prompt."""

import re
from collections.abc import Iterator

from tutor.classroom.authoring.identity import fingerprint, fresh_id, id_ending
from tutor.classroom.authoring.questions import tidied
from tutor.dialogue.cues import blanked_prompt
from tutor.errors import TutorError
from tutor.script.checks import MAX_PARTS, MAX_TEXT_LENGTH
from tutor.script.model import Expectation, Question
from tutor.text.speech_acts import split_acts
from tutor.text.speech_acts.grammar import SUBORDINATORS
from tutor.text.terms import terms, tokens

FEWEST_TERMS = 2
"""A piece with fewer, such as "Yes.", is no claim of its own."""

_FIRST_OF_TWO = re.compile(r"[^,(]+,(?= (?:and|but|while|whereas) (?:the|an?|each|it|they) )")
_LINK = re.compile(
    r"^(?:[●○•▪◦]\s*|(?:and|but|so|because|while|whereas)\s+"
    r"|(?:also|however|therefore|further|first|second|third|finally),\s*)+",
    re.IGNORECASE,
)


def with_ideas_from(question: Question, ideal_answer: str, ending: str = "") -> Question:
    """The answer also becomes the summary, if there is none. One `ending` gives the same ids again."""
    if len(ideal_answer) > MAX_TEXT_LENGTH:
        raise TutorError(f"Keep the ideal answer within {MAX_TEXT_LENGTH:,} characters.")
    kept = tidied(question).expectations
    known = {wording for each in kept for wording in each.answers}
    claims = [claim for claim in dict.fromkeys(claims_of(ideal_answer)) if claim not in known]
    if len(kept) + len(claims) > MAX_PARTS:
        raise TutorError(f"That makes over {MAX_PARTS} ideas. Spread it over several questions.")
    seed = (ending or id_ending(), [each.id for each in kept])
    added = [
        Expectation(id=fresh_id(claim, "idea", fingerprint(seed, claim)[:8]), answers=(claim,))
        for claim in claims
    ]
    whole = question.model_copy(update={"expectations": (*kept, *added)})
    prompted = [each.model_copy(update={"prompts": (blanked_prompt(whole, each),)}) for each in added]
    summary = question.summary.strip() or ideal_answer.strip()
    return question.model_copy(update={"expectations": (*kept, *prompted), "summary": summary})


def claims_of(text: str) -> list[str]:
    """Each claim of the text, as a sentence."""
    spans: list[tuple[int, int]] = []
    for start, end in _pieces(text):
        if spans and min(len(terms(text[slice(*spans[-1])])), len(terms(text[start:end]))) < FEWEST_TERMS:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    if len(spans) < 2:
        return [" ".join(text.split())]
    return [_as_sentence(text[start:end]) for start, end in spans]


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Speech acts are cut only at verbs that are known. An author's commas can be trusted further."""
    for act in split_acts(text):
        if (first := _FIRST_OF_TWO.match(act.text)) and SUBORDINATORS.isdisjoint(tokens(first[0])):
            yield act.start, act.start + first.end()
            yield act.start + first.end(), act.end
        else:
            yield act.start, act.end


def _as_sentence(clause: str) -> str:
    words = _LINK.sub("", " ".join(clause.split())).rstrip(",;: ") or clause
    first = words.split(" ", 1)[0]
    if first.isalpha() and first.islower() and (len(first) > 1 or first == "a"):
        words = words[0].upper() + words[1:]
    return f"{words}." if words[-1].isalnum() else words
