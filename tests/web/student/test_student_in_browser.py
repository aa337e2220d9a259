import pytest
from playwright.sync_api import expect

from tutor.classroom.courses import load_bundled_courses

HOLDS = "RAM holds the programs that are running."


def say(page, text):
    turns = page.locator("#transcript > li")
    before = turns.count()
    page.get_by_label("Your answer").fill(text)
    page.get_by_role("button", name="Send").click()
    expect(turns).to_have_count(before + 1)


@pytest.fixture
def chat(open_page, course):
    def start(**options):
        page = open_page(**options)
        page.goto("/")
        page.get_by_role("button", name="Start").click()
        expect(page.get_by_label("Your answer")).to_be_visible()
        return page

    return start


def test_a_visitor_is_tutored_to_the_summary_on_the_bundled_course(installation, open_page, check_page):
    load_bundled_courses(installation)
    page = open_page()
    page.goto("/")
    check_page(page, "home-empty")
    page.get_by_role("link", name="All questions").first.click()
    check_page(page, "course")
    page.get_by_role("button", name="Why does a computer need RAM").click()
    check_page(page, "chat-opening")
    say(page, "i think ram holds the apps you have open right now")
    expect(page.locator("#ideas")).to_contain_text("1 of 4 ideas covered")
    say(page, "and it stores my files forever")
    page.get_by_role("button", name="I think I was right").last.click()
    expect(page.get_by_text("Sent for marking")).to_be_visible()
    say(page, "what does volatile mean?")
    check_page(page, "chat")

    page.goto("/")
    check_page(page, "home-continue")
    page.get_by_role("link", name="Continue").click()
    for _ in range(20):
        if page.get_by_role("link", name="See how you did").is_visible():
            break
        say(page, "idk")
    check_page(page, "chat-done")
    page.get_by_role("link", name="See how you did").click()
    for heading in ("Summary", "What you found on your own", "What the tutor explained", "What to read"):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    check_page(page, "summary")
    for path, name in (("/", "home"), ("/practice", "practice"), ("/privacy", "privacy"), ("/no", "missing")):
        page.goto(path)
        check_page(page, name)


def test_by_keyboard_only_the_new_reply_is_announced_and_focus_stays(chat):
    page = chat()
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.keyboard.type(HOLDS)
    page.keyboard.press("Enter")
    reply = page.locator("#turn-1 .tutor p").first
    expect(page.locator("[aria-live]")).to_contain_text(reply.inner_text())
    expect(page.locator("[aria-live]")).not_to_contain_text("Why does a computer")
    expect(page.get_by_label("Your answer")).to_be_focused()
    expect(page.get_by_label("Your answer")).to_have_value("")


def test_typed_text_survives_a_hint_a_reload_and_a_lost_connection(chat):
    page = chat()
    box = page.get_by_label("Your answer")
    box.fill(HOLDS)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#turn-1")).to_be_visible()
    page.reload()
    expect(box).to_have_value(HOLDS)
    page.context.set_offline(True)
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    page.context.set_offline(False)
    box.press("Enter")
    expect(page.locator("#ideas")).to_contain_text("1 of 3")


def test_a_tab_left_behind_catches_up_and_keeps_its_text(chat):
    page = chat()
    behind = page.context.new_page()
    behind.goto(page.url)
    say(page, HOLDS)
    say(behind, "RAM is faster than a disk.")
    expect(behind.get_by_role("alert")).to_contain_text("another tab")
    expect(behind.locator("#turn-1")).to_contain_text(HOLDS)
    behind.get_by_role("button", name="Send").click()
    expect(behind.locator("#ideas")).to_contain_text("2 of 3")


def test_a_question_can_be_finished_without_javascript(chat):
    page = chat(java_script_enabled=False)
    say(page, HOLDS)
    page.get_by_label("Your answer").fill("RAM is faster")
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="I think I was right").first.click()
    expect(page.get_by_text("Sent for marking")).to_be_visible()
    expect(page.get_by_label("Your answer")).to_have_value("RAM is faster")
    say(page, "RAM is faster than a disk. RAM loses its contents when the power is off.")
    page.get_by_role("link", name="See how you did").click()
    expect(page.locator(".grade")).to_contain_text("92%")


def test_a_question_shows_maths_and_code(open_page, course, check_page):
    page = open_page()
    page.goto("/courses/memory-basics")
    page.get_by_role("button", name="How large is a byte").click()
    expect(page.locator("#turn-0 msup")).to_be_visible()
    expect(page.locator("#turn-0 code")).to_have_text("byte")
    check_page(page, "chat-maths")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_on_hint_spends_one_hint(chat, scripts):
    page = chat(java_script_enabled=scripts)
    page.get_by_role("button", name="Hint").dblclick(delay=100)
    expect(page.locator("#turn-1")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.reload()
    expect(page.locator("#transcript > li")).to_have_count(2)


@pytest.mark.parametrize("scripts", [True, False])
def test_skipping_asks_first_and_keeps_what_was_typed(chat, check_page, scripts):
    page = chat(java_script_enabled=scripts)
    page.get_by_label("Your answer").fill("RAM is")
    page.get_by_role("button", name="Skip", exact=True).click()
    expect(page.locator("#turn-1")).to_contain_text("earn no credit")
    if scripts:
        check_page(page, "chat-offer")
    page.get_by_role("button", name="No, I’ll keep trying").click()
    expect(page.locator("#turn-2")).to_be_visible()
    expect(page.get_by_role("button", name="Yes, skip it")).to_be_hidden()
    expect(page.get_by_label("Your answer")).to_have_value("RAM is")
    say(page, "hint")
    say(page, "can we do the next one")
    expect(page.locator("#ideas")).not_to_contain_text("skipped")
    page.get_by_role("button", name="Yes, skip it").click()
    expect(page.locator("#ideas")).to_contain_text("1 skipped")
