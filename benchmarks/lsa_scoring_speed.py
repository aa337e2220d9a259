"""Scoring 10,000 real answers with `lsa`: Latent Tutor against gensim, used as its tutorial shows.

    python benchmarks/lsa_scoring_speed.py DATA

DATA holds ratings/ and corpora/school-science. Each library has built its space of 200 dimensions before
the clock starts. "Similarity" is the same work in both: each answer's best cosine with its question's
references. "Assessment" is all that `tutor score` does with an answer, for which gensim has no counterpart:
it also splits it into speech acts, scores each, and gives Compatibility, coverage and a verdict.
The cosine error is the largest difference from a converged double-precision SVD of the library's own matrix.
"""

import argparse
import time
import tracemalloc
from collections import defaultdict
from pathlib import Path

import numpy as np
from gensim import corpora, matutils, models, similarities, utils
from scipy.sparse.linalg import svds

from tutor.assessment.assess import Answer, assess
from tutor.files.corpus import read_corpus
from tutor.lab.dataset import read_answers, read_questions
from tutor.lsa.build import build_space
from tutor.lsa.space import unit_rows
from tutor.matchers.lsa import Lsa
from tutor.text.english.stop_words import STOP_WORDS

ANSWERS, DIMS, RUNS = 10_000, 200, 3


def load(data):
    """The corpus, and the answers' texts with each question."""
    documents, answers = read_corpus([data / "corpora" / "school-science"]), []
    for name in ("scientsbank", "beetle", "mohler"):
        questions = read_questions(data / "ratings" / name / "questions.csv")
        table = read_answers(data / "ratings" / name / "answers.csv", questions)
        documents += questions.documents()
        answers += zip(table.questions, table.texts, strict=True)
    groups = defaultdict(list)
    for question, text in answers[:ANSWERS]:
        groups[id(question)].append(Answer(text, question))
    return documents, list(groups.values())


def texts(group):
    return [answer.text for answer in group]


def references(group):
    return [wording for expectation in group[0].question.expectations for wording in expectation.answers]


def exact_scores(groups, matrix, weigh):
    u = svds(matrix.astype(np.float64), DIMS, solver="propack", rng=0)[0]
    pairs = (
        (unit_rows(weigh(texts(group)) @ u), unit_rows(weigh(references(group)) @ u)) for group in groups
    )
    return np.concatenate([(answers @ wanted.T).max(axis=1) for answers, wanted in pairs])


def latent_tutor(documents, groups):
    space = build_space(documents)
    matcher = Lsa(space)

    def similarity():
        return np.concatenate([matcher.similarity(texts(g), references(g)).max(axis=1) for g in groups])

    def assessment():
        return assess(matcher, [answer for group in groups for answer in group])

    return similarity, assessment, exact_scores(groups, space.matrix, space.weighted_counts)


def gensim(documents, groups):
    def words(text):
        return [word for word in utils.simple_preprocess(text) if word not in STOP_WORDS]

    tokenized = [words(document) for document in documents]
    dictionary = corpora.Dictionary(tokenized)
    dictionary.filter_extremes(no_below=2, no_above=1)
    bags = [dictionary.doc2bow(document) for document in tokenized]
    weights = models.LogEntropyModel(bags, normalize=False)
    lsi = models.LsiModel(weights[bags], DIMS, dictionary, random_seed=0)

    def weighted(text):
        return weights[dictionary.doc2bow(words(text))]

    def similarity():
        scores = []
        for group in groups:
            wanted = [lsi[weighted(reference)] for reference in references(group)]
            index = similarities.MatrixSimilarity(wanted, num_features=DIMS)
            scores += [index[lsi[weighted(text)]].max() for text in texts(group)]
        return np.array(scores)

    def weigh(batch):
        return matutils.corpus2csc([weighted(text) for text in batch], len(dictionary)).T

    return similarity, exact_scores(groups, weigh(documents).T, weigh)


def measure(work):
    """The fastest run's seconds, the megabytes that a run allocates at its peak, and its result."""
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    tracemalloc.start()
    result = work()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return min(seconds), peak, result


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    documents, groups = load(parser.parse_args().data)
    similarity, assessment, exact = latent_tutor(documents, groups)
    rows = {
        "gensim, similarity": gensim(documents, groups),
        "Latent Tutor, similarity": (similarity, exact),
        "Latent Tutor, assessment": (assessment, None),
    }
    print(f"| {len(exact):,} answers | Seconds | Times gensim's speed | MB allocated | Worst cosine error |")
    print("|---|--:|--:|--:|--:|")
    peer = None
    for name, (work, right) in rows.items():
        seconds, peak, scores = measure(work)
        peer = peer or seconds
        error = "" if right is None else f"{np.abs(scores - right).max():.5f}"
        print(f"| {name} | {seconds:.3f} | {peer / seconds:.1f} | {peak:.1f} | {error} |", flush=True)


if __name__ == "__main__":
    main()
