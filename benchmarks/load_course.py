"""The course, answers and databases of the load benchmark."""

import random
import secrets
import threading
from collections import defaultdict
from contextlib import contextmanager

from sqlalchemy import create_engine, make_url

from tutor.classroom.courses import store_script
from tutor.files.corpus import read_corpus
from tutor.lab.dataset import read_answers, read_questions
from tutor.script.model import Course, Topic
from tutor.storage.database import Database
from tutor.storage.schema import migrate

SLUG = "load"
RATINGS = ("mohler", "scientsbank", "beetle")
CORPORA = ("data-structures", "school-science")


def read_course(data):
    """One course with the questions of three rating sets, and each question's distinct answers."""
    topics, answers, seen = [], defaultdict(list), set()
    for name in RATINGS:
        questions = read_questions(data / "ratings" / name / "questions.csv")
        topics.append(Topic(id=name, questions=tuple(questions.questions.values())))
        table = read_answers(data / "ratings" / name / "answers.csv", questions)
        for question, text in zip(table.questions, table.texts, strict=True):
            if (key := " ".join(text.lower().split())) and key not in seen:
                seen.add(key)
                answers[question.id].append(text)
    return Course(course=SLUG, title="Load", open=True, topics=tuple(topics)), answers


def install(url, script, data):
    reading = {name: read_corpus([data / "corpora" / name]) for name in CORPORA}
    with Database(url) as database:
        migrate(database)
        with database.writing() as session:
            store_script(session, script, reading)


class Answers:
    """Hands out each answer once, so that no cache of whole turns can help."""

    def __init__(self, by_question):
        self._random, self._lock = random.Random(0), threading.Lock()
        self._left = {key: self._random.sample(texts, len(texts)) for key, texts in by_question.items()}

    def question(self):
        with self._lock:
            weights = [len(texts) for texts in self._left.values()]
            return self._random.choices(list(self._left), weights)[0] if any(weights) else None

    def take(self, question):
        with self._lock:
            return self._left[question].pop() if self._left[question] else None


@contextmanager
def scratch_postgres(server):
    name = f"load_{secrets.token_hex(6)}"
    engine = create_engine(Database(server).url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
