"""Running a class."""

from benchmarks.scale.bench import Site
from benchmarks.scale.inputs import fill_class


def students(bench):
    """500 and 5,000 students, with two dialogues each"""
    site = Site(bench.material.script(36))
    school_class, assignment, student = fill_class(
        site.installation, site.session, site.teacher, site.course, bench.material, 500 * bench.times
    )
    room, work = f"/classes/{school_class.id}", f"/classes/assignments/{assignment.id}"
    pages = {"class": room, "students": f"{room}/students", "gradebook": f"{room}/gradebook"}
    pages |= {"gradebook as XLSX": f"{room}/gradebook.xlsx", "assignment": work, "ideas": f"{work}/ideas"}
    pages |= {"grades as CSV": f"{work}/grades.csv", "review queue": "/review"}
    bench.pages(site.browser(site.teacher), {f"Page: {name}": path for name, path in pages.items()})
    bench.pages(site.browser(student), {"Page: a student's home": "/"})
    grades = f"/api/v1/assignments/{assignment.id}/grades"
    bench.pages(site.api, {"JSON: grades": grades, "JSON: 200 dialogues": "/api/v1/dialogues"})


PARTS = (students,)
