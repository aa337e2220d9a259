import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sklearn

from tutor.lab import metrics, resampling
from tutor.lab.resampling import Draws, holm, p_value

RANDOM = np.random.default_rng(7)
QUESTION = RANDOM.integers(0, 12, 300)
HUMAN = RANDOM.integers(0, 6, 300)
SCORE = np.round(HUMAN / 5 + RANDOM.normal(0, 0.4, 300), 1)
GRADE = np.clip(np.round(SCORE * 5), 0, 4).astype(int)
TOP = HUMAN == 5

CHECKS = {
    "pearson": (lambda d: metrics.pearson(SCORE, HUMAN, d), lambda i: stats.pearsonr(SCORE[i], HUMAN[i])[0]),
    "spearman": (
        lambda d: metrics.spearman(SCORE, HUMAN, d),
        lambda i: stats.spearmanr(SCORE[i], HUMAN[i])[0],
    ),
    "rmse": (
        lambda d: metrics.rmse(SCORE, HUMAN, d),
        lambda i: sklearn.root_mean_squared_error(HUMAN[i], SCORE[i]),
    ),
    "kappa": (
        lambda d: metrics.kappa(GRADE, HUMAN, d),
        lambda i: sklearn.cohen_kappa_score(GRADE[i], HUMAN[i], weights="quadratic", labels=range(6)),
    ),
    "exact": (
        lambda d: metrics.within(GRADE, HUMAN, 0, d),
        lambda i: sklearn.accuracy_score(HUMAN[i], GRADE[i]),
    ),
    "auc": (lambda d: metrics.auc(SCORE, TOP, d), lambda i: sklearn.roc_auc_score(TOP[i], SCORE[i])),
    "weighted f1": (
        lambda d: metrics.f1(GRADE, HUMAN, "weighted", d),
        lambda i: sklearn.f1_score(HUMAN[i], GRADE[i], average="weighted"),
    ),
    "macro f1": (
        lambda d: metrics.f1(GRADE, HUMAN, "macro", d),
        lambda i: sklearn.f1_score(HUMAN[i], GRADE[i], average="macro"),
    ),
    "confusion": (
        lambda d: metrics.confusion(GRADE, HUMAN, 6, d),
        lambda i: sklearn.confusion_matrix(HUMAN[i], GRADE[i], labels=range(6)),
    ),
}

# Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units.
N = np.nan
OBSERVERS = np.array(
    [
        [1, 2, 3, 3, 2, 1, 4, 1, 2, N, N, N],
        [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, N, 3],
        [N, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, N],
        [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, N],
    ]
).T


def rows_of(draws, sample):
    return np.repeat(np.arange(len(draws.question)), draws.counts[sample, draws.question].astype(int))


@pytest.mark.parametrize("name", CHECKS)
def test_a_metric_equals_the_reference_on_the_data_and_on_each_resample(name, monkeypatch):
    monkeypatch.setattr(resampling, "CELLS_AT_ONCE", 200)
    ours, reference = CHECKS[name]
    draws = Draws.bootstrap(QUESTION, 6, seed=1)
    assert ours(None)[0] == pytest.approx(reference(np.arange(300)))
    for sample, value in enumerate(ours(draws)):
        assert value == pytest.approx(reference(rows_of(draws, sample)))


def test_adjacent_agreement_allows_one_point():
    assert metrics.within([0, 1, 2, 5], [0, 2, 4, 4], 1)[0] == 0.75


@pytest.mark.parametrize(("level", "published"), [("nominal", 0.743), ("interval", 0.849)])
def test_alpha_equals_the_published_example(level, published):
    assert metrics.alpha(OBSERVERS, level)[0] == pytest.approx(published, abs=0.0005)
    draws = Draws.bootstrap(np.arange(12) // 2, 3, seed=0)
    assert metrics.alpha(OBSERVERS, level, draws)[2] == pytest.approx(
        metrics.alpha(OBSERVERS[rows_of(draws, 2)], level)[0]
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [0, 1, 7])
def test_a_constant_gives_no_correlation(size):
    rising, constant = np.arange(size), np.full(size, 0.1)
    for metric in (metrics.pearson, metrics.spearman, metrics.auc):
        assert np.isnan(metric(rising, constant)[0])
    assert np.isnan(metrics.kappa(constant, constant)[0])
    assert np.isnan(metrics.alpha(np.full((size, 2), 0.1), "interval")[0])


def test_holm_steps_down_and_leaves_out_what_was_not_tested():
    assert holm([0.01, 0.04, np.nan, 0.03, 0.005]) == pytest.approx(
        [0.03, 0.06, np.nan, 0.06, 0.02], nan_ok=True
    )


def test_the_paired_test_agrees_with_a_t_test_over_questions():
    gains = np.random.default_rng(3).normal(0.2, 1, 80)
    draws = Draws.bootstrap(np.arange(80), 20_000, seed=0)
    assert p_value(draws.mean(gains), 80) == pytest.approx(stats.ttest_1samp(gains, 0).pvalue, abs=0.01)
