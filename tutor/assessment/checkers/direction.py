"""Reads which way a sentence runs: what causes what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tutor.text.terms import stems

MOST_LINKS = 40
SAME_EVENT_SHARE = 0.6
"""A clause with this share of the terms that set an event apart speaks of that event."""

_FORWARD = r"""so(?![ ](?:that|much|many|far)\b)|therefore|thus|hence
    |(?:which[ ])?(?:causes?|causing|caused)(?![ ]by)
    |(?:leads?|led|leading)[ ]to|result(?:s|ed|ing)?[ ]in|brings?[ ]about|gives?[ ]rise[ ]to|triggers?
    |(?:is|are)[ ](?:an?|the)[ ]causes?[ ]of|(?:is|are)[ ]responsible[ ]for"""
_BACKWARD = r"""because(?:[ ]of)?|due[ ]to|(?:caused|triggered|brought[ ]about)[ ]by
    |(?:result|stem|come|arise)s?[ ]from
    |(?:an?|the)[ ](?:result|consequence|effect)[ ]of"""
_LINK = re.compile(rf"\b(?:(?P<backward>{_BACKWARD})|{_FORWARD})\b|-+>|=>|→", re.IGNORECASE | re.VERBOSE)


@dataclass(frozen=True, slots=True)
class CausalLink:
    """A link holds the stems of a cause and of its effect."""

    cause: frozenset[str]
    effect: frozenset[str]

    def runs_like(self, other: "CausalLink") -> bool:
        """Tell whether the other link has this one's cause as its cause, and its effect as its effect."""
        cause, effect = self.cause - self.effect, self.effect - self.cause
        return _speaks_of(other.cause, cause, effect) and _speaks_of(other.effect, effect, cause)

    def turned(self) -> "CausalLink":
        return CausalLink(self.effect, self.cause)


def _speaks_of(clause: frozenset[str], event: frozenset[str], other: frozenset[str]) -> bool:
    return (
        bool(event)
        and len(clause & event) >= SAME_EVENT_SHARE * len(event)
        and len(clause & other) <= len(other) / 3
    )


@lru_cache(maxsize=1024)
def links_in(text: str) -> tuple[CausalLink, ...]:
    return tuple(link for sentence in re.split(r"[.;!?]\s|\n", text) for link in _links(sentence))[
        :MOST_LINKS
    ]


def _links(sentence: str) -> Iterator[CausalLink]:
    joints = list(_LINK.finditer(sentence))[:MOST_LINKS]
    edges = [0, *(edge for each in joints for edge in each.span()), len(sentence)]
    clauses = [stems(sentence[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    for joint, (first, second) in zip(joints, pairwise(clauses), strict=True):
        if first and second:
            yield CausalLink(second, first) if joint["backward"] else CausalLink(first, second)
