"""Writing and publishing a course."""

from benchmarks.scale.bench import Site
from benchmarks.scale.inputs import SLUG
from tutor import Conversation
from tutor.classroom.authoring.identity import fingerprint
from tutor.classroom.authoring.publishing import Standing


def course(bench):
    """36 and 360 questions"""
    path = bench.script_file(36 * bench.times)
    bench.command("`tutor curriculum check`", "curriculum", "check", path)
    bench.command("`tutor curriculum load`", "curriculum", "load", path)
    site = Site(bench.material.script(36 * bench.times))
    with bench.timing("Python: `Conversation`"):
        Conversation("q0", path)
    client, studio = site.browser(site.teacher), f"/studio/courses/{SLUG}"
    bench.pages(site.api, {"JSON: courses": "/api/v1/courses"})
    pages = {"home": "/", "questions": f"/courses/{SLUG}", "outline": studio}
    pages |= {"edit a question": f"{studio}/questions/q0", "export": f"{studio}/export"}
    bench.pages(client, {f"Page: {name}": path for name, path in pages.items()})
    question = site.course.published.script.question("q0")
    form = {"action": "save", "text": f"{question.text} Say why.", "began_with": fingerprint(question)}
    form |= {"expectations.0.id": "idea", "expectations.0.answers.0": question.expectations[0].answers[0]}
    bench.request("Page: save one question", client.post, f"{studio}/questions/q0", data=form)
    bench.pages(client, {"Page: look over the changes": f"{studio}/publish"})
    site.session.expire_all()
    reviewed = {"reviewed": Standing.of(site.session, site.course).fingerprint()}
    bench.request("Page: publish", client.post, f"{studio}/publish", data=reviewed)
    with bench.timing("Background work after publishing"):
        site.run_jobs()
    site.session.expire_all()
    if not site.course.published.script.question("q0").text.endswith("Say why."):
        raise RuntimeError("The edit was not published.")


PARTS = (course,)
