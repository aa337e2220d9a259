"""What every checker is given and what it gives back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Protocol

from tutor.assessment.checkers.notation import plain_notation
from tutor.text.terms import stems

CheckOutcome = Literal["right", "partial", "wrong", "absent"]


@dataclass(frozen=True)
class IdeaContext:
    """This is what surrounds an idea in its question."""

    question: str = ""
    others: tuple[str, ...] = ()
    """These are the first wordings of the other ideas, which an answer may hold too."""
    summary: str = ""
    is_case_sensitive: bool = False
    """The author demands the idea's own capitals, so no other spelling or name of a term will do."""

    @cached_property
    def asked(self) -> str:
        return plain_notation(self.question)

    @cached_property
    def stems(self) -> frozenset[str]:
        """Return the terms that an answer can use without offering anything new."""
        return stems(" ".join([self.asked, *self.others]))


@dataclass(frozen=True, slots=True)
class CheckResult:
    outcome: CheckOutcome
    fault: str = ""
    """This sentence tells the student what is wrong, and does not give the answer."""
    read_as: str = ""
    """This is the student's formula as it was understood, in LaTeX."""
    share: float = 0.0
    """This share of a partial answer is right."""
    items: tuple[str, ...] = ()
    """These items of a list have been given rightly."""
    is_sure: bool = True
    may_be_synonym: bool = False
    """This is true if the only fault is a name that the key does not know, which may mean the same."""
    is_incidental: bool = False
    """An incidental fault, such as a number in a claim, matters only if the answer speaks of the idea."""
    denies_another: bool = False
    """This is true if the answer's negation is known to be about something other than the key."""


RIGHT = CheckResult("right")
ABSENT = CheckResult("absent")
SEVERAL_ANSWERS = CheckResult("wrong", "That is more than one answer, so choose one.")
NO_CLEAR_OFFER = CheckResult("wrong", "I cannot tell what you offer, so name it.", is_sure=False)
WRONG_CASE = CheckResult("wrong", "Capitals and small letters matter here.")


class AnswerKey(Protocol):
    """A key is the right answer to a closed idea, in a form that can be computed with."""

    def check(self, answer: str) -> CheckResult:
        """Check an answer that is in plain notation."""
        ...

    def describe(self) -> str:
        """Say what will be accepted, in plain words for the author."""
        ...

    def clue(self) -> str:
        """Ask a question that narrows the answer down, for an idea whose author wrote no prompt."""
        ...
