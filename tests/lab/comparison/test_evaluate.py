import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sklearn

from tutor.errors import TutorError
from tutor.lab.comparison import contenders
from tutor.lab.comparison.evaluate import evaluate
from tutor.lab.comparison.study import Study
from tutor.lab.comparison.study_data import read_study_data
from tutor.lab.dataset import InputFile
from tutor.lab.report.wording import summary
from tutor.lab.report.writer import write_report
from tutor.lab.scoring import score_table
from tutor.lsa import cache
from tutor.matchers.keyword import Keyword

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def scored(rated, field="score", **options):
    table = score_table(*rated.files(), matcher="keyword", corpus=[rated.corpus], **options)
    return np.array([getattr(each, field) or 0 for each in table.assessments])


def mean_rating(rated):
    return (rated.column("rater_1") + rated.column("rater_2")) / 2


def r(x, y):
    return pytest.approx(stats.pearsonr(x, y)[0])


def test_the_figures_are_those_of_the_scores_that_score_gives(rated):
    findings = rated.evaluate().findings
    result, score = findings.result("keyword"), scored(rated)
    assert result.pearson.value == r(score, mean_rating(rated))
    assert result.pearson.low < result.pearson.value < result.pearson.high
    assert result.spearman.value == pytest.approx(stats.spearmanr(score, mean_rating(rated))[0])
    for point in findings.curves[0].points[:12:4]:
        assert point.r == r(scored(rated, "compatibility", threshold=point.threshold), mean_rating(rated))


def test_an_expected_word_that_looks_like_a_request_is_judged_as_score_judges_it(rated):
    rated.questions[0]["reference"] = rated.questions[1]["reference"] = "Repeat."
    rated.answers[0]["answer"] = "repeat"
    assert rated.evaluate().scores["keyword score"] == scored(rated).tolist()
    assert scored(rated)[0] == 1


def test_the_scale_is_fitted_on_the_other_questions(rated):
    study, score, human = rated.study(), scored(rated), mean_rating(rated)
    answers = read_study_data(study, InputFile.of(study.questions), InputFile.of(study.answers)).rated
    ids = rated.column("question_id")
    estimate, grade = np.zeros((2, len(score)))
    for own, fold in enumerate(answers.fold):
        training = answers.training.counts[fold, answers.training.question] > 0
        assert ids[own] not in ids[training]
        assert len(set(ids[training])) >= 4
        x, y = score[training], human[training]
        estimate[own] = np.polyval(np.polyfit(x, y, 1), score[own]).clip(0, 5)
        grade[own] = np.round(y.mean() + (score[own] - x.mean()) * y.std() / x.std()).clip(0, 5)
    result, rounded = evaluate(study).findings.result("keyword"), np.floor(human + 0.5)
    assert result.rmse.value == pytest.approx(sklearn.root_mean_squared_error(human, estimate))
    assert result.kappa.value == pytest.approx(
        sklearn.cohen_kappa_score(grade, rounded, weights="quadratic", labels=range(6))
    )
    assert result.confusion == sklearn.confusion_matrix(rounded, grade, labels=range(6)).tolist()


def test_a_questions_own_ratings_never_choose_its_threshold(rated):
    rated.answers = rated.answers[:40]
    before = rated.evaluate().scores["keyword compatibility"]
    for row, score in zip(rated.answers[:20], scored(rated), strict=False):
        row["rater_1"] = row["rater_2"] = 5 * int(score > 0.1)
    after = rated.evaluate().scores["keyword compatibility"]
    assert after[:20] == before[:20]
    assert after[20:] != before[20:]


def test_the_order_of_the_rows_changes_no_figure(rated):
    before = rated.evaluate().findings.result("keyword", "compatibility")
    rated.answers.reverse()
    after = rated.evaluate().findings.result("keyword", "compatibility")
    assert dict(after.kappa) == pytest.approx(dict(before.kappa))
    assert dict(after.pearson) == pytest.approx(dict(before.pearson))


