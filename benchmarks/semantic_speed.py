"""Answers a second: `semantic` against the same models run plainly through sentence-transformers.

    python -m venv peer && peer/bin/pip install torch sentence-transformers
    python benchmarks/semantic_speed.py DATA --peer-python peer/bin/python

The peer needs an environment of its own, because it wants an older `tokenizers`. Our clock covers the whole
assessment; the peer's covers only its models, at its default batch size. Loading is in neither. The peer is
timed twice: on the very texts and pairs that `semantic` used, and on the least that any grader with these
models does, one embedding and one pair for each answer. Last, the answers are judged again from the peer's
32-bit outputs, to show what 8-bit arithmetic costs in agreement.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

WARM_UP = "A sentence to warm up with."


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peer(folder):
    import torch
    from sentence_transformers import CrossEncoder, SentenceTransformer

    job = json.loads((folder / "job.json").read_text("utf-8"))
    embedder, inferrer = (
        SentenceTransformer(job["embedding"], device="cpu"),
        CrossEncoder(job["entailment"], device="cpu"),
    )
    embedder.encode([WARM_UP])
    inferrer.predict([(WARM_UP, WARM_UP)])
    seconds = [
        timed(lambda: (embedder.encode(texts), inferrer.predict(pairs)))[0]  # noqa: B023
        for texts, pairs in [(job["texts"], job["pairs"]), (job["least_texts"], job["least_pairs"])]
    ]
    tokens = [each.numpy() for each in embedder.encode(job["texts"], output_value="token_embeddings")]
    with torch.inference_mode():
        outputs = [
            inferrer.model(**inferrer.tokenizer(*pair, return_tensors="pt"), output_hidden_states=True)
            for pair in job["pairs"]
        ]
    np.savez(
        folder / "peer.npz",
        seconds=seconds,
        logits=[each.logits[0].numpy() for each in outputs],
        states=[each.hidden_states[-1][0, 0].numpy() for each in outputs],
        tokens=np.concatenate(tokens),
        ends=np.cumsum([len(each) for each in tokens]),
    )


def recording(function, calls):
    def recorded(*arguments):
        calls[arguments] = result = function(*arguments)
        return result

    return recorded


def compare(rating_set, count, peer_python):
    from agreement import figures

    from tutor.assessment.assess import assess
    from tutor.files.corpus import read_corpus
    from tutor.lsa.build import build_space
    from tutor.lsa.space import unit_rows
    from tutor.matchers.meaning import Semantic, models
    from tutor.matchers.meaning.neural import Embedding, Inference, shared_networks

    examples = rating_set.examples[:count]
    answers = [each.answer for each in examples]
    space = build_space(read_corpus([rating_set.corpus]) + rating_set.documents())
    networks, embedded, inferred = shared_networks(), {}, {}
    assess(Semantic(space).held_out(), [type(answers[0])(WARM_UP, answers[0].question)])
    embed, infer = networks.embed, networks.infer
    networks.embed, networks.infer = recording(embed, embedded), recording(infer, inferred)
    ours, results = timed(lambda: assess(Semantic(space).held_out(), answers))
    least = [(each.text, each.question.expectations[0].answers[0]) for each in answers]
    job = {
        "embedding": models.EMBEDDING.name,
        "entailment": models.ENTAILMENT.name,
        "texts": [text for (text,) in embedded],
        "pairs": list(inferred),
        "least_texts": [text for text, _ in least] + sorted({wording for _, wording in least}),
        "least_pairs": least,
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(job), "utf-8")
        subprocess.run([peer_python, __file__, "--as-peer", folder], check=True)
        theirs = dict(np.load(Path(folder, "peer.npz")))
    exact_embeddings = {
        text: Embedding(unit_rows(tokens.mean(axis=0, keepdims=True))[0], unit_rows(tokens[1:-1]))
        for (text,), tokens in zip(embedded, np.split(theirs["tokens"], theirs["ends"][:-1]), strict=True)
    }
    exact_inferences = dict(zip(inferred, map(Inference, theirs["logits"], theirs["states"]), strict=True))
    networks.embed = lambda text: exact_embeddings.get(text) or embed(text)
    networks.infer = lambda *pair: exact_inferences.get(pair) or infer(*pair)
    exact = assess(Semantic(space).held_out(), answers)
    networks.embed, networks.infer = embed, infer

    print(f"{rating_set.name}: {len(answers)} answers, {len(inferred)} pairs, {len(embedded)} texts")
    print(f"  {'semantic':28}{len(answers) / ours:7.1f} answers/s")
    for what, seconds in zip(["the same work", "one pair an answer"], theirs["seconds"], strict=True):
        print(f"  {'peer, ' + what:28}{len(answers) / seconds:7.1f} answers/s; ours is {seconds / ours:.1f}x")
    for what, found in [("8-bit", results), ("32-bit", exact)]:
        print(
            f"  {what:7}", "  ".join(f"{key} {value:.3f}" for key, value in figures(examples, found).items())
        )
    same = np.mean([first.verdict == second.verdict for first, second in zip(results, exact, strict=True)])
    print(f"  the same verdict for {same:.1%}")


def main():
    from tutor.lab.refit.examples import rating_sets

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer-python", required=True)
    parser.add_argument("--set", action="append", help="default: mohler and scientsbank")
    parser.add_argument("--answers", type=int, default=1300, help="the most to take from each set")
    options = parser.parse_args()
    for rating_set in rating_sets(options.data / "ratings"):
        if rating_set.name in (options.set or ["mohler", "scientsbank"]):
            compare(rating_set, options.answers, options.peer_python)


if __name__ == "__main__":
    peer(Path(sys.argv[2])) if sys.argv[1:2] == ["--as-peer"] else main()
