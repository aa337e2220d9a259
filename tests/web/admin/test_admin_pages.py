import re

from sqlalchemy import select

from tests.fixtures.classes import WHOLE_ANSWER
from tutor.storage.models.lti import Identity
from tutor.storage.models.users import AccountLink


def test_a_revoked_invitation_is_dead(client_for, make_user, session):
    admin = client_for(make_user("admin"))
    page = admin.post("/admin/invitations", data={"role": "instructor"}, follow_redirects=True).text
    path = re.search(r"/invitation/[\w-]+", page)[0]
    assert client_for().get(path).status_code == 200
    admin.post(f"/admin/invitations/{session.scalar(select(AccountLink.id))}/revoke")
    assert client_for().get(path).status_code == 404
    assert admin.post("/admin/invitations", data={"role": "student"}).status_code == 422


def test_an_instructor_made_researcher_loses_their_classes(client_for, room, make_user):
    from tutor.accounts.access import managed_courses

    client_for(make_user("admin")).post(
        f"/admin/accounts/{room.teacher.id}/role", data={"role": "researcher"}
    )
    room.session.expire_all()
    assert client_for(room.teacher).get(room.url).status_code == 403
    assert not room.session.scalars(managed_courses(room.teacher)).all()


def test_erasing_an_instructor_keeps_their_students_grades(client_for, room, make_user):
    assignment, student, account = room.assign(), room.join("Student A"), make_user("admin")
    room.answer(student, WHOLE_ANSWER)
    admin, teacher = client_for(account), client_for(room.teacher)
    assert admin.post(f"/admin/accounts/{account.id}/erase").status_code == 422
    assert admin.post(f"/admin/accounts/{room.teacher.id}/erase").status_code == 303
    assert teacher.get(room.url).status_code == 302
    assert room.grade(assignment, student).grade == 0.5


def test_a_search_takes_its_text_literally(client_for, room, make_user):
    room.join("Student A")
    admin = client_for(make_user("admin"))
    assert "Student A" in admin.get("/admin/students?search=STUDENT&page=99").text
    assert "Student A" not in admin.get("/admin/students?search=%25").text


def test_no_change_of_role_locks_out_an_instructor_from_a_learning_platform(session, client_for, make_user):
    instructor = make_user("instructor")
    session.add(Identity(issuer="https://platform.example", subject="teacher-1", user=instructor))
    session.commit()
    refused = client_for(make_user("admin")).post(
        f"/admin/accounts/{instructor.id}/role", data={"role": "admin"}
    )
    session.refresh(instructor)
    assert (refused.status_code, "invitation" in refused.text, instructor.role) == (422, True, "instructor")
