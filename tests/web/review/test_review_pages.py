import io
import re
from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import insert, select

from tests.fixtures.classes import IDEAS
from tests.fixtures.review import FORM_EXPORT
from tutor.classroom.classes.manage import create_class
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import Marking
from tutor.storage.models.sheets import SheetAnswer
from tutor.storage.models.users import User

ODD = "Zippy chips leave platters in the dust."
WRONG = {f"idea:{key}": "0.0" for key in IDEAS}


@pytest.fixture
def client(client_for, reviewer):
    return client_for(reviewer.user)


def test_a_transcript_gives_the_reason_for_each_move_and_keeps_text_as_text(client, reviewer):
    dialogue = reviewer.student_says("<script>alert(1)</script>", "Give me a hint.")
    page = client.get(f"/review/dialogues/{dialogue.id}").text
    assert "The student asked for a hint." in page and "hint-on-request" in page
    assert "&lt;script&gt;alert" in page and "<script>alert" not in page


def test_times_outside_a_class_follow_the_readers_newest_class(client, reviewer, session, make_user):
    reviewer.mark(reviewer.student_says(ODD), speed=1.0)
    session.scalars(select(Marking)).one().created_at = datetime(2026, 1, 2, 3, 0, tzinfo=UTC)
    create_class(session, make_user("instructor"), "A colleague's", "Europe/Paris")
    session.commit()
    assert "1 Jan 2026, 22:00 EST" in client.get("/review/marks").text
    create_class(session, reviewer.user, "Abroad", "Asia/Tokyo")
    session.commit()
    assert "2 Jan 2026, 12:00 JST" in client.get("/review/marks").text


def test_one_click_makes_an_answer_a_wording_or_a_misconception(client, reviewer, session):
    turn_id = reviewer.turn(reviewer.student_says(ODD)).id
    url = f"/review/answers/{turn_id}/adopt"
    page = client.post(
        f"{url}?answer={turn_id}", data={"text": ODD, "idea": "speed"}, follow_redirects=True
    ).text
    assert 'name="idea:speed" value="1.0" checked' in page
    client.post(url, data={"text": "Disks are inside RAM.", "correction": "They are apart."})
    session.expire_all()
    question = reviewer.room.course.published.script.question("why-ram")
    assert reviewer.student_says(ODD).outcomes == {"speed": "unaided"}
    assert question.misconceptions[-1].correction == "They are apart."


@pytest.mark.parametrize("missing", IDEAS)
def test_a_dispute_highlights_the_idea_that_the_student_has_not_earned(client, reviewer, missing):
    earned = " ".join(text for key, text in IDEAS.items() if key != missing)
    reviewer.dispute(reviewer.student_says(earned, ODD), 2)
    assert f'name="focus" value="{missing}"' in client.get("/review/queue").text


def test_the_list_of_questions_typesets_their_maths(client, reviewer):
    reviewer.publish("Why does a computer need RAM", "Why does a computer need $2^{30}$ bytes of RAM")
    reviewer.student_says(ODD)
    assert BeautifulSoup(client.get("/review").text, "html.parser").select("#question-1 math msup")


def test_another_instructor_reaches_nothing(client_for, make_user, reviewer, session):
    dialogue = reviewer.student_says(ODD)
    reviewer.dispute(dialogue)
    turn_id, slug = reviewer.turn(dialogue).id, reviewer.room.course.slug
    sheet, regrade = reviewer.grade_sheet(scores=True).id, reviewer.preview().id
    answer_id, marking_id = session.scalar(select(SheetAnswer.id)), session.scalar(select(Marking.id))
    client = client_for(make_user("instructor"))

    assert ODD not in client.get("/review/queue").text
    sheet_pages = ["", "/columns", "/questions", "/questions/1", "/grades.csv", "/delete"]
    gets = [f"/dialogues/{dialogue.id}", f"/queue?answer={turn_id}", f"?sheet={sheet}", f"?course={slug}"]
    gets += [
        f"?class_id={reviewer.room.id}",
        f"/groups?course={slug}&question=why-ram",
        f"/groups?sheet={sheet}&question=0",
        f"/regrades/{regrade}",
        *(f"/sheets/{sheet}{p}" for p in sheet_pages),
    ]
    assert {url: client.get(f"/review{url}").status_code for url in gets} == dict.fromkeys(gets, 404)
    posts = {
        "/mark": {"answers": turn_id, **WRONG},
        f"/mark?sheet={sheet}": {"answers": answer_id, **WRONG},
        "/groups": {"answers": turn_id, "idea": "speed", "decide": 1},
        f"/groups?sheet={sheet}": {"answers": answer_id, "decide": 1},
        f"/answers/{turn_id}/misconception": {"text": ODD},
        f"/marks/{marking_id}/undo": {},
        "/marks/keep": {"course": slug, "question": "why-ram"},
        f"/answers/{turn_id}/adopt": {"text": ODD},
        "/regrades": {"course": slug},
        "/regrades?of=sheet": {"sheet": sheet},
        f"/regrades/{regrade}": {},
        f"/regrades/{regrade}/undo": {},
        **{f"/sheets/{sheet}/{page}": {} for page in ("columns", "questions", "delete")},
    }
    statuses = {url: client.post(f"/review{url}", data=form).status_code for url, form in posts.items()}
    assert statuses == dict.fromkeys(posts, 404)


