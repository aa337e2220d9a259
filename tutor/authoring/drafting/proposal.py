"""Hold a drafted question as a list of parts, and build the question that any choice of them makes."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from tutor.authoring.drafting.chapter import letters_of
from tutor.script.importers.escaping import typed_markdown
from tutor.script.model import IdeaKind, Question

_LISTS = {"hint": "hints", "prompt": "prompts"}


class ProposedPart(BaseModel):
    role: Literal["idea", "misconception", "wording", "hint", "prompt", "explanation", "summary"]
    target: str = ""
    """This is the id of the idea or misconception that the part is, or belongs to."""
    text: str
    answer: str = ""
    """This is the answer to a hint or prompt, or the correction of a misconception."""
    kind: IdeaKind | None = None
    passage: str = ""
    """This is the passage that an idea came from, in the source's own words."""
    doubt: str = ""
    """This says which check the part failed. Such a part is left out unless the instructor ticks it."""
    lesson: str = ""
    """If the part was a sample answer, this says how the judge misjudged it."""


class Proposal(BaseModel):
    id: str
    text: str
    parts: list[ProposedPart]
    samples: int = 0
    misjudged: int = 0
    still_misjudged: list[str] = []
    """The judge gets these sample answers wrong even with the parts that passed the checks."""
    advice: list[str] = []

    @property
    def sound_parts(self) -> list[ProposedPart]:
        return [each for each in self.parts if not each.doubt]

    @property
    def doubt(self) -> str:
        """Return any idea's doubt, since without that idea the question would pass an incomplete answer."""
        return next((each.doubt for each in self.parts if each.role == "idea" and each.doubt), "")

    def as_offered(self, original: Question | None) -> Question:
        """Build the question with every idea and each undoubted part. The advice refers to this one."""
        return self.question((each for each in self.parts if each.role == "idea" or not each.doubt), original)

    def question(self, parts: Iterable[ProposedPart], original: Question | None = None) -> Question:
        """Build a question from these parts, or add them to `original`. Any ideas replace its own."""
        parts = list(parts)
        whole = (original or Question(id=self.id, text=typed_markdown(self.text))).model_dump(mode="json")
        if ideas := [each for each in parts if each.role == "idea"]:
            whole["ideas_needed"] = None
            whole["expectations"] = [
                {"id": each.target, "answers": [each.text], "kind": each.kind} for each in ideas
            ]
        known = {each["id"] for each in whole["misconceptions"]}
        whole["misconceptions"] += [
            {"id": each.target, "answers": [each.text], "correction": typed_markdown(each.answer)}
            for each in parts
            if each.role == "misconception" and each.target not in known
        ]
        owners = {each["id"]: each for each in whole["expectations"] + whole["misconceptions"]}
        for part in parts:
            if part.role == "summary":
                whole["summary"] = whole["summary"] or typed_markdown(part.text)
            elif part.target in owners:
                _add(part, owners[part.target])
        return Question(**whole)


class Batch(BaseModel):
    """A batch holds the checked questions and terms of one reply."""

    section: int
    proposals: list[Proposal]
    glossary: dict[str, str]
    notes: list[str]


def proposals_in(batches: Sequence[Batch], section: int | None = None) -> list[Proposal]:
    return [each for batch in batches if section in (None, batch.section) for each in batch.proposals]


def glossary_in(batches: Sequence[Batch]) -> dict[str, str]:
    """Collect the batches' terms. One that is defined twice keeps its first meaning."""
    entries: dict[str, tuple[str, str]] = {}
    for batch in batches:
        for term, meaning in batch.glossary.items():
            entries.setdefault(term.casefold(), (term, meaning))
    return dict(entries.values())


def _add(part: ProposedPart, owner: dict[str, Any]) -> None:
    """Add a part to its idea or misconception, without overwriting or repeating anything."""
    if part.role == "explanation":
        owner["elaboration"] = owner.get("elaboration") or typed_markdown(part.text)
    elif part.role == "wording" and letters_of(part.text) not in map(letters_of, owner["answers"]):
        owner["answers"].append(part.text)
    elif part.role in _LISTS:
        cues, text = owner.setdefault(_LISTS[part.role], []), typed_markdown(part.text)
        if all(each["text"] != text for each in cues):
            cues.append({"text": text, "answer": part.answer})
