import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tutor.cli import main
from tutor.lsa.space import SpaceSettings
from tutor.lsa.store import load_space


def tutor(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corpus.txt").write_text("\n\n".join(["car auto road", "car auto", "road", "cat", "cat"]))
    Path("items.csv").write_text("stem,choice_1,choice_2,answer\ncar,road,auto,auto\nzebra,cat,road,cat\n")
    Path("pairs.csv").write_text("word_1,word_2,score\ncar,auto,9\ncar,road,5\ncar,cat,1\n")
    built = tutor("space build corpus.txt --out s --weighting none")
    assert "5 documents, 4 terms, 3 dimensions (all that it supports)" in built.stderr


def test_build_passes_on_its_settings():
    tutor("space build corpus.txt --out s --dims 2 --weighting 1997 --stem --no-stop-list --seed 3")
    assert load_space("s").settings == SpaceSettings(2, "1997", True, 3, False)


def test_compare_prints_only_cosines_and_names_unknown_words_apart():
    result = tutor("space compare s car 'an auto zebra' cat")
    assert result.stdout == "1.0000\n0.0000\n"
    assert "zebra" in result.stderr


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("neighbors s car -n 2", "auto\t1.0000\nroad\t0.5000\n"),
        ("passages s auto -n 1", "1.0000\tcar auto\n"),
        ("matrix s car =road --words", "text,car,'=road\ncar,1.0,0.5\n'=road,0.5,1.0\n"),
        ("coherence s corpus.txt", "1.0000\tcat\n0.4541\t(mean)\n"),
    ],
)
def test_the_exploring_commands_print_their_results(line, printed):
    assert tutor(f"space {line}").stdout.endswith(printed)


def test_the_synonym_test_prints_its_figures_as_json():
    figures = json.loads(tutor("space synonyms s items.csv --json").stdout)
    assert (figures["accuracy"], figures["corrected"], figures["unknown"]) == (0.75, 0.5, 1)


@pytest.mark.parametrize(
    ("name", "table", "printed"),
    [
        ("synonyms", "items", "75.0% right"),
        ("pairs", "pairs", "Spearman 1.00"),
        ("dimensions", "items", "no reduction"),
    ],
)
def test_an_experiment_prints_its_result_and_saves_a_plot(name, table, printed):
    assert printed in tutor(f"space {name} s {table}.csv --out results").stdout
    assert sorted(path.suffix for path in Path("results").iterdir()) == [".csv", ".json", ".png", ".svg"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("build corpus.txt --out .", "holds other files"),
        ("build pairs.csv --out t", "cannot be read"),
        ("compare . a b", "no space here"),
        ("neighbors s zebra", "no word that the space knows"),
        ("synonyms s pairs.csv", "pairs.csv, line 1"),
        ("dimensions s items.csv --steps 2,x", "--steps"),
        ("learning s items.csv", "No item suits"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    result = tutor(f"space {line}")
    assert result.exit_code != 0
    assert cause in result.stderr


def test_a_corpus_of_one_paragraph_does_not_replace_a_space():
    Path("short.txt").write_text("One paragraph.")
    assert "too small" in tutor("space build short.txt --out s").stderr
    assert load_space("s").dims == 3


def test_help_imports_no_numerical_library():
    code = "import sys, tutor.cli.space; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