def test_a_split_fits_on_the_training_rows_and_reports_the_test_rows(rated):
    test = np.arange(120) >= 50
    rated.put("part", np.where(test, "Test", "train"))
    findings, score, human = rated.evaluate(split="part").findings, scored(rated), mean_rating(rated)
    estimate = np.polyval(np.polyfit(score[~test], human[~test], 1), score[test]).clip(0, 5)
    assert findings.data.answers == findings.result("keyword").answers == 70
    assert findings.result("keyword").pearson.value == r(score[test], human[test])
    assert findings.result("keyword").rmse.value == pytest.approx(
        np.sqrt(np.mean((estimate - human[test]) ** 2))
    )
    assert any("not unseen questions" in note for note in findings.notes)


def test_a_matcher_is_held_against_one_rater_on_the_answers_that_two_rated(rated):
    first, second, score = rated.column("rater_1")[:100], rated.column("rater_2")[:100], scored(rated)[:100]
    for row in rated.answers[100:]:
        row["rater_2"] = ""
    rated.answers[-1]["rater_1"] = "NA"
    findings = rated.evaluate().findings
    result = findings.result("keyword")
    assert (result.answers, findings.humans.pairs[0].answers) == (119, 100)
    assert findings.humans.one_rater.value == r(first, second)
    like_for_like = np.mean([stats.pearsonr(score, each)[0] for each in (first, second)])
    assert result.one_rater.value == pytest.approx(like_for_like)
    assert result.gap_to_rater.value == pytest.approx(like_for_like - findings.humans.one_rater.value)


def test_a_column_with_gaps_is_held_against_the_raters_on_its_own_answers(rated):
    first, second = rated.column("rater_1"), rated.column("rater_2")
    easy = first == second
    rated.put(
        "choosy",
        [value if keep else "" for value, keep in zip(first + np.tile([1, -1], 60) / 2, easy, strict=True)],
    )
    findings = rated.evaluate(matchers=[], outside=["choosy"]).findings
    result = findings.result("choosy")
    assert result.one_rater.value > findings.humans.one_rater.value
    assert result.gap_to_rater.value == pytest.approx(result.one_rater.value - 1)
    assert summary(findings)[1].startswith(
        "It is not as good as a second rater. One rater agrees with another at r = 1.00"
    )


def test_a_column_that_scored_few_questions_gets_no_interval_against_a_rater(rated):
    rated.put("few", [*mean_rating(rated)[:80], *[""] * 40])
    result = rated.evaluate(matchers=[], outside=["few"]).findings.result("few")
    assert result.one_rater.reason == result.gap_to_rater.reason == "an interval needs at least 5 questions"


def test_a_moderator_of_a_few_answers_hardly_moves_the_raters_agreement(rated):
    first, second, moderator = rated.column("rater_1"), rated.column("rater_2"), [5, 0, 4, 1]
    before = rated.evaluate().findings.result("keyword").one_rater.value
    rated.put("rater_3", [*moderator, *[""] * 116])
    findings = rated.evaluate().findings
    pairs = [
        stats.pearsonr(*each)[0]
        for each in [(first, second), (first[:4], moderator), (second[:4], moderator)]
    ]
    assert findings.humans.one_rater.value == pytest.approx(np.average(pairs, weights=[120, 4, 4]))
    assert findings.result("keyword").one_rater.value == pytest.approx(before, abs=0.06)


def test_groups_of_raters_are_compared_within_between_and_with_a_matcher(rated):
    rated.put("novice", np.arange(120) % 6)
    groups = {"experts": ["RATER_1", "rater_2"], "novices": ["novice"]}
    findings = rated.evaluate(rater_groups=groups).findings
    assert findings.humans.within_groups["experts"].value == r(
        rated.column("rater_1"), rated.column("rater_2")
    )
    assert findings.humans.within_groups["novices"].value is None
    assert findings.humans.between_groups[0].pearson.value == r(mean_rating(rated), rated.column("novice"))
    assert findings.result("keyword").groups["experts"].value == r(scored(rated), mean_rating(rated))


