import json
import shlex

import pytest
from click.testing import CliRunner

from tests.fixtures.research import rows_of
from tutor.cli import main


def tutor(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_sample_is_drawn_rated_and_compared(rated, client_for, tmp_path):
    drawn = tutor("ratings", "sample", *rated.files(), "--per-question", 3, "--scale", "poor, very good")
    assert drawn.stdout == "1\n"
    assert "earlier link" not in tutor("ratings", "invite", 1, "Rater A").stderr
    invited = tutor("ratings", "invite", 1, "Rater A", "--group", "old hands")
    assert "earlier link of Rater A no longer works" in invited.stderr
    link = invited.stdout.strip()
    for item in range(1, 19):
        client_for().post(f"{link}/{item}", data={"point": "poor" if item % 2 else "very good"})
    assert "rater_1\tRater A\t18 of 18" in tutor("ratings", "list").stdout

    command = shlex.split(tutor("ratings", "export", 1, "--out", tmp_path / "rated set").stdout)
    assert tutor(*command[1:], "--matcher", "keyword", "--resamples", 100).exit_code == 0
    record = json.loads((tmp_path / "rated set/report/record.json").read_text())
    assert record["study"]["rater_groups"] == {"old hands": ["rater_1"]}
    assert "there already" in tutor("ratings", "export", 1, "--out", tmp_path).stderr
    tutor("ratings", "delete", 1, "--yes")
    assert tutor("ratings", "list").stdout == ""


def test_dialogues_are_listed_exported_rescored_and_sampled(cohort):
    slug = cohort.course.slug
    assert tutor("dialogues", "list").stdout.split("\t")[:2] == [slug, "2"]
    assert rows_of(tutor("dialogues", "export", slug).stdout_bytes) == cohort.export()
    assert tutor("dialogues", "export", slug, "--format", "datashop").stdout.startswith("Anon Student Id\t")
    rescored = tutor("dialogues", "rescore", slug, "--matcher", "keyword", "--threshold", 1)
    assert ["credit" in row["differs"] for row in rows_of(rescored.stdout_bytes)] == [True, True]
    assert "Answers drawn: 2." in tutor("ratings", "sample", "--course", slug).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("ratings sample", "or else --course"),
        ("ratings sample --course x --per-question 0", "per question"),
        ("ratings invite 7 A", "no such sample"),
        ("dialogues export x", "allows research"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    result = tutor(*arguments.split())
    assert result.exit_code
    assert cause in result.stderr
