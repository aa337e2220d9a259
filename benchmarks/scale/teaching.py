"""Running a class, from its list of students to the end of its term."""

from benchmarks.scale.bench import Site
from benchmarks.scale.classes import fill_class
from benchmarks.scale.inputs import write_csv


def students(bench):
    """150 and 1,500 students, with eight finished dialogues each"""
    site = Site(bench.material.script(36))
    filled, client = fill_class(site, bench.material, 150 * bench.times, 8), site.browser(site.teacher)
    room, work = f"/classes/{filled.school_class.id}", f"/classes/assignments/{filled.assignment.id}"
    pages = {
        "the class": room,
        "its students": f"{room}/students",
        "gradebook": f"{room}/gradebook",
        "gradebook as XLSX": f"{room}/gradebook.xlsx",
        "gradebook for Canvas": f"{room}/canvas.csv",
        "the assignment": work,
        "its grades as CSV": f"{work}/grades.csv",
        "what the class remembers": f"{room}/memory",
    }
    bench.pages(client, {f"Page: {name}": path for name, path in pages.items()})
    bench.pages(site.browser(filled.students[0]), {"Page: a student's home": "/"})
    grades = f"/api/v1/assignments/{filled.assignment.id}/grades"
    bench.pages(site.api, {"JSON: grades": grades, "JSON: 200 dialogues": "/api/v1/dialogues"})
    rows = [(number, f"student-{number}") for number in range(75 * bench.times, 225 * bench.times)]
    roster = {"file": write_csv(bench.folder / "roster.csv", ["Student ID", "Name"], rows).open("rb")}
    bench.request("Page: import a class list, half of it new", client.post, f"{room}/students", data=roster)
    _one_student(bench, client, filled, room, work)
    _sections_and_end_of_term(bench, client, filled, room)


def _one_student(bench, client, filled, room, work):
    own, given = f"{room}/students/{filled.students[0].id}", {"question": "q0", "grade": "80"}
    bench.request("Page: set a grade", client.post, f"{work}/students/{filled.students[0].id}", data=given)
    bench.request("Page: export a student's data", client.get, f"{own}/data.json")
    bench.request("Page: erase a student", client.post, f"{own}/erase")


def _sections_and_end_of_term(bench, client, filled, room):
    copy = {"name": "Section 2", "first_day": f"{filled.assignment.due_at:%Y-%m-%d}"}
    section = bench.request("Page: copy the class", client.post, f"{room}/copy", data=copy).location
    moving, chosen = f"{room}/students/{filled.students[1].id}/move", {"section": section.split("/")[-1]}
    bench.request("Page: move a student to another section", client.post, moving, data=chosen)
    bench.pages(client, {"Page: before archiving": f"{room}/archive"})
    bench.request("Page: archive the class", client.post, f"{room}/archive")


PARTS = (students,)
