"""The whole round in Chromium, with the platform on another site, under real cookie and framing rules."""

from playwright.sync_api import expect
from sqlalchemy import delete

from tests.fixtures.classes import WHOLE_ANSWER
from tutor.storage.models.lti import Platform

LABELS = {
    "name": "Name",
    "issuer": "Issuer",
    "client_id": "Client id",
    "deployment_ids": "Deployment ids",
    "login_url": "Authentication address",
    "token_url": "Access token address",
    "keys_url": "Public keys address",
}


def framed(page, lms, *launch, **how):
    page.goto(f"{lms.url}/course/{lms.plan(*launch, **how)}")
    return page.frame_locator("iframe")


def new_window(page, frame):
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new window").click()
    return opened.value


def pick(place, course):
    place.get_by_role("link", name=course.title).click()
    place.get_by_label("Title").fill("Week 1")
    place.get_by_label("Why does a computer need RAM").check()


def test_register_link_answer_and_release(open_page, check_page, lms, course, session, make_user, run_jobs):
    session.execute(delete(Platform))
    page = open_page(make_user("admin"))
    page.goto("/admin")
    page.get_by_role("link", name="Learning platforms").click()
    expect(page.get_by_label("Admin").locator("[aria-current]")).to_have_text("Learning platforms")
    page.get_by_role("link", name="Register a platform").click()
    for name, label in LABELS.items():
        page.get_by_label(label, exact=True).fill(lms.details[name])
    check_page(page, "lti-register")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Campus")).to_be_visible()
    check_page(page, "lti-platforms")

    teacher = open_page()
    frame = framed(teacher, lms, "teacher-1", ["Instructor"])
    pick(frame, course)
    frame.get_by_role("button", name="Assign").click()
    expect(frame.get_by_role("heading", name="Added Week 1")).to_be_visible()
    (link,) = lms.links

    page = open_page()
    student = new_window(page, framed(page, lms, "student-1", ["Learner"], link))
    expect(student.get_by_role("heading", name="Week 1")).to_be_visible()
    student.locator("main form button").first.click()
    student.locator("textarea[name=text]").fill(WHOLE_ANSWER)
    with student.expect_response(lambda reply: reply.request.method == "POST"):
        student.get_by_role("button", name="Send").click()

    teacher.goto(f"{lms.url}/start/{lms.plan('teacher-1', ['Instructor'], link)}")
    release = teacher.get_by_role("button", name="Release grades")
    expect(release).to_be_visible()
    check_page(teacher, "lti-assignment")
    release.click()
    expect(teacher.get_by_text("The grades are released.")).to_be_visible()
    run_jobs()
    assert lms.grades() == {"student-1": 100}
    teacher.reload()
    check_page(teacher, "lti-grades")

    teacher.goto(f"{lms.url}/start/{lms.plan('teacher-1', ['Instructor'], link, 'course-2')}")
    expect(teacher.get_by_text("copied from another course")).to_be_visible()
    check_page(teacher, "lti-copied")


def test_a_frame_without_cookies_offers_a_window(app, open_page, check_page, lms, course):
    application = app.wsgi_app

    def without_cookies_in_frames(environ, start_response):
        """Blocking third-party cookies is not enough to test this, as Chromium keeps partitioned ones."""
        if environ.get("HTTP_SEC_FETCH_DEST") == "iframe":
            environ.pop("HTTP_COOKIE", None)
        return application(environ, start_response)

    app.wsgi_app = without_cookies_in_frames
    page = open_page()
    frame = framed(page, lms, "teacher-1", ["Instructor"])
    expect(frame.get_by_text("blocks the tutor’s cookies")).to_be_visible()
    assert "/auth" not in lms.calls
    window = new_window(page, frame)
    pick(window, course)
    check_page(window, "lti-questions")
    window.get_by_role("button", name="Assign").click()
    expect(window.get_by_role("heading", name="Added Week 1")).to_be_visible()
