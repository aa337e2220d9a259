"""From an empty installation to a gradebook, all of it in Chromium."""

import csv

import pytest
from playwright.sync_api import expect

from tutor.accounts.setup import setup_path

PASSWORD = "a phrase long enough"
QUESTIONS = b"""\
question_id,question,expectation,reference
spoon,Why does a metal spoon in hot soup get warm?,flow,Heat flows from the hot soup to the cooler spoon.
spoon,Why does a metal spoon in hot soup get warm?,metal,Metal conducts heat well.
"""


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def say(page, text, number):
    page.get_by_label("Your answer").fill(text)
    press(page, "Send")
    expect(page.locator(f"#turn-{number}")).to_be_visible()


def test_from_the_first_admin_to_the_gradebook(installation, open_page, run_jobs, monkeypatch):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    staff = open_page()
    staff.goto(setup_path(installation.database))
    staff.get_by_label("Your name").fill("Instructor A")
    staff.get_by_label("Username").fill("instructor-a")
    staff.get_by_label("Password", exact=True).fill(PASSWORD)
    press(staff, "Make my account")

    follow(staff, "Courses")
    follow(staff, "Import")
    upload = {"name": "Heat.csv", "mimeType": "text/csv", "buffer": QUESTIONS}
    staff.locator("input[type=file]").set_input_files(upload)
    press(staff, "Preview")
    press(staff, "Import")
    expect(staff.get_by_text("Why does a metal spoon")).to_be_visible()
    follow(staff, "Publish")
    run_jobs()
    staff.reload()
    press(staff, "Publish")

    follow(staff, "Classes")
    staff.get_by_label("Class name").fill("Physics 1")
    press(staff, "Make the class")
    code = staff.locator(".join-code").inner_text()
    follow(staff, "Assign questions")
    follow(staff, "Heat")
    staff.get_by_label("Title").fill("Week 1")
    staff.get_by_label("Why does a metal spoon").check()
    press(staff, "Assign")

    student = open_page()
    student.goto("/")
    follow(student, "Join a class")
    student.get_by_label("Class code").fill(code)
    press(student, "Continue")
    student.get_by_label("Your name").fill("Student A")
    student.get_by_label("Choose a password").fill(PASSWORD)
    press(student, "Join the class")
    press(student, "Start")
    say(student, "Heat flows from the hot soup to the cooler spoon.", 1)
    say(student, "Loose electrons pass jiggling along quickly.", 2)
    expect(student.locator("#ideas")).to_contain_text("1 of 2")
    student.get_by_role("button", name="I think I was right").last.click()
    expect(student.get_by_text("Sent for marking")).to_be_visible()

    def grade():
        follow(staff, "Classes")
        follow(staff, "Physics 1")
        follow(staff, "Gradebook")
        with staff.expect_download() as download:
            follow(staff, "CSV")
        (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert "Student A" in row.values()
        return float(next(value for column, value in row.items() if column.startswith("Week 1")))

    before = grade()
    follow(staff, "Review")
    follow(staff, "1 disputed answer is waiting for your review.")
    expect(staff.get_by_text("Loose electrons").first).to_be_visible()
    staff.get_by_role("group", name="Metal conducts heat well.").get_by_label("Right").check()
    press(staff, "Save as selected")
    expect(staff.get_by_text("1 grade changed")).to_be_visible()
    assert grade() == pytest.approx(2 * before) != 0

    student.reload()
    expect(student.get_by_text("your instructor agrees with you")).to_be_visible()
