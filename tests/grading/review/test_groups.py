"""Grouping, ordering and judging again, on answers whose stakes are given."""

from itertools import count

import pytest

from tutor.classroom.stakes import Stake
from tutor.grading.review.groups import LEAST_RISK_REVIEWED, WORDINGS_IN_A_GROUP, IdeaAnswer, Pool

CLOSED = "the bulb is in a closed path"
STILL_CLOSED = "the bulb is still in a closed path"
_ids = count(1)


def entry(text, chance=0.4, worth=1.0, computed=None, **others):
    stake, at = Stake("matched" if chance > 0.5 else "missing", chance, worth, computed), next(_ids)
    return IdeaAnswer(at, text, stake, student=at, work=at, **others)


def texts(pool, **options):
    return [[each.head.text for each in group.wordings] for group in pool.groups(**options)]


def test_the_largest_effect_on_grades_comes_first():
    small, large = entry("wires are made of copper", worth=0.2), entry("the battery is flat")
    pool = Pool([small, large, entry(CLOSED), entry(STILL_CLOSED), entry(CLOSED.upper() + ".")])
    assert texts(pool) == [[CLOSED, STILL_CLOSED], [large.text], [small.text]]


def test_a_denial_stays_apart_though_the_matcher_judged_it_alike():
    said = [CLOSED, "the bulb is not in a closed path", "the bulb is in an open path"]
    assert texts(Pool(list(map(entry, said)))) == [[each] for each in said]


def test_replies_to_different_hints_or_with_different_credit_stay_apart():
    pool = Pool([entry(CLOSED), entry(CLOSED, pending="And the path?"), entry(STILL_CLOSED, 0.6)])
    assert len(pool.groups()) == 3


def test_wordings_beyond_a_groups_limit_make_another_group():
    pool = Pool([entry(f"{CLOSED} {'really ' * each}") for each in range(WORDINGS_IN_A_GROUP + 2)])
    assert [len(each) for each in texts(pool)] == [WORDINGS_IN_A_GROUP, 2]


def test_marks_settle_like_answers_and_raise_doubt_about_those_that_were_judged_otherwise():
    credited, refused = entry(STILL_CLOSED, 0.7), entry("the bulb is in a closed path now", 0.04)
    assert Pool([credited, refused]).waiting() == [credited]
    marked = [entry(f"{CLOSED} {word}", mark=1.0) for word in ("too", "again", "here")]
    assert Pool([credited, refused, *marked]).waiting() == [refused]


def test_a_mark_does_not_settle_its_denial():
    denial = entry("the bulb is not in a closed path", 0.7)
    marked = [entry(f"{CLOSED} {word}", mark=1.0) for word in ("too", "again", "here")]
    assert Pool([denial, *marked]).risks[denial.id] >= LEAST_RISK_REVIEWED


def test_a_mark_on_a_closed_answer_holds_for_the_same_letters_only():
    same, other = entry("bb", 0.0, computed=""), entry("BB", 0.0, computed="")
    pool = Pool([same, other, entry("bb.", 0.0, computed="", mark=1.0)])
    assert pool.risks == {same.id: 1, other.id: 0}


@pytest.mark.parametrize("unasked", [{"worth": 0.0}, {"set_aside": True}, {"mark": 0.0}])
def test_only_an_answer_whose_mark_could_change_a_grade_waits(unasked):
    assert not Pool([entry(CLOSED, **unasked)]).groups(sure_too=True)
