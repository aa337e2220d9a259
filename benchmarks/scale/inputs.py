"""The courses, tables, corpora and classes of the scale benchmark, made to any size from real text."""

import csv
import random
from collections import defaultdict
from itertools import cycle, islice

from sqlalchemy import insert, inspect, select

from benchmarks.load_course import read_course
from tutor.classroom.classes.assignments import CourseChoice, Terms, assign
from tutor.classroom.classes.manage import create_class
from tutor.classroom.dialogues import begin_or_resume, take_turn
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.marking import mark
from tutor.script.model import Course, Settings, Topic
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.users import User

SLUG = "scale"
QUESTIONS_A_TOPIC = 12
ASSIGNED = 2
TURNS = 2
REAL_STUDENTS = 50


class Material:
    def __init__(self, data):
        self.data = data
        script, self._answers = read_course(data)
        self._questions = sorted(script.questions, key=lambda question: -len(self._answers[question.id]))

    def script(self, size, matcher="lexical"):
        """Past the real questions, they come round again under other ids."""
        questions = [
            question.model_copy(update={"id": f"q{number}"})
            for number, question in enumerate(islice(cycle(self._questions), size))
        ]
        topics = [
            Topic(id=f"t{start}", questions=tuple(questions[start : start + QUESTIONS_A_TOPIC]))
            for start in range(0, size, QUESTIONS_A_TOPIC)
        ]
        return Course(course=SLUG, title="Scale", settings=Settings(matcher=matcher), topics=tuple(topics))

    def answers(self, question_number, count):
        """Past the question's real answers, two of them are joined, so that no cache of whole texts helps."""
        real = self._answers[self._questions[question_number % len(self._questions)].id]
        chance, texts = random.Random(question_number), dict.fromkeys(real[:count])
        while len(texts) < count:
            texts[" ".join(chance.choices(real, k=2 if len(real) ** 2 > 2 * count else 4))] = None
        return list(texts)

    def long_turns(self, characters):
        """Each is made of other answers than the last."""
        texts = iter(self.answers(0, 5000))
        while True:
            yield " ".join(islice(texts, characters // 25))[:characters]

    def write_corpus(self, folder, copies):
        """Each copy of `general` spells the words with a v in its own way, so the vocabulary grows too."""
        folder.mkdir()
        for path in sorted((self.data / "corpora" / "general").glob("*.txt")):
            text = path.read_text(encoding="utf-8")
            for copy in range(copies):
                respelt = text.replace("v", "v" + "abcdefghij"[copy]) if copy else text
                (folder / f"{copy}-{path.name}").write_text(respelt, encoding="utf-8")
        return folder


def write_csv(path, columns, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *rows])
    return path


def fill_class(installation, session, teacher, course, material, size):
    """A class, its assignment and one of its students. Most dialogues are copies of a few real ones."""
    school_class = create_class(session, teacher, "Scale", "UTC")
    question_ids = [f"q{number}" for number in range(ASSIGNED)]
    terms = Terms("Week 1", question_ids, "", "first")
    assignment = assign(session, teacher, school_class, CourseChoice(course, False), terms)
    students = [User(role="student", name=f"student-{number}") for number in range(size)]
    session.add_all(students)
    session.flush()
    session.add_all(Enrolment(class_id=school_class.id, user_id=student.id) for student in students)
    session.commit()
    for number, question_id in enumerate(question_ids):
        texts = iter(material.answers(number, TURNS * REAL_STUDENTS))
        real = []
        for student in students[:REAL_STUDENTS]:
            dialogue = begin_or_resume(installation, session, student, course.published, question_id)
            real.append(dialogue)
            while dialogue.turn_count < TURNS and not dialogue.done:
                take_turn(installation, session, dialogue, dialogue.turn_count + 1, next(texts))
        _copy_dialogues(session, real, students[REAL_STUDENTS:])
    return school_class, assignment, students[0]


def mark_answers(session, teacher, count):
    """Mark first answers to one question, in groups of the same text, right or wrong by its length."""
    source, groups = DialogueAnswers(session, teacher), defaultdict(list)
    firsts = select(Turn.id).join(Dialogue).where(Dialogue.question_id == "q0", Turn.number == 1)
    for answer in source.load(session.scalars(firsts.limit(count)).all()):
        groups[answer.text].append(answer)
    for text, answers in groups.items():
        mark(source, [each.id for each in answers], dict.fromkeys(answers[0].opinion, len(text) % 2))
    session.commit()


def _copy_dialogues(session, real, students):
    originals = [(_cells(dialogue), [_cells(turn) for turn in dialogue.turns]) for dialogue in real]
    copies = list(zip(students, cycle(originals)))
    rows = [{**dialogue, "user_id": student.id} for student, (dialogue, _) in copies]
    ids = session.scalars(insert(Dialogue).returning(Dialogue.id, sort_by_parameter_order=True), rows).all()
    turns = [
        {**turn, "dialogue_id": dialogue_id}
        for dialogue_id, (_, (_, turns)) in zip(ids, copies, strict=True)
        for turn in turns
    ]
    session.execute(insert(Turn).execution_options(render_nulls=True), turns)
    session.commit()


def _cells(record):
    columns = inspect(type(record)).column_attrs
    return {column.key: getattr(record, column.key) for column in columns if column.key != "id"}
