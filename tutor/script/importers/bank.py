"""What all question banks share: how an essay, short-answer or numerical item becomes a question."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tutor.errors import InputError
from tutor.script.importers.builder import CourseBuilder, quoted
from tutor.script.model import Cue, Expectation, Misconception, Question

BLANK = "_____"

_FULL_CREDIT = 99.99  # A percentage that was computed from points may fall just short of 100.
# A number with this many decimals was written by a program, and would be read out to students in full.
_COMPUTED = re.compile(r"-?\d{1,15}\.\d{10,}(?= |$)")
_WILDCARD = re.compile(r"^\*++|(?<![\\*])\*++$|(?<=[^\W\d]{3})\*++(?=[^\W\d]{3})")


@dataclass(frozen=True)
class BankAnswer:
    """This is an answer that the bank lists, and the percentage that it earns."""

    text: str
    credit: float
    feedback: str = ""
    tolerance: str = ""
    """Only a number has a tolerance. It is an amount such as "0" or "0.5", or a share such as "2%"."""

    def rounded(self) -> "BankAnswer":
        """Drop the digits of a computed number that are under a thousandth of its tolerance."""
        found = _COMPUTED.match(self.text)
        if not (found and self.tolerance):
            return self
        amount, percent, _ = self.tolerance.partition("%")
        value = float(found[0])
        margin = float(amount) * (abs(value) / 100 if percent else 1)
        if not 0 < margin < math.inf:
            return self
        places = max(3 - math.floor(math.log10(margin)), 1)
        shortened = f"{value:.{places}f}".rstrip("0").removesuffix(".")
        return replace(self, text=min(found[0], shortened, key=len) + self.text[found.end() :])

    @property
    def with_tolerance(self) -> str:
        """Return the answer as a wording that states its own tolerance, such as "42 ± 0.5"."""
        if not self.tolerance:
            return self.text
        amount, percent, _ = self.tolerance.partition("%")
        return f"{self.text} ± {float(amount):g}{percent}"


@dataclass(frozen=True)
class BankItem:
    line: int | None
    name: str
    text: str
    feedback: str = ""
    keys: Sequence[BankAnswer] = ()
    hints: Sequence[str] = ()
    model_answer: str = ""
    case_counts: bool = False
    has_wildcards: bool = False
    """This says whether * in a key stands for any text, as in Moodle."""
    lost: Collection[str] = ()
    """These name what its texts held and a course cannot hold, each as the subject of a sentence."""


def category_title(path: str) -> str:
    """Make a topic's title from a path such as $course$/top/Biology/Week 1, where // stands for a slash."""
    parts = [each.replace("\0", "/").strip() for each in path.replace("//", "\0").split("/")]
    parts = [each for each in parts if each and not re.fullmatch(r"\$\w+\$", each)]
    return " / ".join(parts[1:] if parts[:1] == ["top"] else parts)


def number(name: str, line: int | None, text: str, what: str = "value") -> float:
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError.at(name, line, f"The {what} {text[:60]!r} is not a number.")
    return value


def range_answer(low: float, high: float, credit: float, feedback: str, exact: str = "") -> BankAnswer:
    """Turn a range into its middle and a tolerance. If `exact` is that middle, its spelling is kept."""
    middle = f"{(low + high) / 2:.12g}"
    is_middle = re.fullmatch(r"-?\d+(\.\d+)?", exact) and math.isclose(float(exact), float(middle))
    return BankAnswer(exact if is_middle else middle, credit, feedback, f"{abs(high - low) / 2:.9g}")


def skip_item(builder: CourseBuilder, line: int | None, label: str, kind: str) -> None:
    builder.skip(line, f"{quoted(label)} is not an essay, short-answer or numerical question ({kind}).")


def add_item(builder: CourseBuilder, topic: str, item: BankItem) -> None:
    label = quoted(item.name or item.text)
    builder.leave_out(item.line, item.name or item.text, item.lost)
    tolerances = {key.tolerance for key in item.keys if key.credit >= _FULL_CREDIT} - {""}
    # An idea has one tolerance, so where the right answers differ in theirs, each wording states its own.
    tolerance = next(iter(tolerances)) if len(tolerances) == 1 else ""
    right, wrong = _right_and_wrong(builder, item, label, state_tolerances=len(tolerances) > 1)
    if item.model_answer:
        right = [item.model_answer]
        builder.notes.append(
            f"The information for graders of {label} became its answer. Check that it is one."
        )
    if item.hints and not right:
        builder.skip(item.line, f"The hints of {label} are left out, because it has no answer.")
    if wrong:
        builder.notes.append(
            f"The no-credit answers of {label} became draft misconceptions. Check their corrections."
        )
    hints = tuple(Cue(text=hint) for hint in item.hints)
    idea = Expectation(
        id="e1",
        answers=tuple(right),
        hints=hints,
        kind="number" if tolerances else None,
        tolerance=tolerance,
        case_sensitive=item.case_counts and not tolerances,
    )
    question = Question(
        id=builder.question_id(item.name or item.text),
        text=item.text,
        summary=item.feedback,
        expectations=(idea,) if right else (),
        misconceptions=tuple(
            Misconception(id=f"m{number}", answers=(text,), correction=correction)
            for number, (text, correction) in enumerate(wrong.items(), start=1)
        ),
    )
    builder.add(topic, question)


def _right_and_wrong(
    builder: CourseBuilder, item: BankItem, label: str, *, state_tolerances: bool
) -> tuple[list[str], dict[str, str]]:
    """Return the full-credit wordings, and the no-credit ones with their feedback."""
    right: dict[str, str] = {}
    wrong: dict[str, str] = {}
    for key in map(BankAnswer.rounded, item.keys):
        # An answer for part credit often differs from the right one only in its tolerance.
        states_tolerance = state_tolerances if key.credit >= _FULL_CREDIT else key.credit > 0
        text = pattern = key.with_tolerance if states_tolerance else key.text
        if is_pattern := item.has_wildcards and bool(_WILDCARD.search(pattern)):
            text = _WILDCARD.sub(" ", pattern).strip()
        if item.has_wildcards:
            text = text.replace("\\*", "*")
        if not text:
            builder.skip(item.line, f"The catch-all answer {quoted(pattern)} of {label} is left out.")
        elif 0 < key.credit < _FULL_CREDIT:
            builder.skip(
                item.line,
                f"The answer {quoted(text)} of {label} earns only {key.credit:g}%, so it is left out.",
            )
        else:
            (right if key.credit > 0 else wrong).setdefault(text, key.feedback)
            if is_pattern:
                builder.notes.append(f"In {label}, the pattern {quoted(pattern)} became {quoted(text)}.")
    accepted = {text.casefold() for text in right}
    for text in [text for text in wrong if text.casefold() in accepted]:
        builder.skip(
            item.line, f"The no-credit answer {quoted(text)} of {label} reads the same as a right one."
        )
        del wrong[text]
    return list(right), wrong
