import pytest
from sqlalchemy import select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.accounts.consent import opt_in
from tutor.classroom.classes.assignments import extend
from tutor.classroom.classes.sections import move_to_section
from tutor.errors import TutorError
from tutor.lab.dialogue_data.export import export_csv
from tutor.storage.models.classes import Extension, GivenGrade
from tutor.storage.models.lti import LtiContext, Placement, Platform
from tutor.storage.models.system import Job

pytestmark = pytest.mark.both_databases


def move(room, student, section):
    move_to_section(room.session, room.teacher, room.place(student), section.id)
    room.session.commit()


def platform_context(room):
    blank = dict.fromkeys(["name", "issuer", "client_id", "login_url", "token_url", "keys_url"], "")
    platform = Platform(**blank, deployment_ids=[], sites=[])
    return LtiContext(platform=platform, deployment_id="1", key="1", class_id=room.id)


def test_work_and_given_grades_follow_a_student_onto_the_new_class_list(room, session, client_for):
    section = room.next_term()
    room.assign()
    there = section.assign()
    room.roster("ID,Name\n7,Ada Quokka\n"), section.roster("ID,Name\n7,Ada Quokka\n")
    student = room.join("Ada Quokka")
    room.answer(student, WHOLE_ANSWER)
    place = {"class_id": room.id, "user_id": student.id, "course_id": room.course.id}
    session.add(GivenGrade(**place, question_id="byte", grade=0.5, comment=""))
    session.commit()

    moved = client_for(room.teacher).post(
        f"{room.url}/students/{student.id}/move", data={"section": section.id}
    )
    assert moved.status_code == 303
    assert section.grade(there, student).grade == 0.75
    assert (room.students(), [(each.user, each.student_number) for each in section.students()]) == (
        [],
        [(student, "7")],
    )


def test_a_second_section_buys_no_second_first_attempt(room, make_user):
    section = room.next_term()
    room.assign("why-ram")
    there, student = section.assign("why-ram"), section.enrol(room.enrol(make_user()))
    first, second = room.answer(student, IDEAS["holds"]), section.answer(student, WHOLE_ANSWER)
    move(room, student, section)
    assert section.grade(there, student).grade == pytest.approx(1 / 3)
    assert (first.attempt, second.attempt) == (1, 2)


def test_consent_in_the_new_section_does_not_cover_the_work_that_arrives(room, make_user, session):
    section = room.next_term()
    room.assign(), section.assign()
    section.school_class.research_allowed = True
    student, classmate = section.enrol(room.enrol(make_user())), section.enrol(make_user())
    room.answer(student, "It works like a quokka."), section.answer(classmate, "It works like a wombat.")
    for each in (student, classmate):
        opt_in(session, each, section.id)
    move(room, student, section)
    shared = export_csv(session, room.course)
    assert b"wombat" in shared and b"quokka" not in shared


def test_a_given_grade_that_arrives_alone_is_sent_to_the_platform(room, make_user, session):
    section = room.next_term()
    room.assign()
    there, student = section.assign(), room.enrol(make_user())
    context = platform_context(section)
    place = {"class_id": room.id, "user_id": student.id, "course_id": room.course.id}
    session.add(Placement(assignment=there, context=context, released=True))
    session.add(GivenGrade(**place, question_id="byte", grade=0.5, comment=""))
    session.commit()
    move(room, student, section)
    assert session.scalars(select(Job.arguments).filter_by(kind="send_grades")).all() == [
        {"assignment_id": there.id}
    ]


def test_only_an_open_class_of_ones_own_with_the_same_course_will_do(room, make_room, make_user, session):
    colleagues, archived, unrelated = (
        room.next_term(make_user("instructor")),
        room.next_term(),
        make_room(room.teacher),
    )
    for each in (room, colleagues, archived, unrelated):
        each.assign()
    archived.school_class.archived = True
    student = room.enrol(make_user())
    for section in (room, colleagues, archived, unrelated):
        with pytest.raises(TutorError, match="same course"):
            move(room, student, section)


def test_nobody_is_moved_out_of_a_platforms_class(room, make_user, session, client_for):
    section = room.next_term()
    here, student = room.assign("why-ram"), room.enrol(make_user())
    section.assign("why-ram"), room.answer(student, WHOLE_ANSWER)
    session.add(platform_context(room))
    session.commit()
    client, url = client_for(room.teacher), f"{room.url}/students/{student.id}/move"
    assert "change their section there" in client.get(url).text
    assert client.post(url, data={"section": section.id}).status_code == 422
    assert (room.grade(here, student).grade, section.students()) == (1, [])


def test_an_extension_follows_a_student_to_the_assignment_with_the_same_questions(room, session):
    section, student = room.next_term(), room.join("Student 1")
    extend(session, room.assign(due="2030-01-01T09:00"), student.id, "2030-01-09T09:00")
    twin = section.assign(due="2030-01-02T09:00")
    section.assign("byte", title="Other questions", due="2030-01-02T09:00")
    section.assign(title="Due later anyway", due="2030-02-01T09:00")
    move(room, student, section)
    [extension] = session.query(Extension).all()
    assert (extension.assignment_id, extension.due_at.day) == (twin.id, 9)
