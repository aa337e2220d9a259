import subprocess
import sys

import pytest

from tutor.text.terms import STOP_WORDS, terms, tokens


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("RAM's read-only, e.g. a.next", "ram read only e g a next"),
        ("doesn't doesn’t DOESNT can't cannot won't", "does not does not does not can not can not will not"),
        ("CO₂ ﬁle cafe\u0301 soft\u00adware", "co2 file café software"),
        ("1.5 volts. 2. 'Quoted' snake_case", "1.5 volts 2 quoted snake case"),
        ("🙂 ...", ""),
    ],
)
def test_tokens(text, words):
    assert tokens(text) == words.split()


def test_terms_keep_the_words_that_can_make_an_answer_wrong():
    assert terms("It is not the same, so it goes up more") == ["not", "same", "up", "more"]


def test_stemming_follows_the_stop_list():
    assert terms("It was running programs", stemmed=True) == ["run", "program"]


def test_each_stop_word_is_a_token():
    assert all(tokens(word) == [word] for word in STOP_WORDS)


def test_nltk_is_not_imported_until_a_word_is_stemmed():
    code = "import sys, tutor.lsa.build as b; b.build_space(['ram', 'ram']); sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
