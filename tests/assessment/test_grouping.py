import pytest

from tutor.assessment.grouping import like_answers, may_disagree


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


@pytest.mark.parametrize(
    "pair",
    [
        ("The bulb is in a closed path", "The bulb is not in a closed path"),
        ("The bulb is in a closed path", "The bulb isnt in a closed path"),
        ("The bulb is in a closed path", "The bulb is in an open path"),
        ("The terminals are connected", "The terminals are disconnected"),
        ("There is a gap in the circuit", "There is no gap in the circuit"),
        ("It needs oxygen to grow", "It can grow without oxygen"),
        ("The salt dissolves in the water", "The salt fails to dissolve in the water"),
        ("RAM is volatile memory", "RAM is non-volatile memory"),
        ("The water moves into the cell", "The water moves out of the cell"),
        ("Heat flows from the soup to the spoon", "Heat flows from the spoon to the soup"),
        ("RAM is faster than a disk", "A disk is faster than RAM"),
        ("RAM is faster than a disk", "RAM is slower than a disk"),
        ("Price rises and demand falls", "Price falls and demand rises"),
        ("The wire is live, and the switch is not", "The switch is live, and the wire is not"),
        ("The foxes eat the rabbits", "The foxes are eaten by the rabbits"),
        ("Bulb B will stay on", "Bulb B will stay off"),
        ("Bulb B will stay on", "Bulb C will stay on"),
        ("A byte is made of 8 bits", "A byte is made of 16 bits"),
        ("All of the cells divide", "Some of the cells divide"),
        ("Yes, because the path is closed", "No, because the path is closed"),
        ("It lights if the switch is shut", "It lights unless the switch is shut"),
        ("It loops while x < n", "It loops while x <= n"),
        ("The child's genotype is bb", "The child's genotype is BB"),
    ],
)
def test_a_claim_and_its_denial_may_disagree(pair):
    assert may_disagree(*pair) and may_disagree(*reversed(pair))


@pytest.mark.parametrize(
    "pair",
    [
        ("The bulb is in a closed path", "because the bulb is still contained in a closed path"),
        ("RAM is much quicker than a disk", "ram is faster than the hard disk"),
        ("The terminals aren't connected", "the terminals are not conected to each other"),
    ],
)
def test_a_claim_in_other_words_does_not(pair):
    assert not may_disagree(*pair)
