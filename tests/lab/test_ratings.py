import numpy as np
import pytest

from tutor.errors import InputError
from tutor.files.tables import read_table
from tutor.lab.ratings import read_ratings
from tutor.lab.scale import Scale


def ratings(text, *raters, encoding="utf-8", **options):
    return read_ratings(read_table("answers.csv", text.encode(encoding)), raters, **options)


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-8-sig"])
def test_a_french_export_gives_the_same_ratings(encoding):
    read = ratings("answer;Rater 1;rater_id\nmémoire vive;0,5;7\nb;1;8\nc;NA;9\n", encoding=encoding)
    assert read.raters == ("Rater 1",)
    np.testing.assert_array_equal(read.values[:, 0], [0.5, 1, np.nan])


@pytest.mark.parametrize(
    ("given", "points"),
    [
        ([0, 1], 2),
        ([3, 5], 3),
        ([0, 0.5, 5], 11),
        ([0, 50, 100], 3),
        ([0, 0.33, 0.67, 1], 4),
        ([0, 0.25, 0.5, 0.75, 1] * 5 + [0.1, 0.875], 5),
        (range(101), 11),
        ([3, 3], 1),
    ],
)
def test_the_points_of_a_scale_follow_from_the_ratings(given, points):
    assert Scale.of_numbers(np.array(given, float)).points == points


def test_verdicts_are_recognised_in_capitals_and_by_other_data_sets_names():
    read = ratings("x,label\na,Correct\nb,partially_correct_incomplete\nc,Non-answer\nd,\n", "label")
    assert read.scale.verdicts
    np.testing.assert_array_equal(read.values[:, 0], [1, 0.5, 0, np.nan])


def test_a_listed_label_is_never_taken_for_a_missing_rating():
    read = ratings("x,rater_1\na,none\nb,Some\nc,all\n", order=["none", "some", "all"])
    assert read.values[:, 0].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("x,grade\na,1\n", {}, "No column is named rater_.*x, grade"),
        ("x,rater_1\na,1e300\n", {}, "line 2: In rater_1, 1e.300 is too large"),
        ("x,rater_1\na,\n", {}, "There is no rating"),
        ("x,rater_1\na,good\nb,poor\n", {}, "order of the labels good, poor"),
        (
            "x,rater_1\na,good\nb,god\n",
            {"order": ["poor", "good"]},
            "line 3: In rater_1, 'god' is not one of",
        ),
        ("x,rater_1\na,1\nb,two\nc,3\n", {}, "line 3: In rater_1, 'two' is not a number"),
        ("x,rater_1\na,1\nb,-99\n", {"bounds": (0, 5)}, "line 3: In rater_1, -99 is outside the scale"),
        ("x,rater_1,rater_2\na,1,yes\n", {}, "rater_2 holds labels but rater_1 holds numbers"),
    ],
)
def test_unusable_ratings_are_explained(table, options, message):
    with pytest.raises(InputError, match=message):
        ratings(table, **options)