def test_a_bad_form_is_refused_in_words_and_keeps_what_was_typed(client, reviewer):
    turn_id = reviewer.turn(reviewer.student_says(ODD)).id
    assert "Tick at least one" in client.post("/review/mark", data=WRONG, follow_redirects=True).text
    unmarked = {"answers": turn_id, **WRONG, "idea:speed": "many"}
    assert "Give each idea a mark" in client.post("/review/mark", data=unmarked, follow_redirects=True).text
    assert client.post("/review/mark", data={"answers": "1 x"}).status_code == 400

    def upload(data):
        return client.post("/review/sheets", data={"file": (io.BytesIO(data), "quiz.csv")})

    assert "The file is empty" in upload(b"").text
    questions = upload(FORM_EXPORT.encode()).location.replace("columns", "questions")
    form = {
        "key": ["column 5", "column 8"],
        "against-0": "own",
        "reference-0": "Kept words",
        "against-1": "own",
    }
    refused = client.post(questions, data=form)
    assert refused.status_code == 422
    assert "Type a reference answer for" in refused.text and "Kept words" in refused.text


def multiply(session, dialogue, copies):
    """Further students, each of whom has had the same dialogue 40 times over."""

    def values(row):
        return {each.key: getattr(row, each.key) for each in row.__mapper__.column_attrs if each.key != "id"}

    users = session.scalars(insert(User).returning(User.id), [{"role": "student"}] * (copies // 40)).all()
    like = values(dialogue)
    rows = [{**like, "user_id": user, "attempt": attempt + 1} for user in users for attempt in range(40)]
    ids = session.scalars(insert(Dialogue).returning(Dialogue.id), rows).all()
    for turn in dialogue.turns:
        like = values(turn)
        session.execute(insert(Turn), [{**like, "dialogue_id": each} for each in ids])
    session.commit()


@pytest.mark.both_databases
def test_the_queue_takes_as_many_queries_with_20_000_dialogues(client, reviewer, query_counts, session):
    reviewer.mark(reviewer.student_says(IDEAS["holds"]))
    dialogue = reviewer.student_says(ODD)
    reviewer.dispute(dialogue)
    session.expire_all()
    groups = f"/review/groups?course={reviewer.room.course.slug}&question=why-ram&sure=1"
    urls = [
        "/review",
        groups,
        "/review/queue",
        "/review/marks",
        "/review/regrades",
        f"/review/dialogues/{dialogue.id}",
    ]
    multiply(session, dialogue, 120)
    few = query_counts(client, urls)
    multiply(session, dialogue, 19_920)
    assert query_counts(client, urls) == few
    page = client.get("/review/queue").text
    assert "20,041" in page and "300 like answers" in page


def test_cancelling_a_regrade_offers_the_way_back(client, reviewer):
    reviewer.student_says(ODD)
    preview = client.post("/review/regrades", data={"course": reviewer.room.course.slug}).location
    (cancel,) = re.findall(r"/jobs/\d+/cancel", client.get(preview).text)
    assert f'href="{preview}">Go back' in client.post(cancel, follow_redirects=True).text


def test_a_form_that_asks_a_courses_question_is_offered_that_course(room, client_for):
    asked = "2. Why does a computer need RAM as well as a disk? (3 points)"
    form = f"First name,Last name,{asked},Points - {asked}\nStudent,A,RAM is faster than a disk.,\n"
    client = client_for(room.teacher)
    columns = client.post("/review/sheets", data={"file": (io.BytesIO(form.encode()), "quiz.csv")}).location
    offered = BeautifulSoup(client.get(columns).text, "html.parser").select("option[selected]")
    chosen = {each.parent["name"]: each["value"] for each in offered}
    assert (chosen["course"], chosen["role-2"], chosen["role-3"]) == (room.course.slug, "answer", "other")

    questions = BeautifulSoup(client.post(columns, data=chosen, follow_redirects=True).text, "html.parser")
    assert questions.select_one("option[selected]")["value"] == "course:why-ram"
    assert questions.select_one("[name=out-of-0]")["value"] == "3"


def test_a_regrade_with_nothing_ticked_is_refused_on_its_own_page(client, reviewer):
    reviewer.student_says(ODD, "Fans hum.")
    reviewer.mark(reviewer.student_says(ODD), speed=1.0)
    address = f"/review/regrades/{reviewer.preview().id}"
    client.post(address, data={"all": "no"})
    page = client.post(address)
    assert page.status_code == 422 and "Tick at least one" in page.text and ODD in page.text


def test_a_regrades_preview_shows_the_words_that_are_judged_otherwise(reviewer, client_for):
    odd = "Zippy chips leave platters in the dust."
    reviewer.student_says(odd, "Fans hum.")
    reviewer.mark(reviewer.student_says(odd), speed=1.0)
    page = client_for(reviewer.user).get(f"/review/regrades/{reviewer.preview().id}").text
    assert odd in page and "Fans hum." not in page
