import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.fixtures.studies import read_csv
from tutor.errors import TutorError
from tutor.lab.comparison.evaluate import evaluate
from tutor.lab.report.wording import decimal, summary
from tutor.lab.report.writer import write_report

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MARKUP = "=<script>alert(1)</script> $\\oops{ 記憶"


def strict_json(path):
    return json.loads(path.read_text(), parse_constant=pytest.fail)


def test_users_text_stays_text_everywhere(rated, tmp_path):
    rated.questions[0]["question"] = MARKUP
    rated.answers[0] |= {"answer": f"{MARKUP}. {rated.questions[0]['reference']}", "rater_1": 0, "rater_2": 0}
    rated.put(MARKUP, range(120))
    rated.put("class", [MARKUP] * 120)
    settings = {"outside": [MARKUP], "group_by": ["class"], "rater_groups": {MARKUP: ["rater_1", "rater_2"]}}
    out = tmp_path / "report"
    page = write_report(rated.evaluate(title=MARKUP, **settings), out).read_text()
    assert "<script" not in page
    assert page.count("&lt;script&gt;") > 10
    assert str(tmp_path) not in page + (out / "record.json").read_text()
    assert read_csv(out / "tables/disagreements.csv")[0]["question"] == f"'{MARKUP}"
    for figure in out.glob("figures/*.svg"):
        assert not ElementTree.parse(figure).findall(".//{*}script")


@pytest.mark.parametrize(
    ("rows", "change", "reason"),
    [
        (120, {"rater_1": 3, "rater_2": 3}, "the raters' mean is 3 for every answer"),
        (120, {"answer": ""}, "the score of keyword is 0 for every answer"),
        (1, {}, "fewer than 3 answers"),
    ],
)
def test_an_undefined_result_is_reported_with_its_reason(rated, tmp_path, rows, change, reason):
    rated.answers = [row | change for row in rated.answers[:rows]]
    page = write_report(rated.evaluate(), tmp_path / "report")
    metrics = strict_json(tmp_path / "report/metrics.json")
    assert reason in metrics["summary"][0]
    assert metrics["results"][0]["pearson"]["value"] is None
    assert "Agreement with the raters is undefined" in page.read_text()


def test_one_question_has_a_correlation_but_no_interval(rated, tmp_path):
    rated.answers = rated.answers[:20]
    write_report(rated.evaluate(), tmp_path / "report")
    result = strict_json(tmp_path / "report/metrics.json")["results"][0]
    assert result["pearson"]["value"] > 0.5
    assert (result["pearson"]["low"], result["rmse"]["value"]) == (None, None)
    assert "no other question" in result["rmse"]["reason"]


def test_a_new_report_leaves_nothing_of_the_old_one_and_all_of_the_users(rated, tmp_path):
    out = tmp_path / "report"
    write_report(rated.evaluate(sweeps={"marks": [0, 1]}), out)
    assert (out / "figures/sweep-marks.png").read_bytes().startswith(b"\x89PNG")
    (out / "tables/mine.csv").write_text("kept")
    write_report(rated.evaluate(matchers=[], outside=["rater_2"]), out)
    assert not [*out.glob("*/sweep*"), *out.glob("figures/curves*")]
    assert (out / "tables/mine.csv").read_text() == "kept"


def test_an_input_is_never_overwritten(rated, tmp_path):
    study = rated.study()
    answers = study.answers.rename(tmp_path / "curves.csv")
    with pytest.raises(TutorError, match="would overwrite this input"):
        write_report(evaluate(study.model_copy(update={"answers": answers})), tmp_path)
    assert len(read_csv(answers)) == 120


def test_the_summary_says_how_the_best_compares_with_a_rater_and_with_length(rated):
    rated.put("weak", rated.column("rater_1") + np.arange(120) * 7 % 11 * 1.5)
    sentences = " ".join(summary(rated.evaluate(matchers=[], outside=["weak"]).findings))
    assert "It is not as good as a second rater" in sentences
    assert "which is no worse. Among the" in sentences


def test_a_column_that_scored_only_easy_answers_is_not_called_the_best(rated):
    mean = (rated.column("rater_1") + rated.column("rater_2")) / 2
    easy, error = np.abs(mean - 2.5) >= 2, np.tile([1, -1], 60)
    rated.put("choosy", [value if keep else "" for value, keep in zip(mean + error / 2, easy, strict=True)])
    rated.put("thorough", mean + 2 * error * ~easy)
    findings = rated.evaluate(matchers=[], outside=["choosy", "thorough"]).findings
    assert findings.results[0].name == "choosy"
    assert summary(findings)[0].startswith("The thorough column agrees best")
    assert summary(findings)[-1].startswith(f"The figures of choosy rest on {easy.sum()} of the 120 answers")


def test_a_column_with_gaps_is_set_beside_the_length_of_its_own_answers(rated):
    mean = (rated.column("rater_1") + rated.column("rater_2")) / 2
    rated.put(
        "answer",
        [f"{'word ' * int(2 * each)}end" for each in mean[:100]] + ["end"] * 10 + ["word " * 90] * 10,
    )
    rated.put("choosy", [*(mean + np.tile([1, -1], 60))[:100], *[""] * 20])
    findings = rated.evaluate(matchers=[], outside=["choosy"]).findings
    assert findings.result("choosy").pearson.value > findings.result("answer length").pearson.value
    assert re.search(
        r"Merely counting an answer’s words gives r = \.9\d, which is no worse", " ".join(summary(findings))
    )


@pytest.mark.parametrize("sign", [1, -1])
def test_the_summary_claims_no_agreement_for_scores_that_are_noise(rated, sign):
    rated.put("noise", sign * (np.arange(120) * 7 % 11))
    (sentence,) = summary(rated.evaluate(matchers=[], outside=["noise"]).findings)
    assert sentence.startswith(("No score rises with", "No score clearly rises with"))


def test_decimals_have_no_leading_zero_and_no_negative_zero():
    assert [decimal(each) for each in (0.468, -0.05, -0.001, 1)] == [".47", "−.05", ".00", "1.00"]


def test_the_report_is_accessible_and_asks_for_nothing(rated, tmp_path, browser, check_page):
    rated.put("label", ["correct" if each > 2 else "partial" for each in rated.column("rater_1")])
    rated.put("again", ["correct" if each > 2 else "irrelevant" for each in rated.column("rater_2")])
    evaluation = rated.evaluate(
        raters=["label", "again"], matchers=["lsa", "keyword"], sweeps={"marks": [0, 2]}
    )
    address = write_report(evaluation, tmp_path / "report").as_uri()
    with browser.new_context() as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("[...document.images].filter(each => each.naturalWidth).length") == 4
        check_page(page, "report")
    assert [url for url in requests if not url.startswith("data:")] == [address]
