import pytest
from sqlalchemy import select

from tests.fixtures.classes import IDEAS
from tests.fixtures.research import ANSWERS, rows_of
from tutor.errors import NotFound, TutorError
from tutor.lab.comparison.study_data import read_study_data
from tutor.lab.dataset import read_questions
from tutor.lab.rating.design import Design
from tutor.lab.rating.drawing import sample_dialogues, sample_table
from tutor.lab.rating.raters import has_rater, invite_rater, position_of, rate, rater_with
from tutor.lab.rating.samples import tables_of
from tutor.lab.workspace.comparisons import study_of
from tutor.storage.models.lab import RatingItem


def texts(session, sample):
    return sorted(session.scalars(select(RatingItem.text).filter_by(sample_id=sample.id)))


def rater_of(session, sample, *details):
    return rater_with(session, invite_rater(session, sample, *details).split("/")[-1])


def test_a_seed_decides_the_sample_whatever_the_order_of_the_rows(session, rated):
    def draw(seed):
        return texts(session, sample_table(session, "S", *rated.files(), Design(per_question=3, seed=seed)))

    first = draw(1)
    rated.answers.reverse()
    assert len(first) == 18
    assert draw(1) == first != draw(2)


def test_the_order_of_the_rows_does_not_choose_between_spellings_of_one_answer(session, rated):
    rated.answers = [
        {"question_id": "1.10", "answer": text} for text in ("Leaves make sugar", "leaves make sugar")
    ]
    first = texts(session, sample_table(session, "S", *rated.files()))
    rated.answers.reverse()
    assert texts(session, sample_table(session, "S", *rated.files())) == first


def test_a_sample_hands_on_its_questions_with_their_rubric(session, tmp_path):
    questions, answers = tmp_path / "questions.csv", tmp_path / "answers.csv"
    questions.write_text(
        "question_id,question,expectation,reference,expectation_kind,tolerance,expectation_weight,ideas_needed\n"
        "g,What is g and why?,value,9.8 m/s^2,number,5%,3,1\n"
        "g,What is g and why?,cause,The Earth pulls on things.,,,,\n"
    )
    answers.write_text("question_id,answer\ng,It is about 10 m/s^2\n")
    tables = tables_of(session, sample_table(session, "S", questions, answers))
    assert read_questions(tables.questions).questions == read_questions(questions).questions


def test_only_distinct_substantive_answers_are_drawn(session, rated):
    given = [
        "I really do not know",
        "What does that word mean?",
        "sugar",
        "",
        "Leaves make sugar",
        "leaves  make sugar",
    ]
    rated.answers = [{"question_id": "1.10", "answer": text} for text in given]
    sample = sample_table(session, "S", *rated.files())
    assert (texts(session, sample), list(sample.guide)) == (["Leaves make sugar"], ["1.10"])
    with pytest.raises(TutorError, match="no answer to draw"):
        sample_table(session, "S", *rated.files(), Design(min_words=9))


def test_dialogues_give_first_answers_that_had_no_help(cohort):
    cohort.room.answer(cohort.zora, IDEAS["holds"])
    helped = cohort.room.join("student-4")
    cohort.opt_in(helped)
    cohort.room.answer(helped, "give me a hint", IDEAS["volatile"])
    cohort.session.expire_all()
    sample = sample_dialogues(cohort.session, "S", cohort.course)
    assert texts(cohort.session, sample) == sorted([ANSWERS["Zora Quill"], ANSWERS["Yann Petrov"]])
    assert b"byte" not in sample.questions_data


@pytest.mark.both_databases
@pytest.mark.parametrize("scale", ["0 to 10", "poor, fair, very good"])
def test_ratings_reach_a_comparison_with_their_scale_and_groups(session, rated, scale):
    design = Design.of(scale, per_question=2)
    sample = sample_table(session, "S", *rated.files(), design)
    raters = [
        rater_of(session, sample, name, group)
        for name, group in [("A", "expert"), ("B", ""), ("C", "Expert")]
    ]
    orders = []
    for rater, point in zip(raters[::2], design.points[1:], strict=False):
        orders.append([])
        while (place := position_of(session, rater)).item:
            orders[-1].append(place.item.id)
            rate(session, rater, place.item.id, point if place.number > 1 else None)
    assert orders[0] != orders[1]
    assert sorted(orders[0]) == sorted(orders[1])

    tables = tables_of(session, sample)
    material = read_study_data(study_of(tables.settings), tables.questions, tables.answers)
    assert material.rater_groups == {"expert": ("rater_1", "rater_3")}
    assert material.rated.scale.points == len(design.points)
    assert sorted(row["rater_3"] for row in rows_of(tables.answers.data)) == ["", *[design.points[2]] * 11]


def test_a_new_link_ends_the_old_one_and_keeps_the_ratings(session, rated):
    sample, other = (sample_table(session, "S", *rated.files()) for _ in range(2))
    token = invite_rater(session, sample, "Rater A").split("/")[-1]
    rater = rater_with(session, token)
    rate(session, rater, position_of(session, rater).item.id, "4")
    rate(session, rater, position_of(session, rater_of(session, other, "B")).item.id, "4")
    with pytest.raises(TutorError, match="not a point"):
        rate(session, rater, position_of(session, rater).item.id, "7")
    assert position_of(session, rater_of(session, sample, "rater a")).done == 1
    with pytest.raises(NotFound):
        rater_with(session, token)


def test_a_rater_is_known_again_by_any_name_that_would_replace_their_link(session, rated):
    sample = sample_table(session, "S", *rated.files())
    invite_rater(session, sample, "Rater É")
    assert has_rater(session, sample, " rater E\u0301\u200b")
    assert not has_rater(session, sample, "Rater E")


@pytest.mark.parametrize("scale", ["6-1", "0-100", "good", "bad, Bad", "1, 2, 3", "NA, fine", ""])
def test_a_scale_that_cannot_be_used_is_refused(scale):
    with pytest.raises(TutorError, match=r"A scale is|missing rating"):
        Design.of(scale)
