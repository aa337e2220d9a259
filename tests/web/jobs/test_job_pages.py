import pytest
from playwright.sync_api import expect

from tutor.storage.jobs import request_job
from tutor.storage.models.system import Upload


@pytest.fixture
def owner(make_user):
    return make_user("instructor")


@pytest.fixture
def job(session, course, owner):
    queued = request_job(session, "rebuild_space", {"course_id": course.id}, owner.id, return_to="/privacy")
    session.commit()
    return queued


def test_only_the_owner_sees_or_cancels_a_job(session, client_for, make_user, job):
    other = client_for(make_user("admin"))
    assert other.get(f"/jobs/{job.id}").status_code == 404
    assert other.post(f"/jobs/{job.id}/cancel").status_code == 404
    assert other.get(f"/jobs/{job.id}/file").status_code == 404
    session.refresh(job)
    assert job.status == "queued"


def test_a_job_s_file_is_offered_as_a_download(session, client_for, owner, job):
    session.add(Upload(id="made", owner_id=owner.id, name="report.html", data=b"<p>"))
    job.status, job.result = "done", {"upload_id": "made"}
    session.commit()
    client = client_for(owner)
    assert f"/jobs/{job.id}/file" in client.get(f"/jobs/{job.id}").text
    file = client.get(f"/jobs/{job.id}/file")
    assert file.data == b"<p>"
    assert file.headers["Content-Disposition"].startswith("attachment")


def test_the_page_follows_the_job_and_goes_on(session, open_page, check_page, owner, job):
    page = open_page(owner)
    page.goto(f"/jobs/{job.id}")
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    job.status, job.stage, job.progress = "running", "Counting words", 0.4
    session.commit()
    expect(page.get_by_text("40%")).to_be_visible()
    check_page(page, "job-running")
    job.status, job.result = "done", {"message": "The words are learned."}
    session.commit()
    page.wait_for_url("**/privacy")
    expect(page.get_by_text("The words are learned.")).to_be_visible()


def test_a_failure_shows_its_cause(session, open_page, check_page, owner, job):
    job.status, job.error = "failed", "notes.pdf: it has no <b>text</b>."
    session.commit()
    page = open_page(owner)
    page.goto(f"/jobs/{job.id}")
    expect(page.get_by_text(job.error)).to_be_visible()
    check_page(page, "job-failed")


def test_cancelling_needs_no_script(open_page, owner, job, run_jobs):
    page = open_page(owner, java_script_enabled=False)
    page.goto(f"/jobs/{job.id}")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    assert run_jobs() == []
