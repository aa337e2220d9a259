"""Staff pages that are stale, sent twice or reloaded."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from lxml.html import fromstring
from playwright.sync_api import expect
from sqlalchemy import func, select
from werkzeug.datastructures import MultiDict

from tests.fixtures.classes import IDEAS, PASSWORD
from tutor.accounts.names import family_name_first
from tutor.authoring.drafts import draft_of
from tutor.authoring.glossary import define_term
from tutor.authoring.history import restore_version
from tutor.authoring.reading import readings, upload_reading
from tutor.authoring.suggestions import add_misconception, add_wording
from tutor.classroom.classes.due_dates import typed_due
from tutor.classroom.classes.insights import held_misconceptions, missed_ideas
from tutor.classroom.points import percent, rounded
from tutor.errors import TutorError
from tutor.storage.models.classes import Assignment, SchoolClass
from tutor.storage.models.courses import StoredCourse


def form_in(response, field):
    """What the page's form with this field would send."""
    return MultiDict(fromstring(response.text).xpath(f"//form[.//*[@name='{field}']]")[0].form_values())


def changed(form, **values):
    return MultiDict({**form.to_dict(flat=False), **values})


def test_a_stale_form_keeps_a_colleagues_change_and_asks_about_a_clash(room, client_for, session):
    assignment, client = room.assign(due="2030-01-01T09:00"), client_for(room.teacher)
    address = f"/classes/assignments/{assignment.id}/edit"
    opened = form_in(client.get(address), "title")

    def stored():
        session.expire_all()
        return assignment.title, typed_due(assignment.due_at, "America/New_York"), assignment.question_ids

    client.post(address, data=changed(opened, due="2030-02-02T09:00", question="byte"))
    assert client.post(address, data=changed(opened, title="Renamed")).status_code == 303
    assert stored() == ("Renamed", "2030-02-02T09:00", ["byte"])

    refused = client.post(address, data=changed(opened, due="2030-03-03T09:00"))
    assert "changed the due date to “2030-02-02T09:00”" in refused.text
    assert stored()[1] == "2030-02-02T09:00"
    client.post(address, data=form_in(refused, "title"))
    assert stored() == ("Renamed", "2030-03-03T09:00", ["byte"])


def test_stale_settings_details_and_extensions_undo_nothing(room, client_for, session):
    assignment, student = room.assign(due="2030-01-01"), room.join("student-a")
    client, own = client_for(room.teacher), f"{room.url}/students/{student.id}"
    for page, address, field, theirs, mine in [
        (
            f"{room.url}/settings",
            f"{room.url}/settings",
            "name",
            {"research_allowed": "on"},
            {"name": "Renamed"},
        ),
        (own, own, "name", {"student_number": "007"}, {"name": "Student A"}),
        (own, f"{own}/extension", "due", {"due": "2030-02-02T09:00"}, {}),
    ]:
        opened = form_in(client.get(page), field)
        for change in (theirs, mine):
            assert client.post(address, data=changed(opened, **change)).status_code == 303
    place = room.place(student)
    assert (place.name, place.student_number) == ("Student A", "007")
    assert (room.school_class.name, room.school_class.research_allowed) == ("Renamed", True)
    assert room.grade(assignment, student).due_at.month == 2


@pytest.mark.both_databases
def test_a_form_sent_twice_at_once_makes_one_record(room, client_for, session):
    for address, field, values, model in [
        ("/classes", "name", {"name": "Twice"}, SchoolClass),
        (
            f"{room.url}/assign?course={room.course.slug}",
            "title",
            {"title": "A", "question": "byte"},
            Assignment,
        ),
        ("/studio", "title", {"title": "Twice"}, StoredCourse),
    ]:
        clients = [client_for(room.teacher) for _ in range(3)]
        before = session.scalar(select(func.count(model.id)))
        form = changed(form_in(clients[0].get(address), field), **values)
        with ThreadPoolExecutor() as pool:
            sent = [
                each.result() for each in [pool.submit(one.post, address, data=form) for one in clients[:2]]
            ]
        sent.append(clients[2].post(address, data=form))
        assert {(each.status_code, each.location) for each in sent} == {(303, sent[0].location)}
        assert session.scalar(select(func.count(model.id))) == before + 1

        clients[0].post(address, data=changed(form_in(clients[0].get(address), field), **values))
        assert session.scalar(select(func.count(model.id))) == before + 2, "a form opened anew is a new wish"


