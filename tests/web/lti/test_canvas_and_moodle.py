"""What is particular to two platforms, against a stand-in that answers as their source says they do."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from flask import request
from playwright.sync_api import expect
from sqlalchemy import select

from tutor.lti import registration
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.lti import Platform

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


def test_student_view_is_not_a_student(linked, visit, session):
    viewer = visit("test-student", "Learner", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser")
    assert "Student View is not a real student" in viewer.launch(linked[1]).text
    assert session.scalar(select(Enrolment)) is None


def test_a_second_click_in_canvas_is_told_to_reload(client_for):
    page = client_for().post("/lti/launch", data={"error": "launch_no_longer_valid"})
    assert "Reload the page" in page.text and "Sign in there" not in page.text


def test_canvas_can_fetch_its_configuration(client_for):
    found = client_for().get("/lti/canvas.json").json
    assert client_for().get(found["public_jwk_url"]).json["keys"]
    assert (found["oidc_initiation_url"], found["target_link_uri"]) == (
        "http://localhost/lti/login",
        "http://localhost/lti/launch",
    )
    placements = found["extensions"][0]["settings"]["placements"]
    assert {each["target_link_uri"] for each in placements} == {"http://localhost/lti/deep-link"}


@pytest.fixture
def moodle(lms):
    lms.requests = []
    lms.configuration = {
        "issuer": lms.url,
        "authorization_endpoint": f"{lms.url}/auth",
        "token_endpoint": f"{lms.url}/token",
        "jwks_uri": f"{lms.url}/keys",
        "registration_endpoint": f"{lms.url}/register",
    }

    def answer():
        if request.path == "/configuration":
            return lms.configuration
        if request.path == "/manage":
            closes = "onmessage = event => document.title = event.data.subject"
            return f'<script>{closes}</script><iframe width="700" height="400" src="{lms.frame}"></iframe>'
        if request.headers.get("Authorization") != "Bearer once":
            return "No", 401
        lms.requests.append(request.json)
        return {"client_id": "client-2", TOOL: {"deployment_id": "7"}}

    lms.interfere = answer
    lms.query = f"?openid_configuration={lms.url}/configuration&registration_token=once"
    return lms


def test_moodle_registers_itself_with_an_admins_link(moodle, open_page, check_page, make_user, session, site):
    page = open_page(make_user("admin"))
    page.goto("/admin/platforms")
    page.get_by_label("Your Moodle’s address").fill(f"{moodle.url}/my/")
    page.get_by_role("button", name="Make a registration link").click()
    moodle.frame = page.get_by_label("Registration link").input_value() + moodle.query
    check_page(page, "platforms-with-link")
    page.goto(f"{moodle.url}/manage")
    page.frame_locator("iframe").get_by_role("button", name="Close").click()
    expect(page).to_have_title("org.imsglobal.lti.close")
    made = session.scalars(select(Platform).filter_by(issuer=moodle.url)).one()
    assert (made.client_id, made.deployment_ids, made.keys_url) == ("client-2", ["7"], f"{moodle.url}/keys")
    (asked,) = moodle.requests
    assert (asked["redirect_uris"], asked[TOOL]["messages"][0]["target_link_uri"]) == (
        [f"{site}/lti/launch"],
        f"{site}/lti/deep-link",
    )


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("forged", "has expired"),
        ("old", "has expired"),
        ("site", "works only in"),
        ("issuer", "not one of its registered sites"),
        ("token", "refused the registration"),
        ("reply", "could not read"),
    ],
)
def test_a_registration_needs_a_live_link_for_that_site(
    moodle, client_for, make_user, session, monkeypatch, fault, words
):
    invited = moodle.url.replace("localhost", "127.0.0.1") if fault == "site" else moodle.url
    page = client_for(make_user("admin")).post("/admin/platforms", data={"site": invited})
    link = BeautifulSoup(page.text, "lxml").select_one("[name=link]")["value"] + "x" * (fault == "forged")
    if fault == "old":
        monkeypatch.setattr(registration, "LINK_LIFE", timedelta(seconds=-1))
    moodle.configuration |= {
        "issuer": {"issuer": "https://platform.example"},
        "reply": {"jwks_uri": None},
    }.get(fault, {})
    assert words in client_for().get(link + moodle.query + "x" * (fault == "token")).text
    assert (moodle.requests, len(session.scalars(select(Platform)).all())) == ([], 1)


def test_a_registration_link_registers_once(moodle, client_for, make_user):
    admin = client_for(make_user("admin"))
    pages = [admin.post("/admin/platforms", data={"site": moodle.url}) for _ in range(2)]
    link, another = (BeautifulSoup(each.text, "lxml").select_one("[name=link]")["value"] for each in pages)
    assert "refused the registration" in client_for().get(link + moodle.query + "x").text
    assert client_for().get(link + moodle.query).status_code == 200
    assert "has been used" in client_for().get(link + moodle.query).text
    assert len(moodle.requests) == 1
    assert "registered already" in client_for().get(another + moodle.query).text
