"""Turns the features of an answer into calibrated probabilities, and enforces the objections to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scipy.special import expit, softmax

from tutor.matchers.lexical.extraction import Measurement
from tutor.matchers.lexical.objections import CONTRADICTIONS, UPHELD_STRENGTH, Objections
from tutor.matchers.lexical.weights import Weights
from tutor.matchers.protocol import Verdict

THRESHOLD = 0.5
SUPPORT_IF_REFUSED = 0.1
"""An answer has at most this support once an objection is upheld."""
_SUPPORT_KEPT_IF_DOUBTED = 0.49
"""A doubted answer keeps this share of its support, which always leaves it under the threshold."""
_LEAST_SUPPORT_IF_RESTATED = 0.6
_RESTATING_RECALL = 0.7
_RESTATING_NOVEL_RECALL = 0.8
"""A restatement has these shares of the wording's words, and of those that the question does not give."""
_FAITHFUL_PRECISION = 0.9
"""An answer keeps to a wording if the wording has more than this share of its words."""
_LEAST_CONTRADICTION_IF_REFUSED = 0.85
_SCORE_KEPT_IF_REFUSED = 0.45
_SHORTEST_EXCERPT = 3
"""An answer needs this many content words to count as a part of the wording."""
_OFF_SUBJECT, _ON_SUBJECT = 0.15, 0.45
"""Between these strengths of the signs of being on the subject, the score kept rises from none to all."""


@dataclass(frozen=True, slots=True)
class TargetEstimate:
    """`support`, `partial` and `contradiction` are probabilities. The rest is that of being irrelevant."""

    support: float
    partial: float
    contradiction: float
    score: float
    similarity: float
    objection: str = ""
    shown: float = 1.0
    """This says how far a word or a phrase shows the contradiction, beyond its being likely."""

    @property
    def irrelevant(self) -> float:
        return 1 - self.support - self.partial - self.contradiction

    @property
    def evident_contradiction(self) -> float:
        """Return the contradiction that is told to a student.

        It must show in the words, because raters also call contradictory what merely misses the point.
        """
        return self.contradiction * self.shown

    @property
    def evident_support(self) -> float:
        """Return the support, capped so that a likely contradiction cannot pass in a lenient course."""
        return (
            min(self.support, SUPPORT_IF_REFUSED) if self.evident_contradiction > THRESHOLD else self.support
        )

    @property
    def met(self) -> bool:
        return self.support > THRESHOLD

    @property
    def confidence(self) -> float:
        """Return the probability that it is right to credit the answer, or right not to."""
        return max(self.support, 1 - self.support)

    def supported(self, support: float) -> "TargetEstimate":
        """Return a copy with another support, and the other probabilities in their old proportions."""
        scale = (1 - support) / max(1 - self.support, 1e-9)
        return replace(
            self, support=support, partial=self.partial * scale, contradiction=self.contradiction * scale
        )

    def refused(self, objection: str, share: float = 1.0) -> "TargetEstimate":
        """Return a copy with the objection enforced. `share` is the part of the target that it touches."""
        result = self.supported(self.support * SUPPORT_IF_REFUSED)
        score = self.score * (1 - share * (1 - _SCORE_KEPT_IF_REFUSED))
        if objection in ("echo", "salad"):
            return TargetEstimate(
                0.0, 0.0, 0.0, 0.0 if objection == "echo" else score, self.similarity, objection
            )
        if objection in CONTRADICTIONS:
            contradiction = max(result.contradiction, _LEAST_CONTRADICTION_IF_REFUSED)
            result = replace(
                result,
                contradiction=contradiction,
                partial=min(result.partial, 1 - contradiction - result.support),
            )
        else:
            result = replace(result, partial=result.partial + result.contradiction, contradiction=0.0)
        return replace(result, score=score, objection=objection, shown=1.0)


NOTHING_SAID = TargetEstimate(0.0, 0.0, 0.0, 0.0, 0.0)


def verdict_of(expectations: Sequence[TargetEstimate]) -> Verdict:
    unmet = [each for each in expectations if not each.met]
    if any(each.contradiction > each.partial + each.irrelevant for each in unmet):
        return "contradictory"
    if expectations and not unmet:
        return "correct"
    begun = any(each.met or each.support + each.partial > each.irrelevant for each in expectations)
    return "partial" if begun else "irrelevant"


def estimate_from(measured: Measurement, weights: Weights) -> TargetEstimate:
    if (
        measured.answer.tokens == measured.wording.parsed.tokens
        and measured.answer.tokens
        and not measured.objections.contradict
    ):
        return TargetEstimate(1.0, 0.0, 0.0, 1.0, 1.0)
    if not (measured.wording.parsed.tokens and measured.answer.words):
        return NOTHING_SAID
    logits = weights.logits(weights.inputs(measured.features))
    support, partial, contradiction, _ = softmax(logits[:-1]).tolist()
    similarity = min(max(measured.features["balance"], measured.features["ngram_recall"]), 1.0)
    if _only_omits(measured):
        partial, contradiction = partial + contradiction, 0.0
    score = float(expit(logits[-1])) * _on_subject(measured, support)
    estimate = TargetEstimate(support, partial, contradiction, score, similarity, shown=_shown(measured))
    if objection := measured.objections.reason:
        return estimate.refused(objection, 1 / len(measured.wording.claims))
    # Graders give marks for the right words, but what is probably the reverse must not pass on them.
    estimate = replace(estimate, score=min(score, 1 - contradiction))
    # Nothing shows that an answer with none of the expected words means the same.
    if measured.objections.doubt >= UPHELD_STRENGTH or not measured.features["any_novel"]:
        return estimate.supported(estimate.support * _SUPPORT_KEPT_IF_DOUBTED)
    if _restates(measured):
        return estimate.supported(max(estimate.support, _LEAST_SUPPORT_IF_RESTATED))
    return estimate


def _on_subject(measured: Measurement, support: float) -> float:
    """Measure from 0 to 1 how far the answer is on the subject.

    Nearly all rated answers are, so the fitted weights alone would give a little for anything.
    """
    features = measured.features
    signs = [2 * support**2, 1.5 * features["recall"], features["answer_given"], features["lsa_cosine"]]
    return min(max((max(signs) - _OFF_SUBJECT) / (_ON_SUBJECT - _OFF_SUBJECT), 0.0), 1.0)


def _keeps_to_wording(measured: Measurement) -> bool:
    """Tell whether the answer has only the wording's words, in order, and draws no objection."""
    features = measured.features
    return (
        features["precision"] > _FAITHFUL_PRECISION
        and not features["order_broken"]
        and measured.objections == Objections()
    )


def _only_omits(measured: Measurement) -> bool:
    """Tell whether the answer is the wording with words left out, none of them a negation."""
    reversing = ("denial_added", "denial_dropped", "denied_apart", "poles_opposed")
    is_long = len(measured.answer.words) >= _SHORTEST_EXCERPT
    return is_long and _keeps_to_wording(measured) and not any(measured.features[name] for name in reversing)


def _restates(measured: Measurement) -> bool:
    """Tell whether the answer has nearly all that the wording adds to the question, and nothing else."""
    features = measured.features
    if features["recall"] <= _RESTATING_RECALL:
        return False
    if features["all_novel"]:
        return _keeps_to_wording(measured)
    return (
        features["novel_recall"] > _RESTATING_NOVEL_RECALL
        and not features["names_missing"]
        and _only_omits(measured)
    )


def _shown(measured: Measurement) -> float:
    objections = measured.objections
    return max(objections.negation, objections.opposite, objections.doubt, objections.replaced / 2)
