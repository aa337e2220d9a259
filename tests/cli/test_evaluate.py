import json
import shutil

import pytest
from click.testing import CliRunner

from tests.fixtures.studies import as_release_0_3_wrote, read_csv
from tutor.classroom.courses import export_script
from tutor.cli import main
from tutor.lab.comparison.record import StudyRecord
from tutor.lab.dataset import InputFile
from tutor.lab.report.wording import decimal
from tutor.lab.thresholds import read_curves


def tutor(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def report(rated, tmp_path):
    options = ["--matcher", "lsa", "--matcher", "keyword-weighted", "--resamples", 100, "--seed", 3]
    result = rated.run("evaluate", *options, "--sweep", "dimensions=2,4", "--out", tmp_path / "report")
    assert (result.exit_code, result.stdout) == (0, ""), result.stderr
    return tmp_path / "report"


def test_the_curves_have_the_papers_thresholds(report):
    rows = read_csv(report / "curves.csv")
    assert list(rows[0]) == ["matcher", "threshold", "r"]
    assert [float(row["threshold"]) for row in rows if row["matcher"] == "lsa"] == [
        n / 20 for n in range(1, 20)
    ]
    assert {"0.02", "0.08", "0.38", "0.95"} <= {row["threshold"] for row in rows if row["matcher"] != "lsa"}


def test_a_rerun_gives_the_same_figures_after_the_whole_study_has_moved(report, tmp_path_factory):
    moved = tmp_path_factory.mktemp("moved") / "study"
    shutil.move(report.parent, moved)
    result = tutor("rerun", moved / "report", "--out", moved / "again")
    assert "the same as recorded" in result.stderr
    for name in ("metrics.json", "report.html"):
        assert (moved / "again" / name).read_bytes() == (moved / "report" / name).read_bytes()


def test_a_report_that_a_windows_editor_saved_again_is_still_read(report):
    def read():
        return StudyRecord.read(report), read_curves(InputFile.of(report / "metrics.json"))

    before = read()
    for file in (report / "record.json", report / "metrics.json"):
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert read() == before


def test_a_rerun_refuses_changed_data_and_accepts_the_original_elsewhere(report, rated, tmp_path):
    original = shutil.copy(tmp_path / "answers.csv", tmp_path / "original.csv")
    rated.answers[0]["rater_1"] += 1
    rated.files()
    assert "hash differs for the answers" in tutor("rerun", report, "--out", tmp_path / "again").stderr
    assert not (tmp_path / "again").exists()
    assert tutor("rerun", report, "--answers", original, "--out", tmp_path / "again").exit_code == 0


def test_a_rerun_does_not_overwrite_the_report_that_it_checks(report):
    for record in (report, report / "record.json"):
        assert "would overwrite the report" in tutor("rerun", record, "--out", report).stderr


def test_a_rerun_names_what_has_changed(report, tmp_path):
    record = json.loads((report / "record.json").read_text())
    record["versions"]["numpy"], record["r"]["lsa score"] = "0.1", 0.1
    (report / "record.json").write_text(json.dumps(record))
    said = tutor("rerun", report / "record.json", "--out", tmp_path / "again").stderr
    assert "Changed: numpy was 0.1" in said
    assert "Changed: r of lsa score was 0.1000" in said


def test_a_threshold_is_applied_as_a_new_version_of_a_course(report, installation, course):
    suggested = json.loads((report / "metrics.json").read_text())["curves"][0]["recommended_threshold"]
    assert "It compared lsa" in tutor("apply-threshold", report, course.slug, "--matcher", "vectors").stderr
    said = tutor("apply-threshold", report, course.slug, "--matcher", "lsa").stderr
    assert "Version 2" in said
    assert "Do not grade with them" in said
    settings = export_script(installation, course.slug).settings
    assert (settings.matcher, settings.threshold) == ("lsa", suggested)


def test_the_command_prints_the_suggested_threshold(rated, tmp_path):
    said = rated.run("evaluate", "--matcher", "keyword", "--out", tmp_path / "report").stderr
    (curve,) = json.loads((tmp_path / "report/metrics.json").read_text())["curves"]
    assert f"The suggested threshold for keyword is {decimal(curve['recommended_threshold'])}," in said


def test_reversed_ratings_give_a_course_no_threshold_even_from_an_older_report(
    rated, tmp_path, installation, course
):
    rated.reverse_ratings()
    report, refusal = tmp_path / "report", "No threshold is suggested for keyword, because its scores fall"
    assert refusal in rated.run("evaluate", "--matcher", "keyword", "--out", report).stderr
    page = (report / "report.html").read_text()
    assert refusal in page
    assert "apply-threshold" not in page
    assert read_csv(report / "tables/thresholds.csv")[0]["recommended_threshold"] == ""

    today = (report / "metrics.json").read_bytes()
    for metrics in (today, as_release_0_3_wrote(today)):
        (report / "metrics.json").write_bytes(metrics)
        result = tutor("apply-threshold", report, course.slug, "--matcher", "keyword")
        assert (result.exit_code, refusal in result.stderr) == (1, True)
    assert export_script(installation, course.slug).settings.threshold is None


def test_the_example_set_is_evaluated_and_its_report_says_who_made_it(tmp_path):
    assert tutor("example", tmp_path).exit_code == 0
    tutor(
        "evaluate",
        tmp_path / "questions.yaml",
        tmp_path / "answers.csv",
        "--matcher",
        "lsa",
        "--out",
        tmp_path,
    )
    assert "model-written and model-labelled" in (tmp_path / "report.html").read_text()


def test_the_example_set_overwrites_nothing(tmp_path):
    (tmp_path / "answers.csv").write_text("mine")
    assert tutor("example", tmp_path).exit_code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--sweep", "colour"], "no sweep 'colour'"),
        (["--sweep", "marks=few"], "sweeps marks: Input should be a valid integer"),
        (["--rater-group", "experts"], "NAME=A,B"),
        (["--raters", "rater_9"], "no column 'rater_9'"),
    ],
)
def test_a_bad_option_is_explained(rated, tmp_path, options, message):
    result = rated.run("evaluate", "--matcher", "keyword", *options, "--out", tmp_path / "report")
    assert result.exit_code
    assert message in result.stderr
