"""Launches from the loopback platform: who gets in, as whom, and what is refused."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import jwt
import pytest
from sqlalchemy import func, select, update

from tests.learning_platform import CORE, key_pair
from tutor.storage.models.base import now
from tutor.storage.models.classes import ClassStaff, Enrolment, SchoolClass
from tutor.storage.models.lti import Identity, PendingLogin, Platform
from tutor.storage.models.users import User
from tutor.web.app import create_app

MENU = {"id": "menu"}
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2"


def count(session, model):
    return session.scalar(select(func.count()).select_from(model))


def account(session, subject):
    session.expire_all()
    return session.scalar(select(User).join(Identity).where(Identity.subject == subject))


def age_keys(session, **age):
    session.execute(update(Platform).values(keys_fetched_at=now() - timedelta(**age)))
    session.commit()


def assert_refused(visitor, page, words):
    assert (page.status_code, words in page.text) == (401, True), page.text
    assert visitor.go("/account", follow=False).status_code == 302


@pytest.mark.both_databases
def test_a_class_that_arrives_at_once_makes_one_class_and_one_account_each(visit, session):
    visitors = [visit(f"student-{number % 3}", "Learner") for number in range(6)]
    forms = [each.signed(MENU) for each in visitors]
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda each, form: each.go("/lti/launch", form), visitors, forms))
    assert {(each.status_code, each.request.path) for each in pages} == {(200, "/")}
    assert [count(session, each) for each in (SchoolClass, User, Enrolment, ClassStaff)] == [1, 3, 3, 0]
    assert session.scalar(select(SchoolClass)).join_code is None


def test_a_user_is_an_issuer_and_a_subject_whatever_their_name(visit, lms, session, make_staff):
    local = make_staff("admin", "student-1")
    same = {"name": local.name, "email": "student-1"}
    visit("a", "Learner", **same).launch(MENU)
    visit("b", "Learner", **same).launch(MENU)
    visit("a", "Learner", name="A new name " * 30).launch(MENU)
    assert count(session, User) == 3
    assert account(session, "a").name.startswith("A new name")

    lms.get_registration().set_iss("https://second.example")
    columns = ("name", "client_id", "deployment_ids", "login_url", "token_url", "keys_url", "sites")
    session.add(
        Platform(issuer="https://second.example", **{each: getattr(lms.record, each) for each in columns})
    )
    session.commit()
    visit("a", "Learner", **same).launch(MENU)
    assert (count(session, User), count(session, SchoolClass)) == (4, 2)


def test_only_roles_in_the_course_count_and_none_makes_an_admin(visit, session):
    school_wide = [f"{VOCABULARY}/institution/person#Instructor", f"{VOCABULARY}/system/person#Administrator"]
    for number, (roles, expected) in enumerate(
        [
            (["Instructor", *school_wide], "instructor"),
            ([f"{VOCABULARY}/membership/Instructor#TeachingAssistant"], "instructor"),
            ([f"{VOCABULARY}/membership/Instructor#TeachingAssistant", "Learner"], "student"),
            (["Administrator"], "instructor"),
            (["Learner", *school_wide], "student"),
            ([f"{VOCABULARY}/membership/Learner#Instructor"], "student"),
            (school_wide, None),
            (["Mentor"], None),
            ([], None),
        ]
    ):
        page = visit(f"user-{number}", *roles).launch(MENU)
        made = account(session, f"user-{number}")
        assert (made and made.role, page.status_code) == (expected, 200 if expected else 422), roles

    account(session, "user-0").role = "admin"
    session.commit()
    promoted = visit("user-0", "Instructor")
    assert "cannot sign in" in promoted.launch(MENU).text
    assert promoted.go("/admin", follow=False).status_code == 302


def test_an_instructor_elsewhere_is_only_a_student_here(linked, visit, session):
    teacher, link = linked
    grades = teacher.launch(link).request.path
    own_class = visit("assistant", "Instructor").launch(MENU, context="course-2").request.path
    assistant = visit("assistant", "Learner")
    page = assistant.launch(link)
    assert page.request.path.startswith("/assignments/") and "Week 1" in page.text
    assert [assistant.go(each).status_code for each in (own_class, grades, f"{grades}/platform")] == [
        200,
        404,
        404,
    ]
    assert "Only an instructor" in assistant.launch().text


@pytest.mark.both_databases
def test_an_instructor_who_becomes_a_learner_loses_the_class_and_its_course_until_restored(linked, session):
    from tutor.accounts.access import managed_courses, taught_classes

    def rights():
        user = account(session, "teacher-1")
        return [len(session.scalars(each(user)).all()) for each in (taught_classes, managed_courses)]

    teacher, link = linked
    for roles, expected, enrolled in [
        (["Learner"], [0, 0], 1),
        (["Instructor"], [1, 1], 0),
        (["Mentor"], [0, 0], 0),
    ]:
        teacher.roles = roles
        teacher.launch(link)
        assert (rights(), count(session, Enrolment)) == (expected, enrolled)


def test_a_faulty_token_is_refused_with_its_cause(visit, session):
    student = visit("student-1", "Learner")
    for how, words in [
        ({"claims": {"aud": "client-2", "azp": "client-2"}}, "another tool"),
        ({"claims": {"aud": ["client-1", "client-2"]}}, "another tool"),
        ({"claims": {"azp": "client-2"}}, "another tool"),
        ({"claims": {"iss": "https://second.example"}}, "another platform"),
        ({"life": -120}, "expired"),
        ({"life": 0, "claims": {"iat": int(time.time())}}, "exp"),
        ({"life": 0, "claims": {"iat": int(time.time()) + 900, "exp": int(time.time()) + 999}}, "future"),
        ({"claims": {f"{CORE}deployment_id": "deployment-9"}}, "deployment-9, is not registered"),
        ({"claims": {f"{CORE}version": "1.1"}}, "version"),
        ({"claims": {f"{CORE}message_type": "DataPrivacyLaunchRequest"}}, "takes only"),
        ({"claims": {f"{CORE}context": None}}, "“context” claim"),
        ({"claims": {f"{CORE}resource_link": None}}, "resource_link"),
        ({"claims": {f"{CORE}roles": "Instructor"}}, "“roles” claim"),
        ({"claims": {"sub": ""}}, "“sub” claim"),
    ]:
        assert_refused(student, student.launch(MENU, **how), words)
    assert count(session, User) == 0
    quirks = {"aud": ["client-1"], "name": None, f"{CORE}custom": [], "iat": int(time.time()) + 20}
    assert student.launch(MENU, life=0, claims=quirks | {"exp": int(time.time()) + 99}).status_code == 200


def test_a_token_that_the_platform_did_not_sign_is_refused(visit):
    student = visit("student-1", "Learner")
    for key, algorithm in [(key_pair(2)[0], "RS256"), (None, "none"), ("s" * 32, "HS256")]:
        form = student.signed(MENU)
        body = jwt.decode(form["id_token"], options={"verify_signature": False})
        header = {"kid": jwt.get_unverified_header(form["id_token"])["kid"]}
        form["id_token"] = jwt.encode(body, key, algorithm, header)
        assert_refused(student, student.go("/lti/launch", form), "refused")
    for token in ("", "a.b.c", "W10.W10.W10"):
        form = student.signed(MENU) | {"id_token": token}
        assert_refused(student, student.go("/lti/launch", form), "not a valid")


@pytest.mark.both_databases
def test_state_and_nonce_work_once_together_and_only_in_their_browser(visit, session):
    student, other = visit("student-1", "Learner"), visit("student-2", "Learner")
    form = student.signed(MENU)
    assert "did not send the tutor" in other.go("/lti/launch", form).text
    fresh = other.signed(MENU)
    assert_refused(other, other.go("/lti/launch", form), "another browser")
    assert student.go("/lti/launch", form).status_code == 200
    assert student.go("/lti/launch", form).status_code == 401
    assert_refused(other, other.go("/lti/launch", fresh | {"id_token": form["id_token"]}), "nonce")

    slow = other.signed(MENU)
    session.execute(update(PendingLogin).values(expires_at=now()))
    session.commit()
    assert_refused(other, other.go("/lti/launch", slow), "took too long")


def test_another_server_finishes_the_launch_and_has_the_same_key(visit, site):
    from tutor.classroom.installation import open_installation

    student, second = visit("student-1", "Learner"), open_installation()
    form, keys = student.signed(MENU), student.go("/lti/keys").json
    cookie = student.client.get_cookie("tutor_lti", "127.0.0.1")
    with second.database:
        student.client = create_app(second).test_client()
        student.client.set_cookie(cookie.key, cookie.value, domain="127.0.0.1")
        assert student.go("/lti/launch", form).request.path == "/"
        assert student.go("/lti/keys").json == keys
    assert set(keys["keys"][0]) == {"kty", "kid", "alg", "use", "n", "e"}


def test_a_rotated_key_is_fetched_and_a_withdrawn_one_stops_working(visit, lms, session):
    student = visit("student-1", "Learner")
    assert [student.launch(MENU).status_code for _ in range(2)] == [200, 200]
    assert lms.calls.count("/keys") == 1
    by_old_key = student.signed(MENU)

    lms.use_key(2)
    by_new_key = [student.signed(MENU), student.signed(MENU)]
    age_keys(session, minutes=1)
    assert student.go("/lti/launch", by_new_key[0]).status_code == 200
    assert "does not list" in student.go("/lti/launch", by_old_key).text

    lms.use_key(1)
    age_keys(session, minutes=11)
    assert "does not list" in student.go("/lti/launch", by_new_key[1]).text


def test_keys_that_cannot_be_fetched_give_a_clear_refusal(visit, lms):
    student = visit("student-1", "Learner")
    form = student.signed(MENU)
    lms.interfere = lambda: ("Down for repairs", 503)
    assert "did not give its public keys (HTTP 503)" in student.go("/lti/launch", form).text


def test_a_frame_is_offered_a_window_and_nothing_is_skipped_without_cookies(app, visit, lms, session):
    student = visit("student-1", "Learner")
    link, picker = (lms.login_url(lms.plan("student-1", ["Learner"], each)) for each in (MENU, None))
    page = student.go(link, dest="iframe")
    assert "Open in a new window" in page.text
    assert page.headers["Content-Security-Policy"].endswith("frame-ancestors *")

    student.client = app.test_client(use_cookies=False)
    assert "blocks the tutor’s cookies" in student.go(picker, dest="iframe").text
    assert "Allow cookies" in student.go(link).text
    assert (count(session, PendingLogin), lms.calls) == (0, [])
    assert "not registered" in student.go("/lti/login?iss=https://second.example&login_hint=a").text
