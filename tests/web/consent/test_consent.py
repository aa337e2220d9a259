import re

import pytest
from sqlalchemy import select

from tests.fixtures.classes import PASSWORD
from tests.fixtures.research import form_of
from tutor.accounts.consent import withdraw
from tutor.accounts.links import issue_reset, reset_password
from tutor.classroom.classes.leaving import delete_class, unenrol
from tutor.classroom.classes.manage import change_settings
from tutor.classroom.classes.members import merge_students
from tutor.lab.dialogue_data.stored import request_rescoring
from tutor.lab.workspace import running
from tutor.lab.workspace.comparisons import sample_comparison
from tutor.privacy.erasure import erase_student
from tutor.privacy.personal_data import export_account, export_student
from tutor.storage.models.base import Base


def tables_quoting(session, word):
    """Other than the dialogues themselves, which belong to the class."""
    tables = (each for each in Base.metadata.sorted_tables if each.name not in ("turns", "dialogues"))
    return {each.name for each in tables if word in repr(list(map(tuple, session.execute(select(each)))))}


def reset_by_instructor(cohort):
    path = issue_reset(cohort.session, cohort.room.teacher, cohort.zora)
    reset_password(cohort.session, path.split("/")[-1], PASSWORD + " again")


WAYS_OUT = {
    "withdrawal": lambda c: withdraw(c.session, c.zora, c.room.id),
    "erasure": lambda c: erase_student(c.session, c.room.teacher, c.room.place(c.zora)),
    "leaving the class": lambda c: unenrol(c.session, c.room.place(c.zora)),
    "reset link": reset_by_instructor,
    "merge": lambda c: merge_students(c.session, c.room.teacher, c.room.place(c.xena), c.room.place(c.zora)),
    "research turned off": lambda c: change_settings(
        c.session, c.room.school_class, "C", "UTC", research_allowed=False
    ),
    "class deleted": lambda c: delete_class(c.session, c.room.school_class),
}


def test_a_student_finds_the_choice_and_changes_it(cohort, client_for, make_room):
    client = client_for(cohort.xena)
    assert all('href="/research"' in client.get(path).text for path in ("/", "/account", "/privacy"))
    for action, state, students in (
        ("opt-in", "are taking", 3),
        ("opt-in", "are taking", 3),
        ("withdraw", "are not", 2),
    ):
        assert (
            f"You {state}" in client.post(f"/research/{cohort.room.id}/{action}", follow_redirects=True).text
        )
        assert len(cohort.export()) == students

    closed = make_room()
    outsider = client_for(closed.join("student-9"))
    assert "/research" not in outsider.get("/").text
    assert {
        outsider.post(f"/research/{each}/opt-in").status_code for each in (closed.id, cohort.room.id)
    } == {404}


def test_a_student_is_told_if_their_own_instructor_could_find_out(cohort, client_for, make_user):
    client, warning = client_for(cohort.xena), "An instructor of this class is an administrator"
    make_user("admin")
    assert warning not in client.get("/research").text
    cohort.room.teacher.role = "admin"
    cohort.session.commit()
    assert warning in client.get("/research").text


@pytest.mark.both_databases
@pytest.mark.parametrize("way", WAYS_OUT)
def test_each_way_out_removes_the_answers_from_all_that_the_lab_stores(cohort, run_jobs, way):
    sample_comparison(cohort.session, cohort.researcher, cohort.rated_sample()[0])
    request_rescoring(cohort.session, cohort.researcher, cohort.course, "keyword", None)
    cohort.session.commit()
    run_jobs()
    assert tables_quoting(cohort.session, "zebra") == {"rating_items", "comparison_files", "rescored_turns"}
    WAYS_OUT[way](cohort)
    cohort.session.commit()
    assert not tables_quoting(cohort.session, "zebra") | tables_quoting(cohort.session, "xerus")
    assert not any(word in str(cohort.export()) for word in ("zebra", "xerus"))
    assert bool(tables_quoting(cohort.session, "yak")) == (
        way not in ("research turned off", "class deleted")
    )


@pytest.mark.parametrize("during_the_run", [False, True])
def test_a_withdrawal_takes_the_report_with_it(cohort, client_for, run_jobs, monkeypatch, during_the_run):
    def leave():
        client_for(cohort.zora).post(f"/research/{cohort.room.id}/withdraw")

    client = client_for(cohort.researcher)
    settings = client.post(f"/lab/ratings/{cohort.rated_sample()[0].id}/compare").location
    form = form_of(client.get(settings))
    form.setlist("matchers", ["keyword"])
    address = client.post(settings, data=form).location
    if during_the_run:
        summary = running.summary
        monkeypatch.setattr(running, "summary", lambda findings: leave() or summary(findings))
    assert [job.status for job in run_jobs()] == ["done"]
    if not during_the_run:
        assert client.get(f"{address}/report").status_code == 200
        leave()
    assert not tables_quoting(cohort.session, "zebra")
    assert "has left the sample" in client.get(address).text
    assert {client.get(f"{address}/{part}").status_code for part in ("report", "archive")} == {404}


def test_nothing_that_the_instructor_sees_depends_on_the_choice(cohort, client_for):
    room, client = cohort.room, client_for(cohort.room.teacher)
    paths = [
        room.url,
        f"{room.url}/students",
        f"{room.url}/students/{cohort.zora.id}",
        "/review",
        "/lab",
        "/lab/ratings",
    ]

    def seen():
        pages = [client.get(path) for path in paths]
        assert {page.status_code for page in pages} == {200}
        export = export_student(cohort.session, room.teacher, room.place(cohort.zora)).decode()
        texts = [*(page.text for page in pages), export, client_for(cohort.zora).get("/").text]
        return [re.sub(r".*(csrf_token|exported_at).*", "", text) for text in texts]

    cohort.rated_sample()
    taking_part = seen()
    withdraw(cohort.session, cohort.zora, room.id)
    cohort.session.commit()
    assert seen() == taking_part


def test_a_sample_of_dialogues_is_kept_from_those_who_know_the_students(cohort, client_for, make_user):
    sample, link = cohort.rated_sample()
    assert (
        client_for().get(link).status_code == client_for(make_user("instructor")).get(link).status_code == 200
    )
    for user in (cohort.room.teacher, make_user("admin"), cohort.xena):
        assert client_for(user).get(link).status_code == 422

    client = client_for(cohort.researcher)
    addresses = [
        f"/lab/ratings/{sample.id}/tables",
        client.post(f"/lab/ratings/{sample.id}/compare").location,
    ]
    assert {client.get(each).status_code for each in addresses} == {200}
    cohort.researcher.role = "instructor"
    cohort.session.commit()
    assert {client.get(each).status_code for each in addresses} == {404}


def test_the_export_of_a_researchers_account_holds_no_students_data(cohort, make_user, run_jobs):
    sample_comparison(cohort.session, cohort.researcher, cohort.rated_sample()[0])
    request_rescoring(cohort.session, cohort.researcher, cohort.course, "keyword", None)
    cohort.session.commit()
    run_jobs()
    admin = make_user("admin")
    exported = export_account(cohort.session, admin, cohort.researcher).decode()
    assert not any(each in exported for each in ("zebra", "turn_id", "sample_size"))
    assert "pseudonym" not in export_account(cohort.session, admin, cohort.zora).decode()
