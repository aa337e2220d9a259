"""An idea that any instance of a criterion meets. A matcher judges it, and may leave it undecided."""

import re
from dataclasses import dataclass

from tutor.assessment.checkers.check import Context
from tutor.text.terms import terms

RECITED = 0.75
"""An answer with this share of the criterion's terms recites it."""

_FOR_EXAMPLE = re.compile(
    r"[ ,;:(]*\b(?:for example|for instance|such as|e\.g\.?|examples? include|examples?:)[,:]? ", re.I
)
_ANY = re.compile(
    r"^(?:accept )?(?:any|an?)(?: (?:valid|correct|suitable|reasonable|one))*(?: examples?(?: of)?)? ?", re.I
)
_ASKED_FOR = re.compile(r"\bexamples? of (.+?)(?: and (?:say|explain|describe)\b|[.?]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class ExampleKey:
    criterion: str
    instances: tuple[str, ...]
    context: Context

    def describe(self) -> str:
        return f"Any example of {self.criterion}; one that cannot be judged goes to review"

    def clue(self) -> str:
        return f"I am looking for a particular example of {self.criterion}. Which can you think of?"

    def wordings(self, answer: str) -> tuple[str, ...]:
        """What a matcher should look for. Reciting the criterion does not show that an example meets it."""
        return (
            self.instances
            if self._is_recited(answer)
            else (f"An example of {self.criterion}.", *self.instances)
        )

    def offers_an_instance(self, answer: str) -> bool:
        """Whether it names something of its own, and something that `wordings` let a matcher judge."""
        own = _stems(answer) - _stems(self.criterion) - self.context.stems
        return bool(own) and (bool(self.instances) or not self._is_recited(answer))

    def _is_recited(self, answer: str) -> bool:
        wanted = _stems(self.criterion)
        return len(wanted) > 2 and len(wanted & _stems(answer)) >= RECITED * len(wanted)


def _stems(text: str) -> set[str]:
    return set(terms(text, stemmed=True))


def has_example(wording: str) -> bool:
    return bool(_FOR_EXAMPLE.search(wording))


def before_example(wording: str) -> str:
    return _FOR_EXAMPLE.split(wording, maxsplit=1)[0]


def example_key(wordings: tuple[str, ...], context: Context) -> ExampleKey:
    """The first wording holds the criterion, and perhaps an instance. The others are instances."""
    criterion, *instances = (each.strip(" .()") for each in _FOR_EXAMPLE.split(wordings[0], maxsplit=1))
    criterion = _ANY.sub("", criterion)
    if not criterion:
        asked = _ASKED_FOR.search(context.asked)
        criterion = asked[1] if asked else "what the question asks for"
    elif (
        wordings[0].lower().startswith(("any ", "accept any ", "a ", "an "))
        and "example" not in wordings[0][:30].lower()
    ):
        criterion = f"{'an' if criterion[0] in 'aeiou' else 'a'} {criterion}"
    return ExampleKey(criterion, (*filter(None, instances), *wordings[1:]), context)
