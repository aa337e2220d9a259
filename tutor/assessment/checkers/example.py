"""An idea that any instance of a criterion meets. A matcher judges it, and may leave it undecided."""

import re
from dataclasses import dataclass

from tutor.assessment.checkers.check import IdeaContext
from tutor.assessment.checkers.typed_words import words_of
from tutor.text.english.grammar import ARTICLES, BE, FINITE_VERBS, PREPOSITIONS
from tutor.text.english.meanings import ROLELESS_PREPOSITIONS
from tutor.text.terms import NEGATION_STEMS, stem, stems, terms, tokens

RECITED_SHARE = 0.75
"""An answer with this share of the criterion's terms recites it."""

_FOR_EXAMPLE = re.compile(
    r"[ ,;:(]*\b(?:for example|for instance|such as|e\.g\.?|examples? include|examples?:)[,:]? ", re.I
)
_ANY = re.compile(
    r"^(?:accept )?(?:any|an?)(?: (?:valid|correct|suitable|reasonable|one))*(?: examples?(?: of)?)? ?", re.I
)
_BETWEEN_INSTANCES = re.compile(r",? or |[,;] ")
# "For" is left out, because "salt for sugar" is not "sugar for salt".
_LINKING = BE | (ROLELESS_PREPOSITIONS - {"for"}) | {"of", "like"}
_ASKED_FOR = re.compile(r"\bexamples? of (.+?)(?: and (?:say|explain|describe)\b|[.?]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class ExampleKey:
    criterion: str
    instances: tuple[str, ...]
    context: IdeaContext

    def describe(self) -> str:
        return f"Any example of {self.criterion}; one that cannot be judged goes to review"

    def clue(self) -> str:
        return f"I am looking for a particular example of {self.criterion}. Which can you think of?"

    def wordings(self, answer: str) -> tuple[str, ...]:
        """Return what a matcher should look for.

        Reciting the criterion does not show that an example meets it.
        """
        return (
            self.instances
            if self._is_recited(answer)
            else (f"An example of {self.criterion}.", *self.instances)
        )

    def offers_an_instance(self, answer: str) -> bool:
        """Tell whether it names something of its own, and something that `wordings` let a matcher judge."""
        own = stems(answer) - stems(self.criterion) - self.context.stems
        return bool(own) and (bool(self.instances) or not self._is_recited(answer))

    def names_an_instance(self, answer: str) -> bool:
        """Tell whether it is one of the author's own, adding only words of the question or criterion."""
        said = _telling_stems(answer)
        given = (self.context.stems | stems(self.criterion)) - NEGATION_STEMS
        return any(
            wanted and wanted == [each for each in said if each in wanted or each not in given]
            for wanted in map(_telling_stems, self.instances)
        )

    def _is_recited(self, answer: str) -> bool:
        wanted = stems(self.criterion)
        return len(wanted) > 2 and len(wanted & stems(answer)) >= RECITED_SHARE * len(wanted)


def _telling_stems(text: str) -> list[str]:
    words = words_of(text)
    return [
        stem(each.key)
        for at, each in enumerate(words)
        if each.key not in _LINKING and (each.key not in ARTICLES or (at and each.text == "A"))
    ]


def _instances_in(text: str) -> list[str]:
    """Cut a list of instances into those that stand alone. "Salt or sugar in water" does not offer salt."""
    parts = _BETWEEN_INSTANCES.split(text)
    shapes = {len(terms(each)) if PREPOSITIONS.isdisjoint(tokens(each)) else None for each in parts}
    return parts if len(shapes) == 1 and FINITE_VERBS.isdisjoint(tokens(text)) else [text]


def has_example(wording: str) -> bool:
    return bool(_FOR_EXAMPLE.search(wording))


def before_example(wording: str) -> str:
    return _FOR_EXAMPLE.split(wording, maxsplit=1)[0]


def example_key(wordings: tuple[str, ...], context: IdeaContext) -> ExampleKey:
    """Build the key.

    The first wording holds the criterion and perhaps an instance, and the others are instances.
    """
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
    listed = (each for text in instances for each in _instances_in(text) if each)
    return ExampleKey(criterion, (*listed, *wordings[1:]), context)
