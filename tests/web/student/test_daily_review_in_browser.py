from playwright.sync_api import expect

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tests.web.student.test_student_in_browser import say

BYTE = "A byte is made of 8 bits."


def test_a_student_does_the_days_review_and_the_instructor_sees_it(
    reviewer, room, course, clock, open_page, check_page
):
    room.assign("byte", title="Week 2", due="2027-02-01").public_source_id = course.id
    reviewer.student_says(WHOLE_ANSWER)
    first = reviewer.student_says(WHOLE_ANSWER)
    student = first.user
    reviewer.dispute(first), reviewer.mark(first, volatile=0), room.answer(student, IDEAS["holds"])
    clock.advance(days=1)

    page = open_page(student)
    page.goto("/")
    expect(page.get_by_text("1 idea to review, about 1 minute")).to_be_visible()
    check_page(page, "daily-home")
    page.get_by_role("button", name="Review now").click()
    say(page, "I don't know")
    expect(page.get_by_role("button", name="I think I was right")).to_have_count(0)
    check_page(page, "daily-refresher")
    say(page, IDEAS["volatile"])
    expect(page.locator("#ideas")).to_contain_text("1 of 1 idea")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("Done for today")).to_be_visible()
    clock.advance(days=1)
    page.reload()
    page.get_by_text("1 question that you have met").click()
    check_page(page, "daily-overview")
    page.goto(f"/assignments/{reviewer.assignment.id}")
    check_page(page, "attempts-in-assignment")
    page.get_by_role("link", name="My data").click()
    page.get_by_role("button", name="Ask for erasure").click()
    check_page(page, "own-data")

    page = open_page(room.teacher)
    page.goto(room.url)
    expect(page.get_by_text("has asked for their data to be erased")).to_be_visible()
    page.get_by_role("link", name="Memory", exact=True).click()
    expect(page.get_by_text("1 of 2 students")).to_be_visible()
    check_page(page, "class-memory")


def test_a_guest_reviews_without_javascript_and_erases_it_all(make_user, converse, clock, open_page):
    guest = make_user("guest")
    converse(guest, WHOLE_ANSWER), converse(guest, BYTE, question="byte")
    clock.advance(days=2)
    page = open_page(guest, java_script_enabled=False)
    page.goto("/")
    expect(page.get_by_text("4 ideas to review, about 3 minutes")).to_be_visible()
    page.get_by_role("button", name="Review now").click()
    for answer in (WHOLE_ANSWER, BYTE):
        say(page, answer)
        page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("Your next review is in 11 days")).to_be_visible()

    page.get_by_role("link", name="My data").click()
    page.get_by_role("link", name="Erase my data").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("Your answers are erased")).to_be_visible()
    expect(page.get_by_text("Daily review")).to_have_count(0)
