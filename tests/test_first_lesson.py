"""Follow the manual's first lesson in Chromium, with the default matcher.

With UPDATE_DOCS=1, these tests remake the manual's pictures. Install the font Inter first.
"""

import os
import re
from io import BytesIO
from pathlib import Path

import PIL.Image
import pytest
from playwright.sync_api import expect

from tutor.accounts.setup import setup_path
from tutor.classroom.courses import load_bundled_courses
from tutor.files.tables import read_table

DOCS = Path(__file__).parents[1] / "docs"
LESSON = re.search(r"^1\. .*?(?=^For a real class)", (DOCS / "instructors.md").read_text(), re.M | re.S)[0]
PASSWORD = "a phrase long enough"
MARGIN = 10


class Window:
    """A browser window that notes each control that is used, each text that is typed and each picture."""

    def __init__(self, page, used):
        self.page, self.used = page, used

    def press(self, name, role="button"):
        self.used.append(f"**{name}**")
        # A button's name may end with the letter of its keyboard shortcut.
        self.page.get_by_role(role, name=re.compile(rf"^{re.escape(name)}( [A-Z])?$")).last.click()

    def follow(self, name):
        self.press(name, "link")

    def field(self, label, within=None):
        self.used.append(f"**{label}**")
        return (within or self.page).get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.used.append(f"`{text}`")

    def say(self, text):
        """Send a turn, and return the tutor's reply."""
        replies = self.page.locator("[id^=turn-]")
        count = replies.count()
        self.type("Your answer", text)
        self.press("Send")
        expect(replies).to_have_count(count + 1)
        return replies.last

    def join(self, link, name):
        self.page.goto(link)
        self.type("Your name", name)
        self.type("Choose a password", PASSWORD)
        self.press("Join the class")
        self.press("Start")
        expect(self.page.get_by_label("Your answer")).to_be_visible()

    def picture(self, name, *selectors):
        """With UPDATE_DOCS set, save the smallest part of the page that holds all of these elements."""
        self.used.append(f"({name})")
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        boxes = [self.page.locator(each).last.bounding_box() for each in selectors]
        if os.environ.get("UPDATE_DOCS"):
            x, y = (min(box[side] for box in boxes) - MARGIN for side in "xy")
            width = max(box["x"] + box["width"] for box in boxes) + MARGIN - x
            height = max(box["y"] + box["height"] for box in boxes) + MARGIN - y
            shot = self.page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})
            picture = PIL.Image.open(BytesIO(shot)).convert("RGB")
            picture.quantize(64, kmeans=2).save(DOCS / name, optimize=True)


@pytest.fixture
def used():
    return []


@pytest.fixture
def new_window(open_page, used):
    options = {"viewport": {"width": 1000, "height": 1300}, "device_scale_factor": 1.25}
    return lambda: Window(open_page(reduced_motion="reduce", **options), used)


def test_the_first_lesson_goes_as_the_manual_says(installation, new_window, run_jobs, used):
    teacher = new_window()
    teacher.page.goto(setup_path(installation.database))
    teacher.type("Your name", "Instructor 1")
    teacher.type("Username", "instructor-1")
    teacher.type("Password", PASSWORD)
    teacher.press("Make my account")

    write_and_publish_the_question(teacher)
    add_the_chapter(teacher, run_jobs)
    link = assign_to_a_new_class(teacher)
    answer_and_dispute(new_window(), link)
    answer_in_full(new_window(), link)
    review_the_dispute(teacher)
    read_the_gradebook(teacher)

    mentioned = re.findall(r"\*\*.+?\*\*|`.+?`|\([\w/-]+\.png\)", " ".join(LESSON.split()))
    assert len(mentioned) > 40
    assert [each for each in mentioned if each not in used] == []


def write_and_publish_the_question(teacher):
    page = teacher.page
    teacher.follow("Courses")
    teacher.type("Title", "Seasons")
    teacher.press("Write the first question")
    teacher.type("Question", "Why is summer warmer than winter?")
    ideas = ["Sunlight strikes the ground more directly in summer.", "The days are longer in summer."]
    teacher.type("Ideal answer", " ".join(ideas))
    teacher.press("Split into ideas")
    for number, idea in enumerate(ideas, 1):
        expect(page.get_by_label(f"Idea {number}", exact=True)).to_have_value(idea)

    teacher.press("Add a misconception")
    teacher.type("Misconception 1", "The Earth is closer to the Sun in summer.")
    teacher.type("Correction of misconception 1", "The Earth is in fact closest to the Sun in January.")
    teacher.type("What a student might say", "There are more hours of daylight.")
    teacher.press("Try it")
    expect(page.locator("#outcome .reply")).to_contain_text(re.compile(rf"{ideas[1]}.*\?"))
    teacher.picture(
        "first-lesson/question.png",
        ".writing > .card >> nth=0",
        ".part >> nth=1",
        "#answer",
        ".trial > .card >> nth=0",
    )

    teacher.press("Save and publish…")
    expect(page.get_by_text("The wording passes the checks")).to_be_visible()
    teacher.press("Publish")


