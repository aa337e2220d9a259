"""From text files to a saved space: `tutor space build` against gensim, scikit-learn and SciPy.

    python benchmarks/space_speed.py DATA [--corpus general] [--peer gensim-single scikit-learn-single]

DATA holds corpora/computer-literacy and corpora/general. Each run is a whole process, timed from its start
to its end. Ours is the real command. A peer saves only its terms, weights and vectors, and not the matrix and
the passages that a space also holds. The contenders take turns, and the fastest run of each counts.

All use log-entropy weights and our stop list, and the peers count words with scikit-learn. They run in double
precision, their default, and again in single precision, as ours does. The cosine error is the largest
difference, over all pairs of 1,000 documents, from a converged double-precision SVD of the same matrix.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

DIMENSIONS = {"computer-literacy": 200, "general": 300}
OURS = "Latent Tutor"


def truncated_svd(matrix, dims):
    from sklearn.decomposition import TruncatedSVD

    return TruncatedSVD(dims, random_state=0).fit(matrix).components_.T


def svds(solver, matrix, dims):
    from scipy.sparse import linalg

    return linalg.svds(matrix, dims, solver=solver, rng=0)[2].T


def lsi_model(matrix, dims):
    from gensim.models import LsiModel

    names = {term: term for term in range(matrix.shape[1])}
    return LsiModel(matrix.T, dims, names, dtype=matrix.dtype, random_seed=0).projection.u


PEERS = {
    "scikit-learn": (truncated_svd, np.float64),
    "gensim": (lsi_model, np.float64),
    "scipy-propack": (partial(svds, "propack"), np.float64),
    "scikit-learn-single": (truncated_svd, np.float32),
    "gensim-single": (lsi_model, np.float32),
    "scipy-arpack-single": (partial(svds, "arpack"), np.float32),
}
"""Each peer has a solver, which gives a vector for each column of a matrix, and a precision."""


def peer_matrix(corpus, stop_words, dtype):
    """The terms, their global weights, and the weighted matrix of documents by terms."""
    from sklearn.feature_extraction.text import CountVectorizer

    texts = (path.read_text(encoding="utf-8") for path in sorted(corpus.glob("*.txt")))
    counter = CountVectorizer(stop_words=stop_words, min_df=2, dtype=dtype)
    matrix = counter.fit_transform(each for text in texts for each in text.split("\n\n") if each.strip())
    shares = matrix.data / np.bincount(matrix.indices, matrix.data)[matrix.indices]
    weights = 1 + np.bincount(matrix.indices, shares * np.log(shares)) / np.log(matrix.shape[0])
    matrix.data = (np.log1p(matrix.data) * weights[matrix.indices]).astype(dtype)
    return counter.get_feature_names_out().tolist(), weights, matrix


def run_as_peer(name, corpus, dims, stop_words, out):
    solve, dtype = PEERS[name]
    terms, weights, matrix = peer_matrix(Path(corpus), stop_words.split(), dtype)
    Path(out).mkdir(exist_ok=True)
    Path(out, "terms.json").write_text(json.dumps(terms))
    np.save(Path(out, "weights.npy"), weights)
    np.save(Path(out, "u.npy"), solve(matrix, int(dims)))


def timed_process(command):
    """The seconds that the command takes, and its peak of memory in megabytes."""
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command[:4]))}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def fastest_runs(corpus, peers, stop_words, runs, out):
    dims, tutor = str(DIMENSIONS[corpus.name]), Path(sys.executable).with_name("tutor")
    commands = {OURS: [tutor, "space", "build", corpus, "--dims", dims, "--out"]}
    for name in peers:
        commands[name] = [sys.executable, __file__, "--as-peer", name, corpus, dims, " ".join(stop_words)]
    out.mkdir()
    rounds = [
        {name: timed_process([*each, out / name]) for name, each in commands.items()} for _ in range(runs)
    ]
    return {name: min(each[name] for each in rounds) for name in commands}


def cosine_errors(matrix, folders):
    """For the vectors in each folder, the worst cosine error. The matrix is documents by terms."""
    sample = matrix.tocsr()[np.random.default_rng(0).choice(matrix.shape[0], 1000, replace=False)]

    def cosines(u):
        vectors = sample @ u.astype(np.float64)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
        return vectors @ vectors.T

    found = {folder.name: np.load(folder / "u.npy") for folder in folders}
    exact = cosines(svds("propack", matrix.astype(np.float64), found[folders[0].name].shape[1]))
    return {name: np.abs(cosines(u) - exact).max() for name, u in found.items()}


def report(corpus, measured, stop_words, out):
    from tutor.lsa.store import load_space

    errors = cosine_errors(load_space(out / OURS).matrix.T, [out / OURS])
    peers = [out / name for name in measured if name != OURS]
    errors |= cosine_errors(peer_matrix(corpus, stop_words, np.float64)[2], peers)
    for name, (seconds, memory) in measured.items():
        cells = f"{seconds:.2f} | {seconds / measured[OURS][0]:.2f} | {memory:.0f} | {errors[name]:.5f}"
        print(f"| {corpus.name}, {DIMENSIONS[corpus.name]} | {name} | {cells} |", flush=True)


def main():
    from tutor.text.english.stop_words import STOP_WORDS

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus", nargs="+", choices=DIMENSIONS, default=DIMENSIONS, help="only these")
    parser.add_argument("--peer", nargs="+", choices=PEERS, default=PEERS, help="only these")
    parser.add_argument("--runs", type=int, default=3, help="of each contender (default: 3)")
    options, stop_words = parser.parse_args(), sorted(STOP_WORDS)
    corpora = [options.data / "corpora" / name for name in options.corpus]
    with tempfile.TemporaryDirectory() as scratch:
        # A process inherits its parent's peak of memory, so every run comes before any error is computed.
        measured = [
            fastest_runs(each, options.peer, stop_words, options.runs, Path(scratch, each.name))
            for each in corpora
        ]
        print("| Corpus, dimensions | Library | Seconds | Times ours | Peak MB | Worst cosine error |")
        print("|---|---|--:|--:|--:|--:|")
        for corpus, runs in zip(corpora, measured, strict=True):
            report(corpus, runs, stop_words, Path(scratch, corpus.name))


if __name__ == "__main__":
    run_as_peer(*sys.argv[2:]) if sys.argv[1:2] == ["--as-peer"] else main()
