"""Find what differs between two scripts, down to the word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from tutor.authoring.drafts import by_id
from tutor.authoring.parts import targets
from tutor.script.model import Course, Cue, Question
from tutor.script.rubric_columns import rubric_cells

MOST_WORDS_COMPARED = 2_000
"""Comparing costs the square of the length, so longer texts are shown whole."""

TextRun = tuple[Literal["same", "removed", "added"], str]
Fields = dict[tuple[str, ...], tuple[str, str]]
"""This maps a key that survives reordering to a field's label and its text."""


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "changed", "removed"]
    title: str
    before: Fields
    after: Fields

    def lines(self) -> Iterator[tuple[str, list[TextRun]]]:
        """Yield the label of each field that differs, with the runs of its text kept, removed or added."""
        for key in {**self.after, **self.before}:
            label = (self.after.get(key) or self.before[key])[0]
            old, new = (side.get(key, ("", ""))[1] for side in (self.before, self.after))
            if old != new:
                yield label, list(_runs(old, new))


def changes(old: Course, new: Course) -> list[Change]:
    before, after = by_id(old), by_id(new)
    shared = before.keys() & after.keys()
    sections = [
        Change("changed", "Settings", _settings(old), _settings(new)),
        Change("changed", "Glossary", _glossary(old), _glossary(new)),
        Change("changed", "Topics and order", _outline(old, shared, after), _outline(new, shared, after)),
    ]
    return [each for each in sections if each.before != each.after] + [
        question_change(before.get(key), after.get(key))
        for key in {**after, **before}
        if before.get(key) != after.get(key)
    ]


def question_change(old: Question | None, new: Question | None) -> Change:
    shown = new or old
    assert shown is not None
    before, after = _fields(old), _fields(new)
    if old and new:
        for fields, question, other in ((before, old, new), (after, new, old)):
            fields["order",] = ("Order", _order(question, other))
    kind: Literal["added", "changed", "removed"] = "changed" if old and new else "added" if new else "removed"
    return Change(kind, shown.text, before, after)


def _fields(question: Question | None) -> Fields:
    if question is None:
        return {}
    fields: Fields = {("text",): ("Question", question.text)}
    for number, idea in enumerate(question.expectations, 1):
        texts = {
            "": "\n".join(idea.answers),
            ", hints": _cues(idea.hints),
            ", prompts": _cues(idea.prompts),
            ", explanation": idea.elaboration,
            ", checking": ", ".join(
                f"{name.replace('_', ' ')}: {value}" for name, value in rubric_cells(idea).items()
            ),
        }
        fields |= {(idea.id, name): (f"Idea {number}{name}", text) for name, text in texts.items()}
    for number, wrong in enumerate(question.misconceptions, 1):
        texts = {"": "\n".join(wrong.answers), ", correction": wrong.correction}
        fields |= {(wrong.id, name): (f"Misconception {number}{name}", text) for name, text in texts.items()}
    fields["needed",] = ("Ideas needed", str(question.ideas_needed or ""))
    return fields | {("summary",): ("Summary", question.summary)}


def _order(question: Question, other: Question) -> str:
    """List the parts that both questions have by one wording each, so that only a move changes the text."""
    theirs = {each.id: each.answers[:1] for each in targets(other)}
    ours = {each.id: each.answers[:1] for each in targets(question)}
    return "\n".join("".join(max(ours[key], theirs[key])) for key in ours if key in theirs)


def _cues(cues: Iterable[Cue]) -> str:
    return "\n".join(f"{cue.text} → {cue.answer}" if cue.answer else cue.text for cue in cues)


def _settings(script: Course) -> Fields:
    settings, credit = script.settings, script.settings.credit
    texts = {
        "Title": script.title,
        "Description": script.description,
        "Open to guests": "yes" if script.open else "no",
        "Matcher": settings.matcher or "default",
        "Strictness": settings.strictness,
        "Threshold": "automatic" if settings.threshold is None else f"{settings.threshold:g}",
        "Credit": ", ".join(f"{name} {share * 100:g}%" for name, share in credit),
        "Tone": settings.tone,
    }
    return {(label,): (label, text) for label, text in texts.items()}


def _glossary(script: Course) -> Fields:
    return {(term,): (term, meaning) for term, meaning in script.glossary.items()}


def _outline(script: Course, shared: set[str], named: dict[str, Question]) -> Fields:
    """Describe the topics and the order of the shared questions. Others are listed as added or removed."""
    topics = [topic for topic in script.topics if any(each.id in shared for each in topic.questions)]
    fields: Fields = {("topics",): ("Topics", "\n".join(topic.title or topic.id for topic in topics))}
    for topic in topics:
        texts = [named[each.id].text[:80] for each in topic.questions if each.id in shared]
        fields["topic", topic.id] = (topic.title or topic.id, "\n".join(texts))
    return fields


def _runs(old: str, new: str) -> Iterator[TextRun]:
    before, after = (re.findall(r"\s+|\w+|.", text) for text in (old, new))
    if max(len(before), len(after)) > MOST_WORDS_COMPARED or sorted(old) == sorted(new):
        before, after = (f"{text}\n".splitlines(keepends=True) if text else [] for text in (old, new))
    matcher = SequenceMatcher(str.isspace, before, after, autojunk=len(before) > MOST_WORDS_COMPARED)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if old_end > old_start:
            yield "same" if tag == "equal" else "removed", "".join(before[old_start:old_end])
        if tag in ("replace", "insert"):
            yield "added", "".join(after[new_start:new_end])
