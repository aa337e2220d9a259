"""An instructor's way through the editor, in Chromium."""

import re
from io import BytesIO

import PIL.Image
import pytest
from playwright.sync_api import expect

from tutor.authoring.drafts import draft_of
from tutor.classroom.courses import put_reading

COURSE = "/studio/courses/memory-basics"
WHY_RAM = f"{COURSE}/questions/why-ram"
IDEAL = "Chlorophyll absorbs sunlight, and the leaf makes sugar from carbon dioxide. Roots take up water."
BANK = (
    b"::ohm:: In V=IR, what is R? {=resistance}\n\n::why:: Explain voltage. {}\n\n::tf:: Ice is cold. {T}\n"
)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("form[inert]")).to_have_count(0)


def box(page, label):
    return page.get_by_label(label, exact=True)


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_a_first_question_is_written_and_published(open_page, check_page, make_user, monkeypatch):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    page = open_page(make_user("instructor"))
    page.goto("/studio")
    check_page(page, "courses-empty")
    box(page, "Title").fill("Plants")
    press(page, "Write the first question")
    check_page(page, "question-empty")

    box(page, "Question").fill("How does a plant feed itself?")
    box(page, "Ideal answer").fill(IDEAL)
    press(page, "Split into ideas")
    expect(box(page, "Idea 2")).to_have_value("The leaf makes sugar from carbon dioxide.")
    page.get_by_text("The help that the tutor makes for idea 2").click()
    expect(page.get_by_text("The leaf makes sugar from _____.")).to_be_visible()
    check_page(page, "question-split")
    press(page, "Add a hint to idea 1")
    expect(box(page, "Hint 1 of idea 1")).to_be_focused()
    page.keyboard.type("Does chlorophyll absorb sunlight?")

    box(page, "What a student might say").fill("Chlorophyll absorbs sunlight. What is sugar?")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Covered")
    page.get_by_text("Keep this answer as a check").click()
    check_page(page, "question-tried")
    press(page, "Save and keep")
    expect(page.locator("#checks")).to_contain_text("Hint 1 of idea 1 gives the answer away")
    expect(page.locator("#checks")).to_contain_text("Passes")
    page.reload()
    expect(box(page, "Hint 1 of idea 1")).to_have_value("Does chlorophyll absorb sunlight?")

    press(page, "Save and publish…")
    expect(page.get_by_text("1 kept answer passes")).to_be_visible()
    check_page(page, "publish")
    press(page, "Publish")
    expect(page.get_by_text("Version 1 is published.")).to_be_visible()
    check_page(page, "outline-first")


@pytest.mark.parametrize("script", [True, False], ids=["with-script", "without-script"])
def test_rearranging_and_trying_a_question_keep_its_unsaved_text(open_page, author, session, course, script):
    page = open_page(author, java_script_enabled=script)
    page.goto(WHY_RAM)
    box(page, "Summary").fill("Unsaved\nsummary")
    box(page, "Idea 3").fill("RAM is quicker than a disk.")
    for name in ("Move idea 3 up", "Remove idea 1", "Add a misconception", "Copy idea 2", "Try it"):
        press(page, name)
    expect(page.get_by_text("Type an answer to try.")).to_be_visible()
    expect(box(page, "Summary")).to_have_value("Unsaved\nsummary")
    assert draft_of(session, course) == course.published.script

    press(page, "Save")
    expect(page.locator("#saving")).to_have_text("Saved in the draft")
    saved = draft_of(session, course).question("why-ram")
    assert [each.id for each in saved.expectations[:2]] == ["speed", "volatile"]
    assert saved.expectations[2].answers == saved.expectations[1].answers
    assert (saved.summary, len(saved.misconceptions)) == ("Unsaved\nsummary", 1)


def test_a_lost_connection_keeps_the_text(open_page, author):
    page = open_page(author)
    page.goto(WHY_RAM)
    box(page, "Summary").fill("Written on a train")
    page.context.set_offline(True)
    press(page, "Save")
    expect(page.locator("#problem")).to_contain_text("Your text is still here")
    page.context.set_offline(False)
    press(page, "Save")
    page.reload()
    expect(box(page, "Summary")).to_have_value("Written on a train")


def test_two_people_on_one_question_both_keep_their_text(open_page, check_page, author, reword):
    page = open_page(author)
    page.goto(WHY_RAM)
    reword("why-ram", text="Why does a laptop need RAM as well as a disk?")
    box(page, "Summary").fill("RAM is quick but forgets.")
    press(page, "Save")
    expect(page.locator("#conflict")).to_be_focused()
    expect(page.locator("#conflict dd del").first).to_contain_text("laptop")
    check_page(page, "question-conflict")
    press(page, "Save mine over theirs")

    page.goto(f"{COURSE}/history")
    check_page(page, "history")
    press(page, "Put back")
    expect(box(page, "Question")).to_have_value(re.compile("laptop"))


def test_an_image_shows_in_the_question_and_in_play(open_page, check_page, author):
    picture = BytesIO()
    PIL.Image.new("RGB", (400, 120), "teal").save(picture, "PNG")
    page = open_page(author)
    page.goto(WHY_RAM)
    page.get_by_text("Add an image").click()
    box(page, "Image").set_input_files(file("chip.png", picture.getvalue()))
    box(page, "What it shows").fill("A [memory] chip")
    press(page, "Put it in the question")
    expect(page.get_by_alt_text("A [memory] chip")).to_have_js_property("naturalWidth", 400)

    press(page, "Save and play")
    box(page, "Your answer").fill("RAM is faster than a disk.")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 of 3 ideas covered")).to_be_visible()
    press(page, "Hint")
    expect(page.locator("#turn-2")).to_be_visible()
    check_page(page, "play")


