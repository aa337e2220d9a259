"""What the embedding and entailment models say about how well an answer meets a wording."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from tutor.matchers.meaning.context import Goal, Wording, claims_in

if TYPE_CHECKING:
    from tutor.matchers.meaning.neural import Embedding, Networks

Vector = NDArray[np.float32]
_LONGEST_PASSAGE = 60
"""Words. Of a longer text, each claim is tested against the sentences nearest to it."""


def sentence(text: str) -> str:
    """A capital and a full stop, so that typing them or not changes nothing."""
    first = text.partition(" ")[0]
    return (text[:1].upper() + text[1:] if first.islower() else text).rstrip(" .!,;") + "."


def closeness(networks: "Networks", first: str, second: str) -> float:
    return float(networks.embed(sentence(first)).text @ networks.embed(sentence(second)).text)


def embedding_features(networks: "Networks", answer: str, wording: Wording, goal: Goal) -> dict[str, float]:
    said, expected = networks.embed(sentence(answer)), networks.embed(sentence(wording.reading.text))
    asked = networks.embed(goal.asked.text)
    by_claim = [closeness(networks, answer, claim.text) for claim in wording.claims]
    by_wording = [closeness(networks, answer, each.reading.text) for each in goal.wordings]
    cosines = expected.tokens @ said.tokens.T
    recalled, precise = cosines.max(axis=1), cosines.max(axis=0)
    wanted, offered = _novelty(expected, asked), _novelty(said, asked)
    gained = np.maximum(recalled - (1 - wanted), 0)
    return {
        "cosine": float(said.text @ expected.text),
        "cosine_beyond_question": float(_beyond(said.text, asked.text) @ _beyond(expected.text, asked.text)),
        "answer_to_question": float(said.text @ asked.text),
        "wording_to_question": float(expected.text @ asked.text),
        "worst_claim_cosine": min(by_claim),
        "best_claim_cosine": max(by_claim),
        "mean_wording_cosine": float(np.mean(by_wording)),
        "token_recall": float(recalled.mean()),
        "token_precision": float(precise.mean()),
        "novel_token_recall": float(np.average(recalled, weights=wanted**2)),
        "novel_token_precision": float(np.average(precise, weights=offered**2)),
        "token_gain": float(gained.sum() / wanted.sum()),
        "worst_tokens": float(np.sort(recalled)[:2].mean()),
        "novel_cosine": float(_unit(wanted**2 @ expected.tokens) @ _unit(offered**2 @ said.tokens)),
    }


def _novelty(text: "Embedding", asked: "Embedding") -> Vector:
    """For each token, how unlike it is to every token of the question."""
    return np.asarray(np.maximum(1 - (text.tokens @ asked.tokens.T).max(axis=1, initial=0), 0.05))


def _unit(vector: Vector) -> Vector:
    return vector / max(float(np.linalg.norm(vector)), 1e-6)


def _beyond(vector: Vector, question: Vector) -> Vector:
    return _unit(vector - (vector @ question) * question)


def entailment_features(
    networks: "Networks", answer: str, wording: Wording, goal: Goal
) -> tuple[dict[str, float], Vector]:
    """Whether question and answer together entail each claim, and the wording entails the answer."""
    claims = [claim.text for claim in wording.claims]
    sentences = claims_in(answer) or [answer]
    forward = [
        networks.infer(f"{goal.lead} {_nearest(networks, sentences, claim)}".strip(), sentence(claim))
        for claim in claims
    ]
    # The model leans towards or against a claim before any answer is given. Only the change counts.
    unanswered = [networks.infer(goal.lead, sentence(claim)) for claim in claims]
    gist = _nearest(networks, sentences, wording.reading.text)
    backward = networks.infer(_nearest(networks, claims, gist), gist)
    logits = np.array([each.logits for each in forward])
    odds, chances = logits[:, :2] - logits[:, 2:], softmax(logits, axis=1)
    back_odds, back_chances = backward.logits[:2] - backward.logits[2], softmax(backward.logits)
    before = np.array([each.logits for each in unanswered])
    prior_odds = before[:, :2] - before[:, 2:]
    features = {
        "question_entails_odds": prior_odds[:, 1].mean(),
        "question_contradicts_odds": prior_odds[:, 0].mean(),
        "entails_gain": (chances - softmax(before, axis=1))[:, 1].mean(),
        "both_entail": chances[:, 1].mean() * back_chances[1],
        "both_contradict": chances[:, 0].max() * back_chances[0],
        "entails": chances[:, 1].mean(),
        "entails_odds": odds[:, 1].mean(),
        "entails_worst": odds[:, 1].min(),
        "entails_best": odds[:, 1].max(),
        "contradicts": chances[:, 0].max(),
        "contradicts_odds": odds[:, 0].mean(),
        "entailed": back_chances[1],
        "entailed_odds": back_odds[1],
        "contradicted": back_chances[0],
        "contradicted_odds": back_odds[0],
    }
    change = np.mean(
        [each.state - prior.state for each, prior in zip(forward, unanswered, strict=True)], axis=0
    )
    state = np.concatenate([change, backward.state])
    return {name: float(value) for name, value in features.items()}, state


def _nearest(networks: "Networks", sentences: Sequence[str], other: str) -> str:
    """As many of the sentences as fit, those nearest to the other text first, in their own order."""
    lengths = [len(each.split()) for each in sentences]
    kept = list(range(len(sentences)))
    if sum(lengths) > _LONGEST_PASSAGE:
        kept.sort(key=lambda at: -closeness(networks, sentences[at], other))
        kept = kept[: max(int((np.cumsum([lengths[at] for at in kept]) <= _LONGEST_PASSAGE).sum()), 1)]
    return " ".join(sentence(sentences[at]) for at in sorted(kept))


def contradiction(networks: "Networks", wording: str, act: str) -> float:
    return float(softmax(networks.infer(sentence(wording), sentence(act)).logits)[0])
