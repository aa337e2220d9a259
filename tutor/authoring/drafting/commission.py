"""A commission is what an instructor asked to have drafted."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from pydantic import BaseModel

from tutor.assessment.checkers.rules import rules_of
from tutor.authoring.drafting.chapter import sections_of
from tutor.authoring.readiness import flaws_of
from tutor.errors import TutorError
from tutor.script.checks import MAX_TITLE_LENGTH
from tutor.script.model import Question

USUAL_QUESTIONS = 10
MAX_QUESTIONS = 30
MIN_CHAPTER_WORDS = 30
MAX_CHAPTER_LENGTH = 2_000_000


class Section(BaseModel):
    text: str
    wanted: int
    """This many questions are to be drafted from the section."""


class Commission(BaseModel):
    title: str
    sections: list[Section]
    unused_sections: int = 0
    original: Question | None = None
    """This is set when the model is to complete the instructor's own question."""

    @property
    def wanted(self) -> int:
        return sum(each.wanted for each in self.sections)

    @property
    def may_split(self) -> bool:
        """Say whether the question has only a model answer in prose, which drafted ideas may replace."""
        if not self.original or len(self.original.expectations) > 1:
            return False
        [idea] = self.original.expectations
        is_bare = len(idea.answers) == 1 and not (idea.hints or idea.prompts or idea.elaboration or idea.kind)
        return is_bare and rules_of(self.original)[idea.id].kind == "claim"

    @property
    def note(self) -> str:
        if not self.unused_sections:
            return ""
        used = len(self.sections)
        return (
            f"This text is long, so only {used} of its {used + self.unused_sections} sections are used,"
            " evenly spaced. To cover it all, draft one chapter at a time."
        )


def title_of(file_name: str) -> str:
    words = PurePath(file_name).stem.replace("_", " ").replace("-", " ").split()
    title = "".join(filter(str.isprintable, " ".join(words)))[:MAX_TITLE_LENGTH] or "Questions"
    return title[0].upper() + title[1:]


def from_chapter(title: str, paragraphs: Sequence[str], questions: int) -> Commission:
    """Ask for questions on a chapter, spread evenly over its sections."""
    if not 1 <= questions <= MAX_QUESTIONS:
        raise TutorError(f"Ask for 1 to {MAX_QUESTIONS} questions at a time.")
    if sum(map(len, paragraphs)) > MAX_CHAPTER_LENGTH:
        raise TutorError(f"The text has over {MAX_CHAPTER_LENGTH:,} characters. Give one chapter of it.")
    if sum(len(each.split()) for each in paragraphs) < MIN_CHAPTER_WORDS:
        raise TutorError(f"The text has under {MIN_CHAPTER_WORDS} words, which is too few to draft from.")
    texts = sections_of(paragraphs)
    shares = Counter(int((number + 0.5) * len(texts) / questions) for number in range(questions))
    sections = [Section(text=texts[place], wanted=share) for place, share in shares.items()]
    return Commission(title=title, sections=sections, unused_sections=len(texts) - len(sections))


def from_question(question: Question) -> Commission:
    """Ask for the rest of a question. Its model answer stands in for the chapter."""
    if flaws := flaws_of(question):
        raise TutorError(f"Give the question its text and an ideal answer first. {flaws[0]}")
    answer = "\n".join(idea.answers[0] for idea in question.expectations)
    return Commission(title=question.text, sections=[Section(text=answer, wanted=1)], original=question)
