"""Numbers, formulas, terms and lists, which checkers compute."""

import random
from itertools import count

from benchmarks.scale.bench import Site, expect
from benchmarks.scale.inputs import bare_question, course_of, write_csv
from tutor import Grader
from tutor.assessment.checkers.rules import rules_of
from tutor.classroom.tutoring import MAX_TURN_LENGTH

QUESTIONS = (
    bare_question(
        "number", "A wave has a frequency of 50 Hz and a wavelength of 4 m. How fast is it?", "200 m/s"
    ),
    bare_question("formula", "Write the formula for kinetic energy.", "KE = 1/2 mv^2"),
    bare_question("term", "Name the tube that carries urine to the bladder.", "ureter"),
    bare_question(
        "list", "Name three noble gases.", "Any three of: helium, neon, argon, krypton, xenon, radon"
    ),
)
GASES = "helium", "neon", "argon", "krypton", "xenon", "oxygen", "nitrogen"


def _answers(kind, words):
    """Yields right and wrong answers, of which hardly two are the same."""
    generator = random.Random(0)
    for number in count(1):
        word, is_right = generator.choice(words), number % 2
        yield {
            "number": f"v = {number} x {200 / number:.4g} = {200 if is_right else number} m/s",
            "formula": f"KE = {number}*m*v^2/{2 * number if is_right else number + 1}",
            "term": f"it is the {'ureter' if is_right else generator.choice(words)}, not the {word}",
            "list": ", ".join([*generator.sample(GASES, 3), word]),
        }[kind]


def closed(bench):
    """50 and 500 closed answers of each kind, and one of 500 and 5,000 characters"""
    words = sorted(
        {word for each in bench.material.sentences()[:3000] for word in each.split() if word.isalpha()}
    )
    sources = {each.id: _answers(each.id, words) for each in QUESTIONS}

    def fresh(kind, how_many=50 * bench.times):
        return [next(sources[kind]) for _ in range(how_many)]

    script, rows = course_of(QUESTIONS), [(kind, text) for kind in sources for text in fresh(kind)]
    table = write_csv(bench.folder / "answers.csv", ["question_id", "answer"], rows)
    bench.command("`tutor score`, all four kinds", "score", bench.script_file(script), table)
    site = Site(script)
    for question in QUESTIONS:
        expect(rules_of(question)["e"].kind == question.id, f"the {question.id} is taken for one")
        grader, texts = Grader(question.text, question.expectations[0].answers), fresh(question.id)
        grader.assess_all(fresh(question.id, 2))
        with bench.timing(f"Python: {question.id}s"):
            grader.assess_all(texts)
    texts = fresh("number")
    with bench.timing("JSON: numbers"):
        site.assess_in_batches("number", texts)
    client = site.browser(site.teacher)
    for kind in sources:
        say, text = (
            site.chat(client, kind),
            ". ".join(fresh(kind, 400))[: MAX_TURN_LENGTH * bench.times // 10],
        )
        say("hello")
        with bench.timing(f"Page: one long answer of {kind}s"):
            say(text)


PARTS = (closed,)
