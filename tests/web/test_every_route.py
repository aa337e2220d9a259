"""Every route, tried as every role and as a stranger, against a policy that is not read from the app."""

import pytest

from tests.fixtures.classes import LONG_AGO
from tutor.accounts.api_tokens import issue_token

ADMINS = {"admin"}
INSTRUCTORS = {"instructor"} | ADMINS
STAFF = {"researcher"} | INSTRUCTORS
ACCOUNTS = {"student"} | STAFF
LEARNERS = {"guest"} | ACCOUNTS
EVERYONE = {"stranger"} | LEARNERS

# An endpoint's own entry comes before its blueprint's.
POLICY = {
    "accounts.account": ACCOUNTS,
    "accounts.form_token": STAFF,
    "accounts.invitation": EVERYONE,
    "accounts.join": EVERYONE,
    "accounts.reset": EVERYONE,
    "accounts.setup": EVERYONE,
    "accounts.sign_in": EVERYONE,
    "accounts.sign_out": ACCOUNTS,
    "admin": ADMINS,
    "api": STAFF,
    "api.description": EVERYONE,
    "chat": LEARNERS,
    "chat.start": EVERYONE,
    "classes": INSTRUCTORS,
    "consent": {"student"},
    "daily": LEARNERS,
    "dialogue_data": {"researcher"},
    "editor": INSTRUCTORS,
    "explorer": STAFF,
    "healthz": EVERYONE,
    "images.show": EVERYONE,
    "jobs": ACCOUNTS,
    "lab": STAFF,
    "lab.use_threshold": INSTRUCTORS,
    "lti": EVERYONE,
    "lti_admin": ADMINS,
    "lti_grades": INSTRUCTORS,
    "own_data": {"guest", "student"},
    "own_data.erase": {"guest"},
    "own_data.request_erasure": {"student"},
    "rating": EVERYONE,
    "reading": LEARNERS,
    "review": INSTRUCTORS,
    "samples": STAFF,
    "samples.from_dialogues": {"researcher"},
    "second_opinions": INSTRUCTORS,
    "study.assignment": ACCOUNTS,
    "study.attempts": LEARNERS,
    "study.course": EVERYONE,
    "study.home": EVERYONE,
    "study.practice": EVERYONE,
    "study.privacy": EVERYONE,
    "tokens": STAFF,
}
NO_SUCH_RECORD = 999


def allowed_to(endpoint):
    return POLICY.get(endpoint) or POLICY[endpoint.partition(".")[0]]


def calls(app, records):
    """Each route and method, at an address that names these records and no others that exist."""
    routes = app.url_map.bind("")
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint != "static"]
    for rule in sorted(rules, key=lambda rule: rule.endpoint in ("accounts.sign_out", "own_data.erase")):
        values = {name: records.get(name, NO_SUCH_RECORD) for name in rule.arguments}
        if "format" in values:
            values["format"] = "csv"
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule, method, routes.build(rule.endpoint, values, method=method)


def is_turned_away(response):
    return response.status_code in (401, 403) or (response.location or "").startswith("/sign-in?next=")


@pytest.fixture
def caller(client_for, make_user, session, monkeypatch):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")

    def make(role, user=None):
        user = user or (None if role == "stranger" else make_user(role))
        client = client_for(user)
        if user:
            client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_token(session, user, 'tests')}"
            session.commit()
        return client

    return make


@pytest.fixture
def records(room):
    """One instructor's class, with a student's work in it."""
    assignment, student = room.assign(), room.join("student-1")
    dialogue = room.answer(student, "RAM is faster than a disk.")
    room.answer(student, "A byte is made of 8 bits.", question="byte", at=[LONG_AGO])
    return {
        "refresher_id": room.refresh(student).id,
        "slug": room.course.slug,
        "question_id": "why-ram",
        "class_id": room.id,
        "assignment_id": assignment.id,
        "student_id": student.id,
        "dialogue_id": dialogue.id,
        "answer_id": dialogue.turns[1].id,
        "number": 1,
    }


def test_every_route_has_the_rule_that_the_policy_gives(app):
    views = {name: view for name, view in app.view_functions.items() if name != "static"}
    assert {name: set(getattr(view, "roles", ())) for name, view in views.items()} == {
        name: allowed_to(name) for name in views
    }


def test_a_route_with_no_rule_is_refused(app, client_for, make_user):
    app.add_url_rule("/forgotten", view_func=lambda: "private")
    assert client_for(make_user("admin")).get("/forgotten").status_code == 403


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_a_role_is_admitted_exactly_where_the_policy_says(app, caller, role):
    client = caller(role)
    wrong = []
    for rule, method, address in calls(app, {}):
        response = client.open(address, method=method)
        if response.status_code >= 500 or is_turned_away(response) == (role in allowed_to(rule.endpoint)):
            wrong.append((method, address, response.status_code))
    assert not wrong


@pytest.mark.parametrize("role", sorted(EVERYONE - ADMINS))
def test_nobody_reaches_the_records_of_a_class_that_is_not_theirs(app, caller, records, role):
    client = caller(role)
    reached = []
    for rule, method, address in calls(app, records):
        if rule.arguments & records.keys():
            body = {"json": {"text": "Mine."}} if method == "PUT" else {"data": {"question": "why-ram"}}
            response = client.open(address, method=method, **body)
            if response.status_code != 404 and not is_turned_away(response):
                reached.append((method, address, response.status_code))
    assert not reached


def test_the_instructor_who_owns_the_records_reaches_them(app, caller, records, room):
    client = caller("instructor", room.teacher)
    pages = {
        address: client.get(address).status_code
        for rule, method, address in calls(app, records)
        if method == "GET" and rule.arguments and rule.arguments <= {*records, "format"}
        if rule.endpoint.partition(".")[0] in ("classes", "editor", "review", "api")
    }
    assert len(pages) > 25
    assert not {address: status for address, status in pages.items() if status not in (200, 302, 422)}
