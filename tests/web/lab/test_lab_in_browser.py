from playwright.sync_api import expect

from tests.fixtures.classes import WHOLE_ANSWER


def test_the_example_runs_to_a_report_and_the_explorer_shows_results(
    room, open_page, check_page, run_jobs, monkeypatch
):
    monkeypatch.setattr("tutor.lab.comparison.study.default_matcher", lambda: "lsa")
    page = open_page(room.teacher)
    page.goto("/")
    page.get_by_role("link", name="Lab").click()
    check_page(page, "lab-home")
    page.get_by_role("button", name="Run the example").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    run_jobs()
    expect(page.get_by_text("model-labelled").first).to_be_visible()
    expect(page.get_by_label("Matcher")).to_have_value("")
    page.get_by_label("Matcher").select_option("lexical")
    page.get_by_label("Course").select_option(room.course.slug)
    page.get_by_role("button", name="Apply to the course").click()
    expect(page.get_by_text("Version 2 of")).to_be_visible()
    check_page(page, "lab-result")
    page.get_by_role("link", name="Read the report").click()
    expect(page.get_by_role("heading", name="The example set")).to_be_visible()
    assert page.evaluate("[window.origin, document.images[0].naturalWidth > 0]") == ["null", True]

    page.goto("/lab/spaces")
    page.get_by_label("A word or a text").fill("memory zzyzx")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("cell", name="ram", exact=True)).to_be_visible()
    check_page(page, "lab-nearest")
    page.get_by_role("link", name="Similarity matrix").click()
    page.get_by_label("Texts, one on each line").fill("RAM is fast\nmemory is quick\nrouters forward packets")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("cell", name="1.00")).to_have_count(3)
    check_page(page, "lab-matrix")


def test_shared_answers_are_rescored_sampled_and_rated_by_keyboard(cohort, open_page, check_page, run_jobs):
    cohort.room.answer(cohort.xena, WHOLE_ANSWER)
    student = open_page(cohort.xena)
    student.goto("/")
    student.get_by_role("link", name="Take part or withdraw").click()
    student.get_by_role("button", name="Take part").click()
    expect(student.get_by_text("You are taking part.")).to_be_visible()
    check_page(student, "consent")

    page = open_page(cohort.researcher)
    page.goto("/lab/dialogues")
    check_page(page, "lab-dialogues")
    page.get_by_label("Matcher").select_option("keyword")
    page.get_by_label("Threshold").fill("1")
    page.get_by_role("button", name="Re-score").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    run_jobs()
    expect(page.get_by_text("Of 4 turns")).to_be_visible()
    check_page(page, "lab-rescored")

    page.get_by_role("link", name="Dialogue data").click()
    page.get_by_role("link", name="Draw a sample to rate").click()
    check_page(page, "lab-draw")
    page.get_by_role("button", name="Draw the sample").click()
    page.get_by_label("Name").fill("Rater A")
    page.get_by_label("Group").fill("expert")
    page.get_by_role("button", name="Make their link").click()
    link = page.get_by_label("Link for Rater A").input_value()
    check_page(page, "lab-sample")

    rater = open_page()
    rater.goto(link)
    rater.get_by_role("link", name="I do not teach").click()
    for key, heading in [("6", "1 of 3"), ("b", "2 of 3"), ("2", "1 of 3"), ("c", "2 of 3"), ("4", "3 of 3")]:
        expect(rater.get_by_role("heading", name=f"Answer {heading}")).to_be_visible()
        expect(rater.get_by_label("Rate by pressing")).to_be_visible()
        if key == "2":
            expect(rater.get_by_role("button", name="6")).to_have_attribute("aria-current", "true")
            check_page(rater, "rate")
            rater.set_viewport_size({"width": 375, "height": 800})
            assert len({each.bounding_box()["y"] for each in rater.locator(".points button").all()}) == 1
        rater.keyboard.press(key)
    expect(rater.get_by_role("heading", name="That was the last one")).to_be_visible()

    page.goto(page.url)
    expect(page.get_by_role("cell", name="2 of 3")).to_be_visible()
    page.get_by_role("button", name="Compare matchers").click()
    expect(page.get_by_label("Group of rater_1")).to_have_value("expert")
    check_page(page, "lab-set-up")
