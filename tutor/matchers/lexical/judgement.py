"""From the evidence on a passage and a target to calibrated chances, with the objections enforced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scipy.special import expit, softmax

from tutor.matchers.lexical.objections import CONTRADICTIONS, UPHELD, Objections
from tutor.matchers.lexical.observer import Observation
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.protocol import Verdict

THRESHOLD = 0.5
REFUSED = 0.1
"""The most support that an answer has once an objection is upheld."""
_DOUBTED = 0.49
_RESTATED = 0.6
_NEARLY_ALL = 0.7
_ALL_BUT_A_DETAIL = 0.8
_ALL = 0.9
_SURE = 0.85
_REFUSED_SCORE = 0.45
_SHORTEST_EXCERPT = 3
_UNRELATED, _RELATED = 0.15, 0.45


@dataclass(frozen=True, slots=True)
class Judgement:
    """`support`, `partial` and `contradiction` are chances. What they leave is that of being irrelevant."""

    support: float
    partial: float
    contradiction: float
    score: float
    similarity: float
    objection: str = ""
    shown: float = 1.0
    """How far something in the words shows a contradiction, beyond its being likely."""

    @property
    def irrelevant(self) -> float:
        return 1 - self.support - self.partial - self.contradiction

    @property
    def evident_contradiction(self) -> float:
        """Only this is told to a student. Raters also call contradictory what merely misses the point."""
        return self.contradiction * self.shown

    @property
    def evident_support(self) -> float:
        """What is probably a contradiction must not pass, however lenient the course."""
        return min(self.support, REFUSED) if self.evident_contradiction > THRESHOLD else self.support

    @property
    def met(self) -> bool:
        return self.support > THRESHOLD

    @property
    def confidence(self) -> float:
        """The chance that it is right to credit the answer, or right not to."""
        return max(self.support, 1 - self.support)

    def supported(self, support: float) -> "Judgement":
        """With another support, and the other chances in their old proportions."""
        scale = (1 - support) / max(1 - self.support, 1e-9)
        return replace(
            self, support=support, partial=self.partial * scale, contradiction=self.contradiction * scale
        )

    def refused(self, objection: str, share: float = 1.0) -> "Judgement":
        """`share` is the part of the target that the objection touches."""
        result = self.supported(self.support * REFUSED)
        score = self.score * (1 - share * (1 - _REFUSED_SCORE))
        if objection in ("echo", "salad"):
            return Judgement(0.0, 0.0, 0.0, 0.0 if objection == "echo" else score, self.similarity, objection)
        if objection in CONTRADICTIONS:
            contradiction = max(result.contradiction, _SURE)
            result = replace(
                result,
                contradiction=contradiction,
                partial=min(result.partial, 1 - contradiction - result.support),
            )
        else:
            result = replace(result, partial=result.partial + result.contradiction, contradiction=0.0)
        return replace(result, score=score, objection=objection, shown=1.0)


NOTHING_SAID = Judgement(0.0, 0.0, 0.0, 0.0, 0.0)


def verdict_of(expectations: Sequence[Judgement]) -> Verdict:
    unmet = [each for each in expectations if not each.met]
    if any(each.contradiction > each.partial + each.irrelevant for each in unmet):
        return "contradictory"
    if expectations and not unmet:
        return "correct"
    begun = any(each.met or each.support + each.partial > each.irrelevant for each in expectations)
    return "partial" if begun else "irrelevant"


def judge(seen: Observation, weights: Weights) -> Judgement:
    if (
        seen.answer.tokens == seen.wording.reading.tokens
        and seen.answer.tokens
        and not seen.objections.contradict
    ):
        return Judgement(1.0, 0.0, 0.0, 1.0, 1.0)
    if not seen.wording.reading.tokens:
        return NOTHING_SAID
    if not seen.answer.words:
        return NOTHING_SAID
    logits = weights.logits(weights.inputs(seen.features))
    support, partial, contradiction, _ = softmax(logits[:-1]).tolist()
    similarity = min(max(seen.features["balance"], seen.features["piece_recall"]), 1.0)
    if _only_omits(seen):
        partial, contradiction = partial + contradiction, 0.0
    score = float(expit(logits[-1])) * _on_subject(seen, support)
    judgement = Judgement(support, partial, contradiction, score, similarity, shown=_shown(seen))
    if objection := seen.objections.reason:
        return judgement.refused(objection, 1 / len(seen.wording.claims))
    # Graders give marks for the right words, but what is probably the reverse must not pass on them.
    judgement = replace(judgement, score=min(score, 1 - contradiction))
    # Nothing shows that an answer with none of the expected words means the same.
    if seen.objections.doubt >= UPHELD or not seen.features["any_novel"]:
        return judgement.supported(judgement.support * _DOUBTED)
    if _restates(seen):
        return judgement.supported(max(judgement.support, _RESTATED))
    return judgement


def _on_subject(seen: Observation, support: float) -> float:
    """From 0 to 1. Rated answers are nearly all on the subject, so the weights give a little for anything."""
    features = seen.features
    signs = [2 * support**2, 1.5 * features["recall"], features["answer_given"], features["lsa_cosine"]]
    return min(max((max(signs) - _UNRELATED) / (_RELATED - _UNRELATED), 0.0), 1.0)


def _keeps_to_wording(seen: Observation) -> bool:
    """Whether the answer has only the wording's words, in order, and draws no objection."""
    features = seen.features
    return features["precision"] > _ALL and not features["order_broken"] and seen.objections == Objections()


def _only_omits(seen: Observation) -> bool:
    """Whether the answer is the wording with words left out, none of them a negation."""
    reversing = ("denial_added", "denial_dropped", "denied_apart", "poles_opposed")
    is_long = len(seen.answer.words) >= _SHORTEST_EXCERPT
    return is_long and _keeps_to_wording(seen) and not any(seen.features[name] for name in reversing)


def _restates(seen: Observation) -> bool:
    """Whether the answer has nearly all that the wording adds to the question, in order, and nothing else."""
    features = seen.features
    if features["recall"] <= _NEARLY_ALL:
        return False
    if features["all_novel"]:
        return _keeps_to_wording(seen)
    return (
        features["novel_recall"] > _ALL_BUT_A_DETAIL and not features["names_missing"] and _only_omits(seen)
    )


def _shown(seen: Observation) -> float:
    objections = seen.objections
    return max(objections.negation, objections.opposite, objections.doubt, objections.replaced / 2)