def test_a_double_click_shows_a_link_and_a_reload_leaves_it_working(room, open_page):
    page = open_page(room.teacher)
    page.goto(f"{room.url}/students/{room.join('student-a').id}")
    page.get_by_role("button", name="Make a reset link").dblclick()
    link = page.get_by_label("Reset link for").input_value()
    page.reload()
    assert open_page().goto(link).status == 200


def test_the_editor_saves_after_signing_out_and_in_in_another_tab(make_room, make_staff, open_page, session):
    room = make_room(make_staff("instructor", "author"))
    page = open_page(room.teacher)
    page.goto(f"/studio/courses/{room.course.slug}/questions/byte")
    page.locator("textarea[name=text]").fill("How many bits make a byte?")
    other = page.context.new_page()
    other.goto("/account")
    other.get_by_role("button", name="Sign out").click()
    expect(other.get_by_text("You are signed out.")).to_be_visible()
    page.keyboard.press("Control+s")
    expect(page.locator("#problem")).to_contain_text("Sign in again in another tab")

    other.locator("[name=name]").fill("author")
    other.locator("[name=password]").fill(PASSWORD)
    other.get_by_role("button", name="Sign in").click()
    other.wait_for_url(lambda url: "sign-in" not in url)
    page.keyboard.press("Control+s")
    expect(page.locator("#question-editor[data-unsaved]")).to_have_count(0)
    assert draft_of(session, room.course).question("byte").text == "How many bits make a byte?"


@pytest.mark.parametrize("where", ["another tab", "another device"])
def test_a_form_waits_with_its_text_until_its_user_has_signed_in_again(
    make_room, make_staff, open_page, session, where
):
    room = make_room(make_staff("instructor", "author"))
    page = open_page(room.teacher)
    page.clock.install()
    page.goto(f"{room.url}/students/{room.join('student-a').id}")
    other = page.context.new_page()
    leaving = other if where == "another tab" else open_page(room.teacher)
    leaving.goto("/account")
    leaving.get_by_role("button", name="Sign out").click()
    expect(leaving.get_by_text("You are signed out.")).to_be_visible()
    if where == "another tab":  # Playwright keeps every tab in focus.
        page.evaluate("for (const name of ['blur', 'focus']) dispatchEvent(new Event(name))")
    else:
        page.clock.fast_forward("05:00")
    name = page.locator("input[name=name]")
    name.fill("Ada Quokka")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Sign in again in another tab", timeout=5000)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(name).to_have_value("Ada Quokka")

    other.goto("/sign-in")
    other.locator("[name=name]").fill("author")
    other.locator("[name=password]").fill(PASSWORD)
    other.get_by_role("button", name="Sign in").click()
    other.wait_for_url(lambda url: "sign-in" not in url)
    page.locator("form:has(input[name=name]) button").dblclick()
    expect(page.get_by_role("status")).to_have_text("The details are saved.")
    expect(page.get_by_role("heading", name="Ada Quokka")).to_be_visible()


def test_without_scripts_a_form_sent_after_signing_out_names_that_cause(room, open_page):
    page = open_page(room.teacher, java_script_enabled=False)
    page.goto(f"{room.url}/students/{room.join('student-a').id}")
    page.context.clear_cookies()
    page.locator("input[name=name]").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("You are signed out", timeout=5000)


def test_a_corrected_file_sent_with_the_same_form_is_not_taken_for_a_double_click(room, client_for):
    client = client_for(room.teacher)

    def preview(question):
        form = {"form_id": "kept by Back", "file": (BytesIO(b"%s {=gravity}" % question), "bank.gift")}
        return client.post("/studio/import", data=form).location

    assert preview(b"What pulls aples?") == preview(b"What pulls aples?")
    assert "What pulls apples?" in client.get(preview(b"What pulls apples?")).text