def test_a_rater_who_gives_only_threes_has_no_correlation_and_the_reason_is_given(rated):
    rated.put("rater_2", [3] * 120)
    findings = rated.evaluate().findings
    assert findings.humans.pairs[0].pearson.value is None
    assert "rater_2 is 3 for every answer" in findings.humans.pairs[0].pearson.reason
    assert findings.result("keyword").pearson.value == r(scored(rated), rated.column("rater_1"))


def test_raters_who_do_not_agree_are_pointed_out(rated):
    def notes():
        return " ".join(rated.evaluate().findings.notes)

    assert "rates lower" not in notes()
    assert "hardly agree" not in notes()
    rated.put("rater_2", 5 - rated.column("rater_2"))
    assert "Where rater_1 rates higher, rater_2 rates lower" in notes()
    rated.put("rater_1", [0, 0, 5, 5] * 30)
    rated.put("rater_2", [0, 5] * 60)
    assert "hardly agree" in notes()


def test_an_outside_column_competes_on_the_answers_that_it_scored(rated):
    human, score = mean_rating(rated), scored(rated)
    outside = human * 20 + np.arange(120) % 3
    rated.put("model", ["", *outside[1:]])
    findings = rated.evaluate(outside=["model"]).findings
    assert (findings.results[0].name, findings.results[0].answers) == ("model", 119)
    gain = next(each for each in findings.differences if (each.first, each.second) == ("model", "keyword"))
    expected = stats.pearsonr(outside[1:], human[1:])[0] - stats.pearsonr(score[1:], human[1:])[0]
    assert gain.difference.value == pytest.approx(expected)
    assert gain.p < gain.p_holm < 0.05


def test_verdicts_are_compared_with_labels(rated):
    labels = np.array(["irrelevant", "contradictory", "partial", "correct", "correct", "correct"])
    human = labels[rated.column("rater_1")]
    rated.put("label", human)
    findings, verdicts = rated.evaluate(raters=["label"]).findings, scored(rated, "verdict")
    result = findings.result("keyword", "verdict")
    assert result.f1_macro.value == pytest.approx(sklearn.f1_score(human, verdicts, average="macro"))
    assert result.f1_two_way.value == pytest.approx(
        sklearn.f1_score(human == "correct", verdicts == "correct", average="weighted")
    )
    assert findings.result("keyword").auc.value == pytest.approx(
        sklearn.roc_auc_score(human == "correct", scored(rated))
    )
    assert findings.result("majority").exact_label == pytest.approx(np.mean(human == "correct"))


def test_agreement_is_broken_down_by_a_column_by_question_and_by_length(rated):
    rated.put("class", ["a", "b"] * 60)
    parts = {each.by: each.slices for each in rated.evaluate(group_by=["class"]).findings.breakdowns}
    score, human = scored(rated), mean_rating(rated)
    short = np.array([len(text.split()) <= 5 for text in rated.column("answer")])
    assert parts["class"][1].r["score"]["keyword"].value == r(score[1::2], human[1::2])
    assert parts["question"][1].value == "1.10"
    assert parts["question"][1].r["score"]["keyword"].value == r(score[20:40], human[20:40])
    assert parts["length"][0].r["score"]["keyword"].value == r(score[short], human[short])


def test_the_worst_disagreement_comes_first_with_its_reasons(rated):
    rated.answers[7] |= {"answer": rated.questions[0]["reference"], "rater_1": 0, "rater_2": 0}
    worst = rated.evaluate().findings.disagreements[0]
    assert (worst.direction, worst.line, worst.grade) == ("too generous", 9, "5")
    assert (worst.reasons[0].status, worst.reasons[0].evidence) == ("matched", worst.answer)


def test_weights_fitted_on_a_question_are_not_tested_on_it(rated, monkeypatch):
    class Fitted(Keyword):
        def fitted_on(self, text):
            return "1.10" in text

        def held_out(self):
            return self.honest

        def match(self, cases):
            raise AssertionError("the shipped weights were used")

    def create(name, space):
        matcher = Fitted(space)
        matcher.honest = Keyword(space)
        return matcher

    monkeypatch.setattr(contenders, "create_matcher", create)
    assert any("fitted on 1 of these questions" in note for note in rated.evaluate().findings.notes)


