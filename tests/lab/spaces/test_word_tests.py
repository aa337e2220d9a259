from math import sqrt

import pytest
from scipy import stats

from tutor.errors import InputError, TutorError
from tutor.lab.spaces.dimensions import dimension_curve
from tutor.lab.spaces.word_tests import (
    SynonymItem,
    WordPair,
    pair_test,
    read_synonym_items,
    read_word_pairs,
    synonym_test,
)
from tutor.lsa.build import build_space
from tutor.lsa.space import SpaceSettings

# Unweighted, each word is in two documents, so two words that share one have a cosine of 1/2.
SPACE = build_space(
    ["car auto road", "car auto", "road", "fish cat", "fish cat", "tree", "tree"],
    SpaceSettings(weighting="none"),
)
RIGHT = SynonymItem("car", "auto", ("road", "fish", "tree"))


@pytest.mark.parametrize("reduced", [True, False])
def test_items_get_credit_a_correction_for_guessing_and_z(reduced):
    wrong = SynonymItem("car", "road", ("auto", "fish", "tree"))
    unknown = SynonymItem("zebra", "cat", ("auto", "fish", "tree"))
    tied = SynonymItem("road", "car", ("auto", "fish", "zebra"))
    result = synonym_test(SPACE, [RIGHT, wrong, unknown, tied], reduced=reduced)
    assert [each.credit for each in result.items] == [1, 0, 0.25, 0.5]
    assert (result.accuracy, result.corrected) == pytest.approx((0.4375, 0.25))
    # The distractors' cosines are 1/2, 0 and 0: a mean of 1/6 and a sample variance of 1/12.
    assert result.items[0].z == pytest.approx((1 - 1 / 6) / sqrt(1 / 12), rel=1e-5)
    assert result.items[2].z is None


def test_an_item_with_no_evidence_is_a_guess_whatever_the_order_of_choices():
    result = synonym_test(SPACE, [SynonymItem("tree", "car", ("fish", "road"))], reduced=False)
    assert (result.accuracy, result.corrected, result.mean_z) == (1 / 3, 0, None)


def test_the_curve_ends_with_no_reduction():
    points = dimension_curve(SPACE, [RIGHT])
    assert [point.dims for point in points] == [2, 3, 4, None]
    assert [point.result.accuracy for point in points] == [0.5, 0.5, 1, 1]
    with pytest.raises(TutorError, match="--dims 9"):
        dimension_curve(SPACE, [RIGHT], [2, 9])


def test_pairs_leave_out_unknown_words():
    pairs = [
        WordPair("car", word, score) for word, score in (("auto", 6), ("road", 7), ("cat", 1), ("zebra", 2))
    ]
    result = pair_test(SPACE, pairs)
    assert (result.spearman, result.unknown) == (pytest.approx(0.5), 1)
    assert result.pearson == pytest.approx(stats.pearsonr([1, 0.5, 0], [6, 7, 1]).statistic, abs=1e-5)
    assert pair_test(SPACE, pairs[3:]).spearman is pair_test(SPACE, pairs[:1]).pearson is None


def test_items_are_read_as_people_save_them(tmp_path):
    path = tmp_path / "items.csv"
    path.write_text("Stem;Choice 1;Choice 2;Choice 3;Choice 4;Answer\n\ncar;road;Auto;fish;tree;auto\n")
    assert read_synonym_items(path) == [RIGHT]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (
            read_synonym_items,
            "stem,choice_1,choice_2,answer\na,b,c,d\n,b,c,b\n",
            r"line 2: .*'d'.*\n.*line 3",
        ),
        (read_synonym_items, "stem,choice_1,choice_2,answer\n", "no rows"),
        (read_word_pairs, "word_1,word_2,score\na,b,\n", "line 2: A pair needs"),
    ],
)
def test_bad_tables_name_their_lines(tmp_path, read, text, message):
    (tmp_path / "table.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "table.csv")