def test_restoring_keeps_unpublished_terms_unless_told_not_to(room, session):
    room.remove_from_course("byte")
    define_term(session, room.course, "bit", "A binary digit.")
    restore_version(session, room.course, 1)
    draft = draft_of(session, room.course)
    assert (len(draft.questions), sorted(draft.glossary)) == (2, ["bit", "volatile"])
    restore_version(session, room.course, 1, keep=False)
    assert list(draft_of(session, room.course).glossary) == ["volatile"]


def test_reading_stays_visible_when_replaced_and_goes_only_once_confirmed(
    room, session, client_for, run_jobs
):
    (old,) = readings(session, room.course)
    upload_reading(session, room.course, room.teacher, [(old.name, b"RAM is made of chips.")], visible=False)
    session.commit()
    run_jobs()
    (new,) = readings(session, room.course)
    assert (new.words, new.visible) == (5, True)

    client, address = client_for(room.teacher), f"/studio/courses/{room.course.slug}/reading/{new.id}"
    asked = client.post(address, data={"action": "remove"})
    assert readings(session, room.course) == [new]
    client.post(address, data=changed(form_in(asked, "confirmed"), action="remove"))
    assert readings(session, room.course) == []


def test_a_postponed_dispute_is_still_announced(reviewer, client_for, session):
    dialogue = reviewer.student_says("Zippy chips.")
    reviewer.dispute(dialogue)
    reviewer.queue.postpone([reviewer.turn(dialogue).id])
    session.commit()
    client = client_for(reviewer.user)
    assert "1 disputed answer is waiting" in client.get(reviewer.room.url).text
    for address in ("/review/queue", "/review/queue?lane=disputes"):
        assert "you left 1 answer for later" in client.get(address).text


def test_undo_is_offered_only_for_marks_within_the_filter(reviewer, client_for):
    other, client = reviewer.room.next_term(), client_for(reviewer.user)
    reviewer.mark(reviewer.student_says("Zippy chips."), speed=1.0)
    places = ("", reviewer.room.id, other.id)
    assert ["Last marked" in client.get(f"/review/queue?class_id={each}").text for each in places] == [
        True,
        True,
        False,
    ]


def test_results_are_not_shown_under_a_part_that_was_rewritten(reviewer, session):
    dialogue = reviewer.student_says("RAM stores files permanently.")
    while not dialogue.done:
        reviewer.room.answer(dialogue.user, "Skip this.")

    def shown():
        place = session, reviewer.assignment, reviewer.room.course.published.script.questions
        return {each.expectation.id for each in missed_ideas(*place)}, len(held_misconceptions(*place))

    assert shown() == (set(IDEAS), 1)
    reviewer.publish(IDEAS["speed"], "RAM is soldered to the board.")
    reviewer.publish("RAM stores files permanently.", "RAM is a kind of printer.")
    assert shown() == ({"holds", "volatile"}, 0)


def test_one_sentence_cannot_be_both_right_and_wrong(room, session):
    with pytest.raises(TutorError, match="both"):
        add_misconception(session, room.course, "why-ram", IDEAS["speed"].lower())
    with pytest.raises(TutorError, match="both"):
        add_wording(session, room.course, "why-ram", "holds", "RAM stores files permanently")


def test_names_sort_by_family_name():
    names = [
        "Zoe Abel",
        "de la Cruz, Ana",
        "Bo Díaz Jr.",
        "Cy Diaz, III",
        "Al Lee-Young",
        "Mononym",
        "Adam Young",
    ]
    assert sorted(set(names), key=family_name_first) == names


def test_halves_round_up():
    assert [percent(each) for each in (0.125, 0.375, 0.625, 0.145, None)] == ["13%", "38%", "63%", "15%", ""]
    assert [rounded(each, 2) for each in (3.125, 2.675, 1 / 3)] == [3.13, 2.68, 0.33]
