"""Real answers: `semantic` against its base model, run through sentence-transformers' CrossEncoder.

    python -m venv peer && peer/bin/pip install torch sentence-transformers
    python benchmarks/semantic_speed.py DATA --peer-python peer/bin/python

The peer needs an environment of its own, because it wants an older `tokenizers`. Both judge the same distinct
answers to development questions, each after its question and against each of its references, on all cores.
The peer gets a set's pairs in one call of `predict`, which sorts them by length and batches them, in single
precision. Its batches are smaller than its default of 32, which on so few pairs would be largely padding.
Its clock covers only that call. Ours covers the whole matcher, embeddings included, and starts with no
question or reference read. Loading and one warm-up are in neither.

Two differences in probability are reported. The one from the peer is what training changed, since the peer
has no adapter. The one from our own model in single precision is what the integers cost, and needs PyTorch.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path

import numpy as np

WARM_UP = "A sentence to warm up with, whose mispeling loads the dictionary."
SETS = ("mohler", "scientsbank", "beetle")
ANSWERS_TO_A_QUESTION = 25
"""This is about one class. Our judge reads a question once for all its answers, so more would favour it."""
PAIRS_CHECKED_IN_A_SET = 20
PEER_BATCH = 8


def timed(work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def run_as_peer():
    """Read a job from standard input, and print each set's seconds and probabilities of entailment."""
    import torch
    from sentence_transformers import CrossEncoder

    job = json.load(sys.stdin)
    torch.set_num_threads(job["threads"])
    model = CrossEncoder(
        job["model"], revision=job["revision"], device="cpu", model_kwargs={"dtype": torch.float32}
    )
    model.predict([(WARM_UP, WARM_UP)])
    runs = [timed(model.predict, pairs, batch_size=PEER_BATCH, apply_softmax=True) for pairs in job["sets"]]
    json.dump([(seconds, found[:, job["entailment"]].tolist()) for seconds, found in runs], sys.stdout)


def case_of_turn(turn):
    from tutor.assessment.assess import Answer, case_of, targets_of

    return case_of(Answer(turn.text, turn.question), targets_of(turn.question))[0]


def sample(turns, pairs):
    """Distinct answers that assert something, question by question, until they make this many pairs."""
    by_question, chosen = defaultdict(dict), []
    for turn in turns:
        if case_of_turn(turn).acts:
            by_question[turn.question.id].setdefault(turn.text.lower().strip(" ."), turn)
    for answers in by_question.values():
        distinct = list(answers.values())
        # The files are sorted by rating in places, so answers are taken at even steps.
        for turn in distinct[:: max(len(distinct) // ANSWERS_TO_A_QUESTION, 1)][:ANSWERS_TO_A_QUESTION]:
            if pairs > 0:
                chosen.append(turn)
                pairs -= len(turn.question.expectations[0].answers)
    return chosen


def peer_pairs(case):
    from tutor.matchers.semantic.tokens import LONGEST_QUESTION

    # A token is about three quarters of a word, so the peer reads as much of a long question as we do.
    question = case.question.split()[-(LONGEST_QUESTION * 3 // 4) :]
    premise = " ".join([*question, *(act.text for act in case.acts)])
    return [(premise, wording) for wording in case.targets[0].wordings]


def peer_runs(python, sets):
    from tutor.matchers.semantic.manifest import MANIFEST

    job = {
        "model": MANIFEST.base.name,
        "revision": MANIFEST.base.revision,
        "entailment": MANIFEST.base.labels.index("entailment"),
        "threads": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "sets": [[pair for case in cases for pair in peer_pairs(case)] for cases in sets],
    }
    return json.loads(
        subprocess.check_output([python, __file__, "--as-peer"], input=json.dumps(job).encode())
    )


def rounding_differences(turns):
    """For each pair, the largest difference in a label's probability from the model as training runs it."""
    import torch
    from safetensors.numpy import load_file
    from scipy.special import softmax

    from tutor.lab.training.network import Network
    from tutor.lab.training.packs import packs_of
    from tutor.matchers.semantic import checkpoint, judge, manifest, models

    ours, network = (
        judge.shared_judge(),
        Network(checkpoint.Checkpoint(models.obtain(manifest.MANIFEST.base))),
    )
    network.adapter = {
        name: torch.tensor(each).float() for name, each in load_file(manifest.ADAPTER_FILE).items()
    }
    differences = []
    for pack in packs_of(turns, ours.tokeniser):
        logits = [
            each.logits
            for turn, [pair] in pack.turns
            for each in ours.infer(pack.context, turn, pair.wordings)
        ]
        exact = softmax(network.logits(pack).numpy(), axis=1)
        differences += np.abs(softmax(logits, axis=1) - exact).max(axis=1).tolist()
    return differences


def compare(sets, peer_python):
    from tutor.lsa.build import build_space
    from tutor.matchers.protocol import Case, Target
    from tutor.matchers.semantic import Semantic
    from tutor.text.speech_acts import split_acts

    cases = [list(map(case_of_turn, turns)) for turns in sets]
    matcher = Semantic(build_space([]))
    matcher.match([Case(WARM_UP, tuple(split_acts(WARM_UP)), WARM_UP, (Target("", ("It is warm.",)),))])
    our_runs, rows = [timed(matcher.match, each) for each in cases], []
    for own, (ours, matches), (theirs, entailments) in zip(
        cases, our_runs, peer_runs(peer_python, cases), strict=True
    ):
        starts = np.cumsum([0, *(len(case.targets[0].wordings) for case in own[:-1])])
        gaps = np.abs(np.maximum.reduceat(entailments, starts) - [each.turn.support[0] for each in matches])
        rows.append((len(own), len(entailments), ours, theirs, gaps.sum()))
    print(
        "| Ratings | Answers | Pairs | Ours, pairs a second | The peer | Ratio | Mean difference in support |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, (answers, pairs, ours, theirs, gaps) in zip(
        (*SETS, "all"), [*rows, np.sum(rows, axis=0)], strict=True
    ):
        rates = f"{pairs / ours:.1f} | {pairs / theirs:.1f} | {theirs / ours:.2f}"
        print(f"| {name} | {answers:.0f} | {pairs:.0f} | {rates} | {gaps / answers:.3f} |", flush=True)


def main():
    from tutor.lab.training.real_answers import real_turns

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer-python", required=True)
    parser.add_argument("--pairs", type=int, default=130, help=f"from each of {', '.join(SETS)}")
    options = parser.parse_args()
    turns = real_turns(options.data / "ratings", "development")
    sets = [sample([each for each in turns if each.source == name], options.pairs) for name in SETS]
    compare(sets, options.peer_python)
    if find_spec("torch"):
        differences = rounding_differences(
            [turn for each in sets for turn in sample(each, PAIRS_CHECKED_IN_A_SET)]
        )
        print(
            f"\nOn {len(differences)} pairs, our probabilities differ from those of the same model in single"
            f" precision by {np.mean(differences):.4f} on average and {max(differences):.4f} at most."
        )


if __name__ == "__main__":
    run_as_peer() if sys.argv[1:] == ["--as-peer"] else main()
