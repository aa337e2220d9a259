"""What Moodle XML and GIFT share: how an essay or short-answer item becomes a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.script.importers.draft import Draft, quoted
from tutor.script.importers.rich_text import plain_key
from tutor.script.model import Cue, Expectation, Misconception, Question

_FULL_CREDIT = 99.99
_WILDCARD = re.compile(r"^\*++|(?<![\\*])\*++$|(?<=[^\W\d]{3})\*++(?=[^\W\d]{3})")


@dataclass(frozen=True)
class Key:
    """An answer that the bank lists, and the percentage that it earns."""

    text: str
    credit: float
    feedback: str = ""


@dataclass(frozen=True)
class Item:
    line: int | None
    name: str
    text: str
    has_media: bool = False
    feedback: str = ""
    keys: Sequence[Key] = ()
    hints: Sequence[str] = ()
    model_answer: str = ""


def category_title(path: str) -> str:
    """The last part of a path such as $course$/top/Week 1, where // stands for a slash."""
    last = path.replace("//", "\0").strip().rstrip("/").rpartition("/")[2].replace("\0", "/").strip()
    return "" if last == "top" or re.fullmatch(r"\$\w+\$", last) else last


def skip_item(draft: Draft, line: int | None, label: str, kind: str) -> None:
    draft.skip(line, f"{quoted(label)} is not an essay or short-answer question ({kind}).")


def add_item(draft: Draft, topic: str, item: Item) -> None:
    label = quoted(item.name or item.text)
    if item.has_media:
        draft.skip(item.line, f"A picture or other media file in {label} is left out.")
    right, wrong = _sorted_keys(draft, item, label)
    if item.model_answer:
        right = [item.model_answer]
        draft.notes.append(f"The information for graders of {label} became its answer. Check that it is one.")
    if item.hints and not right:
        draft.skip(item.line, f"The hints of {label} are left out, because it has no answer.")
    if wrong:
        draft.notes.append(
            f"The no-credit answers of {label} became draft misconceptions. Check their corrections."
        )
    hints = tuple(Cue(text=hint) for hint in item.hints)
    question = Question(
        id=draft.question_id(item.name or item.text),
        text=item.text,
        summary=item.feedback,
        expectations=(Expectation(id="e1", answers=tuple(right), hints=hints),) if right else (),
        misconceptions=tuple(
            Misconception(id=f"m{number}", answers=(text,), correction=correction)
            for number, (text, correction) in enumerate(wrong.items(), start=1)
        ),
    )
    draft.add(topic, question)


def _sorted_keys(draft: Draft, item: Item, label: str) -> tuple[list[str], dict[str, str]]:
    """The full-credit wordings, and the no-credit ones with their feedback."""
    right: dict[str, str] = {}
    wrong: dict[str, str] = {}
    for key in item.keys:
        pattern = plain_key(draft.name, key.text)
        text = _WILDCARD.sub(" ", pattern).replace("\\*", "*").strip()
        if not text:
            draft.skip(item.line, f"The catch-all answer {quoted(pattern)} of {label} is left out.")
        elif 0 < key.credit < _FULL_CREDIT:
            draft.skip(
                item.line,
                f"The answer {quoted(text)} of {label} earns only {key.credit:g}%, so it is left out.",
            )
        else:
            (right if key.credit > 0 else wrong).setdefault(text, key.feedback)
            if _WILDCARD.search(pattern):
                draft.notes.append(f"In {label}, the pattern {quoted(pattern)} became {quoted(text)}.")
    accepted = {text.casefold() for text in right}
    for text in [text for text in wrong if text.casefold() in accepted]:
        draft.skip(
            item.line, f"The no-credit answer {quoted(text)} of {label} reads the same as a right one."
        )
        del wrong[text]
    return list(right), wrong
