import pytest
from sqlalchemy import select, update

from tests.fixtures.classes import LONG_AGO, PASSWORD, WHOLE_ANSWER
from tutor.accounts.links import issue_reset
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.system import LimitCount
from tutor.web.app import create_app


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/sign-in", data={"name": name, "password": password}, **options)


def is_signed_in(client):
    return client.get("/account").status_code == 200


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/practice?page=2", "/practice?page=2"),
        *[(each, "/lab") for each in ["//example.invalid", "/\\example.invalid", "/\t/example.invalid"]],
        *[(each, "/lab") for each in ["https://example.invalid", "javascript:0", "/ok\n", ""]],
    ],
)
def test_sign_in_leads_only_within_the_site(client_for, make_staff, wanted, reached):
    make_staff("researcher", "researcher-a")
    assert sign_in(client_for(), "researcher-a", query_string={"next": wanted}).location == reached


def test_a_refusal_keeps_the_name_and_does_not_say_whether_it_exists(client_for, make_staff):
    make_staff("admin", "known")
    known, unknown = (sign_in(client_for(), name, "a wrong guess") for name in ("known", "stranger"))
    for page, name in ((known, "known"), (unknown, "stranger")):
        assert page.status_code == 422
        assert "do not match" in page.text
        assert f'value="{name}"' in page.text
        assert "a wrong guess" not in page.text


def test_signing_out_ends_a_copied_cookie(client_for, make_user):
    user = make_user()
    client, copy = client_for(user), client_for(user)
    assert is_signed_in(copy)
    client.post("/sign-out")
    assert not is_signed_in(client)
    assert not is_signed_in(copy)


def test_a_new_password_signs_out_other_browsers(client_for, make_staff):
    user = make_staff("instructor", "instructor-a")
    client, other = client_for(user), client_for(user)
    assert client.post("/account", data={"current": "wrong", "password": "a new phrase"}).status_code == 422
    assert is_signed_in(other)
    assert client.post("/account", data={"current": PASSWORD, "password": "a new phrase"}).status_code == 303
    assert (is_signed_in(client), is_signed_in(other)) == (True, False)
    assert sign_in(other, "instructor-a").status_code == 422


def test_a_user_from_a_learning_platform_cannot_set_a_password(client_for, make_user):
    client = client_for(make_user())
    assert "Change your password" not in client.get("/account").text
    assert client.post("/account", data={"current": "", "password": "a new phrase"}).status_code == 422


def test_guesses_are_limited_by_name_and_not_for_classmates(client_for, room):
    student, _ = room.join("Student A"), room.join("Student B")
    spellings = ["Student A", "a STUDENT", "student.a"]
    statuses = [sign_in(client_for(), spellings[n % 3], f"wrong guess {n}").status_code for n in range(11)]
    assert statuses == [422] * 10 + [429]
    by_joining = client_for().post(
        f"/join?code={room.code}", data={"name": "Student A", "password": PASSWORD}
    )
    assert by_joining.status_code == 429

    assert sign_in(client_for(), "Student B").status_code == 303
    assert sign_in(client_for(), "Student A", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 303
    path = issue_reset(room.session, room.teacher, student)
    room.session.commit()
    assert client_for().post(path, data={"password": "a new phrase"}).status_code == 303


@pytest.mark.both_databases
def test_another_process_gives_no_more_guesses_until_the_minute_is_over(client_for, installation, session):
    for number in range(10):
        assert sign_in(client_for(), "Student A", f"wrong guess {number}").status_code == 422
    other = create_app(installation)
    other.config["WTF_CSRF_ENABLED"] = False
    assert sign_in(other.test_client(), "Student A").status_code == 429
    assert "student" not in repr(session.scalars(select(LimitCount.key)).all()).lower()

    session.execute(update(LimitCount).values(expires_at=LONG_AGO))
    session.commit()
    assert sign_in(other.test_client(), "Student A").status_code == 422
    assert set(session.scalars(select(LimitCount.count))) == {1}


def test_guesses_at_the_current_password_are_limited(client_for, room):
    client, form = client_for(room.join("Student A")), {"current": "a guess", "password": "a new phrase"}
    assert [client.post("/account", data=form).status_code for _ in range(11)] == [422] * 10 + [429]
    assert client_for().post("/account", data=form).status_code != 429


def test_a_whole_class_signs_in_from_one_address(client_for, room, monkeypatch):
    from argon2 import PasswordHasher

    monkeypatch.setattr("tutor.accounts.passwords._hasher", PasswordHasher(1, 8, 1))
    monkeypatch.setattr("tutor.accounts.passwords._decoy", lambda: "")
    for number in range(200):
        name = f"student-{number}"
        joined = client_for().post(f"/join?code={room.code}", data={"name": name, "password": PASSWORD})
        mistyped, right = sign_in(client_for(), name, "a slip"), sign_in(client_for(), name)
        assert [each.status_code for each in (joined, mistyped, right)] == [303, 422, 303]


@pytest.mark.parametrize("keeps", [True, False])
def test_a_guest_who_joins_may_bring_their_work(client_for, room, make_user, converse, session, keeps):
    guest = make_user("guest")
    converse(guest, WHOLE_ANSWER)
    client, url = client_for(guest), f"/join?code={room.code}"
    assert "as a guest" in client.get(url).text
    client.post(
        url, data={"name": "Student A", "password": PASSWORD, "keep_guest_work": "on" if keeps else ""}
    )
    assert is_signed_in(client)
    assert (session.scalar(select(Dialogue.user_id)) == room.students()[0].user_id) is keeps


def test_a_signed_in_student_joins_a_second_class_and_staff_join_none(client_for, room, make_room):
    student, second = room.join("Student A"), make_room()
    assert client_for(student).post(f"/join?code={second.code}").status_code == 303
    assert client_for(room.teacher).post(f"/join?code={second.code}").status_code == 422
    assert [each.user_id for each in second.students()] == [student.id]
