"""From text files to a usable space: Latent Tutor against gensim, scikit-learn and SciPy.

    python benchmarks/space_speed.py DATA

DATA holds corpora/computer-literacy and corpora/general. Each run has a process of its own, and its clock
starts after the imports. All use log-entropy weights and our stop list, and the peers count words with
scikit-learn. They run in double precision, their default, and again in single precision, as ours does.
The cosine error is the largest difference, over all pairs of 1,000 documents, from a converged
double-precision SVD of the contender's own matrix.
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy import sparse

from tutor.text.english.stop_words import STOP_WORDS

CORPORA = [("computer-literacy", 200, 3), ("general", 300, 1)]
"""Name, dimensions, and the runs of which the fastest counts."""


def paragraphs(folder):
    texts = (path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt")))
    return [paragraph for text in texts for paragraph in text.split("\n\n") if paragraph.strip()]


def latent_tutor():
    from tutor.files.corpus import read_corpus
    from tutor.lsa.build import build_space
    from tutor.lsa.settings import SpaceSettings

    def build(folder, dims):
        space = build_space(read_corpus([folder]), SpaceSettings(dims=dims))
        return space.matrix, space.u

    return build


def scikit_learn_counting(solve, dtype):
    from sklearn.feature_extraction.text import CountVectorizer

    def build(folder, dims):
        counter = CountVectorizer(stop_words=sorted(STOP_WORDS), min_df=2, dtype=dtype)
        matrix = counter.fit_transform(paragraphs(folder))
        shares = matrix.data / np.bincount(matrix.indices, matrix.data)[matrix.indices]
        weights = 1 + np.bincount(matrix.indices, shares * np.log(shares)) / np.log(matrix.shape[0])
        matrix.data = (np.log1p(matrix.data) * weights[matrix.indices]).astype(dtype)
        return matrix.T, solve(matrix, dims).T

    return build


def scikit_learn(dtype):
    from sklearn.decomposition import TruncatedSVD

    def solve(matrix, dims):
        return TruncatedSVD(dims, random_state=0).fit(matrix).components_

    return scikit_learn_counting(solve, dtype)


def scipy(solver, dtype):
    from scipy.sparse.linalg import svds

    return scikit_learn_counting(lambda matrix, dims: svds(matrix, dims, solver=solver, rng=0)[2], dtype)


def gensim(dtype):
    from gensim.models import LsiModel

    def solve(matrix, dims):
        names = {term: term for term in range(matrix.shape[1])}
        return LsiModel(matrix.T, dims, names, dtype=dtype, random_seed=0).projection.u.T

    return scikit_learn_counting(solve, dtype)


CONTENDERS = {
    "Latent Tutor": latent_tutor,
    "scikit-learn TruncatedSVD": partial(scikit_learn, np.float64),
    "gensim LsiModel": partial(gensim, np.float64),
    "SciPy svds, PROPACK": partial(scipy, "propack", np.float64),
    "scikit-learn TruncatedSVD, single": partial(scikit_learn, np.float32),
    "gensim LsiModel, single": partial(gensim, np.float32),
    "SciPy svds, ARPACK, single": partial(scipy, "arpack", np.float32),
}


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(name, folder, dims, runs):
    build, seconds, memory = CONTENDERS[name](), [], []
    for _ in range(runs):
        start = time.perf_counter()
        matrix, u = build(folder, dims)
        seconds.append(time.perf_counter() - start)
        memory.append(peak_megabytes())
    return min(seconds), memory[0], matrix, cosines(matrix, u)


def cosines(matrix, u):
    sample = np.random.default_rng(0).choice(matrix.shape[1], 1000, replace=False)
    vectors = sparse.csr_array(matrix.T)[sample] @ u.astype(np.float64)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return vectors @ vectors.T


def exact_cosines(matrix, dims):
    from scipy.sparse.linalg import svds

    return cosines(matrix, svds(matrix.astype(np.float64), dims, solver="propack", rng=0)[0])


def in_new_process(function, *arguments):
    # A fork server, because a process that is started directly inherits its parent's peak of memory.
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


def compare(folder, dims, runs):
    exact, times = {}, {}
    for name in CONTENDERS:
        times[name], memory, matrix, found = in_new_process(measure, name, folder, dims, runs)
        key = matrix.shape, matrix.nnz  # The peers all have the same matrix.
        if key not in exact:
            exact[key] = exact_cosines(matrix, dims)
        error = np.abs(found - exact[key]).max()
        ratio = times[name] / times["Latent Tutor"]
        cells = f"{times[name]:.2f} | {ratio:.1f} | {memory:.0f} | {error:.5f}"
        print(f"| {folder.name}, {dims} | {name} | {cells} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus", choices=[name for name, _, _ in CORPORA], help="only this one")
    options = parser.parse_args()
    print("| Corpus, dimensions | Library | Seconds | Times ours | Peak MB | Worst cosine error |")
    print("|---|---|--:|--:|--:|--:|")
    for name, dims, runs in CORPORA:
        if options.corpus in (None, name):
            compare(options.data / "corpora" / name, dims, runs)


if __name__ == "__main__":
    main()
