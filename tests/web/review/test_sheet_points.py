import pytest
from lxml.html import fromstring
from sqlalchemy import select

from tests.fixtures.classes import IDEAS
from tests.grading.sheets.test_scoring import downloaded
from tutor.grading.sheets.repeats import Repeat, repeats_in
from tutor.storage.models.marks import StoredMark
from tutor.storage.models.sheets import SheetAnswer

ODD = "It is the post office of the internet."


@pytest.fixture
def client(reviewer, client_for):
    return client_for(reviewer.user)


def save_card(client, session, answer, **changes):
    """Returns what the card showed."""
    page = client.get(f"/review/queue?sheet={answer.sheet_id}&answer={answer.id}").text
    form = fromstring(page).get_element_by_id("marking")
    client.post(form.action, data=dict(form.form_values()) | changes)
    session.expire_all()
    return page


def test_score_verdict_and_mark_agree_and_any_points_can_be_given(reviewer, client, session):
    sheet = reviewer.grade_sheet(f"Name,What does a router do? (5 points)\nStudent A,{ODD}\n", course=False)
    answer = session.scalars(select(SheetAnswer)).one()
    answer.score, answer.verdict = 0.9013, "irrelevant"  # As release 0.2.0 could store it.
    session.commit()

    def graded():
        table = downloaded(session, sheet)
        return table.numbers("points")[0], table.texts("verdict")[0]

    assert graded() == (4.51, "partial")
    page = save_card(client, session, answer)
    assert 'value="4.51"' in page and "Beside the point" not in page
    assert (answer.mark, session.scalars(select(StoredMark.value)).all()) == (0.9013, [0.9013])

    for typed, points in (
        ("3,5", 3.5),
        ("50%", 2.5),
        ("3/5", 3),
        ("4", 4),
        ("6", 4),
        ("-1", 4),
        ("", 4),
        ("many", 4),
    ):
        save_card(client, session, answer, points=typed)
        assert graded()[0] == points

    address = f"/review/sheets/{sheet.id}/questions/1"
    assert client.post(address, data={"out_of": "0"}).status_code == 422
    assert "8 of 10" in client.post(address, data={"out_of": "10"}, follow_redirects=True).text
    session.expire_all()
    assert graded() == (8, "partial")


def test_marks_on_every_idea_set_the_points_unless_those_are_typed(reviewer, client, session):
    reviewer.grade_sheet(f"Name,Why does a computer need RAM as well as a disk?\nStudent A,{ODD}\n")
    answer = session.scalars(select(SheetAnswer)).one()
    save_card(client, session, answer, **{"idea:holds": "1"})
    assert answer.mark is None

    save_card(client, session, answer, **{f"idea:{key}": float(key == "holds") for key in IDEAS})
    assert answer.mark == pytest.approx(1 / 3)
    for changes in ({"points": "80"}, {}):
        save_card(client, session, answer, **changes)
        assert answer.mark == 0.8


@pytest.mark.parametrize(
    ("table", "repeats"),
    [
        (
            'Name,Why?\nAda Quokka,Yes it is\nBo Wombat,No it is not\n"quokka, ada",It may be\n',
            [Repeat("Ada Quokka", [2, 4])],
        ),
        (
            "Student ID,Name,Why?\n07,Ada,Yes it is\n8,Ada,No it is not\n7,Ada Q,It may be\n",
            [Repeat("Ada, 07", [2, 4])],
        ),
        (
            "student_id,question,answer\n7,Why?,Yes it is\n7,How?,By magic\n,How?,No idea\n,How?,Nor I\n",
            [],
        ),
    ],
)
def test_a_student_who_submitted_twice_is_named(reviewer, client, session, table, repeats):
    sheet = reviewer.grade_sheet(table, course=False)
    assert repeats_in(session, sheet) == repeats
    assert ("submitted twice" in client.get(f"/review/sheets/{sheet.id}").text) == bool(repeats)
    if repeats:
        assert downloaded(session, sheet).texts("submitted twice") == ["yes", "", "yes"]
