import pytest

from tutor.text.english.stop_words import STOP_WORDS
from tutor.text.terms import terms, tokens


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
def test_a_text_is_cut_into_lower_case_tokens(text, words):
    assert tokens(text) == words.split()


def test_terms_keep_the_words_that_can_make_an_answer_wrong():
    assert terms("It is not the same, so it goes up more") == ["not", "same", "up", "more"]


def test_stemming_follows_the_stop_list():
    assert terms("It was running programs", stemmed=True) == ["run", "program"]


def test_each_stop_word_is_a_token():
    assert all(tokens(word) == [word] for word in STOP_WORDS)


def test_related_words_share_a_stem_and_lookalikes_do_not():
    assert terms("added adding adds", stemmed=True) == ["add"] * 3
    assert len(set(terms("organ organize", stemmed=True))) == 2
