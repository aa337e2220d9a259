"""Registering, editing and removing a platform."""

import pytest
from sqlalchemy import select

from tutor.storage.models.classes import Assignment
from tutor.storage.models.lti import Platform

NEW = "/admin/platforms/new"


@pytest.mark.both_databases
def test_a_registration_is_checked_and_its_issuer_is_fixed(client_for, make_user, lms, session):
    admin = client_for(make_user("admin"))
    assert client_for(make_user("instructor")).post(NEW, data=lms.details).status_code == 403
    for change, words in [
        ({}, "registered already"),
        ({"deployment_ids": " \n"}, "Enter a deployment id"),
        ({"keys_url": "http://platform.example/keys"}, "starts with https://"),
        ({"sites": "learn.example.edu"}, "starts with https://"),
    ]:
        page = admin.post(NEW, data=lms.details | change)
        assert page.status_code == 422 and words in page.text and 'value="client-1"' in page.text

    edit = f"/admin/platforms/{lms.record.id}"
    assert admin.post(edit, data=lms.details | {"name": ""}).status_code == 422
    admin.post(edit, data=lms.details | {"issuer": "https://second.example", "deployment_ids": "a\r\nb, c"})
    session.expire_all()
    assert (lms.record.issuer, lms.record.deployment_ids) == (lms.details["issuer"], ["a", "b", "c"])
    assert "a\nb\nc" in admin.get(edit).text


@pytest.mark.both_databases
def test_removing_a_platform_keeps_the_work_and_ends_its_launches(
    client_for, make_user, linked, lms, session
):
    teacher, link = linked
    teacher.launch(link)
    form = teacher.signed(link)
    client_for(make_user("admin")).post(f"/admin/platforms/{lms.record.id}/remove")
    assert session.scalar(select(Platform.id)) is None and session.scalar(select(Assignment))
    assert teacher.go("/lti/launch", form).status_code == 401
