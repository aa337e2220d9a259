from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from tests.fixtures.classes import LONG_AGO, PASSWORD, WHOLE_ANSWER
from tutor.accounts import links
from tutor.accounts.credentials import authenticate
from tutor.accounts.links import DeadLink
from tutor.accounts.setup import create_first_admin, setup_path
from tutor.accounts.staff import change_role
from tutor.classroom.classes.leaving import unenrol
from tutor.errors import TutorError
from tutor.storage.models.users import AccountLink, User


def token_of(path):
    return path.rsplit("/", 1)[1]


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", ["setup", "invitation"])
def test_a_link_makes_one_account_however_many_bring_it(installation, session, make_user, kind):
    if kind == "setup":
        path, accept = setup_path(installation.database), create_first_admin
        assert setup_path(installation.database) == path
    else:
        path, accept = links.invite(session, make_user("admin"), "instructor"), links.accept_invitation
        session.commit()

    def bring(number):
        try:
            with installation.database.writing() as own:
                return accept(own, token_of(path), "Instructor A", f"user-{number}", PASSWORD)
        except DeadLink:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert len(list(filter(None, pool.map(bring, range(4))))) == 1
    assert setup_path(installation.database) is None


def test_a_taken_username_does_not_use_up_the_invitation(session, make_staff):
    token = token_of(links.invite(session, make_staff("admin", "admin"), "researcher"))
    session.commit()
    with pytest.raises(TutorError, match="taken"):
        links.accept_invitation(session, token, "Researcher A", "ADMIN", PASSWORD)
    assert links.accept_invitation(session, token, "Researcher A", "other", PASSWORD).role == "researcher"


def test_links_expire_are_stored_hashed_and_serve_one_purpose(room, session, make_user):
    invitation = token_of(links.invite(session, make_user("admin"), "admin"))
    reset = token_of(links.issue_reset(session, room.teacher, room.join("Student A")))
    assert not {invitation, reset} & set(session.scalars(select(AccountLink.token_hash)))
    with pytest.raises(DeadLink):
        links.invited_role(session, reset)
    with pytest.raises(DeadLink):
        links.account_to_reset(session, invitation)
    assert links.account_to_reset(session, reset).name == "Student A"
    session.execute(update(AccountLink).values(expires_at=LONG_AGO))
    with pytest.raises(DeadLink):
        links.account_to_reset(session, reset)


def test_an_admins_invitations_end_with_their_role(session, make_user):
    first, second = make_user("admin"), make_user("admin")
    token = token_of(links.invite(session, second, "admin"))
    change_role(session, first, second, "instructor")
    with pytest.raises(DeadLink):
        links.invited_role(session, token)
    for user in (first, make_user("student")):
        with pytest.raises(TutorError):
            change_role(session, first, user, "instructor")


@pytest.mark.both_databases
def test_a_reset_works_once_and_ends_sessions(room, session):
    student = room.join("Student A")
    cookie, token = student.session_token, token_of(links.issue_reset(session, room.teacher, student))
    links.reset_password(session, token, "a brand new phrase")
    assert authenticate(session, "Student A", "a brand new phrase").session_token != cookie
    with pytest.raises(DeadLink):
        links.reset_password(session, token, "yet another phrase")


def test_an_instructor_resets_only_students_who_are_wholly_theirs(room, make_room, make_staff, make_user):
    other = make_room()
    other.assign()
    shared, former = other.enrol(room.join("Student A")), other.enrol(room.join("Student B"))
    other.answer(former, WHOLE_ANSWER)
    unenrol(room.session, other.place(former))
    room.roster("Name\nStudent D\n")
    refused = [
        shared,
        former,
        other.join("Student C"),
        room.enrol(make_staff("admin", "admin")),
        room.enrol(make_user("student")),
        room.session.scalar(select(User).where(User.placeholder)),
    ]
    for account in refused:
        with pytest.raises(TutorError):
            links.issue_reset(room.session, room.teacher, account)
    assert links.issue_reset(room.session, make_user("admin"), shared)


def test_a_reset_link_dies_when_the_student_joins_another_instructors_class(room, make_room):
    student = room.join("Student A")
    token = token_of(links.issue_reset(room.session, room.teacher, student))
    make_room(room.teacher).enrol(student)
    assert links.account_to_reset(room.session, token) is student
    make_room().enrol(student)
    with pytest.raises(DeadLink):
        links.account_to_reset(room.session, token)
