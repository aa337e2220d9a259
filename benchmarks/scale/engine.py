"""Starting, scoring, taking a turn, learning from marks and building a space."""

import os

from benchmarks.scale.bench import Site
from benchmarks.scale.inputs import SLUG, write_csv
from tests.live import Server
from tutor import Conversation, Grader
from tutor.classroom.tutoring import MAX_TURN_LENGTH
from tutor.script.bundled import bundled_course_path
from tutor.storage.models.marks import StoredMark


def start(bench):
    """Start-up, on the bundled course"""
    course = bundled_course_path()
    answers = write_csv(bench.folder / "a.csv", ["question_id", "answer"], [["why-ram", "RAM is fast."]])
    bench.command("`tutor --help`", "--help")
    for state in ("cold", "warm"):
        for matcher in ("lsa", "lexical", "semantic"):
            os.environ["TUTOR_CACHE"] = str(bench.folder / matcher)
            choice = "--matcher", matcher
            bench.command(
                f"`tutor score`, one answer, `{matcher}`, {state}", "score", course, answers, *choice
            )
        chat = "chat", course, "--question", "why-ram"
        os.environ["TUTOR_CACHE"] = str(bench.folder / "chat")
        bench.command(f"`tutor chat`, one turn, {state}", *chat, stdin="It holds the runing programs.\n")
        with bench.timing(f"`tutor serve`, start and stop, {state}"):
            server = Server("--no-worker", env={"TUTOR_HOME": str(bench.folder / "serve")})
            server.stop()


def scoring(bench):
    """5,000 and 50,000 answers to 100 questions"""
    path, material, each = bench.script_file(bench.material.script(100)), bench.material, 50 * bench.times
    rows = [(f"q{n}", text, len(text) % 6) for n in range(100) for text in material.answers(n, each)]
    columns = "question_id", "answer", "rater_1"
    answers = write_csv(bench.folder / "answers.csv", columns, rows)
    bench.command("`tutor score`, `lsa`", "score", path, answers, "--matcher", "lsa")
    sample = write_csv(bench.folder / "sample.csv", columns, rows[::10])
    bench.command("`tutor score`, `lexical`, a tenth of them", "score", path, sample)
    question = material.script(1).questions[0]
    grader = Grader(question.text, question.expectations[0].answers, matcher="lsa")
    texts = [text for _, text, _ in rows[::10]]
    with bench.timing("Python: `assess_all`, `lsa`, a tenth of them"):
        grader.assess_all(texts)
    site, texts = Site(material.script(1, "lsa")), [text for _, text, _ in rows[1::10]]
    with bench.timing("JSON: batches of 500, `lsa`, a tenth of them"):
        site.assess_in_batches("q0", texts)


def turn(bench):
    """A turn of 500 and of 5,000 characters"""
    texts, script = bench.material.long_turns(MAX_TURN_LENGTH * bench.times // 10), bench.material.script(1)
    for matcher in ("lsa", "lexical"):
        tutor = Conversation("q0", bench.script_file(script), matcher).tutor
        Conversation("q0", tutor).say("It is becuase of the gap.")
        text = next(texts)
        with bench.timing(f"Python: `say`, `{matcher}`"):
            Conversation("q0", tutor).say(text)
    site = Site(script)
    chats = {"Page: send": site.chat(site.browser(site.teacher), "q0"), "JSON: a turn": site.api_chat("q0")}
    for (name, say), text in zip(chats.items(), texts, strict=False):
        say("It is becuase of the bulb.")
        with bench.timing(name):
            say(text)


def marks(bench):
    """200 and 2,000 marks on a question"""
    script = bench.material.script(1)
    question, texts = script.questions[0], bench.material.answers(0, 200 * bench.times + 3)
    given, fresh = [(text, len(text) % 2) for text in texts[:-3]], texts[-3:]
    grader = Grader(question.text, question.expectations[0].answers)
    grader.assess(fresh[0])
    with bench.timing("Python: give them, and assess an answer"):
        for text, value in given[1:]:
            grader.mark(text, value)
        grader.assess(fresh[0])
    with bench.timing("Python: the next answer"):
        grader.assess(fresh[1])
    with bench.timing("Python: one more mark, and an answer"):
        grader.mark(*given[0])
        grader.assess(fresh[2])
    site = Site(script)
    where = {"course_id": site.course.id, "question_id": "q0"}
    site.session.add_all(StoredMark(**where, answer=text, value=value) for text, value in given)
    site.session.commit()
    for name, text in zip(("JSON: the first answer", "JSON: the next answer"), fresh, strict=False):
        body = {"question": {"course": SLUG, "id": "q0"}, "answer": text}
        bench.request(name, site.api.post, "/api/v1/assess", json=body)


def corpus(bench):
    """A corpus of 1.6 and 16 million words"""
    texts, space = bench.material.write_corpus(bench.folder / "corpus", bench.times), bench.folder / "space"
    bench.command("`tutor space build`", "space", "build", texts, "--out", space)
    bench.command("`tutor space neighbors`", "space", "neighbors", space, "memory")


PARTS = start, scoring, turn, marks, corpus
