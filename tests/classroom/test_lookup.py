import pytest

from tests.fixtures.dialogue import tutor_for
from tutor.classroom.lookup import define
from tutor.classroom.passages.suggesting import further_reading

ON_POWER = "RAM loses its contents once the power is off, so a computer must save work."
ON_SPEED = "A computer finds RAM far faster than a disk, so RAM holds running programs."


def test_the_reading_offered_first_is_about_what_the_student_missed():
    question, reading = tutor_for().course.question("why-ram"), {"Notes": [ON_POWER, ON_SPEED]}

    def first(missed):
        outcomes = {each.id: "unaided" for each in question.expectations} | {missed: "told"}
        return further_reading(question, outcomes, reading)[0].text

    assert (first("volatile"), first("holds")) == (ON_POWER, ON_SPEED)


@pytest.mark.parametrize(
    "asked",
    ["can u explain what a bit is", "what r bits", "what exactly is a bit", "sorry but whats a bit tho"],
)
def test_a_term_is_defined_however_casually_it_is_asked_about(asked):
    assert define(asked, {"bit": "A binary digit."}).text == "bit — A binary digit."
