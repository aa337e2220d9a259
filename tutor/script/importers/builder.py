"""The course that an importer is building, with what it has to tell the instructor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from tutor.errors import InputError, Problem
from tutor.script.checks import MAX_QUESTIONS, MAX_TITLE_LENGTH
from tutor.script.ids import id_stem, is_id, new_id, numbered
from tutor.script.model import Course, Question, Topic

MAX_SKIPPED = 50_000
"""This limits how many things of one file may be skipped."""


@dataclass(frozen=True)
class Imported:
    course: Course
    skipped: list[Problem] = field(default_factory=list)
    """These name each thing in the file that is not in the course, and say why."""
    notes: list[str] = field(default_factory=list)


class CourseBuilder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.notes: list[str] = []
        self._skipped: list[Problem] = []
        self._topics: dict[str, list[Question]] = {}
        self._question_ids: set[str] = set()
        self._untried_ids: dict[str, Iterator[str]] = {}

    def question_id(self, label: str, *, keep: bool = False) -> str:
        """Make an unused id from the label. With `keep`, the label itself is the id if it can be one."""
        if len(self._question_ids) >= MAX_QUESTIONS:
            raise InputError.at(
                self.name, None, f"The file has over the limit of {MAX_QUESTIONS:,} questions."
            )
        usable = keep and is_id(label) and label not in self._question_ids
        question_id = label if usable else self._unused_id(id_stem(label, "question"))
        self._question_ids.add(question_id)
        return question_id

    def _unused_id(self, stem: str) -> str:
        """The numbering goes on from where it stopped, since thousands of questions may have one name."""
        untried = self._untried_ids.setdefault(stem, numbered(stem))
        return next(each for each in untried if each not in self._question_ids)

    def add(self, topic: str, question: Question) -> None:
        self._topics.setdefault(topic, []).append(question)

    def skip(self, line: int | None, cause: str) -> None:
        if len(self._skipped) >= MAX_SKIPPED:
            raise InputError.at(self.name, line, f"The file has over the limit of {MAX_SKIPPED:,} items.")
        self._skipped.append(Problem(cause, self.name, line or None))

    def leave_out(self, line: int | None, question: str, lost: Iterable[str]) -> None:
        for each in sorted(lost):
            self.skip(line, f"{each} in {quoted(question)} is left out.")

    def finish(self, topic_titles: dict[str, str] | None = None, /, **about: Any) -> Imported:
        """Build the course with the keys in `about`. A topic not in `topic_titles` is titled by its label."""
        topics: dict[str, Topic] = {}
        for label, questions in self._topics.items():
            title = (topic_titles or {}).get(label)
            keep = title is not None and is_id(label) and label not in topics
            topic_id = label if keep else new_id(label, topics, "questions")
            title = (label or "Questions")[:MAX_TITLE_LENGTH] if title is None else title
            topics[topic_id] = Topic(id=topic_id, title=title, questions=tuple(questions))
        stem = " ".join(PurePath(self.name).stem.replace("_", " ").replace("-", " ").split())
        title = about.get("title") or (stem[:1].upper() + stem[1:])[:MAX_TITLE_LENGTH]
        named = {} if "course" in about else {"course": new_id(title, (), "course"), "title": title}
        return Imported(Course(**about | named, topics=tuple(topics.values())), self._skipped, self.notes)


def quoted(text: str) -> str:
    """Quote the start of a text, to name it in a message."""
    line = " ".join(text[:200].split())
    return f"“{line}”" if len(line) <= 60 else f"“{line[:57]}...”"
