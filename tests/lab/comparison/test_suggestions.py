import numpy as np
import pytest

from tutor.lab.comparison.suggestions import with_sound_suggestions

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def curve_of(rated):
    (curve,) = rated.evaluate().findings.curves
    assert (curve.recommended_threshold is None) == bool(curve.no_threshold_reason)
    return curve


@pytest.mark.parametrize("answers", [120, 40, 20], ids=["six questions", "two", "one"])
def test_a_threshold_is_suggested_only_while_the_scores_rise_with_the_ratings(rated, answers):
    rated.answers = rated.answers[:answers]
    assert curve_of(rated).recommended_threshold
    rated.reverse_ratings()
    assert curve_of(rated).recommended_threshold is None


def test_scores_that_fall_are_pointed_out_and_not_turned_round_into_agreement(rated):
    rated.reverse_ratings()
    findings = rated.evaluate().findings
    assert findings.curves[0].no_threshold_reason == "its scores fall as the ratings rise"
    assert "these scores fall: keyword." in findings.notes[0]
    assert findings.result("keyword").kappa.high < 0
    mean = (rated.column("rater_1") + rated.column("rater_2")) / 2
    assert findings.result("keyword").rmse.value >= mean.std()


@pytest.mark.parametrize("answers", [120, 40], ids=["with intervals", "without"])
def test_shuffled_ratings_get_no_threshold_though_some_threshold_correlates(rated, answers):
    rated.answers, peaks = rated.answers[:answers], []
    for seed in range(5):
        order = np.random.default_rng(seed).permutation(answers)
        for rater in ("rater_1", "rater_2"):
            rated.put(rater, rated.column(rater)[order])
        curve = curve_of(rated)
        assert curve.recommended_threshold is None
        peaks.append(curve.peak.r)
    assert max(peaks) > 0.1


def test_a_threshold_that_does_not_hold_on_other_questions_is_withdrawn(rated):
    findings = rated.evaluate().findings
    findings.result("keyword", "compatibility").pearson.low = -0.01
    (curve,) = with_sound_suggestions(findings.curves, findings.results)
    assert (curve.recommended_threshold, "does not clearly hold" in curve.no_threshold_reason) == (None, True)


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"rater_1": 3, "rater_2": 3}, "mean is 3 for every answer"), ({"answer": "pebbles"}, "is 0 for every")],
)
def test_constant_ratings_or_scores_get_no_threshold(rated, change, reason):
    rated.answers = [row | change for row in rated.answers]
    assert reason in curve_of(rated).no_threshold_reason
