import pytest

from tutor.text.spelling import Speller, likely_slip

SPELLER = Speller(
    ["RAM holds the programs that are running.", "A hypertonic cell uses ATP, mRNA and exocytosis."],
    in_course=lambda word: word == "holdz",
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("progams", "programs"),
        ("runing", "running"),
        ("teh", "the"),
        ("hipertonnik", "hypertonic"),
        ("becuase", "because"),
        ("ramholds", "ram holds"),
        ("hyper tonic", "hypertonic"),
    ],
)
def test_a_misspelling_is_corrected(typed, meant):
    assert SPELLER.correct(f"so {typed}.") == f"so {meant}."


@pytest.mark.parametrize(
    "word",
    ["hypotonic", "endocytosis", "molds", "ADP", "adp", "tRNA", "trna", "holdz", "analyze", "x" * 5000],
)
def test_a_real_word_or_symbol_is_left_alone(word):
    assert SPELLER.correct(word) == word


def test_a_word_of_the_same_sound_is_a_likely_slip():
    assert likely_slip("it crosses the sell membrane", ["The cell membrane lets it in."]) == ("sell", "cell")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a hypotonic solution", "a hypertonic solution"),
        ("it uses ADP", "it uses ATP"),
        ("the nitrite ion", "the nitrate ion"),
        ("the bell membrane", "the cell membrane"),
        ("shops sell things", "the cell membrane"),
    ],
)
def test_no_slip_is_offered_that_would_give_the_answer_away(text, expected):
    assert likely_slip(text, [expected]) is None
