from playwright.sync_api import expect

from tests.fixtures.classes import IDEAS, LONG_AGO, WHOLE_ANSWER


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def test_an_instructor_sets_up_a_class(app, course, make_user, open_page, check_page):
    app.config["LOOPBACK_ONLY"] = True
    page = open_page(make_user("instructor"), timezone_id="Europe/Paris")
    page.goto("/classes")
    check_page(page, "classes-empty")
    page.get_by_label("Class name").fill("Computing 101")
    page.get_by_role("button", name="Make the class").click()
    check_page(page, "class-empty")
    for tab in ("Students", "Gradebook", "Settings"):
        follow(page, tab)
        check_page(page, f"{tab.lower()}-empty")

    follow(page, "Delete the class")
    check_page(page, "delete-class")
    follow(page, "Cancel")

    follow(page, "Assignments")
    follow(page, "Assign questions")
    check_page(page, "choose-course")
    follow(page, "Memory basics")
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Due").fill("2030-07-01T18:00")
    page.get_by_label("All 2 questions").check()
    check_page(page, "assign")
    page.get_by_role("button", name="Assign").click()
    expect(page.get_by_text("due 1 Jul 2030, 18:00 CEST")).to_be_visible()
    expect(page.locator(".legend li")).to_have_count(2)
    check_page(page, "heat-map-empty")
    follow(page, "What to go over")
    check_page(page, "ideas-empty")

    follow(page, "Computing 101")
    follow(page, "Students")
    roster = {"name": "list.csv", "mimeType": "text/csv", "buffer": b"Student ID;Name\n1;Student A\n"}
    page.get_by_label("Spreadsheet").set_input_files(roster)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("row", name="Student A 1 Not joined yet")).to_be_visible()


def test_an_instructor_reads_a_busy_class(room, open_page, check_page):
    room.roster(
        "ID,Name\n" + "".join(f"{2400 + at},Student {letter}\n" for at, letter in enumerate("ABCDEFGHIJKL"))
    )
    room.assign(due="2020-03-01")
    room.assign("byte", title="Week 2: bits and bytes")
    able, late, mistaken, idle = (room.join(f"Student {letter}") for letter in "ABCD")
    room.join("Studnet B")
    room.answer(able, WHOLE_ANSWER, at=[LONG_AGO])
    room.answer(able, "A byte is made of 8 bits.", question="byte", at=[LONG_AGO])
    room.answer(late, IDEAS["holds"], IDEAS["speed"], at=[LONG_AGO])
    room.answer(mistaken, "RAM stores files permanently.", IDEAS["volatile"])
    for student, text in ((mistaken, "skip"), (idle, "jkl jkl qqq")):
        while not room.answer(student, text).done:
            pass

    page = open_page(room.teacher)
    page.goto("/classes")
    check_page(page, "classes")
    for link, name in [("Computing 101", "class"), ("Students", "students"), ("Gradebook", "gradebook")]:
        follow(page, link)
        check_page(page, name)
    wide = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 2000})
    expect(page.get_by_role("cell", name="Flagged")).to_be_in_viewport(ratio=1)
    page.set_viewport_size(wide)
    follow(page, "Week 1")
    check_page(page, "heat-map")
    follow(page, "What to go over")
    expect(page.get_by_role("blockquote")).to_contain_text("RAM stores files permanently.")
    check_page(page, "ideas")
    follow(page, "Edit")
    check_page(page, "edit-assignment")

    follow(page, "Grades")
    page.get_by_label("Show").select_option("flagged")
    page.get_by_role("button", name="Find").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Class mean", "Student D"])
    page.get_by_role("link", name="flagged").click()
    expect(page.get_by_text("jkl jkl qqq").first).to_be_visible()

    page.goto(room.url)
    follow(page, "Week 1")
    follow(page, "Student B")
    check_page(page, "attempts")
    follow(page, "Extensions and account")
    expect(page.get_by_text("Late", exact=True)).to_be_visible()
    page.get_by_label("Extension for Week 1", exact=True).fill("2100-01-01T09:00")
    page.get_by_role("button", name="Save the extension").click()
    expect(page.get_by_text("Late", exact=True)).to_have_count(0)
    check_page(page, "student")
    for link in ("Remove from class", "Erase"):
        follow(page, link)
        check_page(page, link.split()[0].lower())
        follow(page, "Cancel")

    follow(page, "Merge")
    check_page(page, "merge-with")
    follow(page, "Studnet B")
    follow(page, "Keep the other sign-in")
    check_page(page, "merge")
    page.get_by_role("button", name="Merge them").click()
    expect(page.get_by_text(late.login)).to_be_visible()
    assert len(room.students()) == 12


def test_on_a_phone_a_name_stays_in_sight_and_leaves_room_for_the_grades(room, open_page):
    assignment, *_ = [room.assign() for _ in range(6)]
    room.answer(room.join(f"Student {'W' * 40}"), WHOLE_ANSWER)
    page = open_page(room.teacher, viewport={"width": 360, "height": 700})
    for address in (f"{room.url}/gradebook", f"/classes/assignments/{assignment.id}"):
        page.goto(address)
        page.locator(".table").evaluate("table => table.scrollTo(table.scrollWidth, 0)")
        name, grade = (page.locator(f"tbody tr {cell}").last.bounding_box() for cell in ("th", "td"))
        assert 0 < name["x"] < name["x"] + name["width"] <= grade["x"] < grade["x"] + grade["width"] < 360
