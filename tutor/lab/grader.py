"""Assessing answers to one question from Python, with no files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tutor.assessment.assess import Answer, assess
from tutor.assessment.result import Assessment
from tutor.errors import TutorError
from tutor.files.corpus import bundled_corpus
from tutor.lab.dataset import InputQuestions
from tutor.lab.scoring import CorpusPaths, space_for
from tutor.lsa.build import build_space
from tutor.matchers.protocol import Mark
from tutor.matchers.registry import matcher_class
from tutor.script.model import Expectation, Question
from tutor.settings import default_matcher


class Grader:
    """This assesses free-text answers to one question, and learns from your marks. No answer is stored.

    Args:
        question: The question's text.
        *expectations: The ideas that a full answer has. Each is one claim or a list of its wordings, and they
            get the ids "1", "2" and so on.
        matcher: The name of the matcher. The default is `semantic`.
        corpus: The files or folders to build the matcher's space from. The default is the bundled primer.
        space: The folder of a saved space, to use in place of a corpus.

    Example:
        >>> grader = Grader("Why use a cache?", "The cache is faster than main memory.", matcher="lexical")
        >>> grader.assess("Main memory is slower than the cache.").verdict
        'correct'
        >>> grader.assess("Main memory is faster than the cache.").verdict
        'contradictory'
    """

    def __init__(
        self,
        question: str,
        *expectations: str | Sequence[str],
        matcher: str | None = None,
        corpus: CorpusPaths = (),
        space: Path | str | None = None,
    ) -> None:
        wordings = [tuple(map(_text, _one_or_many(each))) for each in expectations]
        if not wordings or not all(each and all(map(str.strip, each)) for each in wordings):
            raise TutorError("Give at least one expected answer, and none that is blank.")
        claims = tuple(Expectation(id=str(number), answers=each) for number, each in enumerate(wordings, 1))
        self.question = Question(id="question", text=_text(question), expectations=claims)
        create = matcher_class(matcher or default_matcher())
        questions = InputQuestions("the question", {self.question.id: self.question}, {})
        if corpus or space:
            self.matcher = create(space_for(questions, corpus, space))
        else:  # A program may make thousands of graders and the primer is small, so this is not cached.
            self.matcher = create(build_space(bundled_corpus() + questions.documents()))
        self._marks: tuple[Mark, ...] = ()

    def assess(self, answer: str) -> Assessment:
        """Return the assessment of one answer: its score, its verdict and a finding for each expectation.

        Example:
            >>> ideas = "RAM is faster than a disk.", "RAM loses its contents without power."
            >>> grader = Grader("How does RAM differ from a disk?", *ideas, matcher="lexical")
            >>> result = grader.assess("RAM is much faster than a disk.")
            >>> result.verdict, result.coverage, result.expectations[0].status
            ('partial', 0.5, 'matched')
        """
        return self.assess_all([answer])[0]

    def assess_all(self, answers: Iterable[str]) -> list[Assessment]:
        """Return the assessment of each answer, in order. Each is the one that `assess` would give.

        Example:
            >>> grader = Grader("How large is a byte?", "A byte is 8 bits.", matcher="lexical")
            >>> [each.verdict for each in grader.assess_all(["eight bits", "idk"])]
            ['correct', 'non_answer']
        """
        texts = map(_text, _one_or_many(answers))
        return assess(self.matcher, [Answer(text, self.question, marks=self._marks) for text in texts])

    def mark(self, answer: str, value: float, expectation: str | None = None) -> None:
        """Teach the grader your mark on an answer. It applies at once, to that answer and to similar ones.

        Args:
            answer: The answer's text.
            value: Your mark, from 0 to 1.
            expectation: The id of the expectation that the mark is for, or None for the whole answer.

        Example:
            >>> grader = Grader("What does a router do?", "A router forwards packets.", matcher="lexical")
            >>> grader.mark("It is the post office of the internet.", 1)
            >>> grader.assess("It is the post office of the internet.").verdict
            'correct'
        """
        if isinstance(value, str | None) or not 0 <= value <= 1:
            raise TutorError(f"A mark is a number from 0 to 1, not {value!r}.")
        if expectation not in (None, *(each.id for each in self.question.expectations)):
            raise TutorError(f"There is no expectation {expectation!r}. The first is '1'.")
        self._marks += (Mark(_text(answer), value, expectation),)


def _one_or_many(given: object) -> Iterable[object]:
    """Treat a lone value as a list of one, so that a string is never taken for a list of its letters."""
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _text(value: object) -> str:
    """Refuse what is not text, such as the NaN that a data frame gives for a blank cell."""
    if not isinstance(value, str):
        raise TutorError(f'Questions and answers are text, and {value!r} is not. Give a blank answer as "".')
    return value
