from dataclasses import replace
from datetime import datetime

import pytest

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tests.fixtures.research import ANSWERS, rows_of
from tutor.classroom.classes.assignments import CourseChoice, Terms, assign
from tutor.errors import NotFound
from tutor.lab.dialogue_data.datashop import export_datashop
from tutor.lab.dialogue_data.rescoring import rescore
from tutor.lab.dialogue_data.shared import participants, research_course


@pytest.mark.both_databases
def test_an_export_has_only_those_who_opted_in_and_names_nobody(cohort):
    cohort.room.roster("name,student id\nWanda Vetch,77120\n")
    cohort.room.answer(cohort.zora, "=Xena and wanda (77120) say write to zq@example.org")
    rows = cohort.export()
    assert {row["answer"] for row in rows} == {
        ANSWERS["Zora Quill"],
        ANSWERS["Yann Petrov"],
        "'=[name] and [name] ([id]) say write to [email]",
    }
    assert len({row["student"] for row in rows}) == participants(cohort.session)[cohort.course.id] == 2
    assert not any(word in str(rows).lower() for word in ("zora", "quill", "petrov", "computing 101"))


@pytest.mark.parametrize("asked", ["can you mail kay_lu@example.org?", "what is kay_lu@example.org?"])
def test_an_address_does_not_come_back_in_the_tutors_quotation(cohort, installation, asked):
    dialogue = cohort.room.answer(cohort.zora, asked)
    cohort.session.expire_all()
    assert "kay" in dialogue.turns[-1].reply["text"]
    rescored = [each.row for each in rescore(installation, cohort.session, cohort.course, "keyword")]
    assert "kay" not in f"{cohort.export()} {rescored}"


def test_work_for_a_class_that_does_not_allow_research_stays_out(cohort, make_room):
    other = make_room(cohort.room.teacher, "Another class")
    other.enrol(cohort.zora)
    terms = Terms("Bytes", ["byte"], "", "first")
    assign(cohort.session, other.teacher, other.school_class, CourseChoice(cohort.course, False), terms)
    cohort.room.answer(cohort.zora, "A byte is eight bits.", question="byte")
    assert {row["question_id"] for row in cohort.export()} == {"why-ram"}
    with pytest.raises(NotFound):
        research_course(cohort.session, cohort.researcher, other.course.slug)


def test_whoever_can_read_the_dialogues_by_name_gets_none(cohort, make_user):
    assert research_course(cohort.session, cohort.researcher, cohort.course.slug) == cohort.course
    cohort.room.teacher.role = "researcher"
    for user in (cohort.room.teacher, make_user("admin"), make_user("instructor")):
        with pytest.raises(NotFound):
            research_course(cohort.session, user, cohort.course.slug)


def test_datashop_gets_a_transaction_for_each_expectation_that_a_turn_bore_on(cohort):
    student = cohort.room.join("student-4")
    cohort.opt_in(student)
    long_and_wrong = "Bananas\tare\nyellow. " * 20
    cohort.room.answer(student, f"{IDEAS['speed']} {IDEAS['holds']}", "give me a hint", long_and_wrong)
    cohort.session.expire_all()
    rows = rows_of(export_datashop(cohort.session, cohort.course), "\t")
    assert all(None not in (*row, *row.values()) for row in rows)
    order = [(row["Anon Student Id"], datetime.strptime(row["Time"], "%Y-%m-%d %H:%M:%S")) for row in rows]
    assert order == sorted(order)
    last = next(row for row in rows if "Bananas" in row["Input"])
    own = [row for row in rows if row["Session Id"] == last["Session Id"]]
    assert [(row["Step Name"], row["Outcome"], row["Student Response Type"]) for row in own] == [
        ("holds", "CORRECT", "ATTEMPT"),
        ("speed", "CORRECT", "ATTEMPT"),
        ("volatile", "HINT", "HINT_REQUEST"),
        ("volatile", "INCORRECT", "ATTEMPT"),
    ]
    assert last["KC(Expectation)"] == "why-ram/volatile"
    assert len(last["Input"]) <= 255 < len(last["CF(Full Input)"])


def test_rescoring_shows_where_the_move_differs_and_changes_nothing(cohort, installation):
    dialogue = cohort.room.answer(cohort.zora, "I don't know", "Bananas are yellow.", WHOLE_ANSWER)
    before = cohort.export()

    def rows(*choice):
        return [each.row for each in rescore(installation, cohort.session, cohort.course, *choice)]

    same = rows(dialogue.matcher)
    assert len(same) == 5
    assert all(row == replace(row, differs="", new_move=row.move, new_reply=row.reply) for row in same)
    last = next(row for row in rows("keyword", 1.0) if row.answer == WHOLE_ANSWER)
    assert "summary" in last.move
    assert (last.differs.split()[0], last.new_credit) == ("move", "")
    assert cohort.export() == before


def test_rescoring_with_the_same_matcher_gives_the_replies_that_the_student_got(cohort, installation):
    student = cohort.room.join("student-4")
    cohort.opt_in(student)
    for question in ("byte", "why-ram"):
        outside = cohort.room.answer(student, "skip this question", "yes", question=question)
        outside.class_id = None
        cohort.session.commit()
    cohort.room.answer(student, "Bananas are yellow.", "idk", "idk")
    cohort.room.answer(cohort.zora, "Bananas are yellow.", "I already said that", "yes")
    cohort.session.expire_all()
    rows = [each.row for each in rescore(installation, cohort.session, cohort.course, "keyword")]
    assert [(row.new_move, row.new_reply) for row in rows] == [(row.move, row.reply) for row in rows]
