import pytest
from playwright.sync_api import expect

ALIKE = ["Zippy chips leave platters in the dust.", "The zippy chips leave the platters in the dust"]
BROADER = "Zippy chips leave platters in the dust, probably on purpose."


@pytest.mark.parametrize("scripts", [True, False])
def test_a_group_is_marked_with_one_answer_pulled_out_then_undone(
    open_page, reviewer, session, check_page, scripts
):
    taught, *dialogues = (reviewer.student_says(text) for text in [ALIKE[0], ALIKE[0], ALIKE[0], BROADER])
    reviewer.mark(taught, speed=1.0)
    page = open_page(reviewer.user, java_script_enabled=scripts)

    def press(key, button):
        page.wait_for_load_state()
        page.keyboard.press(key) if scripts else page.get_by_role("button", name=button).click()

    def outcomes():
        session.expire_all()
        return [each.outcomes.get("speed") for each in dialogues]

    page.goto("/review")
    expect(page.get_by_text("in 4 may still be wrong").first).to_be_visible()
    if scripts:  # The accessibility check is itself a script.
        check_page(page, "review-questions")
    page.get_by_role("link", name="Review 3 answers").click()
    expect(page.get_by_text("2 times")).to_be_visible()
    own = page.get_by_role("radiogroup", name=BROADER).get_by_label("Partly")
    if scripts:
        page.keyboard.type("222")
        check_page(page, "review-group")
    else:
        own.check()
    expect(own).to_be_checked()
    press("r", "Right")
    expect(page.get_by_text("Marked 3 answers. 2 grades changed.")).to_be_visible()
    assert outcomes() == ["unaided", "unaided", None]
    expect(page.get_by_text("All 4 grades are probably right.")).to_be_visible()

    press("u", "Undo")
    expect(page.get_by_text("Undid the marks on 3 answers.")).to_be_visible()
    assert outcomes() == [None] * 3
    press("l", "Later")
    page.get_by_role("button", name="Bring back 3 answers left for later").click()
    expect(page.get_by_role("heading", name="3 answers")).to_be_visible()


def test_a_double_click_does_not_mark_the_next_group(open_page, reviewer):
    for text in (ALIKE[0], "Bananas are yellow."):
        reviewer.student_says(text)
    page = open_page(reviewer.user)
    page.goto(f"/review/groups?course={reviewer.room.course.slug}&question=why-ram&sure=1&on=speed")
    with page.expect_navigation():
        page.get_by_role("button", name="Right").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Right").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Later").click()
    expect(page.get_by_role("button", name="Bring back 1 answer left for later")).to_be_visible()
    assert len(reviewer.marks()) == 1


def test_one_click_makes_a_common_error_a_misconception(open_page, reviewer, session, check_page):
    for text in [*ALIKE, BROADER]:
        reviewer.student_says(text)
    page = open_page(reviewer.user)
    page.goto(f"/classes/assignments/{reviewer.assignment.id}/ideas")
    expect(page.get_by_text("3 students")).to_be_visible()
    check_page(page, "common-errors")
    page.get_by_text("Edit the wording").click()
    page.get_by_label("The tutor’s correction").fill("Dust has nothing to do with it.")
    page.get_by_role("button", name="Make it a misconception").click()
    expect(page.get_by_text("Now a misconception in the course")).to_be_visible()
    session.expire_all()
    assert "Dust has nothing" in str(reviewer.turn(reviewer.student_says(ALIKE[0])).reply)
