"""The `semantic` matcher, at sizes that it can afford."""

import os

from benchmarks.scale.bench import Site, expect
from benchmarks.scale.classes import converse, enrolled_class, mark_answers
from benchmarks.scale.inputs import SLUG, write_csv
from benchmarks.scale.reviewing import preview_regrade
from tutor import Grader
from tutor.classroom.courses import publish
from tutor.classroom.tutoring import MAX_TURN_LENGTH
from tutor.matchers.semantic.judge import shared_judge
from tutor.script.model import Course


def semantic(bench):
    """`semantic`: 2 and 20 answers, a class of 3 and 30, a turn of 500 and 5,000 characters"""
    os.environ["TUTOR_MATCHER"] = "semantic"
    material, count = bench.material, 2 * bench.times
    script = material.script(2, "semantic")
    site = Site(script, {"book.txt": material.book(200_000 * bench.times).split("\n\n")})
    question, texts = script.question("q0"), material.answers(0, 3 * count + 3 * bench.times + 1)
    grader = Grader(question.text, question.expectations[0].answers, matcher="semantic")
    grader.assess(texts.pop())
    table = write_csv(
        bench.folder / "a.csv", ["question_id", "answer"], [("q0", each) for each in texts[:count]]
    )
    bench.command("`tutor score`", "score", bench.script_file(script), table, "--matcher", "semantic")
    with bench.timing("Python: `assess_all`"):
        grader.assess_all(texts[count : 2 * count])
    with bench.timing("JSON: a batch"):
        site.assess_in_batches("q0", texts[2 * count : 3 * count])
    _regrade(bench, site, texts[3 * count :])

    say = site.chat(site.browser(site.teacher), "q1")
    say("It is becuase of the bulb.")
    with bench.timing("Page: a student's question on 0.2 and 2 MB of reading"):
        page = say("What is federalism?")
    expect(page.text.count("ederalism") > 1, "the reading answers the question")
    text = next(material.long_turns(MAX_TURN_LENGTH * bench.times // 10))
    with bench.timing("Page: the long turn"):
        say(text)


def _regrade(bench, site, texts):
    for student, text in zip(enrolled_class(site, len(texts), 1).students, texts, strict=True):
        converse(site, student, "q0", [text])
    shared_judge().infer.cache_clear()  # A real class takes more turns than the judge remembers.
    mark_answers(site, 1)
    preview_regrade(bench, site, "Job: preview a regrade after a mark", course=SLUG)
    mark_answers(site, 1, skipping=1)
    preview_regrade(bench, site, "Job: preview it after one more mark", course=SLUG)
    script = site.course.published.script.model_dump(mode="json")
    script["topics"][0]["questions"][0]["expectations"][0]["answers"].append("The path is not closed.")
    publish(site.session, site.course, Course.model_validate(script))
    site.session.commit()
    preview_regrade(bench, site, "Job: preview it after one more wording", course=SLUG)


PARTS = (semantic,)
