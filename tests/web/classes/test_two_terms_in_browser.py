from playwright.sync_api import expect

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tests.web.classes.test_classes_in_browser import follow


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    page.wait_for_load_state()


def answer_first_question(page, text):
    page.goto("/")
    press(page, "Start")
    page.get_by_label("Your answer").fill(text)
    press(page, "Send")
    expect(page.locator("#turn-1 .tutor")).to_be_visible()


def test_two_terms_of_one_course_with_a_repeating_student(room, make_staff, open_page, check_page):
    room.assign("why-ram", "byte", due="2036-09-07T23:59")
    successor = make_staff("instructor", "successor")
    student, teacher = open_page(room.join("Student A")), open_page(room.teacher)
    answer_first_question(student, IDEAS["holds"])
    first_term_chat = student.url

    teacher.goto(f"{room.url}/settings")
    follow(teacher, "Archive the class")
    check_page(teacher, "archive-class")
    press(teacher, "Archive the class")
    expect(teacher.get_by_role("link", name="Computing 101")).to_be_hidden()
    teacher.get_by_text("1 archived class").click()
    check_page(teacher, "classes-archived")
    follow(teacher, "Computing 101")
    check_page(teacher, "class-archived")

    student.get_by_label("Your answer").fill(IDEAS["speed"])  # In a tab that was open all along.
    press(student, "Send")
    expect(student.get_by_role("alert")).to_contain_text("archived")

    room.remove_from_course("byte")
    follow(teacher, "Copy to a new term")
    teacher.get_by_label("Name of the new class").fill("Spring")
    teacher.get_by_label("Day of the first due date").fill("2037-01-18")
    check_page(teacher, "copy-class")
    press(teacher, "Make the class")
    expect(teacher.get_by_text("18 Jan 2037, 23:59 EST")).to_be_visible()
    spring, invitation = teacher.url, teacher.locator("a[href*='/join']").get_attribute("href")
    follow(teacher, "Settings")
    teacher.get_by_label("Co-teacher’s username").fill("successor")
    press(teacher, "Add co-teacher")
    press(teacher, "Leave")

    student.goto(invitation)
    press(student, "Join")
    expect(student.get_by_text("0 of 1 question finished")).to_be_visible()
    answer_first_question(student, WHOLE_ANSWER)
    student.goto("/")
    student.get_by_text("Past classes").click()
    check_page(student, "home-with-past-class")
    follow(student, "Computing 101: Week 1")
    expect(student.get_by_text("Your grade is 17%")).to_be_visible()
    check_page(student, "past-assignment")
    student.goto(first_term_chat)
    expect(student.get_by_text("This class is archived")).to_be_visible()

    other = open_page(successor)
    other.goto(spring)
    follow(other, "Week 1")
    follow(other, "100")
    expect(other.get_by_text(WHOLE_ANSWER).first).to_be_visible()
    assert teacher.goto(other.url).status == 404

    teacher.goto(f"{room.url}/gradebook")
    expect(teacher.get_by_role("row", name="Student A")).to_contain_text("17%")
    press(teacher, "Reopen the class")
    student.goto(first_term_chat)
    expect(student.get_by_label("Your answer")).to_be_visible()