def test_a_file_is_previewed_and_then_imported(open_page, check_page, author):
    page = open_page(author)
    page.goto(COURSE)
    page.get_by_role("link", name="Import questions from a file").click()
    check_page(page, "import")
    box(page, "File").set_input_files(file("bank.gift", BANK))
    press(page, "Preview")
    expect(page.get_by_role("link", name="1 thing is skipped")).to_be_visible()
    check_page(page, "preview")
    press(page, "Import")
    expect(page.get_by_text("Unfinished")).to_be_visible()
    press(page, "Move “In V=IR, what is R?” up")
    check_page(page, "outline")
    page.get_by_role("link", name="Publish…").click()
    expect(page.get_by_text("1 unfinished question left out")).to_be_visible()
    press(page, "Publish")
    page.goto(f"{COURSE}/history/2")
    page.get_by_role("link", name="Restore…").click()
    page.goto(f"{COURSE}/history/1?draft")
    check_page(page, "version")


def test_a_preview_shows_all_that_will_arrive(open_page, check_page, author):
    question = (
        r"<p>Why is 2*3*4 not \( \frac{a}{b} \), <u>ever</u>?</p><ol><li>One</li><li>Two</li></ol>"
        "<table><tr><th>Cell</th><th>Count</th></tr><tr><td>A</td><td>46</td></tr></table>"
    )
    bank = (
        f'<quiz><question type="essay"><questiontext><text><![CDATA[{question}]]></text></questiontext>'
        "<graderinfo><text>Warm air rises. Cold air takes its place.</text></graderinfo></question></quiz>"
    )
    page = open_page(author)
    page.goto("/studio/import")
    box(page, "File").set_input_files(file("bank.xml", bank.encode()))
    press(page, "Preview")
    page.locator(".rows summary").click()
    parts = page.locator(".rows dt:visible")
    expect(parts).to_have_text(["Question", "Idea 1", "Idea 2"])
    expect(page.locator(".rows u:visible")).to_have_text("ever")
    check_page(page, "preview-in-full")
    page.get_by_label("Split the answers").uncheck()
    expect(parts).to_have_text(["Question", "Idea 1"])


def test_reading_is_taken_in_with_its_progress_shown(open_page, check_page, author, run_jobs):
    page = open_page(author)
    page.goto(f"{COURSE}/reading")
    box(page, "Files").set_input_files(
        [file("caches.md", b"# Caches\n\nA cache keeps recent data close by.\n")]
    )
    press(page, "Upload")
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    check_page(page, "reading-waiting")
    run_jobs()
    switch = page.get_by_role("switch", name="caches.md")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(switch).to_be_checked()
    page.get_by_role("link", name="caches.md").click()
    expect(page.get_by_text("A cache keeps recent data close by.")).to_be_visible()
    check_page(page, "document")


def test_a_courses_tabs_pass_the_page_checks_when_empty_and_full(open_page, check_page, author):
    page = open_page(author)
    page.goto("/studio")
    box(page, "Title").fill("Empty")
    press(page, "Write the first question")
    for name in ("", "/reading", "/glossary", "/history", "/publish", "/delete"):
        page.goto(f"/studio/courses/empty{name}")
        check_page(page, f"empty-{name[1:] or 'outline'}")
    for address in ("/studio", f"{COURSE}/glossary", f"{COURSE}/settings"):
        page.goto(address)
        check_page(page, address.rpartition("/")[2])


def test_the_editor_says_what_it_inferred_and_lets_the_author_change_it(open_page, check_page, author):
    page = open_page(author)
    page.goto(f"{COURSE}/new-question")
    box(page, "Question").fill("A 1200 kg car reaches 20 m/s in 8.0 s. What is the net force?")
    box(page, "Ideal answer").fill("The acceleration is 2.5 m/s^2. The net force is 3000 N.")
    press(page, "Split into ideas")
    expect(page.locator(".checking").first).to_contain_text("Working: not needed")
    page.get_by_text("A force of 3000 N, give or take 2%").click()
    box(page, "Give or take").last.fill("10%")
    check_page(page, "question-kinds")
    box(page, "What a student might say").fill("3.2 kN")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Correct")
    press(page, "Save")
    page.reload()
    expect(page.get_by_text("A force of 3000 N, give or take 10%")).to_be_visible()


def test_definitions_in_the_reading_are_offered_for_the_glossary(
    open_page, check_page, session, course, author
):
    paragraphs = [
        "A register is a tiny store for one number inside the processor. Each register is fast.",
        "Volatile is the word for memory that forgets without power. Flash is never volatile.",
        "A disk is a major cost when schools buy new computers. Each disk wears out.",
    ]
    put_reading(session, course, "Answers.md", paragraphs, visible=False)
    session.commit()
    page = open_page(author)
    page.goto(f"/studio/courses/{course.slug}/glossary")
    page.get_by_role("link", name="Find definitions in the reading").click()
    offers = page.locator("li", has_text="Answers.md")
    expect(offers).to_have_count(1)
    expect(offers).to_contain_text("From hidden reading")
    check_page(page, "glossary-offers")
    offers.get_by_role("checkbox").check()
    press(page, "Add the ticked terms")
    expect(offers).to_have_count(0)
    session.rollback()
    assert draft_of(session, course).glossary["register"].startswith("A register is a tiny store")


def test_a_slow_double_click_removes_one_question_and_not_the_next(open_page, author):
    page = open_page(author)
    page.goto(COURSE)
    buttons = page.get_by_role("button", name="Remove “")
    before = buttons.count()
    buttons.first.click()
    expect(buttons).to_have_count(before - 1)
    page.wait_for_load_state()
    sent = []
    page.on("request", lambda request: sent.append(request.method))
    buttons.first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.goto(COURSE)
    assert "POST" not in sent and buttons.count() == before - 1
