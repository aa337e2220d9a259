import subprocess
import sys

from tutor.lsa.settings import SpaceSettings


def test_a_space_of_stems_keeps_the_stems_of_format_1():
    assert SpaceSettings(stem=True).terms("They added an interval") == ["ad", "interv"]


def test_grading_with_lexical_does_not_import_nltk():
    code = (
        "import sys, tutor; tutor.Grader('Why?', 'It runs.', matcher='lexical').assess('It is running.');"
        "sys.exit('nltk' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
