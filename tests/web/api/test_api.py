import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from tutor.accounts.credentials import set_password
from tutor.storage.models.api import ApiToken
from tutor.storage.models.dialogues import Turn

HOLDS = "RAM holds the programs that are running."
WHY_RAM = {"course": "memory-basics", "id": "why-ram"}
START = {"course": "memory-basics", "question": "why-ram", "learner": "learner-1"}


@pytest.fixture
def owner(make_user):
    return make_user("instructor")


@pytest.fixture
def api(api_for, owner, course):
    return api_for(owner)


def test_an_answer_gets_the_same_result_alone_and_in_a_batch(api):
    alone = api.post("/api/v1/assess", json={"question": WHY_RAM, "answer": HOLDS}).json
    batch = api.post("/api/v1/assess/batch", json={"question": WHY_RAM, "answers": ["idk", HOLDS]}).json
    assert alone["coverage"] == pytest.approx(1 / 3)
    assert batch["assessments"][1] == alone
    assert batch["assessments"][0]["verdict"] == "non_answer"


def test_a_question_needs_no_course(api):
    question = {
        "text": "How large is a byte?",
        "expectations": [["A byte has 8 bits."]],
        "matcher": "lexical",
    }
    answers = ["A byte has eight bits.", "A byte has 16 bits."]
    batch = api.post("/api/v1/assess/batch", json={"question": question, "answers": answers}).json
    assert [each["verdict"] == "correct" for each in batch["assessments"]] == [True, False]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [(["x"] * 1001, "1000"), (["x" * 5001], "5000"), (["x" * 5000] * 41, "200,000"), ([7], "answers.0")],
)
def test_a_batch_past_a_limit_is_refused_with_the_cause(api, answers, cause):
    reply = api.post("/api/v1/assess/batch", json={"question": WHY_RAM, "answers": answers})
    assert reply.status_code == 422
    assert cause in reply.json["error"]


@pytest.mark.parametrize(
    ("question", "error"),
    [
        ({"text": "Why?"}, "question.expectations: Field required"),
        ({"course": "memory-basics"}, "question.id: Field required"),
        ({"text": "Why?", "expectations": [8]}, "question.expectations.0: Input should be a valid string"),
        (
            {"text": "Why?", "expectations": [["So.", 8]]},
            "question.expectations.0.1: Input should be a valid string",
        ),
    ],
)
def test_a_faulty_question_gets_one_error_that_names_its_field(api, question, error):
    assert api.post("/api/v1/assess", json={"question": question, "answer": "So."}).json == {"error": error}


@pytest.mark.both_databases
def test_a_dialogue_is_started_resumed_listed_and_erased(api, session):
    started = api.post("/api/v1/dialogues", json=START).json
    assert api.post("/api/v1/dialogues", json=START).json["id"] == started["id"]
    address = f"/api/v1/dialogues/{started['id']}"
    first = api.put(f"{address}/turns/1", json={"text": HOLDS})
    assert first.json["reply"]["covered"] == ["holds"]
    assert api.put(f"{address}/turns/1", json={"text": HOLDS}).json == first.json
    assert api.put(f"{address}/turns/1", json={"text": "Something else."}).status_code == 409

    read = api.get(address).json
    assert (read["next_turn"], read["outcomes"], len(read["turns"])) == (2, {"holds": "unaided"}, 2)
    api.post("/api/v1/dialogues", json={**START, "learner": "learner-2"})
    listed = api.get("/api/v1/dialogues?learner=learner-1&course=memory-basics").json["dialogues"]
    assert [(each["id"], each["learner"]) for each in listed] == [(started["id"], "learner-1")]

    assert api.delete("/api/v1/learners?learner=learner-1").status_code == 204
    assert api.get(address).status_code == 404
    assert session.scalars(select(Turn.text)).all() == [""]


def test_a_token_has_only_its_owners_rights(api, api_for, make_user, course, session):
    address = f"/api/v1/dialogues/{api.post('/api/v1/dialogues', json=START).json['id']}"
    other = api_for(make_user("instructor"))
    assert other.get(address).status_code == 404
    assert other.get("/api/v1/dialogues").json["dialogues"] == []
    assert other.delete("/api/v1/learners?learner=learner-1").status_code == 404
    admin = api_for(make_user("admin"))
    assert admin.get(address).status_code == 200
    assert admin.put(f"{address}/turns/1", json={"text": HOLDS}).status_code == 404

    assert [each["course"] for each in other.get("/api/v1/courses").json] == ["memory-basics"]
    course.open = False
    session.commit()
    assert other.get("/api/v1/courses").json == []
    assert other.post("/api/v1/assess", json={"question": WHY_RAM, "answer": HOLDS}).status_code == 404


def test_a_token_opens_no_page_and_a_cookie_opens_no_api(api, client_for, owner):
    assert api.get("/studio").status_code == 302
    refused = client_for(owner).get("/api/v1/courses")
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert "Authorization: Bearer" in refused.json["error"]


def test_a_token_ends_with_its_owners_role_or_password(api, owner, session):
    owner.role = "student"
    session.commit()
    assert api.get("/api/v1/courses").status_code == 403
    set_password(session, owner, "another hash")
    session.commit()
    assert api.get("/api/v1/courses").status_code == 401


def test_grades_are_read_by_the_instructor_alone(room, api_for, make_user):
    assignment = room.assign()
    room.answer(room.join("student-1"), HOLDS)
    room.join("student-2")
    api = api_for(room.teacher)
    assert [each["id"] for each in api.get("/api/v1/assignments").json] == [assignment.id]
    address = f"/api/v1/assignments/{assignment.id}/grades"
    first, second = api.get(address).json
    assert (first["name"], first["grade"] > 0, second["grade"]) == ("student-1", True, None)
    assert api_for(make_user("instructor")).get(address).status_code == 404

    room.school_class.archived = True
    room.session.commit()
    assert api.get("/api/v1/assignments").json == []
    assert api.get(address).json == [first, second]


def test_a_token_is_shown_once_stored_hashed_and_revoked(open_page, check_page, owner, session):
    page = open_page(owner)
    page.goto("/account")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("What it is for").fill("Homework app")
    page.get_by_role("button", name="Make a token").click()
    token = page.get_by_label("Your new token").input_value()
    check_page(page, "tokens")
    assert token not in session.scalars(select(ApiToken.token_hash)).one()
    headers = {"Authorization": f"Bearer {token}"}
    assert page.request.get("/api/v1/courses", headers=headers).status == 200
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("You have no tokens.")).to_be_visible()
    assert page.request.get("/api/v1/courses", headers=headers).status == 401


def test_too_much_json_is_told_the_limit_on_json(api):
    reply = api.post("/api/v1/assess", json={"question": WHY_RAM, "answer": "x" * 5 * 2**20})
    assert (reply.status_code, "JSON is over the limit of 4 MB" in reply.json["error"]) == (413, True)
