"""The example matcher, built and installed by pip, and used from a new process."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "trigram_matcher"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-index", "--no-build-isolation", "--no-deps"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site", source]
    subprocess.run(install, check=True)
    return folder / "site"


def run(site, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(site), "TUTOR_HOME": str(site.parent / "home")}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=ROOT, capture_output=True, text=True
    )


def test_an_installed_matcher_scores_a_table_by_its_name(site, tmp_path):
    questions, answers = tmp_path / "questions.csv", tmp_path / "answers.csv"
    questions.write_text("question_id,question,reference\n1,What is RAM like?,RAM is volatile.\n")
    answers.write_text("question_id,answer\n1,ram is volatle\n1,disks spin\n")
    done = run(
        site, "-c", "from tutor.cli import main; main()", "score", questions, answers, "--matcher=trigram"
    )
    assert done.returncode == 0, done.stderr
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [row["verdict"] for row in rows] == ["correct", "irrelevant"]
    assert float(rows[0]["score"]) == pytest.approx(8 / 11, abs=1e-4)


def test_the_example_matcher_keeps_the_contract(site):
    done = run(
        site, "-m", "pytest", "tests/matchers/test_contract.py", "-k", "trigram", "-p", "no:cacheprovider"
    )
    assert done.returncode == 0, done.stdout


def test_the_manual_shows_the_example_matcher_whole_in_twenty_lines():
    source = (EXAMPLE / "trigram_matcher.py").read_text()
    assert len(source.splitlines()) <= 20
    assert source in (ROOT / "docs" / "api.md").read_text()
