"""A question and its targets, read once for all the answers to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tutor.matchers.lexical.parsing import ParsedText, parse_text
from tutor.matchers.protocol import Target
from tutor.text.lexicon import opposites, synonyms
from tutor.text.normal import normalised
from tutor.text.speech_acts.sentences import sentence_spans
from tutor.text.spelling import Speller

_SHORTEST_CLAIM = 4
"""A sentence of fewer words, such as "Yes.", is read with the next."""
_WEIGHT_KEPT_IF_ASKED = 0.25
"""In choosing the acts that bear on a target, a word that the question has keeps this share of its weight."""


@dataclass(frozen=True, eq=False)
class ParsedWording:
    """A wording is one way to state a target. Its claims are its sentences."""

    parsed: ParsedText
    claims: tuple[ParsedText, ...]
    is_reply: bool = False
    """This is true if it is the short answer to the pending hint or prompt."""


@dataclass(frozen=True, eq=False)
class ParsedTarget:
    """This holds a target's wordings, with the question as it was put for that target."""

    source: Target
    wordings: tuple[ParsedWording, ...]
    asked: ParsedText
    """This is the question, followed by the pending hint or prompt if that aims at this target."""
    shown: ParsedText
    """This is all that the student could copy from."""

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*(wording.parsed.keys for wording in self.wordings))

    @cached_property
    def _claims(self) -> list[list[tuple[frozenset[str], float]]]:
        return [
            [
                (
                    frozenset({word.key, *synonyms(word.key), *opposites(word.text.lower())}),
                    word.weight * (_WEIGHT_KEPT_IF_ASKED if word.key in self.asked.keys else 1),
                )
                for word in claim.words
            ]
            for wording in self.wordings
            for claim in wording.claims
        ]

    def overlap(self, answer: ParsedText) -> float:
        """Return the largest share of one claim that the answer speaks of, whether it agrees or not."""
        return max(
            (
                sum(weight for keys, weight in claim if not keys.isdisjoint(answer.keys))
                / sum(w for _, w in claim)
                for claim in self._claims
                if claim
            ),
            default=0.0,
        )


class ParsedQuestion:
    def __init__(
        self, question: str, targets: Sequence[Target], pending: str, in_course: Callable[[str], bool]
    ) -> None:
        question, cue = normalised(question), normalised(pending)
        written = [each for target in targets for each in target.wordings]
        written += [each for target in targets for text, replies in target.cues for each in (text, *replies)]
        written = [question, cue, *map(normalised, written)]
        self._speller = Speller(written, in_course)
        self._labelled = frozenset().union(*(parse_text(text).labelled for text in written))
        self.parse = lru_cache(maxsize=256)(self._parse)
        replies = [target.replies_to(pending) for target in targets]
        # A cue that no target owns may be after any expectation.
        unowned = bool(cue) and all(each is None for each in replies)
        plain, shown = (parse_text(text, self._labelled) for text in (question, f"{question} {cue}".strip()))
        self.targets: list[ParsedTarget] = []
        for target, own in zip(targets, replies, strict=True):
            is_cued = own is not None or (unowned and target.kind == "expectation")
            wordings = [self._wording(text) for text in target.wordings or ("",)]
            wordings += [self._wording(text, is_reply=True) for text in own or ()]
            self.targets.append(ParsedTarget(target, tuple(wordings), shown if is_cued else plain, shown))

    def _parse(self, answer: str) -> ParsedText:
        return parse_text(self._speller.correct(normalised(answer)), self._labelled)

    def _wording(self, text: str, is_reply: bool = False) -> ParsedWording:
        whole = parse_text(normalised(text), self._labelled)
        claims = [parse_text(normalised(claim), self._labelled) for claim in claims_in(text)]
        return ParsedWording(whole, tuple(claims) if len(claims) > 1 else (whole,), is_reply)


def claims_in(text: str) -> list[str]:
    claims: list[str] = []
    for start, end in sentence_spans(text):
        if claims and len(claims[-1].split()) < _SHORTEST_CLAIM:
            claims[-1] += f" {text[start:end]}"
        else:
            claims.append(text[start:end])
    return claims
