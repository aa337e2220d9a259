"""The `llm` matcher: a language model gives a verdict on each target, and the words that show it."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from tutor.llm.client import Client, current_client
from tutor.llm.errors import LlmError
from tutor.llm.usage import Usage
from tutor.llm.waiting import waiting
from tutor.matchers.embeddings import embeddings
from tutor.matchers.llm.quotations import Embed, addresses, locate, overlap
from tutor.matchers.llm.request import Opinion, entry_names, messages_for, reply_shape
from tutor.matchers.protocol import Case, Evidence, Match, Matcher, Target
from tutor.matchers.versions import rules_version

if TYPE_CHECKING:
    from tutor.lsa.space import Space

SECONDS_TO_GRADE = 120.0
VERDICT_CONFIDENCE = 0.9
"""No probabilities are asked for, so every verdict that stands has this confidence."""


@dataclass(frozen=True)
class _VerdictEvidence:
    score: float = 0.0
    support: float = 0.0
    contradiction: float = 0.0
    confidence: float = VERDICT_CONFIDENCE
    reason: str = ""


_EVIDENCE_OF_VERDICT = {
    "said": _VerdictEvidence(score=1.0, support=1.0),
    "partial": _VerdictEvidence(score=0.5, support=0.3),  # Below the threshold of a lenient course too.
    "contradicted": _VerdictEvidence(contradiction=1.0, reason="It contradicts what is expected."),
    "unsaid": _VerdictEvidence(),
}
_NOT_IN_THE_TURN = _VerdictEvidence(
    confidence=0.3, reason="The language model quoted no words of the answer."
)
_BESIDE_THE_IDEA = _VerdictEvidence(
    confidence=0.3, reason="The words that the language model quoted are not on this."
)


class Llm:
    """This sends each turn to an endpoint. A call that fails raises `LlmError`, and nothing is guessed."""

    threshold = 0.5

    def __init__(
        self,
        space: "Space | None" = None,
        *,
        client: Client | None = None,
        embed: Embed | None = None,
        seconds: float = SECONDS_TO_GRADE,
        fresh: bool = False,
    ) -> None:
        """Without a `client`, each batch goes to `current_client`. `embed` helps to check quotations."""
        self._client, self._seconds, self._fresh = client, seconds, fresh
        self._embed = embed or partial(embeddings, self)
        self._lock = threading.Lock()
        self.usage = Usage(model=(client or current_client()).endpoint.model)

    def versions(self) -> dict[str, str]:
        return {"model": self.usage.model, "rules": rules_version()}

    def match(self, cases: Sequence[Case]) -> list[Match]:
        client, failed = self._client or current_client(), threading.Event()

        def ask(case: Case) -> list[Opinion]:
            try:
                return [] if failed.is_set() else self._opinions(client, case)
            except BaseException:
                failed.set()
                raise

        asked = list(dict.fromkeys(each for each in cases if each.acts and each.targets))
        with waiting(), ThreadPoolExecutor(client.endpoint.usable_places) as pool:
            try:
                opinions = dict(zip(asked, pool.map(ask, asked), strict=True))
            except LlmError as error:
                if len(asked) == 1 or self._fresh:
                    raise
                raise type(error)(f"{error} The replies so far are kept, so another run resumes.") from None
        return [self._match(each, opinions.get(each)) for each in cases]

    def _opinions(self, client: Client, case: Case) -> list[Opinion]:
        names = entry_names(case)
        reply = client.ask(messages_for(case), reply_shape(names), seconds=self._seconds, fresh=self._fresh)
        with self._lock:
            self.usage.add(reply)
        return [getattr(reply.value, name) for name in names]

    def _match(self, case: Case, opinions: Sequence[Opinion] | None) -> Match:
        if opinions is None:
            return Match(Evidence(*np.zeros((4, len(case.acts), len(case.targets)))), score=0.0)
        quoted = [locate(each.quote, case) for each in opinions]
        readings = {
            target: self._reading(case, target, opinion, spans)
            for target, opinion, spans in zip(case.targets, opinions, quoted, strict=True)
        }
        turn = np.array(
            [
                (max(each.support, each.contradiction), each.support, each.contradiction, each.confidence)
                for each in readings.values()
            ]
        ).T
        shared = np.array(
            [
                [sum(overlap(at, (act.start, act.end)) for at in spans) for spans in quoted]
                for act in case.acts
            ]
        )
        # The act with most of the quotation keeps a small lead, by which assessment finds it.
        weights = np.where(shared == shared.max(axis=0), 1.0, 0.99) * (shared > 0)
        return Match(
            acts=Evidence(*(each * weights for each in turn)),
            turn=Evidence(*turn),
            score=fmean([each.score for key, each in readings.items() if key.kind == "expectation"] or [0]),
            reasons={key.id: each.reason for key, each in readings.items() if each.reason},
            begun=frozenset(key.id for key, each in readings.items() if each.support),
        )

    def _reading(
        self, case: Case, target: Target, opinion: Opinion, spans: Sequence[tuple[int, int]]
    ) -> _VerdictEvidence:
        reading = _EVIDENCE_OF_VERDICT[opinion.verdict]
        if opinion.verdict != "unsaid" and not spans:
            return _NOT_IN_THE_TURN
        if reading.support and not addresses(spans, case, target, self._embed):
            return _BESIDE_THE_IDEA
        return reading


def usage_of(matchers: Iterable[Matcher]) -> Usage | None:
    """Return the tokens and time used by the matcher that calls a language model, if there is one."""
    return next((each.usage for each in matchers if isinstance(each, Llm)), None)
