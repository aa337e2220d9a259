"""Real answers: `semantic` against its base model run plainly through sentence-transformers.

    python -m venv peer && peer/bin/pip install torch sentence-transformers
    python benchmarks/semantic_speed.py DATA --peer-python peer/bin/python

The peer needs an environment of its own, because it wants an older `tokenizers`. Our clock covers the whole
assessment; the peer's covers only its model, at its default batch size. Loading is in neither. Both judge
each distinct answer, after its question, against each of the question's references.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

WARM_UP = "A sentence to warm up with."
SETS = ("mohler", "scientsbank", "beetle")
EVERY_NTH_QUESTION = 3


def seconds_for(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peer():
    import torch
    from sentence_transformers import CrossEncoder

    job = json.load(sys.stdin)
    model = CrossEncoder(job["model"], device="cpu", model_kwargs={"dtype": torch.float32})
    model.predict([(WARM_UP, WARM_UP)])
    print(seconds_for(lambda: model.predict(job["pairs"])))


def compare(rating_set, count, peer_python):
    """The number of answers, our seconds and the peer's."""
    from tutor.assessment.assess import Answer, assess
    from tutor.lsa.build import build_space
    from tutor.matchers.semantic import Semantic
    from tutor.matchers.semantic.manifest import MANIFEST
    from tutor.matchers.semantic.tokens import LONGEST_QUESTION

    questions = list(dict.fromkeys(each.answer.question for each in rating_set.examples))[
        ::EVERY_NTH_QUESTION
    ]
    answers = [each.answer for each in rating_set.examples if each.answer.question in questions]
    answers = sorted(dict.fromkeys(answers), key=lambda each: questions.index(each.question))[:count]
    matcher = Semantic(build_space([]))
    assess(matcher, [Answer(WARM_UP, questions[-1])])
    ours = seconds_for(lambda: assess(matcher, answers))
    # A word is at least a token, so the peer reads no more of a long question than we do.
    words = LONGEST_QUESTION * 3 // 4
    pairs = [
        (" ".join([*each.question.text.split()[-words:], each.text]), wording)
        for each in answers
        for wording in each.question.expectations[0].answers
    ]
    job = json.dumps({"model": MANIFEST.base.name, "pairs": pairs})
    theirs = subprocess.check_output([peer_python, __file__, "--as-peer"], input=job, text=True)
    measured = np.array([len(answers), ours, float(theirs)])
    show(f"{rating_set.name} ({len(pairs)} pairs)", *measured)
    return measured


def show(name, answers, ours, theirs):
    rates = f"ours {answers / ours:.1f} a second, the peer {answers / theirs:.1f}"
    print(f"{name}: {answers:.0f} answers; {rates}; {theirs / ours:.2f}x", flush=True)


def main():
    from tutor.lab.refit.examples import rating_sets

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer-python", required=True)
    parser.add_argument("--answers", type=int, default=150, help=f"from each of {', '.join(SETS)}")
    options = parser.parse_args()
    sets = {each.name: each for each in rating_sets(options.data / "ratings")}
    show("all", *sum(compare(sets[name], options.answers, options.peer_python) for name in SETS))


if __name__ == "__main__":
    peer() if sys.argv[1:] == ["--as-peer"] else main()
