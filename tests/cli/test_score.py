import csv
import errno
import io

import pytest

from tests.fixtures.studies import write_csv
from tutor.files.tables import read_table_file


def score(rated, *options):
    result = rated.run("score", "--matcher", "keyword", *options)
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_the_rows_come_back_in_order_with_four_more_columns(rated):
    texts = ["rivers carry sediment toward oceans", "rivers carry pebbles", "idk", ""]
    rated.answers = [{"question_id": "1.10", "answer": text, "rater_1": "not read"} for text in texts]
    rows = score(rated)
    assert list(rows[0]) == [*rated.answers[0], "score", "verdict", "compatibility", "coverage"]
    assert [(row["question_id"], row["answer"]) for row in rows] == [("1.10", text) for text in texts]
    assert [row["verdict"] for row in rows] == ["correct", "correct", "non_answer", "non_answer"]
    assert [float(row["compatibility"]) for row in rows] == [1, 1, 0, 0]
    assert 1 == float(rows[0]["score"]) > float(rows[1]["score"]) > 0
    assert score(rated, "--threshold", "0.9")[1]["verdict"] == "irrelevant"


def test_a_column_already_called_score_is_kept(rated):
    rated.put("Score", range(120))
    assert score(rated)[7]["input_Score"] == "7"


def test_a_header_comes_back_as_it_was_written(rated):
    rated.put("Q&amp;A\xa0session", range(120))
    assert score(rated)[7]["Q&amp;A\xa0session"] == "7"


def test_a_marked_answer_gets_its_mark(rated, tmp_path):
    marks = write_csv(tmp_path / "marks.csv", [{**rated.answers[0], "mark": 0.35}])
    assert float(score(rated, "--marks", marks)[0]["score"]) == 0.35


@pytest.mark.parametrize("name", ["scored.csv", "scored.tsv", "new/scored.XLSX"])
def test_out_is_written_in_the_format_of_its_name(rated, tmp_path, name):
    assert score(rated, "--out", tmp_path / name) == []
    table = read_table_file(tmp_path / name)
    assert table.numbers("score") == [float(row["score"]) for row in score(rated)]
    assert table.rows[20]["question_id"] == "1.10"


def test_out_may_not_be_an_input(rated, tmp_path):
    result = rated.run("score", "--out", tmp_path / "answers.csv")
    assert (result.exit_code, "would overwrite this input" in result.stderr) == (1, True)


def test_bad_input_names_the_file_the_line_and_the_cause(rated):
    rated.answers[3]["question_id"] = "99"
    result = rated.run("score", "--matcher", "keyword")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "answers.csv, line 5: There is no question '99'" in result.stderr


def test_an_answer_that_a_spreadsheet_turned_into_an_error_is_not_graded(rated):
    rated.answers[3]["answer"] = "#NAME?"
    result = rated.run("score", "--matcher", "keyword")
    assert (result.exit_code, "line 5: In answer, the cell holds the error #NAME?" in result.stderr) == (
        1,
        True,
    )


def test_excel_is_told_the_encoding_of_out_and_a_pipe_is_not(rated, tmp_path):
    rated.answers[0]["answer"] = "mémoire"
    score(rated, "--out", tmp_path / "scored.csv")
    assert (tmp_path / "scored.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(score(rated)[0])[: len(rated.answers[0])] == list(rated.answers[0])


def test_a_full_disk_leaves_the_previous_result(rated, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    out = tmp_path / "results" / "scored.csv"
    score(rated, "--out", out)
    previous, rated.answers = out.read_bytes(), rated.answers[:3]
    monkeypatch.setattr("os.fsync", full)
    result = rated.run("score", "--matcher", "keyword", "--out", out)
    assert (result.exit_code, f"{out}: No space left" in result.stderr) == (1, True)
    assert [each.read_bytes() for each in out.parent.iterdir()] == [previous]