def add_the_chapter(teacher, run_jobs):
    page = teacher.page
    teacher.follow("Reading")
    with page.expect_download() as started:
        teacher.follow("download a sample chapter")
    name, chapter = started.value.suggested_filename, started.value.path().read_bytes()
    assert chapter == (DOCS / re.search(r"\((\S+\.txt)\)", LESSON)[1]).read_bytes()
    teacher.field("Files").set_input_files({"name": name, "mimeType": "text/plain", "buffer": chapter})
    teacher.field("Visible to students").check()
    teacher.press("Upload")
    expect(page.get_by_text("Reading your files")).to_be_visible()
    assert {job.status for job in run_jobs()} == {"done"}
    expect(page.get_by_role("switch", name=name)).to_be_checked()
    teacher.picture("first-lesson/reading.png", ".page-head", ".rows")


def assign_to_a_new_class(teacher):
    """Return the link that students join by."""
    page = teacher.page
    teacher.follow("Assign to a class")
    teacher.type("Class name", "Earth science")
    teacher.press("Make the class")
    teacher.type("Title", "Week 1")
    page.get_by_label("Why is summer warmer than winter?").check()
    teacher.press("Assign")
    teacher.follow("class code")
    link = page.get_by_role("link", name="/join?code=").inner_text()
    teacher.picture("first-lesson/class.png", "h1", "table")
    return link


def answer_and_dispute(student, link):
    student.join(link, "Student 1")
    expect(student.say("What is a hemisphere?")).to_contain_text("A hemisphere is the half of the Earth")
    expect(student.say("We are nearer to the sun in summer.")).to_contain_text(
        "closest to the Sun in January"
    )
    expect(student.say("There are more hours of daylight.")).to_contain_text("The days are longer")
    student.say("The same beam is squeezed onto a smaller patch.")
    expect(student.page.locator("#ideas")).to_contain_text("1 of 2")
    student.press("I think I was right")
    expect(student.page.get_by_text("Sent for marking")).to_be_visible()
    student.picture("first-lesson/dialogue.png", "#turn-0", "#turn-4")


def answer_in_full(student, link):
    student.join(link, "Student 2")
    student.say("The sun's rays hit us straight on, and we get more hours of daylight.")
    expect(student.page.locator("#ideas")).to_contain_text("2 of 2")


def review_the_dispute(teacher):
    page = teacher.page
    teacher.follow("Gradebook")
    expect_grades(page, 50, 100)
    teacher.follow("Review")
    teacher.follow("1 disputed answer is waiting for your review.")
    teacher.field("Right", page.get_by_role("group", name="Sunlight strikes the ground")).check()
    teacher.picture("first-lesson/review.png", "#marking")
    teacher.press("Save as selected")
    expect(page.get_by_text("1 grade changed")).to_be_visible()


def expect_grades(page, *grades):
    rows = [re.compile(rf"Student {number}\s+{grade}%") for number, grade in enumerate(grades, 1)]
    expect(page.locator("tbody tr")).to_have_text(rows)


def read_the_gradebook(teacher):
    teacher.follow("Classes")
    teacher.follow("Earth science")
    teacher.follow("Gradebook")
    expect_grades(teacher.page, 100, 100)
    teacher.picture("first-lesson/gradebook.png", "h1", "table")
    with teacher.page.expect_download() as started:
        teacher.follow("Download Excel")
    rows = read_table("grades.xlsx", started.value.path().read_bytes()).rows
    assert ["100" in row.cells for row in rows] == [True, True]


def test_the_readmes_dialogue_confirms_an_idea_and_corrects_a_misconception(installation, new_window):
    load_bundled_courses(installation)
    guest = new_window()
    guest.page.set_viewport_size({"width": 1000, "height": 870})
    guest.page.goto("/courses/computer-literacy")
    guest.page.locator("form:has([name=question][value=why-ram])").get_by_role("button").last.click()
    expect(guest.page.get_by_label("Your answer")).to_be_visible()
    expect(guest.say("i think ram holds the apps you have open right now")).to_contain_text(
        "RAM holds the programs"
    )
    expect(guest.say("it stores my files forever")).to_contain_text("RAM is not where saved files live")
    guest.picture("chat.png", "#turn-0", ".composer")
