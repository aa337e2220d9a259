"""Assessing answers to one question from Python, with no files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tutor.assessment.assess import Answer, assess
from tutor.assessment.result import Assessment
from tutor.errors import TutorError
from tutor.files.corpus import bundled_corpus
from tutor.lab.dataset import QuestionSet
from tutor.lab.scoring import space_for
from tutor.lsa.build import build_space
from tutor.matchers.protocol import Mark
from tutor.matchers.registry import matcher_class
from tutor.script.model import Expectation, Question
from tutor.settings import default_matcher


class Grader:
    def __init__(
        self,
        question: str,
        *expectations: str | Sequence[str],
        matcher: str | None = None,
        corpus: Sequence[Path | str] = (),
        space: Path | str | None = None,
    ) -> None:
        """An expectation is one claim, or a list of its wordings. They get the ids "1", "2" and so on."""
        wordings = [(each,) if isinstance(each, str) else tuple(each) for each in expectations]
        if not wordings or not all(each and all(map(str.strip, each)) for each in wordings):
            raise TutorError("Give at least one expected answer, and none that is blank.")
        claims = tuple(Expectation(id=str(number), answers=each) for number, each in enumerate(wordings, 1))
        self.question = Question(id="question", text=question, expectations=claims)
        create = matcher_class(matcher or default_matcher())
        questions = QuestionSet("the question", {self.question.id: self.question}, {})
        if corpus or space:
            self.matcher = create(space_for(questions, corpus, space))
        else:  # A program may make thousands of these, and the primer is quick to build from: keep none.
            self.matcher = create(build_space(bundled_corpus() + questions.documents()))
        self._marks: tuple[Mark, ...] = ()

    def assess(self, answer: str) -> Assessment:
        return self.assess_all([answer])[0]

    def assess_all(self, answers: Iterable[str]) -> list[Assessment]:
        return assess(self.matcher, [Answer(text, self.question, marks=self._marks) for text in answers])

    def mark(self, answer: str, value: float, expectation: str | None = None) -> None:
        """Teach the grader your mark, from 0 to 1, for the whole answer or for one expectation."""
        if not 0 <= value <= 1:
            raise TutorError(f"A mark is from 0 to 1, not {value}.")
        if expectation not in (None, *(each.id for each in self.question.expectations)):
            raise TutorError(f"There is no expectation {expectation!r}. The first is '1'.")
        self._marks += (Mark(answer, value, expectation),)
