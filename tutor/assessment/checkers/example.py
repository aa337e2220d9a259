"""An idea that any instance of a criterion meets. A matcher judges it, and may leave it undecided."""

import re
from dataclasses import dataclass

from tutor.assessment.checkers.check import Context
from tutor.text.terms import terms

RECITED = 0.75
"""An answer with this share of the criterion's terms recites it."""

_FOR_EXAMPLE = re.compile(r"[ ,;:(]*\b(?:for example|for instance|such as|e\.g\.|examples? include|examples?:)[,:]? ", re.I)
_ANY = re.compile(r"^(?:accept )?(?:any|an?)(?: (?:valid|correct|suitable|reasonable|one))*(?: examples?(?: of)?)? ?", re.I)
_ASKED_FOR = re.compile(r"\bexamples? of (.+?)(?: and (?:say|explain|describe)\b|[.?]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class ExampleKey:
    criterion: str
    instances: tuple[str, ...]

    def describe(self) -> str:
        return f"Any example of {self.criterion}; one that cannot be judged goes to review"

    def wordings(self, answer: str) -> tuple[str, ...]:
        """What a matcher should look for. Reciting the criterion does not show that an example meets it."""
        wanted = set(terms(self.criterion, stemmed=True))
        is_recited = len(wanted) > 2 and len(wanted & set(terms(answer, stemmed=True))) >= RECITED * len(wanted)
        return self.instances if is_recited else (f"An example of {self.criterion}.", *self.instances)


def has_example(wording: str) -> bool:
    return bool(_FOR_EXAMPLE.search(wording))


def example_key(wordings: tuple[str, ...], context: Context) -> ExampleKey:
    """The first wording holds the criterion, and perhaps an instance. The others are instances."""
    criterion, *instances = (each.strip(" .()") for each in _FOR_EXAMPLE.split(wordings[0], maxsplit=1))
    criterion = _ANY.sub("", criterion)
    if not criterion:
        asked = _ASKED_FOR.search(context.asked)
        criterion = asked[1] if asked else "what the question asks for"
    elif wordings[0].lower().startswith(("any ", "a ", "an ")) and "example" not in wordings[0][:30].lower():
        criterion = f"{'an' if criterion[0] in 'aeiou' else 'a'} {criterion}"
    return ExampleKey(criterion, (*filter(None, instances), *wordings[1:]))
