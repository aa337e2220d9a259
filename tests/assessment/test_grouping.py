import pytest

from tutor.assessment.grouping import like_answers


def test_near_identical_answers_share_a_group():
    texts = [
        "RAM loses its contents.",
        "8 bits",
        "ram loses the contnets",
        "",
        "Eight bits!",
        "I think RAM lost its content",
        "",
    ]
    assert like_answers(texts) == [[0, 2, 5], [1, 4], [3, 6]]


@pytest.mark.parametrize(
    "pair",
    [
        ("It is volatile", "It is not volatile"),
        ("It is volatile", "It is non-volatile"),
        ("It is", "It isn't"),
        ("yes", "no"),
        ("8 bits", "16 bits"),
        ("5 mM", "5 mm"),
        ("5 V", "-5 V"),
        ("It increases", "It decreases"),
        ("hypotonic", "hypertonic"),
        ("ADP", "ATP"),
        ("Cats eat mice", "Mice eat cats"),
        ("Cats eat mice", "Cats are eaten by mice"),
        ("from the soup to the spoon", "to the soup from the spoon"),
        ("A and B", "A or B"),
        ("a - b", "a / b"),
        ("x < 3", "x <= 3"),
        ("n", "n!"),
        ("some cells divide", "all cells divide"),
    ],
)
def test_answers_that_differ_in_meaning_are_kept_apart(pair):
    assert like_answers(pair) == [[0], [1]]
