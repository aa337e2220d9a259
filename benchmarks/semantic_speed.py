"""10,000 real answers: `semantic` against the same models run plainly through sentence-transformers.

    python -m venv peer && peer/bin/pip install torch sentence-transformers
    python benchmarks/semantic_speed.py DATA --peer-python peer/bin/python

The peer needs an environment of its own, because it wants an older `tokenizers`. Our clock covers the whole
assessment; the peer's covers only its models, at its default batch size. Loading is in neither. The peer is
timed twice: on the distinct texts and pairs that `semantic` used, and on the least that any grader with these
models does, one embedding and one pair for each answer. Mohler's answers are also judged again from the
peer's 32-bit outputs, to show what 8-bit arithmetic costs in agreement.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np

WARM_UP = "A sentence to warm up with."
SETS = ("mohler", "scientsbank", "beetle")
JUDGED_AGAIN = "mohler"


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def peer(folder):
    from sentence_transformers import CrossEncoder, SentenceTransformer

    job = json.loads((folder / "job.json").read_text("utf-8"))
    embedder, inferrer = (
        SentenceTransformer(job["embedding"], device="cpu"),
        CrossEncoder(job["entailment"], device="cpu"),
    )

    def seconds(texts, pairs):
        return timed(lambda: (embedder.encode(texts), inferrer.predict(pairs)))[0]

    seconds([WARM_UP], [(WARM_UP, WARM_UP)])
    found = {
        "seconds": [seconds(job["texts"], job["pairs"]), seconds(job["least_texts"], job["least_pairs"])]
    }
    np.savez(folder / "peer.npz", **found, **(outputs(embedder, inferrer, job) if job["outputs"] else {}))


def outputs(embedder, inferrer, job):
    import torch

    tokens = [each.numpy() for each in embedder.encode(job["texts"], output_value="token_embeddings")]
    logits, states = [], []
    with torch.inference_mode():
        for pair in job["pairs"]:
            output = inferrer.model(
                **inferrer.tokenizer(*pair, return_tensors="pt"), output_hidden_states=True
            )
            logits.append(output.logits[0].numpy())
            states.append(output.hidden_states[-1][0, 0].numpy().copy())
    ends = np.cumsum([len(each) for each in tokens])
    return {"logits": logits, "states": states, "tokens": np.concatenate(tokens), "ends": ends}


def run_peer(peer_python, answers, texts, pairs, with_outputs):
    from tutor.matchers.lexical import models

    least = [(each.text, each.question.expectations[0].answers[0]) for each in answers]
    job = {
        "embedding": models.EMBEDDING.name,
        "entailment": models.ENTAILMENT.name,
        "texts": texts,
        "pairs": pairs,
        "least_texts": [text for text, _ in least] + sorted({wording for _, wording in least}),
        "least_pairs": least,
        "outputs": with_outputs,
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(job), "utf-8")
        subprocess.run([peer_python, __file__, "--as-peer", folder], check=True)
        return dict(np.load(Path(folder, "peer.npz")))


def recording(function, calls):
    def recorded(*arguments):
        calls[arguments] = None
        return function(*arguments)

    return recorded


def in_32_bits(networks, texts, pairs, theirs):
    """The networks, answering with the peer's outputs."""
    from tutor.matchers.lexical.neural import Embedding, Inference

    from tutor.lsa.space import unit_rows

    embeddings = {
        text: Embedding(unit_rows(tokens.mean(axis=0, keepdims=True))[0], unit_rows(tokens[1:-1]))
        for text, tokens in zip(texts, np.split(theirs["tokens"], theirs["ends"][:-1]), strict=True)
    }
    inferences = dict(zip(pairs, map(Inference, theirs["logits"], theirs["states"]), strict=True))
    embed, infer = networks.embed, networks.infer
    return patch.multiple(
        networks,
        embed=lambda text: embeddings.get(text) or embed(text),
        infer=lambda *pair: inferences.get(pair) or infer(*pair),
    )


def compare(rating_set, count, peer_python):
    """The number of answers, then our seconds and the peer's two."""
    from agreement import figures
    from tutor.matchers.lexical.neural import shared_networks

    from tutor.assessment.assess import Answer, assess
    from tutor.files.corpus import read_corpus
    from tutor.lsa.build import build_space
    from tutor.matchers.lexical import Semantic

    examples = rating_set.examples[:count]
    answers = [each.answer for each in examples]
    space = build_space(read_corpus([rating_set.corpus]) + rating_set.documents())
    networks, embedded, inferred = shared_networks(), {}, {}
    assess(Semantic(space).held_out(), [Answer(WARM_UP, answers[0].question)])
    embed, infer = recording(networks.embed, embedded), recording(networks.infer, inferred)
    with patch.multiple(networks, embed=embed, infer=infer):
        ours, results = timed(lambda: assess(Semantic(space).held_out(), answers))
    texts, pairs = [text for (text,) in embedded], list(inferred)
    theirs = run_peer(peer_python, answers, texts, pairs, rating_set.name == JUDGED_AGAIN)
    measured = np.array([len(answers), ours, *theirs["seconds"]])
    show(f"{rating_set.name} ({len(pairs)} pairs, {len(texts)} texts)", *measured)
    if rating_set.name == JUDGED_AGAIN:
        with in_32_bits(networks, texts, pairs, theirs):
            exact = assess(Semantic(space).held_out(), answers)
        same = np.mean([one.verdict == other.verdict for one, other in zip(results, exact, strict=True)])
        eight, full = (figures(examples, each)["r"] for each in (results, exact))
        print(f"  r is {eight:.3f} in 8 bits and {full:.3f} in 32, with the same verdict for {same:.1%}")
    return measured


def show(name, answers, ours, same_work, one_pair):
    print(f"{name}: {answers:.0f} answers\n  {'semantic':28}{answers / ours:7.1f} answers/s")
    for what, seconds in [("peer, the same work", same_work), ("peer, one pair an answer", one_pair)]:
        print(f"  {what:28}{answers / seconds:7.1f} answers/s; ours is {seconds / ours:.2f}x", flush=True)


def main():
    from tutor.lab.refit.examples import rating_sets

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer-python", required=True)
    parser.add_argument("--answers", type=int, default=10_000, help=f"taken from {', '.join(SETS)} in turn")
    options = parser.parse_args()
    sets, total = {each.name: each for each in rating_sets(options.data / "ratings")}, np.zeros(4)
    for name in SETS:
        if left := options.answers - int(total[0]):
            total += compare(sets[name], left, options.peer_python)
    show("all", *total)


if __name__ == "__main__":
    peer(Path(sys.argv[2])) if sys.argv[1:2] == ["--as-peer"] else main()
