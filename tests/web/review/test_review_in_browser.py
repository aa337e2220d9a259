import pytest
from playwright.sync_api import expect

from tests.fixtures.classes import IDEAS
from tests.fixtures.review import FORM_EXPORT, ROUTER
from tutor.files.tables import read_table_file

QUICK = "The chip is nippy, unlike a disk."


@pytest.fixture
def page(open_page, reviewer):
    return open_page(reviewer.user)


def test_empty_pages_say_what_to_do(open_page, make_user, check_page):
    page = open_page(make_user("instructor"))
    for path, words in {
        "": "Nothing needs your review.",
        "/queue": "Nothing needs your review.",
        "/marks": "You have given no marks yet.",
        "/regrades": "nothing to regrade",
        "/sheets": "For answers collected elsewhere",
    }.items():
        page.goto(f"/review{path}")
        expect(page.get_by_text(words)).to_be_visible()
        check_page(page, f"review-empty{path.replace('/', '-')}")


def test_one_key_marks_a_group_and_another_undoes_it(page, reviewer, session, check_page):
    dialogues = [reviewer.student_says(text) for text in (QUICK, QUICK, "A chip is nippy, unlike the disk")]
    reviewer.dispute(dialogues[0])
    page.goto("/review/queue")
    expect(page.get_by_text("3 like answers")).to_be_visible()
    check_page(page, "review-queue")

    in_doubt = page.locator("[name=focus]").input_value()
    page.keyboard.press("r")
    expect(page.get_by_text("Marked 3 answers. 3 grades changed.")).to_be_visible()
    session.expire_all()
    assert [each.outcomes.get(in_doubt) for each in dialogues] == ["unaided"] * 3
    page.wait_for_load_state()
    page.keyboard.press("u")
    expect(page.get_by_text("Undid the marks on 3 answers.")).to_be_visible()
    page.wait_for_load_state()

    page.get_by_label("The student's words").press("w")
    page.get_by_label("Single-key shortcuts").uncheck()
    page.keyboard.press("w")
    page.reload()
    expect(page.get_by_label("Single-key shortcuts")).not_to_be_checked()
    expect(page.get_by_text("3 like answers")).to_be_visible()

    page.get_by_label("Single-key shortcuts").check()
    page.get_by_role("checkbox", name="A chip is nippy").uncheck()
    page.keyboard.press("3")
    page.keyboard.press("s")
    expect(page.get_by_text("Marked 2 answers.")).to_be_visible()
    session.expire_all()
    assert [each.outcomes.get("speed") for each in dialogues] == ["unaided", "unaided", None]


def test_marking_from_a_transcript_then_regrading(page, reviewer, session, check_page):
    texts = [QUICK, "RAM stores files permanently.", "Give me a hint.", IDEAS["holds"]]
    dialogue, other = reviewer.student_says(*texts), reviewer.student_says(QUICK)
    reviewer.dispute(dialogue)
    page.goto(f"/review/dialogues/{dialogue.id}")
    page.get_by_role("link", name="Mark this answer (turn 1)").click()
    page.get_by_role("group", name=IDEAS["speed"]).get_by_label("Right").check()
    check_page(page, "review-answer")
    page.get_by_role("button", name="Save as selected").click()
    expect(page.get_by_text("Dispute settled")).to_be_visible()
    page.get_by_text("How the answer was judged").nth(1).click()
    check_page(page, "review-transcript")

    reviewer.publish(IDEAS["volatile"], "RAM is soldered to the board.")
    page.goto("/review/marks")
    expect(page.get_by_text("1 mark set aside.")).to_be_visible()
    check_page(page, "review-marks")
    page.get_by_role("button", name="keep the marks").click()
    expect(page.get_by_text("Those marks teach the matcher again.")).to_be_visible()

    page.get_by_role("link", name="Regrade").click()
    page.get_by_role("button", name="Preview a regrade").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    reviewer.finish_jobs()
    expect(page.get_by_text("1 would rise and 0 would fall")).to_be_visible()
    check_page(page, "review-regrade")
    page.get_by_role("button", name="Change the ticked grades").click()
    expect(page.get_by_text("1 grade changed on")).to_be_visible()
    session.expire_all()
    assert other.outcomes["speed"] == "unaided"
    check_page(page, "review-regraded")
    page.get_by_role("button", name="Undo this regrade").click()
    expect(page.get_by_text("This regrade was undone")).to_be_visible()
    page.get_by_role("link", name="← Regrade").click()
    check_page(page, "review-regrades")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_forms_export_from_upload_to_download(open_page, reviewer, check_page, scripts):
    page = open_page(reviewer.user, java_script_enabled=scripts)

    def check(name):
        if scripts:  # The accessibility check is itself a script.
            check_page(page, f"review-{name}")

    page.goto("/review/sheets")
    file = {"name": "quiz.csv", "mimeType": "text/csv", "buffer": FORM_EXPORT.encode()}
    page.get_by_label("Spreadsheet of answers").set_input_files(file)
    page.get_by_role("button", name="Upload").click()
    page.get_by_label("Grade against").select_option(reviewer.room.course.slug)
    check("columns")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("textbox", name="Reference answer").fill(ROUTER)
    page.get_by_label("Use the sheet's scores as marks").check()
    check("references")
    page.get_by_role("button", name="Grade the answers").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    reviewer.finish_jobs()
    if not scripts:
        page.get_by_role("link", name="Check again").click()
    expect(page.get_by_text("8 answers graded, 2 of them by a mark.")).to_be_visible()
    check("sheet")
    sheet_url = page.url

    page.get_by_role("link", name="Review the answers").click()
    page.get_by_role("link", name="Review its answers one by one").click()
    page.get_by_role("link", name="All others").click()
    page.get_by_role("button", name="Partly").click()
    expect(page.get_by_text("Marked 1 answer.")).to_be_visible()
    check("sheet-queue")
    page.goto(sheet_url)
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel").click()
    table = read_table_file(download.value.path())
    assert sum(row.cells.count("instructor") for row in table.rows) == 3

    page.get_by_role("link", name="What does a router do?").click()
    check("sheet-answers")
    page.goto(sheet_url)
    page.get_by_role("link", name="Delete this spreadsheet").click()
    check("sheet-delete")
    page.get_by_role("button", name="Delete the spreadsheet").click()
    expect(page.get_by_text("The spreadsheet is deleted.")).to_be_visible()


def test_a_corrected_key_from_the_offer_to_the_grades(page, reviewer, session, check_page):
    old, new = (f"The capital of Australia is {city}." for city in ("Sydney", "Canberra"))
    reviewer.publish("A byte is made of 8 bits.", old)
    right, wrong = (reviewer.student_says(text, question="byte") for text in (new, old))
    reviewer.publish(old, new)
    page.goto(f"/review/regrades/{reviewer.preview().id}")
    page.get_by_role("button", name="Preview with the corrected key").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    reviewer.finish_jobs()
    expect(page.get_by_label(f"Change the grade of {right.user.name}")).to_be_checked()
    expect(page.get_by_label(f"Change the grade of {wrong.user.name}")).not_to_be_checked()
    check_page(page, "review-corrected-key")
    page.get_by_role("button", name="Tick all 2").click()
    expect(page.get_by_label(f"Change the grade of {wrong.user.name}")).to_be_checked()
    page.get_by_role("button", name="Change the ticked grades").click()
    expect(page.get_by_text("2 grades changed on")).to_be_visible()
    session.expire_all()
    assert (right.grade, wrong.grade) == (1, 0)