@pytest.mark.parametrize("trained", ["1.10", ""])
def test_a_matcher_with_no_other_weights_is_not_tested_on_what_it_was_trained_on(
    rated, monkeypatch, tmp_path, trained
):
    class Trained(Keyword):
        def fitted_on(self, text):
            return trained in text

    monkeypatch.setattr(contenders, "create_matcher", lambda name, space: Trained(space))
    evaluation = rated.evaluate()
    unseen = {each["question_id"] for each in rated.questions if trained not in each["question"]}
    counts = {each.answers for each in evaluation.findings.results if each.kind == "matcher"}
    assert counts == {sum(each["question_id"] in unseen for each in rated.answers)}
    write_report(evaluation, tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "its figures leave those out" in page
    assert ("keyword matcher has no figures here" in page) == (not unseen)
    assert ('<th scope="row">keyword' in page) == bool(unseen)


def test_a_sweep_gives_what_a_study_with_that_setting_gives(rated):
    sweeps = {"dimensions": [2, 500], "corpus": [0, 1], "weighting": ["none"], "stemming": [True]}
    findings = rated.evaluate(matchers=["lsa"], sweeps=sweeps).findings
    points = {each.over: each.points for each in findings.sweeps}
    for over, change in [("dimensions", {"dims": 2}), ("weighting", {"weighting": "none"})]:
        alone = rated.evaluate(matchers=["lsa"], space_settings=change).findings.result("lsa")
        assert points[over][0].score.value == pytest.approx(alone.pearson.value, abs=1e-4)
    assert int(points["dimensions"][1].setting) < 500
    assert points["corpus"][0].setting == "0% (0 words)"
    assert points["corpus"][1].score == findings.result("lsa").pearson
    assert points["stemming"][0].setting == "stems"


def test_the_sweep_over_marks_learns_from_them_and_tests_only_unmarked_answers(rated):
    rated.put("answer", ["pebbles", "curtains"] * 60)
    rated.put("rater_1", [0, 5] * 60)
    (sweep,) = rated.evaluate(raters=["rater_1"], sweeps={"marks": [0, 11]}).findings.sweeps
    assert sweep.answers == 120 - 6 * 11
    assert [point.score.value for point in sweep.points] == [None, pytest.approx(1)]


def test_a_study_survives_json_and_can_be_cancelled(rated):
    study = rated.study(sweeps={"marks": [1]}, rater_groups={"all": ["rater_1"]}, scale=[0, 5])
    assert Study.model_validate_json(study.model_dump_json()) == study

    def cancel(stage, share):
        if stage.startswith("Scoring"):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        evaluate(study, cancel)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"matchers": ["lsaa"]}, "no matcher 'lsaa'"),
        ({"outside": ["rater_1"], "raters": ["rater_1"]}, "compared with itself"),
        ({"group_by": ["school"]}, "no column 'school'"),
        ({"split": "rater_1"}, "line 2: In rater_1, .* is neither train nor test"),
        ({"scale": [5, 0]}, "lowest rating to a higher"),
        ({"sweeps": {"corpus": [10]}}, "sweeps corpus: .*less than or equal to 1"),
        ({"space": "somewhere", "sweeps": {"stemming": [True]}}, "saved space keeps its own settings"),
    ],
)
def test_a_bad_study_is_refused_with_the_cause(rated, settings, message):
    with pytest.raises(TutorError, match=message):
        rated.evaluate(**settings)


def test_a_second_run_builds_no_space_and_records_the_same_corpus(rated, monkeypatch):
    fresh = evaluate(rated.study(), cache=False)
    rated.evaluate()
    monkeypatch.delattr(cache, "build_space")
    again = evaluate(rated.study(), same_data_as=fresh.record)
    assert again.findings == fresh.findings
