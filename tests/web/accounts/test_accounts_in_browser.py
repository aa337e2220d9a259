from playwright.sync_api import expect

from tests.fixtures.classes import PASSWORD
from tutor.accounts.setup import setup_path


def make_account(page, name, username):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    expect(page.get_by_role("status")).to_contain_text(f"Your username is {username}")


def test_the_first_admin_invites_a_colleague(installation, open_page, check_page):
    admin, colleague = open_page(), open_page()
    admin.goto(setup_path(installation.database))
    check_page(admin, "setup")
    make_account(admin, "Admin A", "admin-a")

    admin.goto("/admin/students")
    check_page(admin, "admin-students-empty")
    admin.get_by_role("link", name="Invitations").click()
    admin.get_by_label("Who is it for?").fill("Instructor A")
    admin.get_by_role("button", name="Make an invitation link").click()
    link = admin.get_by_label("Invitation link").input_value()
    check_page(admin, "admin-invitations")
    colleague.goto(link)
    make_account(colleague, "Instructor A", "instructor-a")
    assert colleague.goto(link).status == 404

    admin.get_by_role("link", name="Staff").click()
    check_page(admin, "admin-staff")
    admin.get_by_role("link", name="Instructor A").click()
    admin.get_by_role("button", name="Make a reset link").click()
    colleague.goto(admin.get_by_label("Reset link").input_value())
    check_page(admin, "admin-account")
    check_page(colleague, "reset")
    colleague.get_by_label("New password").fill("a brand new phrase")
    colleague.get_by_role("button", name="Save and sign in").click()
    expect(colleague.get_by_role("heading", name="Classes")).to_be_visible()
    admin.get_by_role("link", name="Erase the account").click()
    check_page(admin, "admin-erase")


def test_a_student_joins_signs_out_and_comes_back(room, open_page, check_page):
    room.roster("ID,Name\n1,Student A\n")
    room.assign()
    page = open_page()
    page.goto("/")
    page.get_by_role("link", name="Join a class").click()
    check_page(page, "code")
    page.get_by_label("Class code").fill(room.code.lower())
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Your name").fill("Student A")
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_label("Show what I typed").check()
    expect(page.get_by_label("Choose a password")).to_have_attribute("type", "text")
    check_page(page, "join")
    page.get_by_role("button", name="Join the class").click()
    page.get_by_role("button", name="Start").first.click()
    page.get_by_role("textbox").fill("An answer that is not sent")
    assert page.evaluate("localStorage.length") == 1

    page.get_by_role("link", name="Account").click()
    check_page(page, "account")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("status")).to_have_text("You are signed out.")
    assert page.evaluate("localStorage.length") == 0
    check_page(page, "sign-in")

    plain = open_page(java_script_enabled=False)
    plain.goto("/account")
    plain.get_by_label("Name or username").fill("student a")
    plain.get_by_label("Password").fill(PASSWORD)
    plain.get_by_role("button", name="Sign in").click()
    expect(plain.get_by_role("heading", name="Student A")).to_be_visible()
